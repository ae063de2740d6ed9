// hdu1495 by its formula: the yardstick for the speed of reading and writing.
#include <cstdio>
#include <numeric>

int main() {
  for (int s, n, m; std::scanf("%d %d %d", &s, &n, &m) == 3 && s != 0;) {
    const int units = s / std::gcd(n, m);
    if (units % 2 != 0) {
      std::printf("NO\n");
    } else {
      std::printf("%d\n", units - 1);
    }
  }
}
