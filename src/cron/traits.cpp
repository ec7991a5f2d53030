#include "cron/traits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "io/numbers.hpp"
#include "io/suggest.hpp"
#include "io/visible.hpp"
#include "peaks/error.hpp"
#include "table/decimal.hpp"
#include "table/text.hpp"

namespace peaks::cron {
namespace {

int read_seconds(std::string_view label, std::string_view text) {
  constexpr std::array<std::pair<char, int>, 4> units{
      {{'d', 86400}, {'h', 3600}, {'m', 60}, {'s', 1}}};
  constexpr std::uint64_t most = std::uint64_t{60} * max_duration;
  if (text == "0") return 0;
  std::string_view rest = text;
  std::uint64_t seconds = 0;
  for (const auto& [letter, length] : units) {
    const std::size_t end = rest.find_first_not_of("0123456789");
    if (end == 0 || end == std::string_view::npos || rest[end] != letter) continue;
    seconds +=
        std::min(io::whole_number(rest.substr(0, end)).value_or(most + 1), most + 1) * length;
    rest.remove_prefix(end + 1);
  }
  if (text.empty() || !rest.empty() || seconds > most)
    throw Error(io::bad_value(label, "a time such as 45s, 20m or 1h30m, up to 31d", text));
  return static_cast<int>(seconds);
}

std::int64_t read_weight(std::string_view text) {
  const auto weight =
      text.find(',') == std::string_view::npos ? table::read_decimal(text, '.') : std::nullopt;
  if (weight && weight->decimals <= 3) {
    const std::int64_t factor = std::array{1000, 100, 10, 1}[weight->decimals];
    if (weight->units <= 1'000'000 * weight_scale / factor) return weight->units * factor;
  }
  throw Error(io::bad_value("weight", "a number from 0 to 1000000, with at most 3 decimals", text));
}

std::string read_name(std::string_view label, std::string_view text) {
  if (text.empty() || text.find(',') != std::string_view::npos)
    throw Error(io::bad_value(label, "a name", text));
  return std::string(text);
}

}  // namespace

std::optional<std::string_view> words_for_peaks(std::string_view comment) {
  constexpr std::string_view mark = "peaks";
  comment.remove_prefix(std::min(comment.find_first_not_of("# \t"), comment.size()));
  const auto is_alike = [](char written, char letter) { return (written | 0x20) == letter; };
  if (!std::ranges::equal(comment.substr(0, mark.size()), mark, is_alike)) return std::nullopt;
  std::string_view rest = table::trimmed(comment.substr(mark.size()));
  if (rest.starts_with(':')) return rest.substr(1);
  const std::string_view word = io::take_word(rest);
  if (word == "pin" || word.find('=', 1) != std::string_view::npos)
    throw Error("expected a colon after \"# peaks\"");
  return std::nullopt;
}

Traits read_traits(std::string_view words) {
  const std::vector<std::string> known{"duration", "weight", "window", "pin", "name", "after"};
  Traits traits;
  std::set<std::string_view> seen;
  for (auto word = io::take_word(words); !word.empty(); word = io::take_word(words)) {
    const std::string_view key = word.substr(0, word.find('='));
    const std::string_view value = word.substr(std::min(key.size() + 1, word.size()));
    if (key != "after" && !seen.insert(key).second)
      throw Error(io::excerpt(key) + " is given twice");
    if (key == "duration") {
      traits.duration = std::max((read_seconds(key, value) + 59) / 60, 1);
    } else if (key == "weight") {
      traits.weight = read_weight(value);
    } else if (key == "window") {
      traits.window = read_window(key, value);
    } else if (key == "pin") {
      if (word != key) throw Error(io::bad_value(key, "no value", word));
      traits.pinned = true;
    } else if (key == "name") {
      traits.name = read_name(key, value);
    } else if (key == "after") {
      if (value.empty()) throw Error(io::bad_value(key, "a name", value));
      for (const auto name : std::views::split(value, ','))
        traits.after.push_back(read_name(key, {name.begin(), name.end()}));
    } else {
      throw Error(fmt::format("expected one of {}, found {}{}", fmt::join(known, ", "),
                              io::excerpt(word), io::did_you_mean(key, known)));
    }
  }
  return traits;
}

int read_window(std::string_view label, std::string_view text) {
  return read_seconds(label, text) / 60;
}

}  // namespace peaks::cron
