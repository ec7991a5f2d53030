#pragma once

#include <string>

#include "cron/planner.hpp"

namespace peaks::report {

struct CronView {
  const cron::Crontab& crontab;
  const cron::CronPlan& result;
  bool evaluated = false;  ///< The plan is today's, and nothing was searched.
};

/// A table of the jobs that move; empty if none does.
std::string cron_moves(const CronView& view);
/// How many move, the peak and the bound, in one line.
std::string cron_summary(const CronView& view);
/// Today's peak, when it falls and which jobs make it.
std::string cron_evaluation(const CronView& view);

std::string cron_csv(const CronView& view);
/// Throws Error if the crontab is no UTF-8, which JSON could not hold unchanged.
std::string cron_json(const CronView& view);
std::string cron_plot(const CronView& view);

}  // namespace peaks::report
