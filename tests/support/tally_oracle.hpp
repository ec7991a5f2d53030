// Standings the slow and obvious way: day by day, with sets.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "peaks/tally.hpp"

namespace peaks::test {

struct Appearance {
  int day;   // since 1970
  int rank;  // 0 for none
  std::string key;
};

struct PlainStanding {
  std::size_t place = 0;
  std::string key;
  std::int64_t count = 0;
  int best_rank = 0;
  std::int64_t streak = 0;
};

inline std::vector<PlainStanding> plain_tally(const std::vector<Appearance>& rows,
                                              const TallyOptions& options) {
  const auto number = [](std::chrono::sys_days day) {
    return static_cast<int>(day.time_since_epoch().count());
  };
  std::set<int> lists;
  for (const Appearance& row : rows) lists.insert(row.day);
  std::map<int, int> gaps;
  for (auto list = lists.begin(); std::next(list) != lists.end(); ++list)
    ++gaps[*std::next(list) - *list];
  const int usual_gap =
      std::ranges::max_element(gaps, {}, [](auto gap) { return gap.second; })->first;
  const bool timed = options.count == Count::days || options.count == Count::weeks;
  const int last_day = options.until ? number(*options.until) : *lists.rbegin() + usual_gap - 1;

  std::map<std::string, PlainStanding> standings;
  std::map<std::string, std::int64_t> running;
  for (int day = *lists.begin(); day <= last_day; ++day) {
    const auto excludes = [&](Period period) {
      return day >= number(period.first) && day <= number(period.last);
    };
    if ((options.from && day < number(*options.from)) ||
        std::ranges::any_of(options.exclude, excludes) || (!timed && !lists.contains(day))) {
      continue;
    }
    std::map<std::string, std::multiset<int>> ranks;
    for (const Appearance& row : rows) {
      const bool in_top =
          !options.top || (row.rank > 0 && row.rank <= static_cast<int>(*options.top));
      if (row.day == *std::prev(lists.upper_bound(day)) && in_top) ranks[row.key].insert(row.rank);
    }
    std::erase_if(running, [&](const auto& entry) { return !ranks.contains(entry.first); });
    for (const auto& [key, all] : ranks) {
      PlainStanding& standing = standings[key];
      const int best = all.upper_bound(0) == all.end() ? 0 : *all.upper_bound(0);
      if (best > 0 && (standing.best_rank == 0 || best < standing.best_rank))
        standing.best_rank = best;
      standing.streak = std::max(standing.streak, ++running[key]);
      if (options.count == Count::points) {
        standing.count +=
            best > 0 && best <= std::ssize(options.points) ? options.points[best - 1] : 0;
      } else {
        standing.count += options.count == Count::rows ? std::ssize(all) : 1;
      }
    }
  }
  std::set<std::int64_t, std::greater<>> counts;
  std::vector<PlainStanding> ordered;
  for (auto [key, standing] : standings) {
    standing.key = key;
    for (std::int64_t* days : {&standing.count, &standing.streak}) {
      if (options.count == Count::weeks) *days = *days / 7 + (*days % 7 >= 4 ? 1 : 0);
    }
    counts.insert(standing.count);
    ordered.push_back(standing);
  }
  for (PlainStanding& standing : ordered)
    standing.place = 1 + std::distance(counts.begin(), counts.find(standing.count));
  std::ranges::stable_sort(ordered, {}, &PlainStanding::place);
  return ordered;
}

}  // namespace peaks::test
