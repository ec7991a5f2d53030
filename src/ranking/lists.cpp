#include "ranking/lists.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "io/numbers.hpp"
#include "io/visible.hpp"
#include "ranking/spelling.hpp"

namespace peaks::ranking {
namespace {

using table::Day;

/// A list as one notebook spells it.
struct Spelt {
  const ListSpelling* list;
  const Members* share;
  bool matches;
  std::optional<Day> day;
};

using ListNumbers = std::vector<std::uint64_t>;

/// For texts that differ only in numbers, those numbers from the weightiest: a year, then the
/// others as they come. Nothing if a cell varies in two of those, as 28/09 and 98/99 do.
std::optional<std::vector<ListNumbers>> numbers_in_order(std::span<const std::string_view> texts) {
  std::vector<ListNumbers> found(texts.size());
  std::string pattern;  // with 0 for each number
  for (std::size_t i = 0; i < texts.size(); ++i) {
    std::string own;
    for (std::string_view rest = texts[i]; !rest.empty();) {
      const std::string_view digits(rest.begin(), std::ranges::find_if_not(rest, io::is_digit));
      if (!digits.empty()) found[i].push_back(*io::whole_number(digits));
      own += digits.empty() ? rest[0] : '0';
      rest.remove_prefix(std::max<std::size_t>(digits.size(), 1));
    }
    if (i > 0 && own != pattern) return std::nullopt;
    pattern = std::move(own);
  }
  std::size_t place = 0;
  std::size_t years = 0;
  int varying = 0;
  for (const char byte : pattern) {
    if (byte == part_break) varying = 0;
    if (byte != '0') continue;
    const auto is_year = [&](const ListNumbers& one) {
      return one[place] / 1000 == 1 || one[place] / 1000 == 2;
    };
    const auto differs = [&](const ListNumbers& one) { return one[place] != found[0][place]; };
    if (std::ranges::all_of(found, is_year)) {
      for (ListNumbers& one : found) std::rotate(&one[years], &one[place], &one[place] + 1);
      ++years;
    } else if (std::ranges::any_of(found, differs) && ++varying > 1) {
      return std::nullopt;
    }
    ++place;
  }
  return found;
}

class ListMerger {
 public:
  ListMerger(const HistoryFiles& history, const TallyOptions& options, const io::Notes& notes)
      : history_(history), options_(options), notes_(notes) {
    for (const Notebook& notebook : history.notebooks) {
      for (std::size_t i = 0; i < notebook.lists.size(); ++i) {
        spelt_.push_back({&notebook.lists[i], &notebook.members[i], notebook.matches[i] != 0});
      }
    }
    std::ranges::stable_sort(spelt_, {}, [](const Spelt& one) { return one.list->position; });
  }

  std::vector<List> merge() {
    settle_dates();
    std::erase_if(spelt_, [](const Spelt& one) { return !one.list->selected; });
    const bool dated = require_dates();
    const bool some_dated =
        first_where([](const Spelt& one) { return one.day.has_value(); }) != nullptr;
    std::vector<List> lists;
    std::vector<std::string_view> identities;
    std::map<std::pair<std::optional<Day>, std::string_view>, std::pair<std::size_t, int>> seen;
    bool times_merged = false;
    for (const Spelt& one : spelt_) {
      const ListSpelling& spelling = *one.list;
      const auto [entry, is_new] =
          seen.try_emplace({one.day, spelling.identity}, lists.size(), spelling.date.seconds);
      const auto [index, seconds] = entry->second;
      times_merged = times_merged || seconds == several_times || seconds != spelling.date.seconds;
      if (is_new) {
        lists.push_back(new_list(one, dated));
        identities.push_back(spelling.identity);
      }
      List& list = lists[index];
      list.matches = list.matches || one.matches;
      list.group = std::min(list.group, spelling.group);
      list.shares.push_back(one.share);
    }
    if (times_merged) notes_.say("the times of one date are one list; --exact keeps them apart");
    std::vector<std::size_t> order(lists.size());
    std::iota(order.begin(), order.end(), 0);
    if (dated) {
      std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
        return lists[a].date != lists[b].date ? lists[a].date < lists[b].date
                                              : naturally_less(identities[a], identities[b]);
      });
    } else if (const auto numbers = some_dated ? std::nullopt : numbers_in_order(identities)) {
      std::ranges::stable_sort(order, {},
                               [&](std::size_t list) -> auto& { return (*numbers)[list]; });
    } else if (options_.details || options_.spells) {
      notes_.say(
          "the lists are neither all dated nor plainly numbered, so they are taken in the files' "
          "order");
    }
    std::vector<List> ordered;
    ordered.reserve(lists.size());
    for (const std::size_t list : order) ordered.push_back(std::move(lists[list]));
    return ordered;
  }

 private:
  static List new_list(const Spelt& one, bool dated) {
    const ListSpelling& spelling = *one.list;
    List list{.label = one.day ? table::iso_date(*one.day) : spelling.label,
              .group = spelling.group};
    list.has_day = dated;
    if (dated || spelling.year) list.date = dated ? *one.day : table::new_year(*spelling.year);
    if (!list.date) list.date = one.day;
    return list;
  }

  template <class Wanted>
  const Spelt* first_where(Wanted wanted) const {
    const auto found = std::ranges::find_if(spelt_, wanted);
    return found == spelt_.end() ? nullptr : &*found;
  }

