// Mistake: 1, 2, 3, ... is even only when the last round ends at M or just before.
#include <cstdio>

int main() {
  int n = 0, m = 0;
  if (std::scanf("%d %d", &n, &m) != 2) return 1;
  for (int i = 0; i < n; ++i) std::printf("%d ", 1 + i % m);
  std::puts("");
}
