#include "table/decimal.hpp"

#include <algorithm>

#include "io/numbers.hpp"
#include "io/utf8.hpp"
#include "table/text.hpp"

namespace peaks::table {
namespace {

/// The digits of "1234567" or "1,234,567".
std::optional<std::string> ungrouped(std::string_view whole, char mark) {
  const auto first = std::ranges::find_if_not(whole, io::is_digit);
  std::string digits(whole.begin(), first);
  if (first == whole.end()) return digits;
  const char parting = *first;
  if (digits.empty() || digits.size() > 3 || digits[0] == '0' ||
      (parting != (mark == '.' ? ',' : '.') && parting != ' ' && parting != '\'')) {
    return std::nullopt;
  }
  for (whole.remove_prefix(digits.size()); !whole.empty(); whole.remove_prefix(4)) {
    if (whole.size() < 4 || whole[0] != parting) return std::nullopt;
    digits += whole.substr(1, 3);
  }
  return digits;
}

}  // namespace

std::optional<std::int64_t> Decimal::scaled(int scale) const {
  std::int64_t result = units;
  for (int shift = decimals; shift < scale; ++shift) {
    if (__builtin_mul_overflow(result, 10, &result)) return std::nullopt;
  }
  return result;
}

std::optional<Decimal> read_decimal(std::string_view text, char mark) {
  const std::string lowered = folded(text);
  text = lowered;
  if (text.starts_with('+')) text.remove_prefix(1);
  int decimals = 0;
  if (const std::size_t e = text.find('e'); e != text.npos) {
    const bool negative = text.substr(e + 1).starts_with('-');
    const auto exponent = io::whole_number(text.substr(e + (negative ? 2 : 1)));
    if (!exponent || *exponent > 99) return std::nullopt;
    decimals = static_cast<int>(*exponent) * (negative ? 1 : -1);
    text = text.substr(0, e);
  }
  const std::size_t point = std::min(text.find(mark), text.size());
  const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
  std::optional<std::string> digits = ungrouped(text.substr(0, point), mark);
  if (!digits || digits->append(fraction).empty() || !std::ranges::all_of(*digits, io::is_digit)) {
    return std::nullopt;
  }
  digits->erase(0, digits->find_first_not_of('0'));
  if (digits->empty()) return Decimal{};
  decimals += static_cast<int>(fraction.size());
  for (; decimals > 0 && digits->back() == '0'; --decimals) digits->pop_back();
  for (; decimals < 0; ++decimals) digits->push_back('0');
  if (digits->size() > max_decimals || decimals > max_decimals) return std::nullopt;
  return Decimal{static_cast<std::int64_t>(*io::whole_number(*digits)), decimals};
}

std::string decimal_text(std::int64_t units, int decimals) {
  for (; decimals > 0 && units % 10 == 0; --decimals) units /= 10;
  std::string text = std::to_string(units);
  if (decimals == 0) return text;
  const auto places = static_cast<std::size_t>(decimals);
  if (text.size() <= places) text.insert(0, places + 1 - text.size(), '0');
  return text.insert(text.size() - places, ".");
}

}  // namespace peaks::table
