#include "table/separators.hpp"

#include <algorithm>

namespace peaks::table {

std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = text.find('"', open + 1);
  while (at != text.npos && at + 1 < text.size() && text[at + 1] == '"')
    at = text.find('"', at + 2);
  return at;
}

SeparatorScan scan_separators_plainly(std::string_view text, Syntax syntax, std::uint32_t* ends) {
  SeparatorScan scan{.newlines =
                         static_cast<std::size_t>(std::ranges::count(text, syntax.newline))};
  const auto ends_field = [&](char byte) { return byte == syntax.delimiter || is_line_end(byte); };
  std::size_t at = 0;
  const auto skip_spaces = [&] {
    while (at < text.size() && text[at] == ' ' && syntax.delimiter != ' ') ++at;
  };
  for (std::size_t fields = 0;; ++at) {
    while (fields == scan.fields && at < text.size() && is_line_end(text[at])) ++at;
    skip_spaces();
    if (at < text.size() && text[at] == '"') {
      const std::size_t close = closing_quote(text, at);
      if (close == text.npos) return scan;
      const bool spans_lines = std::ranges::any_of(text.substr(at, close - at), is_line_end);
      at = close + 1;
      skip_spaces();
      scan.runaway_quote = spans_lines && at < text.size() && !ends_field(text[at]);
      if (scan.runaway_quote) return scan;
    }
    while (at < text.size() && !ends_field(text[at])) ++at;
    if (at == text.size()) return scan;
    ends[fields++] = static_cast<std::uint32_t>(at);
    if (is_line_end(text[at])) {
      scan.fields = fields;
      ++scan.records;
    }
  }
}

}  // namespace peaks::table
