#include "cron/field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "io/numbers.hpp"
#include "io/utf8.hpp"
#include "io/visible.hpp"
#include "peaks/error.hpp"

namespace peaks::cron {
namespace {

struct UnitRules {
  const char* title;
  int least;
  int most;
  std::string_view names;  // of three letters and a space each, from `least`
};

const UnitRules& rules_of(Unit unit) {
  static constexpr std::array<UnitRules, 5> rules{{
      {"minute", 0, 59},
      {"hour", 0, 23},
      {"day of the month", 1, 31},
      {"month", 1, 12, "jan feb mar apr may jun jul aug sep oct nov dec"},
      {"day of the week", 0, 7, "sun mon tue wed thu fri sat"},
  }};
  return rules[static_cast<std::size_t>(unit)];
}

bool take(std::string_view& rest, char mark) {
  if (!rest.starts_with(mark)) return false;
  rest.remove_prefix(1);
  return true;
}

/// The letters and digits that come next, in small letters.
std::string take_name(std::string_view& rest) {
  std::string name;
  for (; !rest.empty() && std::isalnum(static_cast<unsigned char>(rest[0])) != 0;
       rest.remove_prefix(1)) {
    name += static_cast<char>(rest[0] | 0x20);
  }
  return name;
}

}  // namespace

Field::Field(Unit unit, std::string_view text) : unit_(unit), text_(text) {
  constexpr std::size_t longest = 1000;
  if (text.size() > longest) refuse("at most 1000 characters");
  std::string_view rest = text;
  do {
    const Term& term = terms_.emplace_back(take_term(rest));
    for (int value = term.first; value <= term.last; value += term.step) {
      bits_ |= std::uint64_t{1} << (unit == Unit::day_of_week ? value % 7 : value);
    }
  } while (take(rest, ','));
  if (rest.empty()) return;
  doubt_ = fmt::format("Debian's cron reads {} as {}, and cronie rejects it", io::excerpt(text),
                       io::excerpt(text.substr(0, text.size() - rest.size())));
}

Field::Term Field::take_term(std::string_view& rest) {
  const UnitRules& rules = rules_of(unit_);
  Term term{rules.least, rules.most};
  if (!take(rest, '*')) {
    term.is_padded = rest.size() > 1 && rest[0] == '0' && io::is_digit(rest[1]);
    if (!rest.starts_with('~')) term.first = take_value(rest);
    term.last = term.first;
    if (take(rest, '~')) {
      if (!rest.empty() && rest[0] != ',' && take_value(rest) < term.first)
        refuse("a rising range");
      doubt_ = io::excerpt(text_) + " is left to chance, and counted at its first value";
      return term;
    }
    if (rest.starts_with('/'))
      refuse(fmt::format("a range before a step, such as {}-{}/5", term.first, rules.most));
    if (!take(rest, '-')) return term;
    term.last = take_value(rest);
  }
  if (take(rest, '/')) {
    const auto step = io::whole_number(take_name(rest));
    if (!step || *step == 0 || *step > 1'000'000) refuse("a step from 1");
    term.step = static_cast<int>(*step);
  }
  if (term.first > term.last) {
    const bool ends_on_sunday = unit_ == Unit::day_of_week && term.last == 0;
    doubt_ = io::excerpt(text_) + " has a reversed range, " +
             (ends_on_sunday ? "which not every cron reads; it is counted through Sunday, 7"
                             : "in which cron finds no value");
    if (ends_on_sunday) term.last = 7;
  }
  return term;
}

int Field::take_value(std::string_view& rest) const {
  const UnitRules& rules = rules_of(unit_);
  const std::string name = take_name(rest);
  if (const std::size_t at = rules.names.find(name); name.size() == 3 && at != std::string::npos) {
    return rules.least + static_cast<int>(at / 4);
  }
  const int value =
      static_cast<int>(std::min<std::uint64_t>(io::whole_number(name).value_or(99), 99));
  if (value >= rules.least && value <= rules.most) return value;
  refuse(fmt::format("values from {} to {}{}{}", rules.least, rules.most,
                     rules.names.empty() ? "" : " or names such as ", rules.names.substr(0, 3)));
}

void Field::refuse(std::string_view expected) const {
  throw Error(io::bad_value(rules_of(unit_).title, expected, text_));
}

std::vector<int> Field::values() const {
  std::vector<int> values;
  for (int value = 0; value <= rules_of(unit_).most; ++value) {
    if (has(value)) values.push_back(value);
  }
  return values;
}

std::string Field::shifted(int amount) const {
  if (amount == 0) return text_;
  const int most = rules_of(unit_).most;
  const int width = std::ranges::any_of(terms_, &Term::is_padded) ? 2 : 1;
  std::string text;
  for (const Term& term : terms_) {
    text += fmt::format("{}{:0{}}", text.empty() ? "" : ",", term.first + amount, width);
    const int last_value = term.last - (term.last - term.first) % term.step + amount;
    if (last_value == term.first + amount) continue;
    // An open end stays open, unless that would let in one more value.
    const bool stays_open = term.last == most && last_value + term.step > most;
    text += fmt::format("-{:0{}}", stays_open ? most : std::min(term.last + amount, most), width);
    if (term.step > 1) text += fmt::format("/{}", term.step);
  }
  return text;
}

}  // namespace peaks::cron
