// Local search on a soft maximum of the load.
//
// Each step gets the weight e^(sharpness * load). Moving an item multiplies those weights by its
// own shifted factors, so their sums for all its shifts are one correlation. The weights also pass
// along the cycle's tree as sums, so the cycle itself is never walked.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <random>

#include "cycles/part.hpp"

namespace peaks::cycles {

/// Work is counted in multiplications of vector code, and other steps by their like in time.
using Work = std::int64_t;

struct Found {
  Shifts shifts;
  std::int64_t peak = INT64_MAX;
  double change = 0;  ///< From today's shifts, where that is sought.
};

/// Each pair goes from the first to the second, geometrically.
struct Schedule {
  std::pair<double, double> sharpness;
  std::pair<double, double> noise;
  Work work = 0;
  /// The search ends on reaching this peak.
  std::int64_t goal = 0;
  /// If set, the peak is only kept to this, and what is sought is the least change.
  std::optional<std::int64_t> cap;
  /// What a step just above the cap then costs, against moving an item.
  std::pair<double, double> penalty{1, 1};
};

/// One for each item that moves, and less than one in all for how far they do.
double change_of(const Part& part, const Shifts& shifts);

/// The work of giving every item one chance to move.
Work sweep_work(const Part& part);

/// The best that one run meets, from `start`, or from a greedy plan if that is null.
Found anneal(const Part& part, const Shifts* start, const Schedule& schedule, std::uint64_t seed,
             const VectorOps& ops, const std::function<bool()>& should_stop);

}  // namespace peaks::cycles
