// Numbers as people write them, kept exact.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace peaks::table {

inline constexpr int max_decimals = 18;

/// `units` / 10^`decimals`, with as few decimals as that takes.
struct Decimal {
  std::int64_t units = 0;
  int decimals = 0;

  /// In units of 10^-`scale`, which is at least `decimals`; nothing if that overflows.
  std::optional<std::int64_t> scaled(int scale) const;
  bool operator==(const Decimal&) const = default;
};

/// Reads a number that is not negative, such as 12, 1.5, 1,234.5 or 2.5e3, whose decimal mark is
/// `mark`. The other of point and comma, a space or an apostrophe may part groups of three digits.
/// Nothing for any other text, or if it has more than 18 digits.
std::optional<Decimal> read_decimal(std::string_view text, char mark = '.');

/// `units` / 10^`decimals` with a point, and no zeros at the end.
std::string decimal_text(std::int64_t units, int decimals);

}  // namespace peaks::table
