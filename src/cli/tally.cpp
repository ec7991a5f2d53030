#include "peaks/tally.hpp"

#include <fmt/format.h>

#include <ranges>

#include "cli/common.hpp"
#include "cli/progress.hpp"
#include "io/numbers.hpp"
#include "io/visible.hpp"
#include "ranking/history_files.hpp"
#include "report/tally_report.hpp"
#include "table/dates.hpp"
#include "table/decimal.hpp"

namespace peaks::cli {
namespace {

std::vector<std::string> comma_parted(const Arguments& arguments, const std::string& name) {
  std::vector<std::string> parts;
  for (const std::string& value : arguments.all(name)) {
    for (const auto part : std::views::split(value, ','))
      parts.emplace_back(part.begin(), part.end());
  }
  return parts;
}

/// The days that `text` names: one, or all of a month or a year.
Period period_of(const std::string& flag, const std::string& text, DateOrder order) {
  const std::chrono::days one_day(1);
  if (const auto year = io::whole_number(text); year && text.size() == 4) {
    return {table::new_year(static_cast<int>(*year)),
            table::new_year(static_cast<int>(*year) + 1) - one_day};
  }
  const table::DateReading date = table::read_date(text, order == DateOrder::month_first);
  if (!date || (date.ambiguous() && order == DateOrder::from_data)) {
    throw Error(fmt::format("--{}: expected a date such as 2024-01-31, 2024-01 or 2024, found {}{}",
                            flag, io::excerpt(text), date ? ", which needs --date-order" : ""));
  }
  const table::Day day = order == DateOrder::month_first
                             ? date.month_first.value_or(date.likeliest())
                             : date.likeliest();
  const std::chrono::year_month_day calendar(day);
  const bool is_month = table::read_date(text + "-1") || table::read_date("1 " + text);
  return {day, is_month ? table::Day(calendar.year() / calendar.month() / std::chrono::last) : day};
}

void read_filters(const Arguments& arguments, TallyOptions& options) {
  if (const auto order = arguments.text("date-order")) {
    options.date_order = *order == "dmy" ? DateOrder::day_first : DateOrder::month_first;
  }
  const auto period = [&](const char* flag, const std::string& text) {
    return period_of(flag, text, options.date_order);
  };
  if (const auto text = arguments.text("from")) options.from = period("from", *text).first;
  if (const auto text = arguments.text("until")) options.until = period("until", *text).last;
  for (const std::string& text : arguments.all("exclude")) {
    const std::size_t dots = text.find("..");
    options.exclude.push_back(
        {period("exclude", text.substr(0, dots)).first,
         period("exclude", text.substr(dots == text.npos ? 0 : dots + 2)).last});
  }
  for (const std::string& text : arguments.all("where")) {
    const std::size_t equals = text.find('=');
    if (equals == text.npos)
      throw Error("--where: expected COLUMN=VALUE, found " + io::excerpt(text));
    options.where.push_back({text.substr(0, equals), text.substr(equals + 1)});
  }
  options.top = arguments.number("top", 1, 1'000'000'000);
  options.by = arguments.text("by").value_or("");
}

/// Stores the points as whole units, and returns the decimals of that unit.
int read_points(const Arguments& arguments, TallyOptions& options) {
  std::vector<table::Decimal> points;
  int decimals = 0;
  for (const std::string& text : comma_parted(arguments, "points")) {
    const auto number = table::read_decimal(text);
    if (!number)
      throw Error("--points: expected numbers such as 25,18,15, found " + io::excerpt(text));
    decimals = std::max(decimals, points.emplace_back(*number).decimals);
  }
  for (const table::Decimal& number : points)
    options.points.push_back(number.scaled(decimals).value_or(-1));
  return decimals;
}

TallyOptions tally_options(const Arguments& arguments) {
  TallyOptions options{.key = comma_parted(arguments, "key"),
                       .list = comma_parted(arguments, "list"),
                       .rank = arguments.text("rank").value_or(""),
                       .wide = arguments.has("wide"),
                       .header = !arguments.has("no-header"),
                       .table = table_options(arguments),
                       .count = arguments.has("points") ? Count::points : Count::lists,
                       .place = arguments.number("place", 1, UINT32_MAX),
                       .limit = arguments.number("limit", 1, UINT32_MAX),
                       .details = arguments.has("details"),
                       .spells = arguments.has("reigns") || arguments.has("plot"),
                       .exact = arguments.has("exact"),
                       .threads = threads(arguments)};
  for (const Count count : {Count::lists, Count::rows, Count::days, Count::weeks, Count::points}) {
    if (arguments.text("count") == report::unit_name(count)) options.count = count;
  }
  if (const auto path = arguments.text("aliases")) options.aliases = Source::file(*path);
  if (const auto path = arguments.text("names")) options.names = Source::file(*path);
  read_filters(arguments, options);
  return options;
}

Exit run_tally(const Arguments& arguments) {
  constexpr std::size_t default_limit = 20;
  TallyOptions options = tally_options(arguments);
  const int decimals = read_points(arguments, options);
  const report::Format format = format_of(arguments);
  const bool reigns = arguments.has("reigns");
  const bool limited =
      format == report::Format::table && !options.limit && !options.place && !reigns;
  if (limited) options.limit = default_limit;
  if (reigns && !options.top) {
    options.top = 1;
    note(arguments, "--reigns without --top shows the spells at rank 1");
  }

  Progress progress(arguments);
  options.on_note = [&](const std::string& text) {
    progress.clear();
    note(arguments, text);
  };
  options.on_progress = [&](std::uint64_t bytes) {
    progress.update([&] { return fmt::format("read {} MB", bytes / 1'000'000); });
  };
  std::vector<Source> sources;
  for (const std::string& path : arguments.all("FILE")) sources.push_back(Source::file(path));
  if (sources.empty()) sources.push_back(Source::file("-"));
  sources = ranking::files_within(sources, io::Notes(options.on_note));
  std::vector<std::string> inputs(sources.size());
  std::ranges::transform(sources, inputs.begin(), &Source::name);
  for (const char* name : {"aliases", "names"})
    std::ranges::copy(arguments.all(name), std::back_inserter(inputs));

  Results results(arguments, inputs);
  const Tally result = tally(sources, options);
  progress.clear();
  const report::TallyView view{result, options, decimals, reigns, limited};
  results.write(report::tally_report(view, format), [&] { return report::tally_plot(view); });
  return Exit::done;
}

}  // namespace

Command tally_command() {
  return {
      .name = "tally",
      .summary = "Standings from a history of rankings: who appears most, and who is second",
      .details =
          "A history is a series of lists, each with ranked entries, in CSV or other delimited "
          "text. Columns are given by title, in any letter case, or by number; where the header "
          "makes them plain they are picked for you. With no list column each file is a list; with "
          "no rank column, rank is the order within a list.\n"
          "A key counts once in a list. Places are dense, and a tie is never cut.",
      .examples = {"peaks tally examples/ladder.csv",
                   "peaks tally examples/ladder.csv --top 1 --count weeks --plot ladder.svg"},
      .operands = {{"FILE", "Files, or directories of them; standard input if omitted or -",
                    Operand::Count::any}},
      .options =
          {
              {"key", "A[,B]", "The columns that say who is ranked", true},
              {"list", "A[,B]", "The columns that say which list, usually a date", true},
              {"rank", "A", "The column of the rank"},
              {"wide", "", "Each line is a list of keys, from rank 1"},
              {"no-header", "", "There is no header; columns are numbered from 1"},
              {"count", "lists|rows|days|weeks|points", "What to count (default: lists)"},
              {"points", "P1,P2,...", "The points of rank 1, 2 and so on"},
              {"top", "K", "Only ranks 1 to K"},
              {"from", "DATE", "Only from this day, month or year on"},
              {"until", "DATE", "Only through this day, month or year"},
              {"exclude", "FROM..TO", "Leave out a frozen period", true},
              {"where", "COL=VALUE", "Only rows with this value", true},
              {"by", "COL", "A table for each value of COL, or for each year"},
              {"place", "P", "Only those with the P-th highest count"},
              {"limit", "N", "The first N and their ties (default: 20 in a table, else all)"},
              {"details", "", "Add best rank, first and last list, and longest streak"},
              {"reigns", "", "Show each unbroken spell within --top, in order"},
              {"exact", "", "Keep apart keys that differ only in case, spacing or Unicode form"},
              {"aliases", "FILE", "Merge renames: rows of an old name and a new one"},
              {"names", "FILE", "Show names for ids: rows of an id and its name columns"},
              {"date-order", "dmy|mdy", "Whether 1/2/2024 has the day or the month first"},
              delimiter_option(),
              encoding_option(),
              format_option(),
              output_option(),
              plot_option("Draw a timeline for each leader"),
              threads_option(),
              quiet_option(),
          },
      .run = run_tally,
  };
}

}  // namespace peaks::cli
