// Mistake: a step held in a double falls just short of a whole number.
#include <cstdio>

int main() {
  int n = 0, m = 0;
  if (std::scanf("%d %d", &n, &m) != 2) return 1;
  const double step = static_cast<double>(m) / n;
  for (int i = 0; i < n; ++i) std::printf("%d ", 1 + static_cast<int>(i * step));
  std::puts("");
}
