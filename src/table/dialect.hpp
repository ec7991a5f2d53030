// Finds, from the start of a file, how it is delimited and where its table begins.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "table/separators.hpp"

namespace peaks::table {

enum class Shape {
  titled,    ///< A header, then rows as wide as it.
  untitled,  ///< Rows of one width.
  ragged,    ///< Records of any width.
};

struct Dialect {
  Syntax syntax;
  std::size_t body_start = 0;  ///< The offset of the first row.
  /// Fields as they are in the file. Either may be missing.
  std::vector<std::string> header;
  std::vector<std::string> first_row;
  /// What stands above the table, apart from blank rows and `sep=`.
  std::vector<std::string> preamble;
};

/// `sample` ends with a line end. `known_titles` are title keys that mark a row as the header.
Dialect find_dialect(std::string_view sample, Shape shape, std::optional<char> delimiter,
                     const std::vector<std::string>& known_titles);

}  // namespace peaks::table
