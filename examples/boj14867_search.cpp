// boj14867 by breadth-first search over arrays. It reads puzzles to the end of
// its input.
//
// After any move a jug is empty or full, so the states are the four sides of
// the a×b rectangle, and an array of 2(a+b) flags holds them.
#include <cstdio>
#include <cstring>
#include <algorithm>

namespace {

const int kMost = 100000;
struct State { int x, y; };
State queue[4 * kMost + 8];
bool seen[4 * kMost + 8];

int fewest(int a, int b, int c, int d) {
  if (c != 0 && c != a && d != 0 && d != b) return -1;
  std::memset(seen, 0, 2 * (a + b) + 4);
  int tail = 0;
  auto visit = [&](int x, int y) {
    int at = x == 0 ? y : x == a ? b + 1 + y : y == 0 ? 2 * b + 2 + x : 2 * b + a + 2 + x;
    if (!seen[at]) {
      seen[at] = true;
      queue[tail++] = {x, y};
    }
  };
  visit(0, 0);
  for (int head = 0, moves = 0; head < tail; moves++) {
    for (int end = tail; head < end; head++) {
      const int x = queue[head].x, y = queue[head].y;
      if (x == c && y == d) return moves;
      const int right = std::min(x, b - y), left = std::min(y, a - x);
      visit(a, y);
      visit(x, b);
      visit(0, y);
      visit(x, 0);
      visit(x - right, y + right);
      visit(x + left, y - left);
    }
  }
  return -1;
}

}  // namespace

int main() {
  for (int a, b, c, d; std::scanf("%d %d %d %d", &a, &b, &c, &d) == 4;) {
    std::printf("%d\n", fewest(a, b, c, d));
  }
}
