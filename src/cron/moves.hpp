// How jobs may move without a change in what they mean.
#pragma once

#include <optional>
#include <vector>

#include "cron/calendar.hpp"
#include "peaks/stagger.hpp"

namespace peaks::cron {

struct Freedom {
  bool move_hours = false;
  bool utc = false;           ///< The clock never changes.
  std::optional<int> window;  ///< For the jobs that have none of their own.
};

/// Why a job that is not pinned must stay, or nothing.
std::string obstacle_for(const Job& job, const Days& days, const Freedom& freedom);

/// In minutes, for a job with no obstacle. 0 is always among them.
std::vector<ShiftRange> allowed_shifts(const Job& job, const Days& days, const Freedom& freedom);

/// How much further than `first` the job `second` may shift, so that each of its runs starts after
/// the end of the run of `first` that precedes it today, and before the next one.
ShiftRange room_after(const Job& first, const Days& first_days, const Job& second,
                      const Days& second_days);

}  // namespace peaks::cron
