// Finds where the fields of delimited text end.
//
// A field whose first byte after any spaces is a quote runs to the closing quote, over delimiters
// and line ends; a doubled quote does not close it. Any other quote is text. CR and LF both end a
// record, and empty lines are no records.
#pragma once

#include <cstdint>
#include <string_view>

#include "io/kernel.hpp"

namespace peaks::table {

struct Syntax {
  char delimiter = ',';
  char newline = '\n';  ///< The byte by which lines are numbered.
};

/// The delimiter of a table with one column. CR and LF end the record first, so it never matches.
inline constexpr char no_delimiter = '\n';

constexpr bool is_line_end(char byte) {
  return byte == '\n' || byte == '\r';
}

struct SeparatorScan {
  std::size_t fields = 0;   ///< In whole records.
  std::size_t records = 0;  ///< Whole ones.
  std::size_t newlines = 0;
  /// The next record has a quote that spans lines and closes within a field: it was left open.
  bool runaway_quote = false;

  bool operator==(const SeparatorScan&) const = default;
};

/// The room that `scan_separators` needs for a text of `bytes`. It may write past the last end.
constexpr std::size_t separator_capacity(std::size_t bytes) {
  return bytes + 16;
}

/// Stores in `ends` the offset of the byte after each field. `text` starts between two records.
/// Reads no byte outside it.
SeparatorScan scan_separators(io::Kernel kernel, std::string_view text, Syntax syntax,
                              std::uint32_t* ends);

/// The scalar twin of `scan_separators`.
SeparatorScan scan_separators_plainly(std::string_view text, Syntax syntax, std::uint32_t* ends);

/// The offset of the quote that closes the one at `open`, or npos.
std::size_t closing_quote(std::string_view text, std::size_t open);

}  // namespace peaks::table
