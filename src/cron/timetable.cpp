#include "cron/timetable.hpp"

#include <algorithm>
#include <numeric>

namespace peaks::cron {
namespace {

/// Turns changes into levels.
void accumulate(std::vector<std::int64_t>& changes) {
  std::partial_sum(changes.begin(), changes.end(), changes.begin());
}

/// Adds one day's runs, from the minute `origin`, to the changes of a cycle. Runs wrap around it.
void add_runs(std::vector<std::int64_t>& changes, const Job& job, std::int64_t origin) {
  const std::int64_t period = std::ssize(changes);
  for (const int start : job.schedule.starts()) {
    const std::int64_t end = origin + start + job.traits.duration;
    changes[origin + start] += job.traits.weight;
    changes[end % period] -= job.traits.weight;
    changes[0] += end / period * job.traits.weight;
  }
}

/// An hourly job needs an hour, not a day.
Profile shortest_profile(std::span<const std::int64_t> day) {
  std::size_t period = 1;
  while (day.size() % period != 0 || !std::ranges::equal(day.subspan(period), day.first(day.size() - period))) ++period;
  return Profile::of(day.first(period));
}

}  // namespace

Timetable::Timetable(const Crontab& crontab, std::span<const Group> groups, std::vector<std::vector<ShiftRange>> allowed)
    : crontab_(crontab), groups_(groups), allowed_(std::move(allowed)), reach_(groups.size()), filled_(groups.size()) {
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const std::size_t index : groups[group].jobs) {
      const std::vector<int> starts = crontab.jobs[index].schedule.starts();
      if (starts.empty()) continue;
      const int duration = crontab.jobs[index].traits.duration;
      const auto last_minute = static_cast<int>(starts.back() + allowed_[index].back().most + duration - 1);
      reach_[group] = std::max(reach_[group], last_minute / minutes_a_day);
      filled_[group] += std::min<std::size_t>(starts.size() * duration, starts.back() - starts.front() + duration);
    }
  }
  hard_days_ = hardest_days(groups, reach_);
}

std::vector<Timetable::Minutes> Timetable::group_loads(std::span<const std::int64_t> shifts) const {
  std::vector<Minutes> loads;
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    Minutes& load = loads.emplace_back((reach_[group] + 1) * minutes_a_day + 1);
    for (const std::size_t index : groups_[group].jobs) add_runs(load, crontab_.jobs[index], shifts[index]);
    accumulate(load);
  }
  return loads;
}

Timetable::Minutes Timetable::load_on(int day, std::span<const Minutes> group_loads) const {
  Minutes load(minutes_a_day);
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    for (int ago = 0; ago <= reach_[group]; ++ago) {
      if (!groups_[group].runs_on(day - ago)) continue;
      for (int minute = 0; minute < minutes_a_day; ++minute) load[minute] += group_loads[group][ago * minutes_a_day + minute];
    }
  }
  return load;
}

std::vector<std::int64_t> Timetable::peaks(std::span<const std::int64_t> shifts) const {
  const std::vector<Minutes> loads = group_loads(shifts);
  std::vector<std::int64_t> peaks(hard_days_.size());
  std::ranges::transform(hard_days_, peaks.begin(), [&](int day) { return std::ranges::max(load_on(day, loads)); });
  return peaks;
}

Rush Timetable::rush(std::span<const std::int64_t> shifts) const {
  const std::vector<std::int64_t> all = peaks(shifts);
  Rush rush{.day = hard_days_[std::ranges::max_element(all) - all.begin()], .every_day = true};
  rush.loads = load_on(rush.day, group_loads(shifts));
  rush.minute = static_cast<int>(std::ranges::max_element(rush.loads) - rush.loads.begin());
  rush.runs.resize(crontab_.jobs.size());
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    for (const std::size_t index : groups_[group].jobs) {
      const Job& job = crontab_.jobs[index];
      for (const int start : job.schedule.starts()) {
        for (int ago = 0; ago <= reach_[group]; ++ago) {
          const std::int64_t age = ago * minutes_a_day + rush.minute - start - shifts[index];
          if (age >= 0 && age < job.traits.duration && groups_[group].runs_on(rush.day - ago)) ++rush.runs[index];
        }
      }
      if (rush.runs[index] > 0 && !groups_[group].days.all()) rush.every_day = false;
    }
  }
  return rush;
}

std::pair<int, int> Timetable::margins(int day) const {
  std::pair margins(0, 0);
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    if (groups_[group].days.all()) continue;
    for (int ago = 0; ago <= reach_[group]; ++ago) {
      if (groups_[group].runs_on(day - ago)) margins = {std::max(margins.first, ago), std::max(margins.second, reach_[group] - ago)};
    }
  }
  return margins;
}

std::size_t Timetable::affordable(std::span<const int> days) const {
  constexpr std::size_t most_minutes = 1'000'000;
  constexpr std::size_t most_filled = 4'000'000;
  std::size_t minutes = 0;
  std::size_t filled = 0;
  for (std::size_t count = 0; count < days.size(); ++count) {
    const auto [before, after] = margins(days[count]);
    minutes += static_cast<std::size_t>(before + 1 + after) * minutes_a_day;
    for (std::size_t group = 0; group < groups_.size(); ++group) {
      if (groups_[group].days.all()) continue;
      for (int ago = 0; ago <= reach_[group]; ++ago) filled += groups_[group].runs_on(days[count] - ago) ? filled_[group] : 0;
    }
    if (count > 0 && (minutes > most_minutes || filled > most_filled)) return count;
  }
  return days.size();
}

// The days are laid end to end, each between its margins. A margin holds the daily jobs and only
// those other runs that may touch its day, so its load is at most that of a real day.
std::vector<Load> Timetable::loads_over(std::span<const int> days) const {
  std::vector<std::int64_t> places;
  std::int64_t length = 0;
  for (const int day : days) {
    const auto [before, after] = margins(day);
    places.push_back(length + before);
    length += before + 1 + after;
  }
  std::vector<Load> loads(crontab_.jobs.size());
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    const bool is_daily = groups_[group].days.all();
    for (const std::size_t index : groups_[group].jobs) {
      Minutes load((is_daily ? 1 : length) * minutes_a_day);
      if (is_daily) add_runs(load, crontab_.jobs[index], 0);
      for (std::size_t i = 0; i < days.size() && !is_daily; ++i) {
        for (int ago = 0; ago <= reach_[group]; ++ago) {
          if (groups_[group].runs_on(days[i] - ago)) add_runs(load, crontab_.jobs[index], (places[i] - ago) * minutes_a_day);
        }
      }
      accumulate(load);
      loads[index] = {is_daily ? shortest_profile(load) : Profile::of(load), allowed_[index]};
    }
  }
  return loads;
}

}  // namespace peaks::cron
