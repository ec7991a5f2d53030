#include "ranking/wide_lines.hpp"

#include <fmt/format.h>

#include "io/numbers.hpp"
#include "io/visible.hpp"
#include "ranking/spelling.hpp"
#include "table/text.hpp"

namespace peaks::ranking {
namespace {

void split_words(std::vector<std::string>& cells) {
  if (cells.size() > 1) return static_cast<void>(std::erase(cells, ""));
  const std::string line = std::move(cells[0]);
  cells.clear();
  std::string_view rest = line;
  for (auto word = io::take_word(rest); !word.empty(); word = io::take_word(rest)) {
    cells.emplace_back(word);
  }
}

struct WideReader {
  struct Line {
    std::uint64_t number;
    std::vector<std::string> cells;
  };

  /// The first lines wait, since a header or a date below would show them to be titles.
  void read(Line line) {
    constexpr std::size_t most_titles = 10;
    if (table.delimiter() == table::no_delimiter || table.delimiter() == ' ')
      split_words(line.cells);
    if (line.cells.empty()) return;
    if (settled) return add(line);
    const bool is_header = options.header && names_lists(line.cells[0]);
    if (!is_header && !is_date(line.cells[0])) {
      waiting.push_back(std::move(line));
      if (waiting.size() > most_titles) settle();
      return;
    }
    settled = named = true;
    for (const Line& above : waiting) leave_out(above);
    if (!is_header) return add(line);
    title = line.cells[0];
    notes.once("wide", "took the column " + io::excerpt(*title) + " for the list");
  }

  void settle() {
    if (std::exchange(settled, true) || waiting.empty()) return;
    if (options.header) {
      notes.once("unnamed",
                 "no header or dates, so every line is a list, from " + shown(waiting[0]));
    }
    for (const Line& line : waiting) add(line);
  }

  void add(const Line& line) {
    const std::vector<std::string>& cells = line.cells;
    if (cells.size() == 2 && cells[0] == "0" && cells[1] == "0") {
      notes.once("contest",
                 "warning: every line is a list here, also N M and 0 0; "
                 "peaks grandpa reads the contest's input");
    }
    const bool is_named = title || is_date(cells[0]);
    const auto is_filled = [](const std::string& cell) { return !table::trimmed(cell).empty(); };
    const bool is_remark =
        cells[0].ends_with(':') ||
        (std::ranges::count_if(cells, is_filled) == 1 && !io::whole_number(cells[0]));
    if (named && (title == cells[0] || (is_remark && !is_date(cells[0])))) return leave_out(line);
    if (named != is_named) {
      notes.once("mixed", "warning: only some lines start with a date; the first that differs is " +
                              shown(line));
    }
    ListSpelling list;
    if (is_named) {
      list = spell_list({cells.data(), 1}, std::array{title.value_or("")}, options);
    } else {
      list.identity = list.label = std::to_string(++unnamed_lists);
    }
    list.position = {file, line.number};
    const std::uint32_t index = collector.add_list(std::move(list));
    for (const std::string& key : std::span(cells).subspan(is_named ? 1 : 0))
      collector.add_entry(index, key);
  }

  void leave_out(const Line& line) {
    if (left_out++ == 0) first_left_out = shown(line);
  }

  bool names_lists(const std::string& cell) const {
    return options.list.empty() ? is_list_title(cell)
                                : table::title_key(cell) == table::title_key(options.list[0]);
  }

  static bool is_date(const std::string& cell) {
    return table::read_date(cell, true) && !io::whole_number(cell);
  }

  std::string shown(const Line& line) const {
    return fmt::format("{}:{}: {}", io::visible(table.name()), line.number,
                       io::excerpt(fmt::format("{}", fmt::join(line.cells, " "))));
  }

  const table::TableFile& table;
  std::size_t file;
  const TallyOptions& options;
  Collector& collector;
  std::uint64_t& unnamed_lists;
  io::Notes& notes;

  std::vector<Line> waiting;
  bool settled = false;
  bool named = false;  // lines start with the name of their list
  std::optional<std::string> title;
  std::uint64_t left_out = 0;
  std::string first_left_out;
};

}  // namespace

void read_wide_lines(table::TableFile& table, std::size_t file, const TallyOptions& options,
                     Collector& collector, std::uint64_t& unnamed_lists, io::Notes& notes) {
  WideReader reader{table, file, options, collector, unnamed_lists, notes};
  table.for_each_row([&](std::uint64_t line, std::vector<std::string>& cells) {
    reader.read({line, std::move(cells)});
  });
  reader.settle();
  if (reader.left_out == 0) return;
  notes.about_file("titles or remarks",
                   fmt::format("left out {} of titles or remarks, from {}",
                               io::counted(reader.left_out, "line"), reader.first_left_out));
}

}  // namespace peaks::ranking