  Error error_at(const Spelt& one, const std::string& message) const {
    return {history_.names[one.list->position.file], one.list->position.line, message};
  }

  bool filters_by_date() const {
    return options_.from || options_.until || !options_.exclude.empty();
  }

  void settle_dates() {
    const Spelt* const day_first = first_where(
        [](const Spelt& one) { return one.list->date.day_first && !one.list->date.month_first; });
    const Spelt* const month_first = first_where(
        [](const Spelt& one) { return !one.list->date.day_first && one.list->date.month_first; });
    DateOrder order = options_.date_order;
    const Spelt* const misfit = order == DateOrder::day_first     ? month_first
                                : order == DateOrder::month_first ? day_first
                                                                  : nullptr;
    if (misfit != nullptr)
      throw error_at(*misfit, io::excerpt(misfit->list->label) + " does not fit --date-order");
    if (order == DateOrder::from_data && (day_first == nullptr) != (month_first == nullptr)) {
      order = day_first != nullptr ? DateOrder::day_first : DateOrder::month_first;
    }
    const Spelt* const doubt =
        first_where([](const Spelt& one) { return one.list->date.ambiguous(); });
    if (order == DateOrder::from_data && doubt != nullptr && order_matters()) {
      throw error_at(*doubt, "cannot tell day from month in " + io::excerpt(doubt->list->label) +
                                 (day_first == nullptr
                                      ? "; give --date-order dmy or --date-order mdy"
                                      : fmt::format(", since {} and {} are in different orders; "
                                                    "write all in one, which --date-order can name",
                                                    io::excerpt(day_first->list->label),
                                                    io::excerpt(month_first->list->label))));
    }
    for (Spelt& one : spelt_) {
      const table::DateReading& date = one.list->date;
      if (date) one.day = order == DateOrder::month_first ? date.month_first : date.likeliest();
    }
    if (options_.date_order == DateOrder::from_data && seem_year_first() && order_matters()) {
      throw error_at(spelt_[0],
                     "cannot tell whether the year comes first in " +
                         io::excerpt(spelt_[0].list->label) +
                         "; write years with four digits, or give --date-order if it comes last");
    }
  }

  /// Whether all dates can also be read like 24/01/15, and then lie closer together.
  bool seem_year_first() const {
    std::set<Day> as_read;
    std::set<Day> otherwise;
    for (const Spelt& one : spelt_) {
      if (!one.day) continue;
      if (!one.list->date.year_first) return false;
      as_read.insert(*one.day);
      otherwise.insert(*one.list->date.year_first);
    }
    return !as_read.empty() &&
           *otherwise.rbegin() - *otherwise.begin() < *as_read.rbegin() - *as_read.begin();
  }

  bool order_matters() const {
    if (counts_time(options_) || filters_by_date() || options_.details || options_.spells)
      return true;
    // Else only where it decides whether two spellings are one list.
    std::set<Day> certain;
    for (const Spelt& one : spelt_) {
      if (one.list->date && !one.list->date.ambiguous()) certain.insert(one.list->date.likeliest());
    }
    return first_where([&](const Spelt& one) {
             const table::DateReading& date = one.list->date;
             return date.ambiguous() &&
                    (certain.contains(*date.day_first) || certain.contains(*date.month_first));
           }) != nullptr;
  }

  /// Whether all lists have a day. Throws Error if they lack what the options need.
  bool require_dates() const {
    const Spelt* const undated = first_where([](const Spelt& one) { return !one.day; });
    if (undated == nullptr) return true;
    bool whole_years = true;
    const auto starts_year = [&](Day day) {
      whole_years = whole_years && day == table::new_year(table::year_of(day));
    };
    if (options_.from) starts_year(*options_.from);
    if (options_.until) starts_year(*options_.until + std::chrono::days(1));
    for (const Period& period : options_.exclude) {
      starts_year(period.first);
      starts_year(period.last + std::chrono::days(1));
    }
    const bool years_will_do =
        whole_years && first_where([](const Spelt& one) { return !one.list->year; }) == nullptr;
    const bool by_year = !options_.by.empty() && history_.group_column.empty();
    if (counts_time(options_) || ((filters_by_date() || by_year) && !years_will_do)) {
      throw error_at(*undated, fmt::format("{} needs a date for each list, found {}; {}",
                                           counts_time(options_) ? "counting days or weeks"
                                           : by_year             ? "--by year"
                                                                 : "a filter by date",
                                           io::excerpt(undated->list->label),
                                           history_.lists_are_files ? "put one in the file's name"
                                                                    : "--list names the column"));
    }
    const std::size_t dated =
        std::ranges::count_if(spelt_, [](const Spelt& one) { return one.day.has_value(); });
    if (2 * dated >= spelt_.size()) {
      notes_.warn(error_at(*undated, io::excerpt(undated->list->label) +
                                         " is no date, unlike other lists, but counts as a list")
                      .what());
    }
    return false;
  }

  const HistoryFiles& history_;
  const TallyOptions& options_;
  const io::Notes& notes_;
  std::vector<Spelt> spelt_;  // in the order of the files
};

}  // namespace

bool counts_time(const TallyOptions& options) {
  return options.count == Count::days || options.count == Count::weeks;
}

std::vector<List> merge_lists(const HistoryFiles& history, const TallyOptions& options,
                              const io::Notes& notes) {
  return ListMerger(history, options, notes).merge();
}

}  // namespace peaks::ranking
