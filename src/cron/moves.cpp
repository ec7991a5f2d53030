#include "cron/moves.hpp"

#include <algorithm>
#include <cstdlib>

#include "io/visible.hpp"

namespace peaks::cron {
namespace {

bool is_in_another_zone(const Job& job, const Freedom& freedom) {
  return !job.zone.empty() && !(freedom.utc && (job.zone == "UTC" || job.zone == "Etc/UTC"));
}

/// Whether the job fares at a clock change as it does today. Clocks change from 01:00 to 03:59.
bool is_safe_at_clock_change(const Schedule& schedule, Move move) {
  const auto gets_a_run = [&](int hour) {
    return hour >= move.hours && schedule.field(Unit::hour).has(hour - move.hours);
  };
  return schedule.follows_the_clock(move) == schedule.follows_the_clock() &&
         (move.hours == 0 || !(gets_a_run(1) || gets_a_run(2) || gets_a_run(3)));
}

}  // namespace

std::string obstacle_for(const Job& job, const Days& days, const Freedom& freedom) {
  if (std::string doubt = job.schedule.doubt(); !doubt.empty()) return doubt;
  if ((job.user.empty() ? job.command : job.user).starts_with('*')) {
    return "after five fields, its * would be taken for a sixth";
  }
  if (days.none()) return "it never runs, since no month has its day";
  if (is_in_another_zone(job, freedom))
    return "it is under CRON_TZ=" + io::visible(job.zone, 40) +
           ", and is counted at its written time";
  const Freedom at_any_time{freedom.move_hours, true, freedom.window};
  const auto is_fixed = [](const std::vector<ShiftRange>& shifts) {
    return shifts.front().least == shifts.back().most;
  };
  if (is_fixed(allowed_shifts(job, days, freedom)) &&
      !is_fixed(allowed_shifts(job, days, at_any_time))) {
    return "a move would alter how it runs at a clock change; --utc says that there is none";
  }
  return "";
}

std::vector<ShiftRange> allowed_shifts(const Job& job, const Days& days, const Freedom& freedom) {
  const int window =
      job.traits.pinned ? 0 : job.traits.window.value_or(freedom.window.value_or(minutes_a_day));
  const std::vector<int> minutes = job.schedule.field(Unit::minute).values();
  const std::vector<int> hours = job.schedule.field(Unit::hour).values();
  // No other hour takes a run into one more day, unless all days are alike. That would triple the
  // days to be searched, for next to no gain.
  const int last_minute = 60 * hours.back() + minutes.back() + job.traits.duration - 1;
  const int room = days.all() ? minutes_a_day : minutes_a_day - 1 - last_minute % minutes_a_day;
  std::vector<ShiftRange> ranges;
  for (Move move{-hours.front()}; hours.back() + move.hours < 24; ++move.hours) {
    if (move.hours != 0 && !freedom.move_hours) continue;
    for (move.minutes = -minutes.front(); minutes.back() + move.minutes < 60; ++move.minutes) {
      const int shift = 60 * move.hours + move.minutes;
      if (std::abs(shift) > window || (move.hours != 0 && shift > room)) continue;
      if (!freedom.utc && !is_safe_at_clock_change(job.schedule, move)) continue;
      if (ranges.empty() || ranges.back().most + 1 < shift) ranges.push_back({shift, shift});
      ranges.back().most = shift;
    }
  }
  return ranges;
}

ShiftRange room_after(const Job& first, const Days& first_days, const Job& second,
                      const Days& second_days) {
  constexpr int far = 2 * minutes_a_day;  // two shifts never differ by this much
  const std::vector<int> first_starts = first.schedule.starts();
  const std::vector<int> second_starts = second.schedule.starts();
  int least_since = first.traits.duration + far;  // from a start of the first to one of the second
  int least_until = far;
  for (int days_ago = -3; days_ago <= first.traits.duration / minutes_a_day + 3; ++days_ago) {
    if ((later(first_days, days_ago) & second_days).none()) continue;
    for (const int start : second_starts) {
      const int time = start + days_ago * minutes_a_day;
      const auto next = std::ranges::upper_bound(first_starts, time);
      if (next != first_starts.begin()) least_since = std::min(least_since, time - next[-1]);
      if (next != first_starts.end()) least_until = std::min(least_until, *next - time);
    }
  }
  return {first.traits.duration - least_since, least_until - 1};
}

}  // namespace peaks::cron
