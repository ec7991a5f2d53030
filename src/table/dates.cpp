#include "table/dates.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <vector>

#include "io/numbers.hpp"
#include "io/utf8.hpp"
#include "table/text.hpp"

namespace peaks::table {
namespace {

constexpr std::size_t longest_date = 64;

constexpr bool is_lower_letter(char byte) {
  return byte >= 'a' && byte <= 'z';
}

template <class Belongs>
std::string_view take_while(std::string_view& text, Belongs belongs) {
  const std::string_view run(text.begin(), std::ranges::find_if_not(text, belongs));
  text.remove_prefix(run.size());
  return run;
}

int value_of_digits(std::string_view digits) {
  return static_cast<int>(std::min<std::uint64_t>(io::whole_number(digits).value_or(0), 99999));
}

/// The place, from 1, of the name that starts with the three or more letters of `word`; else 0.
int place_among(std::string_view word, std::initializer_list<std::string_view> names) {
  const auto found = std::ranges::find_if(
      names, [&](std::string_view name) { return word.size() >= 3 && name.starts_with(word); });
  return found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

/// Removes a time such as "t09:30:00z" or " 9:30 pm" from the end, and returns its seconds.
std::optional<int> take_time(std::string_view& text) {
  const std::size_t colon = text.find(':');
  if (colon == text.npos) return 0;
  const std::size_t before = text.substr(0, colon).find_last_not_of("0123456789");
  if (before == text.npos || (text[before] != ' ' && text[before] != 't')) return std::nullopt;
  std::string_view time = text.substr(before + 1);
  text = text.substr(0, before);
  int seconds = 0;
  for (int unit = 3600; unit > 0; unit /= 60) {
    const std::string_view digits = take_while(time, io::is_digit);
    if (digits.empty() || value_of_digits(digits) > (unit == 3600 ? 24 : 60)) return std::nullopt;
    seconds += unit * value_of_digits(digits);
    if (!time.starts_with(':')) break;
    time.remove_prefix(1);
  }
  constexpr int noon = 12 * 3600;
  if (time.find("am") != time.npos) seconds %= noon;
  if (time.find("pm") != time.npos) seconds = seconds % noon + noon;
  return seconds;  // a zone is left aside: the date is the one written
}

struct DateWords {
  std::vector<std::string_view> numbers;
  int month = 0;  // if given by name
  std::string separators;
};

std::optional<DateWords> split_date(std::string_view text) {
  DateWords words;
  while (!text.empty()) {
    if (io::is_digit(text[0])) {
      words.numbers.push_back(take_while(text, io::is_digit));
    } else if (is_lower_letter(text[0])) {
      const std::string_view word = take_while(text, is_lower_letter);
      const int month =
          place_among(word, {"january", "february", "march", "april", "may", "june", "july",
                             "august", "september", "october", "november", "december"});
      const bool filler = word == "st" || word == "nd" || word == "rd" || word == "th" ||
                          word == "of" || word == "at" ||
                          place_among(word, {"monday", "tuesday", "wednesday", "thursday", "friday",
                                             "saturday", "sunday"}) > 0;
      if (!filler && (month == 0 || words.month != 0)) return std::nullopt;
      if (!filler) words.month = month;
    } else if (std::string_view(" -/.,_").find(text[0]) != text.npos) {
      if (text[0] != ' ' && text[0] != ',') words.separators += text[0];
      text.remove_prefix(1);
    } else {
      return std::nullopt;
    }
  }
  return words;
}

std::optional<Day> calendar_day(std::string_view year, int month, std::string_view day) {
  int full_year = value_of_digits(year);
  // Rankings lie in the past, so 58 is 1958.
  if (year.size() == 2) full_year += full_year < 40 ? 2000 : 1900;
  if ((year.size() != 2 && year.size() != 4) || full_year < 1000 || full_year > 2999 ||
      month > 12 || day.size() > 2) {
    return std::nullopt;
  }
  const auto date = std::chrono::year(full_year) / month / value_of_digits(day);
  return date.ok() ? std::optional(Day(date)) : std::nullopt;
}

DateReading date_of(const DateWords& words, bool dots_in_doubt) {
  const auto certain = [](std::optional<Day> day) { return DateReading{day, day}; };
  const auto& n = words.numbers;
  const auto month_in = [&](std::size_t i) { return n[i].size() > 2 ? 0 : value_of_digits(n[i]); };
  const bool year_first = !n.empty() && n[0].size() == 4;
  if (words.month != 0) {
    if (n.size() == 1 && year_first) return certain(calendar_day(n[0], words.month, "1"));
    if (n.size() != 2) return {};
    return certain(calendar_day(n[year_first ? 0 : 1], words.month, n[year_first ? 1 : 0]));
  }
  if (n.size() == 1 && n[0].size() == 8 && words.separators.empty()) {
    return certain(
        calendar_day(n[0].substr(0, 4), value_of_digits(n[0].substr(4, 2)), n[0].substr(6)));
  }
  if (n.size() == 2 && year_first && n[1].size() == 2 && words.separators == "-") {
    return certain(calendar_day(n[0], month_in(1), "1"));
  }
  if (n.size() != 3 || words.separators.size() < 2 || words.separators[0] != words.separators[1]) {
    return {};
  }
  if (year_first) return certain(calendar_day(n[0], month_in(1), n[2]));
  const char separator = words.separators[0];
  if (n[2].size() == 2 && separator != '/' && separator != '.') return {};  // or is the year first?
  const auto day_first = calendar_day(n[2], month_in(1), n[0]);
  DateReading date = separator == '.' && !dots_in_doubt
                         ? certain(day_first)
                         : DateReading{day_first, calendar_day(n[2], month_in(0), n[1])};
  date.year_first = calendar_day(n[0], month_in(1), n[2]);
  return date;
}

}  // namespace

DateReading read_date(std::string_view text, bool dots_in_doubt) {
  if (text.size() > longest_date) return {};
  const std::string lowered = folded(text);
  text = lowered;
  const std::optional<int> seconds = take_time(text);
  const std::optional<DateWords> words = split_date(text);
  if (!seconds || !words) return {};
  DateReading date = date_of(*words, dots_in_doubt);
  date.seconds = *seconds;
  return date;
}

DateReading find_date(std::string_view text, bool dots_in_doubt) {
  const std::string lowered = folded(text);
  std::vector<std::string_view> words;
  for (std::string_view rest = lowered; !rest.empty();) {
    const auto word = take_while(rest, io::is_digit(rest[0]) ? io::is_digit : is_lower_letter);
    if (word.empty()) rest.remove_prefix(1);
    if (!word.empty()) words.push_back(word);
  }
  for (std::size_t count = 4; count > 0; --count) {
    for (std::size_t first = 0; first + count <= words.size(); ++first) {
      const std::string_view part(words[first].begin(), words[first + count - 1].end());
      if (const DateReading date = read_date(part, dots_in_doubt)) return date;
    }
  }
  return {};
}

std::string iso_date(Day day) {
  const std::chrono::year_month_day date(day);
  return fmt::format("{:04}-{:02}-{:02}", int(date.year()), unsigned(date.month()),
                     unsigned(date.day()));
}

int year_of(Day day) {
  return int(std::chrono::year_month_day(day).year());
}

Day new_year(int year) {
  return std::chrono::year(year) / 1 / 1;
}

}  // namespace peaks::table
