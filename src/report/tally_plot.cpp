#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "io/notes.hpp"
#include "report/svg.hpp"
#include "report/tally_report.hpp"
#include "table/dates.hpp"
#include "table/decimal.hpp"

namespace peaks::report {
namespace {

constexpr std::size_t leaders_drawn = 20;
constexpr std::size_t groups_drawn = 12;
constexpr double lane_height = 26;
constexpr std::size_t longest_label = 36;

struct Tick {
  double at;
  std::string label;
};

double day_number(table::Day day) {
  return static_cast<double>(day.time_since_epoch().count());
}

/// Where a step starts and ends: in days if it has a date, else in steps.
std::pair<double, double> extent_of(const Standings& group, std::size_t step) {
  const auto& held = group.steps[step].held;
  if (!held) return {step, step + 1};
  return {day_number(held->first), day_number(held->last) + 1};
}

/// The starts of years or months, or else some of the steps themselves.
std::vector<Tick> ticks_of(const Standings& group) {
  constexpr int most = 8;
  std::vector<Tick> ticks;
  if (group.steps[0].held) {
    const Period span{group.steps[0].held->first, group.steps.back().held->last};
    const double months = (day_number(span.last) - day_number(span.first)) / 30.4;
    int step = 12 * static_cast<int>(round_step(std::max(1.0, months / 12 / most)));
    for (const int shorter : {6, 3, 2, 1}) step = months / shorter <= most ? shorter : step;
    for (int month = 12 * table::year_of(span.first) / step * step;; month += step) {
      const table::Day day = std::chrono::year(month / 12) / (month % 12 + 1) / 1;
      if (day > span.last) break;
      if (day >= span.first)
        ticks.push_back({day_number(day), table::iso_date(day).substr(0, step < 12 ? 7 : 4)});
    }
    if (ticks.size() >= 3) return ticks;
    ticks.clear();
  }
  for (std::size_t step = 0; step < group.steps.size(); step += group.steps.size() / 7 + 1) {
    ticks.push_back({extent_of(group, step).first, fitted(group.steps[step].label, 12)});
  }
  return ticks;
}

std::string label_of(const Standing& row) {
  return fitted(row.name.empty() ? fmt::format("{}", fmt::join(row.key, " · ")) : row.name,
                longest_label);
}

std::span<const Standing> leaders_of(const Standings& group) {
  return std::span(group.rows).first(std::min(group.rows.size(), leaders_drawn));
}

/// Returns the y below it.
double draw_group(Svg& svg, const TallyView& view, const Standings& group, double left, double y) {
  const double right = Svg::width - Svg::margin - 56;
  const double start = extent_of(group, 0).first;
  const double span = std::max(extent_of(group, group.steps.size() - 1).second - start, 1.0);
  const auto x_of = [&](double at) { return left + (right - left) * (at - start) / span; };
  const auto leaders = leaders_of(group);
  const double bottom = y + lane_height * static_cast<double>(leaders.size());

  svg.text(Svg::width - Svg::margin - 4, y - 6, unit_name(view.options.count),
           {11, colour::muted, "end"});
  for (std::size_t lane = 0; lane < leaders.size(); lane += 2) {
    svg.box(Svg::margin, y + lane_height * static_cast<double>(lane), Svg::width - 2 * Svg::margin,
            lane_height, colour::band);
  }
  for (const Tick& tick : ticks_of(group)) {
    svg.line(x_of(tick.at), y, x_of(tick.at), bottom + 4, colour::grid);
    svg.text(x_of(tick.at), bottom + 18, tick.label, {11, colour::muted, "middle"});
  }
  for (const Standing& row : leaders) {
    svg.text(Svg::margin + 22, y + 17, std::to_string(row.place), {12, colour::muted, "end"});
    svg.text(Svg::margin + 32, y + 17, label_of(row));
    svg.text(Svg::width - Svg::margin - 4, y + 17, table::decimal_text(row.count, view.decimals),
             {12, colour::ink, "end", true});
    for (const Spell& spell : row.career->spells) {
      const double from = x_of(extent_of(group, spell.first_step).first);
      const double to = x_of(extent_of(group, spell.last_step).second);
      svg.box(from, y + 5, std::max(to - from, 1.0), lane_height - 10,
              row.place == 1 ? colour::accent : colour::main);
    }
    y += lane_height;
  }
  return bottom + 36;
}

}  // namespace

std::string tally_plot(const TallyView& view) {
  const auto top = view.options.top;
  std::span<const Standings> groups = view.tally.groups;
  std::string subtitle = io::counted(view.tally.lists, "list");
  if (!groups.empty() && !groups[0].steps.empty()) {
    subtitle += fmt::format(", {} to {}", fitted(groups[0].steps[0].label, 30),
                            fitted(groups.back().steps.back().label, 30));
  }
  if (groups.size() > groups_drawn) {
    subtitle += fmt::format("; the first {} of {} groups", groups_drawn, groups.size());
    groups = groups.first(groups_drawn);
  }
  std::size_t label_width = 0;
  for (const Standings& group : groups) {
    for (const Standing& row : leaders_of(group))
      label_width = std::max(label_width, display_width(label_of(row)));
  }
  Svg svg(!top        ? "Who was on the list, and when"
          : *top == 1 ? "Who was No. 1, and when"
                      : fmt::format("Who was in the top {}, and when", *top),
          subtitle);
  double y = Svg::top;
  for (const Standings& group : groups) {
    if (group.rows.empty()) continue;
    if (!view.tally.group_column.empty()) {
      y += 22;
      svg.text(Svg::margin, y - 7, fitted(group.group, 80), {.size = 14, .bold = true});
    }
    y = draw_group(svg, view, group, Svg::margin + 48 + 7.2 * static_cast<double>(label_width), y);
  }
  return svg.finish(y);
}

}  // namespace peaks::report
