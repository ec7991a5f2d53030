#pragma once

#include <string>
#include <vector>

#include "cron/moves.hpp"
#include "cron/timetable.hpp"

namespace peaks::cron {

struct CronPlan {
  Plan plan;  ///< Shifts are minutes, and loads are in units of 1/`weight_scale`.
  Rush before;
  Rush after;
  std::vector<std::string> obstacles;  ///< For each job: why it had to stay, or nothing.
  /// The jobs that today start before one they follow has ended.
  std::vector<std::size_t> too_early;
};

/// Sets the links and `least_change` of `options` itself. Throws Error, with the line, for an
/// `after` that no allowed shifts keep.
CronPlan plan_crontab(const Crontab& crontab, const Freedom& freedom, StaggerOptions options);

}  // namespace peaks::cron
