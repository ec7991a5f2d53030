// Grandpa's counting as the baselines share it. They differ only in how they read a number.
#pragma once

#include <array>
#include <cstdio>

template <class ReadNumber>
void solve_cases(ReadNumber read_number) {
  for (int n = read_number(), m = read_number(); n != 0; n = read_number(), m = read_number()) {
    std::array<int, 10001> scores{};
    for (int i = 0; i < n * m; ++i) ++scores[read_number()];
    int best = 0;
    int second = 0;
    for (const int score : scores) best = score > best ? score : best;
    for (const int score : scores) second = score > second && score < best ? score : second;
    for (int id = 1; id <= 10000; ++id) {
      if (scores[id] == second) std::printf("%d ", id);
    }
    std::printf("\n");
  }
}
