// Makes and shrinks inputs of "Snatch!".
#include <fmt/format.h>

#include "judge/problem.hpp"
#include "judge/snatch_rules.hpp"
#include "peaks/snatch.hpp"

namespace peaks::judge {
namespace {

std::string lock_text(std::int64_t cylinders, std::int64_t numbers) {
  return fmt::format("{} {}\n", cylinders, numbers);
}

std::vector<TestCase> snatch_suite(std::uint64_t seed) {
  std::vector<TestCase> suite{
      {"sample", "3 4\n"},
      {"smallest", "2 2\n"},
      {"largest", "20000 20000\n"},
      {"edge-fewer-cylinders", "4 10\n"},
      {"edge-more-cylinders", "10 4\n"},
      {"edge-equal", "7 7\n"},
      {"edge-several-spaces", "5   8\n"},
      {"edge-fewest-cylinders", "2 20000\n"},
      {"edge-fewest-numbers", "19999 2\n"},
      {"edge-coprime", "10946 17711\n"},
      {"edge-coprime-more-cylinders", "17711 10946\n"},
      {"edge-n-divides-m", "125 20000\n"},
      {"edge-m-divides-n", "20000 125\n"},
      {"edge-large-common-factor", "12000 20000\n"},
      // i * M passes 16 bits and the 24 of a float, and twice the peak nears 2^29.
      {"edge-overflow", "19999 20000\n"},
      {"edge-overflow-more-cylinders", "20000 19999\n"},
      // In doubles, 49 * (2.0 / 98) is just below 1; and a step of 0.1 drifts as it is added up.
      {"edge-floating-product", "98 2\n"},
      {"edge-floating-sum", "20000 2000\n"},
  };
  PortableRandom random(seed);
  for (const int most : {30, 1000, max_snatch_size}) {
    for (const int factor : {1, random.between(2, most / 6)}) {
      const int cylinders = factor * random.between(2, most / factor);
      const int numbers = factor * random.between(2, most / factor);
      suite.push_back({fmt::format("random-to-{}{}", most, factor > 1 ? "-common-factor" : ""),
                       lock_text(cylinders, numbers)});
    }
  }
  return suite;
}

std::string snatch_answer(std::string_view input) {
  std::string answer;
  write_best_code(read_lock(Source::memory(input)), [&](std::string_view part) { answer += part; });
  return answer;
}

void shrink_snatch(std::string_view input, const StillFails& still_fails) {
  auto [cylinders, numbers] = read_lock(Source::memory(input));
  // Failures follow divisibility rather than size, so all small locks are tried first.
  constexpr std::int64_t small_sum = 24;
  for (std::int64_t sum = 4; sum <= std::min(small_sum, cylinders + numbers); ++sum) {
    for (std::int64_t n = 2; n <= sum - 2; ++n) {
      if (still_fails(lock_text(n, sum - n))) return;
    }
  }
  for (std::int64_t step = std::max(cylinders, numbers) / 2; step > 0;) {
    const std::int64_t before = cylinders + numbers;
    for (const auto& [n, m] :
         {Lock{cylinders / 2, numbers / 2}, Lock{cylinders - step, numbers},
          Lock{cylinders, numbers - step}, Lock{cylinders - step, numbers - step}}) {
      if (std::min(n, m) < 2 || !still_fails(lock_text(n, m))) continue;
      cylinders = n;
      numbers = m;
      break;
    }
    if (cylinders + numbers == before) step /= 2;
  }
}

}  // namespace

const Problem snatch_problem{validate_snatch, check_snatch, snatch_suite, snatch_answer,
                             shrink_snatch};

}  // namespace peaks::judge
