// The days that the calendar can bring, reduced to the few kinds on which a peak can fall.
#pragma once

#include <bitset>
#include <chrono>
#include <span>
#include <vector>

#include "cron/crontab.hpp"

namespace peaks::cron {

/// 28 years hold every date on every weekday, after every length of February, and then repeat.
inline constexpr int calendar_days = 28 * 365 + 7;
using Days = std::bitset<calendar_days>;

/// So many days later it is the same date, on another weekday.
inline constexpr int leap_cycle = 4 * 365 + 1;

std::chrono::sys_days date_of(int day);

/// Each of `days`, `count` days later, around the calendar.
Days later(const Days& days, int count);

/// The jobs that run on the same days.
struct Group {
  Days days;
  std::vector<std::size_t> jobs;

  bool repeats_after(int count) const { return later(days, count) == days; }
  /// Whether they start on `day`, which may lie before or after the calendar.
  bool runs_on(int day) const { return days[(day + calendar_days) % calendar_days]; }
};

/// Throws Error for more than 1,000 groups.
std::vector<Group> groups_of(const Crontab& crontab);

/// Days such that every other has no run that one of them lacks, its own or begun before it.
/// `reach` is, for each group, how many midnights one of its runs may cross, or -1 to leave it out.
std::vector<int> hardest_days(std::span<const Group> groups, std::span<const int> reach);

}  // namespace peaks::cron
