// Mistake: the step M / N is rounded down before it is multiplied.
#include <cstdio>

int main() {
  int n = 0, m = 0;
  if (std::scanf("%d %d", &n, &m) != 2) return 1;
  for (int i = 0; i < n; ++i) std::printf("%d ", 1 + i * (m / n));
  std::puts("");
}
