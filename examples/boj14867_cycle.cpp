// boj14867 by the pour cycle, in linear time. It reads puzzles to the end of
// its input.
//
// Each pair of moves of the cycle from jug a to jug b fills a or empties b, and
// then pours. While that cycle holds s in all, the opposite one holds a+b-s, so
// one variable follows both, and the first to reach the goal is the shorter.
#include <cstdio>
#include <numeric>

namespace {

int fewest(int a, int b, int c, int d) {
  const bool endC = c == 0 || c == a, endD = d == 0 || d == b;
  if (endC && endD) return (c > 0) + (d > 0);
  if ((!endC && !endD) || (c + d) % std::gcd(a, b) != 0) return -1;

  const int forward = c + d, backward = a + b - forward;
  int held = a, pairs = 1;
  for (; held != forward && held != backward; pairs++) {
    held = held < b ? held + a : held - b;
  }
  // A pour from a into b ends with a empty or b full. Any other goal is met one
  // move sooner, before the pour; and the other way round for the other cycle.
  const bool afterPour = c == 0 || d == b;
  const bool sooner = (held == forward && !afterPour) || (held == backward && afterPour);
  return 2 * pairs - sooner;
}

}  // namespace

int main() {
  for (int a, b, c, d; std::scanf("%d %d %d %d", &a, &b, &c, &d) == 4;) {
    std::printf("%d\n", fewest(a, b, c, d));
  }
}
