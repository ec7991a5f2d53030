// Slow and obvious answers, which share no code with the product.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace peaks::test {

using Rankings = std::vector<std::vector<int>>;
using Code = std::vector<std::int64_t>;

inline std::vector<int> plain_second_best(const Rankings& rankings) {
  std::map<int, int> scores;
  for (const auto& ranking : rankings) {
    for (const int id : ranking) ++scores[id];
  }
  std::set<int, std::greater<>> distinct;
  for (const auto& [id, score] : scores) distinct.insert(score);
  std::vector<int> ids;
  for (const auto& [id, score] : scores) {
    if (distinct.size() > 1 && score == *std::next(distinct.begin())) ids.push_back(id);
  }
  return ids;
}

/// The answers to a well-formed Grandpa input.
inline std::string plain_grandpa(const std::string& input) {
  std::istringstream words(input);
  std::string answers;
  for (int n = 0, m = 0; words >> n >> m && n > 0;) {
    Rankings rankings(n, std::vector<int>(m));
    for (auto& ranking : rankings) {
      for (int& id : ranking) words >> id;
    }
    for (const int id : plain_second_best(rankings)) answers += std::to_string(id) + ' ';
    answers += '\n';
  }
  return answers;
}

/// Turns the lock step by step.
inline std::int64_t plain_peak(const Code& code, std::int64_t numbers) {
  std::int64_t peak = 0;
  for (std::int64_t turn = 0; turn < numbers; ++turn) {
    std::int64_t sum = 0;
    for (const std::int64_t number : code) sum += (number - 1 + turn) % numbers + 1;
    peak = std::max(peak, sum);
  }
  return peak;
}

/// Visits every code that starts with 1; with `sorted`, only those in rising order.
inline void for_each_code(int cylinders, int numbers, bool sorted,
                          const std::function<void(const Code&)>& visit, Code start = {1}) {
  if (std::ssize(start) == cylinders) return visit(start);
  start.push_back(sorted ? start.back() : 1);
  for (; start.back() <= numbers; ++start.back()) {
    for_each_code(cylinders, numbers, sorted, visit, start);
  }
}

inline std::int64_t brute_force_peak(int cylinders, int numbers) {
  std::int64_t least = INT64_MAX;
  for_each_code(cylinders, numbers, true,
                [&](const Code& code) { least = std::min(least, plain_peak(code, numbers)); });
  return least;
}

}  // namespace peaks::test
