// Baseline: scanf, as most accepted solutions use it.
#include "baseline.hpp"

int main(int count, char** words) {
  if (count != 2 || std::freopen(words[1], "r", stdin) == nullptr) return 2;
  solve_cases([] {
    int value = 0;
    return std::scanf("%d", &value) == 1 ? value : 0;
  });
}
