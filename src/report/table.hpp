// Rows of text, for a terminal or as CSV. A user's text stays text in both.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace peaks::report {

enum class Format { table, csv, json };

struct Column {
  std::string title;
  bool numeric = false;  ///< Aligned right, and never taken for a formula.
};

struct Table {
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
};

/// The number of terminal cells that `text` takes.
std::size_t display_width(std::string_view text);

/// `text` with controls made visible, cut with an ellipsis if it is wider than `width` cells.
std::string fitted(std::string_view text, std::size_t width);

/// Aligned columns under their titles.
std::string aligned(const Table& table);

/// RFC 4180 with LF line ends. Text that a spreadsheet would run is led by an apostrophe.
std::string csv(const Table& table);

/// Adds the rows of `table`, without its titles.
void append_csv_rows(std::string& text, const Table& table);

}  // namespace peaks::report
