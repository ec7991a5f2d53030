#include "report/table.hpp"

#include <utf8proc.h>

#include <algorithm>

#include "io/visible.hpp"

namespace peaks::report {
namespace {

/// One overlong cell must not pad every row.
constexpr std::size_t max_cell_width = 100;

/// Removes the first character of `text` and returns its width.
std::size_t take_cell_width(std::string_view& text) {
  const io::Character next = io::first_character(text);
  text.remove_prefix(std::max<std::size_t>(next.length, 1));
  const auto code = static_cast<utf8proc_int32_t>(next.code);
  // The library gives a cell to marks and invisible characters, which terminals do not.
  const utf8proc_category_t category = utf8proc_category(code);
  const bool unseen = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME ||
                      category == UTF8PROC_CATEGORY_CF;
  return unseen ? 0 : utf8proc_charwidth(code);
}

void append_csv_cell(std::string& text, const std::string& cell, bool numeric) {
  const bool quoted = std::ranges::any_of(
      cell, [](char byte) { return byte == ',' || byte == '"' || byte == '\r' || byte == '\n'; });
  if (quoted) text += '"';
  if (!numeric && io::looks_like_formula(cell)) text += '\'';
  if (!quoted) return static_cast<void>(text += cell);
  for (const char byte : cell) text.append(byte == '"' ? 2 : 1, byte);
  text += '"';
}

std::vector<std::string> titles_of(const Table& table) {
  std::vector<std::string> titles(table.columns.size());
  std::ranges::transform(table.columns, titles.begin(), &Column::title);
  return titles;
}

}  // namespace

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += take_cell_width(text);
  return width;
}

std::string fitted(std::string_view text, std::size_t width) {
  std::string shown = io::visible(text, 8 * width);
  if (display_width(shown) <= width) return shown;
  std::string_view rest = shown;
  std::size_t kept = 0;
  for (std::size_t used = 0; (used += take_cell_width(rest)) < width;) {
    kept = shown.size() - rest.size();
  }
  return shown.substr(0, kept) + "…";
}

std::string aligned(const Table& table) {
  std::vector<std::vector<std::string>> rows{titles_of(table)};
  rows.insert(rows.end(), table.rows.begin(), table.rows.end());
  std::vector<std::size_t> widths(table.columns.size());
  for (auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      row[i] = fitted(row[i], max_cell_width);
      widths[i] = std::max(widths[i], display_width(row[i]));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string padding(widths[i] - display_width(row[i]), ' ');
      line += (table.columns[i].numeric ? padding + row[i] : row[i] + padding) + "  ";
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

void append_csv_rows(std::string& text, const Table& table) {
  for (const auto& row : table.rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      append_csv_cell(text, row[i], table.columns[i].numeric);
      text += i + 1 < row.size() ? ',' : '\n';
    }
  }
}

std::string csv(const Table& table) {
  std::string text;
  append_csv_rows(text, {std::vector<Column>(table.columns.size()), {titles_of(table)}});
  append_csv_rows(text, table);
  return text;
}

}  // namespace peaks::report
