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
  while (day.size() % period != 0 ||
         !std::ranges::equal(day.subspan(period), day.first(day.size() - period)))
    ++period;
  return Profile::of(day.first(period));
}

}  // namespace

Timetable::Timetable(const Crontab& crontab, std::span<const Group> groups,
                     std::vector<std::vector<ShiftRange>> allowed)
    : crontab_(crontab),
      groups_(groups),
      allowed_(std::move(allowed)),
      reach_(groups.size()),
      filled_(groups.size()) {
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const std::size_t index : groups[group].jobs) {
      const std::vector<int> starts = crontab.jobs[index].schedule.starts();
      if (starts.empty()) continue;
      const int duration = crontab.jobs[index].traits.duration;
      const auto last_minute =
          static_cast<int>(starts.back() + allowed_[index].back().most + duration - 1);
      reach_[group] = std::max(reach_[group], last_minute / minutes_a_day);
      filled_[group] += std::min<std::size_t>(starts.size() * duration,
                                              starts.back() - starts.front() + duration);
    }
  }
  // Where no job looks at both, dates and weekdays are independent, as cycles with no common
  // factor.
  const bool splits = std::ranges::all_of(groups, [](const Group& group) {
    return group.repeats_after(7) || group.repeats_after(leap_cycle);
  });
  std::vector<int> reach = reach_;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    cycles_.push_back(groups[group].repeats_after(1)             ? 1
                      : splits && groups[group].repeats_after(7) ? 7
                                                                 : 0);
    has_week_ = has_week_ || cycles_.back() == 7;
    if (cycles_.back() != 0) reach[group] = -1;
  }
  hard_days_ = hardest_days(groups, reach);
}

std::vector<Timetable::Minutes> Timetable::group_loads(std::span<const std::int64_t> shifts) const {
  std::vector<Minutes> loads;
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    Minutes& load = loads.emplace_back((reach_[group] + 1) * minutes_a_day + 1);
    for (const std::size_t index : groups_[group].jobs)
      add_runs(load, crontab_.jobs[index], shifts[index]);
    accumulate(load);
  }
  return loads;
}

Timetable::Minutes Timetable::load_on(int day, std::span<const Minutes> group_loads) const {
  Minutes load(minutes_a_day);
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    for (int ago = 0; ago <= reach_[group]; ++ago) {
      if (!groups_[group].runs_on(day - ago)) continue;
      for (int minute = 0; minute < minutes_a_day; ++minute)
        load[minute] += group_loads[group][ago * minutes_a_day + minute];
    }
  }
  return load;
}

std::pair<int, std::int64_t> Timetable::worst_like(int hard_day,
                                                   std::span<const Minutes> group_loads) const {
  std::pair<int, std::int64_t> worst(0, -1);
  for (int day = hard_day; day < hard_day + (has_week_ ? calendar_days : 1); day += leap_cycle) {
    const std::int64_t peak = std::ranges::max(load_on(day, group_loads));
    if (peak > worst.second) worst = {day % calendar_days, peak};
  }
  return worst;
}

std::vector<std::int64_t> Timetable::peaks(std::span<const std::int64_t> shifts) const {
  return peaks_of(group_loads(shifts));
}

std::vector<std::int64_t> Timetable::peaks_of(std::span<const Minutes> group_loads) const {
  std::vector<std::int64_t> peaks(hard_days_.size());
  std::ranges::transform(hard_days_, peaks.begin(),
                         [&](int day) { return worst_like(day, group_loads).second; });
  return peaks;
}

Rush Timetable::rush(std::span<const std::int64_t> shifts) const {
  const std::vector<Minutes> loads = group_loads(shifts);
  const std::vector<std::int64_t> all = peaks_of(loads);
  Rush rush{.day = worst_like(hard_days_[std::ranges::max_element(all) - all.begin()], loads).first,
            .every_day = true};
  rush.loads = load_on(rush.day, loads);
  rush.minute = static_cast<int>(std::ranges::max_element(rush.loads) - rush.loads.begin());
  rush.runs.resize(crontab_.jobs.size());
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    for (const std::size_t index : groups_[group].jobs) {
      const Job& job = crontab_.jobs[index];
      for (const int start : job.schedule.starts()) {
        for (int ago = 0; ago <= reach_[group]; ++ago) {
          const std::int64_t age = ago * minutes_a_day + rush.minute - start - shifts[index];
          if (age >= 0 && age < job.traits.duration && groups_[group].runs_on(rush.day - ago))
            ++rush.runs[index];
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
    if (cycles_[group] != 0) continue;
    for (int ago = 0; ago <= reach_[group]; ++ago) {
      if (groups_[group].runs_on(day - ago))
        margins = {std::max(margins.first, ago), std::max(margins.second, reach_[group] - ago)};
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
      if (cycles_[group] != 0) continue;
      for (int ago = 0; ago <= reach_[group]; ++ago)
        filled += groups_[group].runs_on(days[count] - ago) ? filled_[group] : 0;
    }
    if (count > 0 && (minutes > most_minutes || filled > most_filled)) return count;
  }
  return days.size();
}

// The days are laid end to end, each between its margins. A margin holds the jobs with a cycle
// and only those other runs that may touch its day, so its load is at most that of a real day.
std::vector<Load> Timetable::loads_over(std::span<const int> days) const {
  std::vector<std::int64_t> places;
  std::int64_t length = 0;
  for (const int day : days) {
    const auto [before, after] = margins(day);
    places.push_back(length + before);
    length += before + 1 + after;
  }
  if (has_week_ && length % 7 == 0) ++length;

  std::vector<Load> loads(crontab_.jobs.size());
  for (std::size_t group = 0; group < groups_.size(); ++group) {
    const int cycle = cycles_[group];
    std::vector<std::int64_t> run_days;
    for (int day = 0; day < cycle; ++day) {
      if (groups_[group].runs_on(day)) run_days.push_back(day);
    }
    for (std::size_t i = 0; i < days.size() && cycle == 0; ++i) {
      for (int ago = 0; ago <= reach_[group]; ++ago) {
        if (groups_[group].runs_on(days[i] - ago)) run_days.push_back(places[i] - ago);
      }
    }
    for (const std::size_t index : groups_[group].jobs) {
      Minutes load((cycle == 0 ? length : cycle) * minutes_a_day);
      for (const std::int64_t day : run_days)
        add_runs(load, crontab_.jobs[index], day * minutes_a_day);
      accumulate(load);
      loads[index] = {cycle == 1 ? shortest_profile(load) : Profile::of(load), allowed_[index]};
    }
  }
  return loads;
}

}  // namespace peaks::cron
