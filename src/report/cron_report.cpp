#include "report/cron_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "report/load_report.hpp"
#include "report/table.hpp"
#include "table/text.hpp"

namespace peaks::report {
namespace {

Outcome outcome_of(const CronView& view) {
  return {view.result.plan, cron::weight_scale, view.result.plan.optimal};
}

std::string time_of(const cron::Rush& rush) {
  return fmt::format("{:02}:{:02}", rush.minute / 60, rush.minute % 60);
}

std::string day_of(const cron::Rush& rush) {
  constexpr std::array weekdays{"Sunday",   "Monday", "Tuesday", "Wednesday",
                                "Thursday", "Friday", "Saturday"};
  constexpr std::array months{"January",   "February", "March",    "April",
                              "May",       "June",     "July",     "August",
                              "September", "October",  "November", "December"};
  if (rush.every_day) return "every day";
  const std::chrono::year_month_day date(cron::date_of(rush.day));
  return fmt::format("on a day such as {} {} {}", weekdays[std::chrono::weekday(date).c_encoding()],
                     unsigned{date.day()}, months[unsigned{date.month()} - 1]);
}

std::string label_of(const cron::Job& job) {
  return fitted(job.traits.name.empty() ? job.command : job.traits.name, 40);
}

/// With single spaces between its fields.
std::string schedule_text(const cron::Job& job, std::int64_t shift) {
  const std::string written = job.schedule.shifted(static_cast<int>(shift));
  std::string text;
  for (std::string_view rest = written; !rest.empty();)
    text.append(text.empty() ? "" : " ").append(cron::take_field(rest));
  return text;
}

}  // namespace

std::string cron_moves(const CronView& view) {
  Table table{{{"line", true}, {"job"}, {"from"}, {"to"}, {"minutes", true}}};
  for (std::size_t i = 0; i < view.crontab.jobs.size(); ++i) {
    const cron::Job& job = view.crontab.jobs[i];
    const std::int64_t shift = view.result.plan.shifts[i];
    if (shift == 0) continue;
    table.rows.push_back({std::to_string(job.line), label_of(job), schedule_text(job, 0),
                          schedule_text(job, shift), fmt::format("{:+}", shift)});
  }
  return table.rows.empty() ? "" : aligned(table);
}

std::string cron_summary(const CronView& view) {
  const std::vector<std::int64_t>& shifts = view.result.plan.shifts;
  return fmt::format("moved {} of {}; {}", std::ssize(shifts) - std::ranges::count(shifts, 0),
                     io::counted(shifts.size(), "job"), outcome_text(outcome_of(view)));
}

std::string cron_evaluation(const CronView& view) {
  const cron::Rush& rush = view.result.before;
  if (rush.peak() == 0) return "peak 0: no job has any load\n";
  Table table{{{"line", true}, {"job"}, {"schedule"}, {"load", true}}};
  for (std::size_t i = 0; i < view.crontab.jobs.size(); ++i) {
    const cron::Job& job = view.crontab.jobs[i];
    if (rush.runs[i] == 0) continue;
    table.rows.push_back({std::to_string(job.line), label_of(job), schedule_text(job, 0),
                          amount_text(rush.runs[i] * job.traits.weight, cron::weight_scale)});
  }
  return fmt::format("peak {} at {} {}\n\n{}", amount_text(rush.peak(), cron::weight_scale),
                     time_of(rush), day_of(rush), aligned(table));
}

std::string cron_csv(const CronView& view) {
  Table table{{{"line", true},
               {"name"},
               {"user"},
               {"command"},
               {"baseline_schedule"},
               {"schedule"},
               {"shift", true},
               {"duration", true},
               {"weight", true},
               {"runs_at_peak", true},
               {"note"}}};
  for (std::size_t i = 0; i < view.crontab.jobs.size(); ++i) {
    const cron::Job& job = view.crontab.jobs[i];
    const std::int64_t shift = view.result.plan.shifts[i];
    table.rows.push_back({std::to_string(job.line), job.traits.name, job.user, job.command,
                          schedule_text(job, 0), schedule_text(job, shift), std::to_string(shift),
                          std::to_string(job.traits.duration),
                          amount_text(job.traits.weight, cron::weight_scale),
                          std::to_string(view.result.after.runs[i]), view.result.obstacles[i]});
  }
  return csv(table);
}

std::string cron_json(const CronView& view) {
  if (!table::is_utf8(view.crontab.text))
    throw Error(view.crontab.name, 0,
                "is not UTF-8, so JSON cannot hold it unchanged; leave out --format json");
  Json json = outcome_json(outcome_of(view));
  json["peak_time"] = time_of(view.result.after);
  json["peak_day"] = day_of(view.result.after);
  json["crontab"] = view.crontab.rewritten(view.result.plan.shifts);
  Json& jobs = json["jobs"] = Json::array();
  const auto unless_empty = [](const std::string& text) {
    return text.empty() ? Json() : Json(text);
  };
  for (std::size_t i = 0; i < view.crontab.jobs.size(); ++i) {
    const cron::Job& job = view.crontab.jobs[i];
    const std::int64_t shift = view.result.plan.shifts[i];
    jobs.push_back({{"line", job.line},
                    {"name", unless_empty(job.traits.name)},
                    {"user", unless_empty(job.user)},
                    {"command", job.command},
                    {"baseline_schedule", schedule_text(job, 0)},
                    {"schedule", schedule_text(job, shift)},
                    {"shift", shift},
                    {"duration", job.traits.duration},
                    {"weight", amount_json(job.traits.weight, cron::weight_scale)},
                    {"runs_at_peak", view.result.after.runs[i]},
                    {"note", unless_empty(view.result.obstacles[i])}});
  }
  return json_text(json);
}

std::string cron_plot(const CronView& view) {
  LoadChart chart{.title = view.evaluated ? "The busiest day of the crontab"
                                          : "The busiest day before and after staggering",
                  .subtitle = io::counted(view.crontab.jobs.size(), "job") +
                              "; the summed weight of those running in each minute",
                  .before = view.result.before.loads,
                  .by_the_clock = true};
  if (!view.evaluated) chart.after = view.result.after.loads;
  return load_plot(chart, outcome_of(view));
}

}  // namespace peaks::report
