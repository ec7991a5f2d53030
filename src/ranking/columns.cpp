#include "ranking/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "io/visible.hpp"
#include "table/dates.hpp"
#include "table/text.hpp"

namespace peaks::ranking {
namespace {

using Titles = std::span<const char* const>;
using Indexes = std::vector<std::size_t>;

constexpr std::array key_titles{"name",        "player",    "team",      "key",
                                "player_name", "player_id", "team_name", "athlete",
                                "driver",      "rider",     "competitor"};
constexpr std::array date_titles{"date",       "ranking_date", "rank_date",  "chart_date",
                                 "chart_week", "week_ending",  "week_start", "list"};
/// These often hold a number that starts again each year.
constexpr std::array week_titles{"week", "round", "month", "week_number", "matchday"};
constexpr std::array year_titles{"year", "season"};
constexpr std::array rank_titles{"rank", "weekly_rank", "position", "pos", "place", "ranking"};

bool is_among(Titles titles, std::string_view title) {
  return std::ranges::count(titles, table::title_key(title)) > 0;
}

class Chooser {
 public:
  Chooser(const table::TableFile& file, const TallyOptions& options, io::Notes& notes)
      : file_(file), options_(options), notes_(notes) {}

  Columns choose(bool is_alone) {
    Columns columns;
    columns.key = options_.key.empty() ? pick_key() : named(options_.key, "--key");
    columns.list = options_.list.empty() ? pick_list(is_alone) : named_list(columns.lists_by_file);
    if (!is_alone && !columns.lists_by_file) warn_of_shared_rounds(columns.list);
    std::ranges::stable_partition(
        columns.list, [&](std::size_t column) { return is_year_title(file_.titles()[column]); });
    columns.rank = options_.rank.empty() ? pick_rank() : file_.column(options_.rank, "--rank");
    const auto in_list = [&](std::size_t column) {
      return std::ranges::count(columns.list, column) > 0;
    };
    for (const Condition& condition : options_.where) {
      const std::size_t column = file_.column(condition.column, "--where");
      auto filter = std::ranges::find(columns.filters, column, &Columns::Filter::column);
      if (filter == columns.filters.end()) {
        filter = columns.filters.insert(filter, {column, {}, in_list(column)});
      }
      filter->values.push_back(condition.value);
    }
    const bool by_date = table::title_key(options_.by) == "year" && !file_.find_column("year");
    if (!options_.by.empty() && !by_date) {
      const std::size_t column = file_.column(options_.by, "--by");
      (in_list(column) ? columns.list_group : columns.entry_group) = column;
    }
    const auto entry_filter = std::ranges::find(columns.filters, false, &Columns::Filter::on_lists);
    const auto part =
        entry_filter == columns.filters.end() ? columns.entry_group : entry_filter->column;
    if (part && !columns.rank && needs_ranks(options_)) {
      notes_.once("order", fmt::format("warning: ranks are the order within a whole list; if each "
                                       "{0} has its own, add {0} to --list",
                                       shown({*part}, "")));
    }
    const std::string picks = fmt::format("picked {}", fmt::join(picks_, "; "));
    if (!picks_.empty()) notes_.once(table::folded(picks), picks);
    return columns;
  }

 private:
  Indexes named(const std::vector<std::string>& titles, std::string_view flag) const {
    // One title may itself hold a comma.
    if (const auto whole = file_.find_column(fmt::format("{}", fmt::join(titles, ",")))) {
      return {*whole};
    }
    Indexes columns;
    for (const std::string& title : titles) columns.push_back(file_.column(title, flag));
    return columns;
  }

  template <class Wanted>
  Indexes columns_where(Wanted wanted) const {
    Indexes columns;
    for (std::size_t column = 0; column < file_.titles().size(); ++column) {
      if (wanted(column)) columns.push_back(column);
    }
    return columns;
  }

  Indexes titled(Titles titles) const {
    return columns_where(
        [&](std::size_t column) { return is_among(titles, file_.titles()[column]); });
  }

  std::string shown(const Indexes& columns, std::string_view between) const {
    std::vector<std::string> titles;
    for (const std::size_t column : columns)
      titles.push_back(io::visible(file_.titles()[column], 40));
    return fmt::format("{}", fmt::join(titles, between));
  }

  Indexes picked(const char* flag, Indexes columns) {
    picks_.push_back(fmt::format("{} {}", flag, shown(columns, ",")));
    return columns;
  }

  [[noreturn]] void ask(const char* flag, const char* meaning, const Indexes& candidates,
                        const char* more = "") const {
    throw Error(
        file_.name(), 0,
        fmt::format("cannot tell which column {}; give {} with one of: {}{}", meaning, flag,
                    candidates.empty() ? file_.listed_titles() : shown(candidates, ", "), more));
  }

