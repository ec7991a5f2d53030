#include "report/stagger_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "cycles/loads.hpp"
#include "report/load_report.hpp"

namespace peaks::report {
namespace {

Outcome outcome_of(const StaggerView& view) {
  // A proof about rounded loads is none about the real ones.
  return {view.plan, view.items.scale, view.plan.optimal && view.items.exact};
}

/// The steps that the peak is over, if they fit 63 bits.
std::optional<std::int64_t> steps_of(const StaggerView& view) {
  return view.horizon ? view.horizon : cycles::cycle_length(view.items.loads, INT64_MAX);
}

/// Calls `visit(row, copy, index of the load)`.
template <class Visit>
void for_each_item(const cycles::ItemTable& items, Visit visit) {
  std::size_t index = 0;
  for (const cycles::ItemTable::Row& row : items.rows) {
    for (std::size_t copy = 1; copy <= row.copies; ++copy) visit(row, copy, index++);
  }
}

LoadChart chart_of(const StaggerView& view) {
  constexpr std::int64_t glimpse = 720;
  const auto steps = steps_of(view);
  const std::int64_t shown = steps && *steps <= max_period ? *steps : glimpse;
  LoadChart chart{view.evaluated ? "The load with the given offsets"
                                 : "The load before and after staggering"};
  chart.subtitle = fmt::format("{}, over {}", io::counted(view.items.loads.size(), "item"),
                               view.horizon ? "the first " + io::counted(*steps, "step") + " only"
                               : steps      ? "the whole cycle of " + io::counted(*steps, "step")
                                            : "the whole cycle of more than 9e18 steps");
  if (shown != steps) chart.subtitle += fmt::format("; the first {} are drawn", shown);
  std::vector<std::int64_t> today(view.items.loads.size());
  std::ranges::transform(view.items.loads, today.begin(), &Load::today);
  chart.before = load_over_time(view.items.loads, today, shown);
  if (!view.evaluated) chart.after = load_over_time(view.items.loads, view.plan.shifts, shown);
  return chart;
}

std::string stagger_text(const StaggerView& view) {
  Table table{{{"name"}, {"period", true}, {"today", true}, {"offset", true}}};
  for_each_item(
      view.items, [&](const cycles::ItemTable::Row& row, std::size_t copy, std::size_t index) {
        const Load& load = view.items.loads[index];
        table.rows.push_back({row.copies == 1 ? row.name : fmt::format("{} #{}", row.name, copy),
                              std::to_string(load.profile.period), std::to_string(load.today),
                              std::to_string(view.plan.shifts[index])});
      });
  const LoadChart chart = chart_of(view);
  const std::int64_t high = std::max(view.plan.peak, view.plan.baseline_peak);
  const std::int64_t low = std::min(std::ranges::min(chart.before),
                                    view.evaluated ? high : std::ranges::min(chart.after));
  std::string text = aligned(table) + '\n' + chart.subtitle + '\n';
  text += (view.evaluated ? "load    " : "before  ") + sparkline(chart.before, low, high) + '\n';
  if (!view.evaluated) text += "after   " + sparkline(chart.after, low, high) + '\n';
  return text + stagger_summary(view) + '\n';
}

/// Each copy gets a row of its own, since each has its own offset.
std::string stagger_csv(const StaggerView& view) {
  const cycles::ItemTable& items = view.items;
  Table table;
  for (const std::string& title : items.titles) table.columns.push_back({title});
  if (!items.offset_column) table.columns.push_back({"offset"});
  const std::size_t offset_column = items.offset_column.value_or(items.titles.size());
  for_each_item(items, [&](const cycles::ItemTable::Row& row, std::size_t, std::size_t index) {
    std::vector<std::string>& cells = table.rows.emplace_back(row.cells);
    cells.resize(table.columns.size());
    cells[offset_column] = std::to_string(view.plan.shifts[index]);
    if (row.copies > 1) cells[*items.copies_column] = "1";
  });
  for (std::size_t column = 0; column < table.columns.size();
       ++column) {  // a minus there is no formula
    table.columns[column].numeric =
        std::ranges::all_of(table.rows, [&](const std::vector<std::string>& cells) {
          return cells[column].find_first_not_of("0123456789.,",
                                                 cells[column].find_first_of("+-") == 0 ? 1 : 0) ==
                 std::string::npos;
        });
  }
  return csv(table);
}

std::string stagger_json(const StaggerView& view) {
  Json json = outcome_json(outcome_of(view));
  const auto steps = steps_of(view);
  json["horizon"] = steps ? Json(*steps) : Json();
  json["whole_cycle"] = !view.horizon;
  Json& items = json["items"] = Json::array();
  for_each_item(view.items,
                [&](const cycles::ItemTable::Row& row, std::size_t copy, std::size_t index) {
                  const Load& load = view.items.loads[index];
                  items.push_back({{"name", row.name},
                                   {"offset", view.plan.shifts[index]},
                                   {"baseline_offset", load.today},
                                   {"period", load.profile.period},
                                   {"copy", copy}});
                });
  return json_text(json);
}

}  // namespace

std::string stagger_summary(const StaggerView& view) {
  return outcome_text(outcome_of(view));
}

std::string stagger_report(const StaggerView& view, Format format) {
  return format == Format::table ? stagger_text(view)
         : format == Format::csv ? stagger_csv(view)
                                 : stagger_json(view);
}

std::string stagger_plot(const StaggerView& view) {
  return load_plot(chart_of(view), outcome_of(view));
}

}  // namespace peaks::report
