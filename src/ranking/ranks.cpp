#include "ranking/ranks.hpp"

#include <algorithm>
#include <array>

#include "io/utf8.hpp"
#include "table/decimal.hpp"
#include "table/text.hpp"

namespace peaks::ranking {

std::optional<std::uint32_t> read_rank(std::string_view text) {
  constexpr std::array no_rank{"",    "na",  "n/a", "#n/a", "nan", "null", "none", "\\n",
                               "-",   "--",  "–",   "—",    "nr",  "rv",   "nc",   "dnf",
                               "dns", "dnq", "dsq", "dq",   "ret", "wd",   "cut",  "unranked"};
  const std::string lowered = table::folded(text);
  text = lowered;
  if (std::ranges::count(no_rank, text) > 0) return unranked;
  for (const std::string_view prefix : {"no.", "#", "=", "t-", "t", " "}) {
    if (text.starts_with(prefix)) text.remove_prefix(prefix.size());
  }
  for (const std::string_view suffix :
       {"(t)", "(tie)", " ", "=", "st", "nd", "rd", "th", "t", "º", "°"}) {
    if (text.ends_with(suffix)) text.remove_suffix(suffix.size());
  }
  for (const std::string_view dash : {"-", "–"}) {  // those who share ranks hold the best of them
    const std::size_t at = text.find(dash);
    if (at == text.npos || at + dash.size() == text.size()) continue;
    if (std::ranges::all_of(text.substr(at + dash.size()), io::is_digit)) text = text.substr(0, at);
  }
  if (text.ends_with(".000")) return std::nullopt;  // one, or a thousand?
  auto number = table::read_decimal(text, '.');
  if (!number) number = table::read_decimal(text, ',');
  if (!number || number->decimals > 0 || number->units < 1 || number->units >= unranked) {
    return std::nullopt;
  }
  return static_cast<std::uint32_t>(number->units);
}

}  // namespace peaks::ranking
