// What the reports on staggered items and on crontabs have in common.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "peaks/stagger.hpp"
#include "report/amounts.hpp"
#include "report/json.hpp"

namespace peaks::report {

/// A plan's figures, in units of 1/`scale`.
struct Outcome {
  const Plan& plan;
  std::int64_t scale = 1;
  bool optimal = false;
};

Json amount_json(std::int64_t units, std::int64_t scale);

/// "peak", "baseline_peak", "lower_bound" and "optimal".
Json outcome_json(const Outcome& outcome);

/// Such as "peak 1035 -> 786 (24.1% lower); lower bound 786: optimal".
std::string outcome_text(const Outcome& outcome);

/// One cell for each stretch of `loads`, as high as its greatest, on a scale from `low` to `high`.
std::string sparkline(std::span<const std::int64_t> loads, std::int64_t low, std::int64_t high);

struct LoadChart {
  std::string title;
  std::string subtitle;
  std::vector<std::int64_t> before;
  std::vector<std::int64_t> after;  ///< Empty if nothing was planned.
  bool by_the_clock = false;        ///< Steps are the minutes of a day.
};

std::string load_plot(const LoadChart& chart, const Outcome& outcome);

}  // namespace peaks::report
