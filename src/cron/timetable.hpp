// The load of a crontab: on each day by plain sums, and as repeating loads for the solver.
#pragma once

#include <span>
#include <vector>

#include "cron/calendar.hpp"
#include "peaks/stagger.hpp"

namespace peaks::cron {

/// The first minute with the highest load.
struct Rush {
  int day = 0;
  int minute = 0;
  bool every_day = false;           ///< The same jobs make it on all days.
  std::vector<std::int64_t> loads;  ///< In each minute of that day.
  std::vector<int> runs;            ///< Of each job, in that minute.

  std::int64_t peak() const { return loads[minute]; }
};

class Timetable {
 public:
  /// `allowed` has the shifts of each job.
  Timetable(const Crontab& crontab, std::span<const Group> groups,
            std::vector<std::vector<ShiftRange>> allowed);

  /// With any allowed shifts, the peak falls on one of these, or on its date in another year.
  const std::vector<int>& hard_days() const { return hard_days_; }
  /// The peak of each of them.
  std::vector<std::int64_t> peaks(std::span<const std::int64_t> shifts) const;
  Rush rush(std::span<const std::int64_t> shifts) const;

  /// How many of `days`, from the first, make a problem of a size that is searched well.
  std::size_t affordable(std::span<const int> days) const;
  /// A load for each job. At any allowed shifts, their peak is at least that of `days`, and at most
  /// that of the calendar.
  std::vector<Load> loads_over(std::span<const int> days) const;

 private:
  using Minutes = std::vector<std::int64_t>;

  /// For each group, the load of one day's runs, from that day's start.
  std::vector<Minutes> group_loads(std::span<const std::int64_t> shifts) const;
  std::vector<std::int64_t> peaks_of(std::span<const Minutes> group_loads) const;
  Minutes load_on(int day, std::span<const Minutes> group_loads) const;
  /// The day with the highest peak among those that `hard_day` stands for, and that peak.
  std::pair<int, std::int64_t> worst_like(int hard_day, std::span<const Minutes> group_loads) const;
  /// How many days before and after `day` are needed for the runs that cross its midnights.
  std::pair<int, int> margins(int day) const;

  const Crontab& crontab_;
  std::span<const Group> groups_;
  std::vector<std::vector<ShiftRange>> allowed_;
  std::vector<int> reach_;           // of each group: the midnights that one of its runs may cross
  std::vector<std::size_t> filled_;  // of each group: the minutes that its jobs fill a day
  std::vector<int> cycles_;          // of each group: 1 or 7 days, or 0 if it needs the hard days
  bool has_week_ = false;            // some cycle is 7
  std::vector<int> hard_days_;
};

}  // namespace peaks::cron
