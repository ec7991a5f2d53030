// Snatch!: spread the N cylinders evenly around the circle of M numbers.
//
// Any code's sums average N(M+1)/2 and fall evenly into M/gcd(N, M) residue classes modulo M, so
// its peak is at least (M - gcd)/2 above the average. The even spread has the sums
// S + (N*t mod M), which meet that bound.
#include <cstdio>

int main() {
  int n = 0, m = 0;
  if (std::scanf("%d %d", &n, &m) != 2) return 1;
  // i * m is below 20000 * 20000, which fits 32 bits.
  for (int i = 0; i < n; ++i) std::printf("%d%c", 1 + i * m / n, i + 1 < n ? ' ' : '\n');
  return 0;
}
