// When a job runs, and how that is written.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cron/field.hpp"

namespace peaks::cron {

/// Whole hours and minutes by which all of a job's runs move.
struct Move {
  int hours = 0;
  int minutes = 0;
};

class Schedule {
 public:
  /// Takes five fields, or a word such as @daily, from the start of `line`. Gives none for @reboot.
  /// Throws Error for what cron rejects.
  static std::optional<Schedule> take(std::string_view& line);

  /// As it is written.
  const std::string& text() const { return text_; }
  const Field& field(Unit unit) const { return fields_[static_cast<std::size_t>(unit)]; }
  /// Why crons may differ on its meaning; empty if they agree.
  std::string doubt() const;

  /// The minutes of the day at which it starts, rising.
  std::vector<int> starts() const;
  bool runs_on(int month, int day_of_month, int day_of_week) const;

  /// Whether, after `move`, it follows a changed clock rather than being caught up.
  bool follows_the_clock(Move move = {}) const;

  /// Its text with all runs `shift` minutes later. Those of one hour must stay in one hour.
  std::string shifted(int shift) const;

 private:
  std::string text_;
  std::string spelt_out_;  // as five fields
  std::vector<Field> fields_;
};

/// Drops spaces and tabs, the only white space of a crontab, from the start of `line`.
void skip_blanks(std::string_view& line);
/// Takes what comes before the next blank, after any that lead.
std::string_view take_field(std::string_view& line);

}  // namespace peaks::cron
