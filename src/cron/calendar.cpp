#include "cron/calendar.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "peaks/error.hpp"

namespace peaks::cron {
namespace {

Days days_of(const Schedule& schedule) {
  Days days;
  for (int day = 0; day < calendar_days; ++day) {
    const std::chrono::year_month_day date(date_of(day));
    days[day] = schedule.runs_on(static_cast<int>(unsigned{date.month()}),
                                 static_cast<int>(unsigned{date.day()}),
                                 static_cast<int>(std::chrono::weekday(date_of(day)).c_encoding()));
  }
  return days;
}

}  // namespace

std::chrono::sys_days date_of(int day) {
  return std::chrono::sys_days(std::chrono::year(2001) / 1 / 1) + std::chrono::days(day);
}

Days later(const Days& days, int count) {
  const int turn = (count + calendar_days) % calendar_days;
  return days << turn | days >> (calendar_days - turn);
}

std::vector<Group> groups_of(const Crontab& crontab) {
  constexpr std::size_t max_groups = 1000;
  std::vector<Group> groups;
  std::map<std::string, std::size_t> by_text;
  std::unordered_map<Days, std::size_t> by_days;
  for (std::size_t index = 0; index < crontab.jobs.size(); ++index) {
    const Job& job = crontab.jobs[index];
    std::string text;
    for (const Unit unit : {Unit::day_of_month, Unit::month, Unit::day_of_week})
      text += job.schedule.field(unit).text() + ' ';
    if (!by_text.contains(text)) {
      const auto [entry, is_new] = by_days.emplace(days_of(job.schedule), groups.size());
      if (is_new) groups.push_back({entry->first});
      if (groups.size() > max_groups)
        throw Error(crontab.name, job.line, "more than the limit of 1,000 different sets of days");
      by_text[text] = entry->second;
    }
    groups[by_text[text]].jobs.push_back(index);
  }
  return groups;
}

std::vector<int> hardest_days(std::span<const Group> groups, std::span<const int> reach) {
  // For each group, a bit for each day up to this one whose runs may be felt on it.
  using Felt = std::vector<std::uint32_t>;
  static_assert(max_duration / minutes_a_day < 32);
  std::map<Felt, int> first_days;
  for (int day = 0; day < calendar_days; ++day) {
    Felt felt(groups.size());
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (int ago = 0; ago <= reach[group]; ++ago)
        felt[group] |= groups[group].runs_on(day - ago) ? 1U << ago : 0;
    }
    first_days.emplace(std::move(felt), day);
  }
  // Falling order puts each day after all that cover it.
  std::vector<const Felt*> kept;
  std::vector<int> days;
  for (auto entry = first_days.rbegin(); entry != first_days.rend(); ++entry) {
    const auto covers = [&](const Felt* other) {
      return std::ranges::equal(*other, entry->first, [](std::uint32_t more, std::uint32_t less) {
        return (less & ~more) == 0;
      });
    };
    if (std::ranges::any_of(kept, covers)) continue;
    kept.push_back(&entry->first);
    days.push_back(entry->second);
  }
  std::ranges::sort(days);
  return days;
}

}  // namespace peaks::cron
