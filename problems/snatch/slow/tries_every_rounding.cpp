// Too slow: it turns the lock in full for every way to round the even spread, N^2 * M steps.
#include <algorithm>
#include <cstdio>

int main() {
  int n = 0, m = 0;
  if (std::scanf("%d %d", &n, &m) != 2 || m < 1) return 1;
  int best_rounding = 0, least_peak = n * m + 1;
  for (int rounding = 0; rounding < n; ++rounding) {
    int peak = 0;
    for (int turn = 0; turn < m; ++turn) {
      int sum = 0;
      for (int i = 0; i < n; ++i) sum += 1 + ((i * m + rounding) / n + turn) % m;
      peak = std::max(peak, sum);
    }
    if (peak < least_peak) best_rounding = rounding;
    least_peak = std::min(least_peak, peak);
  }
  for (int i = 0; i < n; ++i) std::printf("%d ", 1 + (i * m + best_rounding) / n % m);
  std::puts("");
}
