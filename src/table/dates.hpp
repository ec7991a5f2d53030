// Dates as people write them.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace peaks::table {

using Day = std::chrono::sys_days;

/// A date under each of the two orders. They are equal where the form leaves no doubt, as in
/// 2024-02-01, 1 Feb 2024 and 1.2.2024. One is missing where it is impossible, as in 13/1/2024.
struct DateReading {
  std::optional<Day> day_first;
  std::optional<Day> month_first;
  int seconds = 0;                ///< Since midnight, if a time follows.
  std::optional<Day> year_first;  ///< What 24/01/15 might also be. It only casts doubt.

  explicit operator bool() const { return day_first || month_first; }
  bool ambiguous() const { return day_first && month_first && day_first != month_first; }
  /// Day first, unless that is impossible.
  Day likeliest() const { return day_first ? *day_first : *month_first; }
};

/// Reads ISO, YYYYMMDD, D.M.Y, D/M/Y and M/D/Y, English month names, and a month alone as its first
/// day, each with an optional time. With `dots_in_doubt`, 1.2.2024 is read like 1/2/2024.
DateReading read_date(std::string_view text, bool dots_in_doubt = false);

/// The longest date within `text`, such as a file's name.
DateReading find_date(std::string_view text, bool dots_in_doubt = false);

/// YYYY-MM-DD.
std::string iso_date(Day day);

int year_of(Day day);
Day new_year(int year);

}  // namespace peaks::table
