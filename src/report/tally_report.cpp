#include "report/tally_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/notes.hpp"
#include "io/visible.hpp"
#include "report/json.hpp"
#include "table/decimal.hpp"

namespace peaks::report {
namespace {

using Cells = std::vector<std::string>;

struct Reign {
  const Standing* holder;
  const Spell* spell;
};

std::vector<Reign> reigns_of(const Standings& group) {
  std::vector<Reign> reigns;
  for (const Standing& row : group.rows) {
    for (const Spell& spell : row.career->spells) reigns.push_back({&row, &spell});
  }
  std::ranges::stable_sort(reigns, {}, [](const Reign& reign) { return reign.spell->first_step; });
  return reigns;
}

/// The columns that say who, between `before` and `after`.
std::vector<Column> around_key(const TallyView& view, std::vector<Column> before,
                               const std::vector<Column>& after) {
  for (const std::string& title : view.tally.key_columns) before.push_back({title});
  if (view.options.names) before.push_back({"name"});
  before.insert(before.end(), after.begin(), after.end());
  return before;
}

void append_key(Cells& cells, const TallyView& view, const Standing& row) {
  cells.insert(cells.end(), row.key.begin(), row.key.end());
  if (view.options.names) cells.push_back(row.name);
}

Table reigns_table(const TallyView& view, const Standings& group, const std::string& count_title) {
  Table table{around_key(view, {}, {{"from"}, {"to"}, {count_title, true}})};
  for (const auto [holder, spell] : reigns_of(group)) {
    Cells& cells = table.rows.emplace_back();
    append_key(cells, view, *holder);
    cells.insert(cells.end(), {spell->from, spell->to, std::to_string(spell->length)});
  }
  return table;
}

Table standings_table(const TallyView& view, std::span<const Standing> rows,
                      const std::string& count_title) {
  Table table{around_key(view, {{"place", true}}, {{count_title, true}})};
  if (view.options.details) {
    table.columns.insert(table.columns.end(), {{"best_rank", true},
                                               {"first_list"},
                                               {"last_list"},
                                               {"streak", true},
                                               {"streak_from"},
                                               {"streak_to"}});
  }
  for (const Standing& row : rows) {
    Cells& cells = table.rows.emplace_back();
    cells.reserve(table.columns.size() + 1);
    cells.push_back(std::to_string(row.place));
    append_key(cells, view, row);
    cells.push_back(table::decimal_text(row.count, view.decimals));
    if (const auto& details = row.career; view.options.details) {
      cells.insert(cells.end(),
                   {details->best_rank ? std::to_string(*details->best_rank) : "",
                    details->first_list, details->last_list, std::to_string(details->streak.length),
                    details->streak.from, details->streak.to});
    }
  }
  return table;
}

std::string bar(std::int64_t count, std::int64_t greatest, int width) {
  constexpr std::array eighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  if (count == 0) return "";
  const int length = std::max(1, static_cast<int>(8.0 * width * static_cast<double>(count) /
                                                  static_cast<double>(greatest)));
  std::string text;
  for (int i = 0; i < length / 8; ++i) text += "█";
  return text + eighths[length % 8];
}

std::string group_text(const TallyView& view, const Standings& group) {
  const Count count = view.options.count;
  if (view.reigns) {
    const bool timed = count == Count::days || count == Count::weeks;
    return aligned(reigns_table(view, group, unit_name(timed ? count : Count::lists)));
  }
  std::span<const Standing> rows = group.rows;
  const std::size_t limit = view.options.limit.value_or(rows.size());
  if (view.fold_ties && rows.size() > 2 * limit + 10) rows = rows.first(limit);
  Table table = standings_table(view, rows, unit_name(count));
  table.columns.push_back({});
  for (std::size_t i = 0; i < rows.size(); ++i) {
    table.rows[i].push_back(bar(rows[i].count, rows[0].count, view.options.details ? 10 : 24));
  }
  std::string text = aligned(table);
  if (rows.size() < group.rows.size()) {
    const std::string more = io::counted(group.rows.size() - rows.size(), "");
    text += fmt::format("and {} more in place {}; --format csv lists them all\n",
                        more.substr(0, more.find(' ')), rows.back().place);
  }
  return text;
}

std::string tally_text(const TallyView& view) {
  std::string text;
  for (const Standings& group : view.tally.groups) {
    if (!view.tally.group_column.empty()) {
      text += fmt::format("{}{}: {}\n", text.empty() ? "" : "\n",
                          io::visible(view.tally.group_column), io::visible(group.group));
    }
    text += group_text(view, group);
  }
  return text;
}

std::string tally_csv(const TallyView& view) {
  constexpr std::size_t rows_at_once = 64;  // their cells stay in the cache
  const auto grouped = [&](Table table, const std::string& group) {
    if (view.tally.group_column.empty()) return table;
    table.columns.insert(table.columns.begin(), {view.tally.group_column});
    for (Cells& cells : table.rows) cells.insert(cells.begin(), group);
    return table;
  };
  std::string text = csv(grouped(
      view.reigns ? reigns_table(view, {}, "count") : standings_table(view, {}, "count"), ""));
  for (const Standings& group : view.tally.groups) {
    if (view.reigns)
      append_csv_rows(text, grouped(reigns_table(view, group, "count"), group.group));
    for (std::span rows(group.rows); !view.reigns && !rows.empty();) {
      const auto some = rows.first(std::min(rows.size(), rows_at_once));
      append_csv_rows(text, grouped(standings_table(view, some, "count"), group.group));
      rows = rows.subspan(some.size());
    }
  }
  return text;
}

std::string tally_json(const TallyView& view) {
  Json standings = Json::array();
  Json reigns = Json::array();
  for (const Standings& group : view.tally.groups) {
    const auto with_key = [&](Json entry, const Standing& row) {
      if (!view.tally.group_column.empty()) entry["group"] = group.group;
      entry["key"] = row.key;
      if (view.options.names) entry["name"] = row.name;
      return entry;
    };
    for (const Standing& row : group.rows) {
      Json entry = with_key({{"place", row.place}}, row);
      entry["count"] = json_number(row.count, view.decimals);
      if (const auto& details = row.career; view.options.details) {
        entry.update({{"best_rank", details->best_rank ? Json(*details->best_rank) : Json()},
                      {"first_list", details->first_list},
                      {"last_list", details->last_list},
                      {"streak", details->streak.length},
                      {"streak_from", details->streak.from},
                      {"streak_to", details->streak.to}});
      }
      standings.push_back(std::move(entry));
    }
    for (const auto [holder, spell] : view.reigns ? reigns_of(group) : std::vector<Reign>()) {
      reigns.push_back(with_key(Json::object(), *holder));
      reigns.back().update({{"from", spell->from}, {"to", spell->to}, {"count", spell->length}});
    }
  }
  Json json{{"lists", view.tally.lists}};
  json["standings"] = std::move(standings);
  if (view.reigns) json["reigns"] = std::move(reigns);
  return json_text(json);
}

}  // namespace

std::string unit_name(Count count) {
  return std::array{"lists", "rows", "days", "weeks", "points"}[static_cast<std::size_t>(count)];
}

std::string tally_report(const TallyView& view, Format format) {
  return format == Format::table ? tally_text(view)
         : format == Format::csv ? tally_csv(view)
                                 : tally_json(view);
}

}  // namespace peaks::report
