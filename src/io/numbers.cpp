#include "io/numbers.hpp"

#include <algorithm>
#include <limits>

#include "io/utf8.hpp"

namespace peaks::io {
namespace {

/// The length of the separator at the start of `text`; 0 if there is none.
std::size_t separator_length(std::string_view text) {
  if (is_digit(text[0])) return 0;
  const Character next = first_character(text);
  return is_space(next.code) || next.code == byte_order_mark ? next.length : 0;
}

}  // namespace

std::string_view take_word(std::string_view& text) {
  while (!text.empty()) {
    const std::size_t length = separator_length(text);
    if (length == 0) break;
    text.remove_prefix(length);
  }
  std::size_t length = 0;
  while (length < text.size() && separator_length(text.substr(length)) == 0) ++length;
  const std::string_view word = text.substr(0, length);
  text.remove_prefix(length);
  return word;
}

std::optional<std::uint64_t> whole_number(std::string_view word) {
  constexpr std::uint64_t most = std::numeric_limits<std::uint64_t>::max();
  if (word.starts_with('+')) word.remove_prefix(1);
  if (word.empty()) return std::nullopt;
  std::uint64_t value = 0;
  for (const char digit : word) {
    if (!is_digit(digit)) return std::nullopt;
    if (__builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, digit - '0', &value)) {
      value = most;
    }
  }
  return value;
}

NumberScan scan_numbers_plainly(std::string_view text, std::uint16_t* values) {
  NumberScan scan;
  scan.newlines = std::ranges::count(text, '\n');
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
    const std::uint16_t value = values[scan.count++] = word_value(word);
    scan.least = std::min(scan.least, value);
    scan.greatest = std::max(scan.greatest, value);
  }
  return scan;
}

}  // namespace peaks::io
