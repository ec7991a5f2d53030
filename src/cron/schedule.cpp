#include "cron/schedule.hpp"

#include <algorithm>
#include <map>

#include "io/suggest.hpp"
#include "io/visible.hpp"
#include "peaks/error.hpp"

namespace peaks::cron {
namespace {

/// The five fields that mean the same, also at a clock change. Empty for @reboot.
std::string spelt_out(std::string_view nickname) {
  const std::map<std::string, std::string, std::less<>> meanings{
      {"@hourly", "0 * * * *"},   {"@daily", "0 0 * * *"},
      {"@midnight", "0 0 * * *"}, {"@weekly", "0 0 * * 0"},
      {"@monthly", "0 0 1 * *"},  {"@yearly", "0 0 1 1 *"},
      {"@annually", "0 0 1 1 *"}, {"@reboot", ""}};
  if (const auto found = meanings.find(nickname); found != meanings.end()) return found->second;
  std::vector<std::string> known;
  known.reserve(meanings.size());
  for (const auto& [name, fields] : meanings) known.push_back(name);
  throw Error("expected a schedule such as @daily, found " + io::excerpt(nickname) +
              io::did_you_mean(nickname, known));
}

}  // namespace

void skip_blanks(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
}

std::string_view take_field(std::string_view& line) {
  skip_blanks(line);
  const std::string_view field = line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(field.size());
  return field;
}

std::optional<Schedule> Schedule::take(std::string_view& line) {
  constexpr int field_count = 5;
  const std::string_view whole = line;
  const bool is_nickname = line.starts_with('@');
  for (int i = 0; i < (is_nickname ? 1 : field_count); ++i) take_field(line);
  Schedule schedule;
  schedule.text_ = whole.substr(0, whole.size() - line.size());
  schedule.spelt_out_ = is_nickname ? spelt_out(schedule.text_) : schedule.text_;
  if (is_nickname && schedule.spelt_out_.empty()) return std::nullopt;
  std::string_view rest = schedule.spelt_out_;
  for (int i = 0; i < field_count; ++i)
    schedule.fields_.emplace_back(static_cast<Unit>(i), take_field(rest));
  return schedule;
}

std::string Schedule::doubt() const {
  const auto doubted =
      std::ranges::find_if(fields_, [](const Field& each) { return !each.doubt().empty(); });
  return doubted == fields_.end() ? "" : doubted->doubt();
}

std::vector<int> Schedule::starts() const {
  const std::vector<int> minutes = field(Unit::minute).values();
  std::vector<int> starts;
  for (const int hour : field(Unit::hour).values()) {
    for (const int minute : minutes) starts.push_back(60 * hour + minute);
  }
  return starts;
}

bool Schedule::runs_on(int month, int day_of_month, int day_of_week) const {
  const bool by_date = field(Unit::day_of_month).has(day_of_month);
  const bool by_weekday = field(Unit::day_of_week).has(day_of_week);
  const bool needs_both =
      field(Unit::day_of_month).is_starred() || field(Unit::day_of_week).is_starred();
  return field(Unit::month).has(month) &&
         (needs_both ? by_date && by_weekday : by_date || by_weekday);
}

bool Schedule::follows_the_clock(Move move) const {
  return (move.minutes == 0 && field(Unit::minute).is_starred()) ||
         (move.hours == 0 && field(Unit::hour).is_starred());
}

std::string Schedule::shifted(int shift) const {
  if (shift == 0) return text_;
  const int first = starts().front();
  const Move move{(first + shift) / 60 - first / 60, (first + shift) % 60 - first % 60};
  const Field& minute = field(Unit::minute);
  const Field& hour = field(Unit::hour);
  std::string text = spelt_out_;
  text.replace(text.find_first_not_of(" \t", minute.text().size()), hour.text().size(),
               hour.shifted(move.hours));
  return text.replace(0, minute.text().size(), minute.shifted(move.minutes));
}

}  // namespace peaks::cron
