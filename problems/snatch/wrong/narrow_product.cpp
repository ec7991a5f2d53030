// Mistake: i * M is kept in 16 bits.
#include <cstdio>

int main() {
  int n = 0, m = 0;
  if (std::scanf("%d %d", &n, &m) != 2) return 1;
  unsigned short product = 0;
  for (int i = 0; i < n; ++i) {
    std::printf("%d ", 1 + product / n);
    product = static_cast<unsigned short>(product + m);
  }
  std::puts("");
}
