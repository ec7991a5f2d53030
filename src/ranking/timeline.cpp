#include "ranking/timeline.hpp"

#include <algorithm>
#include <map>

namespace peaks::ranking {
namespace {

constexpr std::chrono::days one_day(1);

Period overlap(Period a, Period b) {
  return {std::max(a.first, b.first), std::min(a.last, b.last)};
}

/// The days of `period` outside all of `excluded`, which are sorted by their first days.
std::int64_t days_outside(Period period, const std::vector<Period>& excluded) {
  const auto length = [](Period some) {
    return std::max<std::int64_t>((some.last - some.first).count() + 1, 0);
  };
  std::int64_t days = length(period);
  for (const Period& gap : excluded) {
    days -= length(overlap(period, gap));
    period.first = std::max(period.first, gap.last + one_day);
  }
  return days;
}

}  // namespace

std::vector<Moment> moments_of(std::span<const List* const> lists, const TallyOptions& options) {
  std::vector<Moment> moments;
  std::map<std::chrono::days, std::size_t> gaps;
  for (const List* list : lists) {
    const bool follows = list->has_day && !moments.empty();
    if (!follows || list->date != moments.back().held->first) {
      if (follows) {
        moments.back().held->last = *list->date - one_day;
        ++gaps[*list->date - moments.back().held->first];
      }
      moments.emplace_back();
      if (list->has_day) moments.back().held = {*list->date, *list->date};
    }
    moments.back().lists.push_back(list);
  }
  if (moments.empty() || !moments.back().held) return moments;
  Period& last = *moments.back().held;
  if (options.until && (counts_time(options) || gaps.empty())) {
    last.last = *options.until;
  } else if (!gaps.empty()) {
    const auto commonest =
        std::ranges::max_element(gaps, {}, [](const auto& gap) { return gap.second; });
    last.last += commonest->first - one_day;
  } else if (counts_time(options)) {
    throw Error("cannot tell how long the only list, of " + lists[0]->label +
                ", holds; give --until");
  }
  return moments;
}

std::vector<Moment> filtered(const std::vector<Moment>& moments, const TallyOptions& options,
                             std::optional<int> year) {
  Period window{options.from.value_or(table::new_year(0)),
                options.until.value_or(table::new_year(9999))};
  if (year)
    window = overlap(window, {table::new_year(*year), table::new_year(*year + 1) - one_day});
  std::vector<Period> excluded = options.exclude;
  std::ranges::sort(excluded, {}, &Period::first);

  std::vector<Moment> kept;
  for (const Moment& moment : moments) {
    const std::optional<table::Day> date = moment.lists[0]->date;
    std::int64_t days = 1;
    if (date)
      days = days_outside(
          overlap(counts_time(options) ? *moment.held : Period{*date, *date}, window), excluded);
    if (days == 0) continue;
    kept.push_back({moment.lists,
                    moment.held ? std::optional(overlap(*moment.held, window)) : std::nullopt,
                    days});
  }
  return kept;
}

}  // namespace peaks::ranking
