// Text made of whole numbers and white space.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "io/kernel.hpp"

namespace peaks::io {

/// Removes and returns the first word of `text`; empty if there is none. Words are parted by
/// Unicode white space and byte order marks.
std::string_view take_word(std::string_view& text);

/// The value of digits with an optional plus sign, held at 2^64 - 1; nothing for any other word.
std::optional<std::uint64_t> whole_number(std::string_view word);

/// Stands for a word that is no number below 65535. Its text says what it is.
inline constexpr std::uint16_t odd_word = 0xFFFF;

/// A word as `scan_numbers` stores it.
inline std::uint16_t word_value(std::string_view word) {
  const std::uint64_t value = whole_number(word).value_or(odd_word);
  return value < odd_word ? static_cast<std::uint16_t>(value) : odd_word;
}

struct NumberScan {
  std::size_t count = 0;
  std::size_t newlines = 0;
  std::uint16_t least = odd_word;
  std::uint16_t greatest = 0;

  bool operator==(const NumberScan&) const = default;
};

/// The room that `scan_numbers` needs for a text of `bytes`. It may write past the last value.
constexpr std::size_t number_capacity(std::size_t bytes) {
  return bytes / 2 + 64;
}

/// Stores the `word_value` of each word of `text` in `values`. Reads no byte outside `text`.
NumberScan scan_numbers(Kernel kernel, std::string_view text, std::uint16_t* values);

/// The scalar twin of `scan_numbers`.
NumberScan scan_numbers_plainly(std::string_view text, std::uint16_t* values);

}  // namespace peaks::io