  Indexes pick_key() {
    if (!options_.header && file_.titles().size() == 1) return {0};
    const Indexes plain = titled(key_titles);
    if (plain.size() == 1) return picked("--key", plain);
    ask("--key", "says who is ranked", plain,
        plain.empty() && options_.header ? " (--no-header or --wide if these are no titles)" : "");
  }

  bool holds_date(std::size_t column) const {
    return static_cast<bool>(table::read_date(file_.first_cell(column), true));
  }

  /// The year column without which the numbers in `column` would name several lists each.
  std::optional<std::size_t> year_beside(std::size_t column) const {
    const Indexes years = titled(year_titles);
    const bool counts_weeks = is_among(week_titles, file_.titles()[column]) && !holds_date(column);
    return counts_weeks && !years.empty() ? std::optional(years[0]) : std::nullopt;
  }

  void warn_of_shared_rounds(const Indexes& list) const {
    if (list.size() != 1 || !is_among(week_titles, file_.titles()[list[0]]) || holds_date(list[0]))
      return;
    notes_.once(
        "rounds",
        fmt::format(
            "warning: a {0} that several files have is one list; --list file,{0} keeps them apart",
            shown(list, "")));
  }

  Indexes named_list(bool& by_file) const {
    std::vector<std::string> titles = options_.list;
    by_file = !file_.find_column("file") && std::erase(titles, "file") > 0;
    if (titles.empty()) return {};
    Indexes columns = named(titles, "--list");
    if (by_file) return columns;
    if (const auto year = columns.size() == 1 ? year_beside(columns[0]) : std::nullopt) {
      notes_.once("year", fmt::format("warning: --list {} makes one list of that {} in all years; "
                                      "--list {} keeps them apart",
                                      shown(columns, ""), shown(columns, ""),
                                      shown({*year, columns[0]}, ",")));
    }
    return columns;
  }

  Indexes pick_list(bool is_alone) {
    const char* const meaning = "says which list a row is in";
    const char* const otherwise = " (or --list file, if each file is one list)";
    Indexes plain = columns_where([&](std::size_t column) {
      const std::string& title = file_.titles()[column];
      return is_among(date_titles, title) || is_among(week_titles, title);
    });
    if (plain.size() > 1) ask("--list", meaning, plain, otherwise);
    if (plain.size() == 1) {
      if (const auto year = year_beside(plain[0])) plain.insert(plain.begin(), *year);
      return picked("--list", plain);
    }
    // Any other date or year may be the entry's own, such as that of its birth.
    const Indexes years = titled(year_titles);
    const Indexes dates = columns_where([&](std::size_t column) { return holds_date(column); });
    const std::string stem = std::filesystem::path(file_.name()).filename();
    if (is_alone && dates.empty() && years.size() == 1) return picked("--list", years);
    if ((is_alone || !table::find_date(stem)) && !(dates.empty() && years.empty())) {
      ask("--list", meaning, dates.empty() ? years : dates, otherwise);
    }
    picks_.emplace_back("no list column, so each file is a list");
    return {};
  }

  std::optional<std::size_t> pick_rank() {
    const Indexes plain = titled(rank_titles);
    if (plain.size() == 1) return picked("--rank", plain)[0];
    if (!needs_ranks(options_)) return std::nullopt;
    if (!plain.empty()) ask("--rank", "holds the rank", plain);
    picks_.emplace_back("no rank column, so rank is the order within a list");
    return std::nullopt;
  }

  const table::TableFile& file_;
  const TallyOptions& options_;
  io::Notes& notes_;
  std::vector<std::string> picks_;
};

}  // namespace

bool needs_ranks(const TallyOptions& options) {
  return options.top || options.details || options.count == Count::points;
}

bool is_year_title(std::string_view title) {
  return is_among(year_titles, title);
}

bool is_list_title(std::string_view title) {
  return is_among(date_titles, title) || is_among(week_titles, title) || is_year_title(title);
}

std::vector<std::string> known_titles(const TallyOptions& options) {
  std::vector<std::string> titles = options.key;
  titles.insert(titles.end(), options.list.begin(), options.list.end());
  if (!options.rank.empty()) titles.push_back(options.rank);
  // A column's number is no title, and would match the data.
  std::erase_if(titles,
                [](const std::string& title) { return std::ranges::all_of(title, io::is_digit); });
  for (const Titles plain : std::initializer_list<Titles>{key_titles, date_titles, week_titles,
                                                          year_titles, rank_titles}) {
    titles.insert(titles.end(), plain.begin(), plain.end());
  }
  return titles;
}

Columns choose_columns(const table::TableFile& file, const TallyOptions& options, bool is_alone,
                       io::Notes& notes) {
  return Chooser(file, options, notes).choose(is_alone);
}

}  // namespace peaks::ranking
