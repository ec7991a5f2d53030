#include <fmt/format.h>

#include "cli/common.hpp"
#include "cli/search.hpp"
#include "io/visible.hpp"
#include "report/cron_report.hpp"
#include "report/patch.hpp"

namespace peaks::cli {
namespace {

cron::Freedom freedom_of(const Arguments& arguments) {
  cron::Freedom freedom{arguments.has("move-hours"), arguments.has("utc")};
  if (const auto window = arguments.text("window"))
    freedom.window = cron::read_window("--window", *window);
  return freedom;
}

void tell_about_jobs(const report::CronView& view, io::Notes& notes) {
  const auto place_of = [&](std::size_t job) {
    return fmt::format("{}:{}: ", io::visible(view.crontab.name), view.crontab.jobs[job].line);
  };
  for (std::size_t job = 0; job < view.crontab.jobs.size(); ++job) {
    const std::string& obstacle = view.result.obstacles[job];
    if (!obstacle.empty()) notes.say(place_of(job) + "stays: " + obstacle);
  }
  for (const std::size_t job : view.result.too_early)
    notes.warn(place_of(job) + "today it starts before the job that it follows has ended");
}

std::string result_text(const report::CronView& view, const Arguments& arguments) {
  if (format_of(arguments) == report::Format::json) return report::cron_json(view);
  if (format_of(arguments) == report::Format::csv) return report::cron_csv(view);
  if (view.evaluated) return report::cron_evaluation(view);
  std::string text = view.crontab.rewritten(view.result.plan.shifts);
  if (!arguments.has("diff")) return text;
  const std::string path = input_path(arguments, "CRONTAB");
  return report::patch(path == "-" ? "crontab" : io::visible(path), view.crontab.text, text);
}

Exit run_cron(const Arguments& arguments) {
  if (arguments.has("diff") &&
      (arguments.has("evaluate") || format_of(arguments) != report::Format::table)) {
    throw Error("--diff prints a patch, so it goes with neither --evaluate nor --format");
  }
  const std::string path = input_path(arguments, "CRONTAB");
  const cron::Freedom freedom = freedom_of(arguments);
  Results results(arguments, {&path, 1});
  io::Notes notes([&](const std::string& text) { note(arguments, text); });
  const cron::Crontab crontab =
      cron::read_crontab(Source::file(path), arguments.has("system"), notes);

  cron::CronPlan result;
  search(arguments, cron::weight_scale, [&](StaggerOptions options) {
    options.effort *= 1.4;  // half goes to moving fewer jobs
    result = cron::plan_crontab(crontab, freedom, std::move(options));
  });
  const report::CronView view{crontab, result, arguments.has("evaluate")};
  tell_about_jobs(view, notes);
  results.write(result_text(view, arguments), [&] { return report::cron_plot(view); });
  if (view.evaluated || arguments.has("quiet")) return Exit::done;
  const std::string moves = report::cron_moves(view);
  tell(moves);
  notes.say(report::cron_summary(view));
  if (!moves.empty())
    notes.say("jobs that rely on each other's timing need pin or after; see peaks cron --help");
  return Exit::done;
}

}  // namespace

Command cron_command() {
  return {
      .name = "cron",
      .summary = "Stagger the jobs of a crontab, without changing what it means",
      .details =
          "Prints the new crontab and installs nothing. Only time fields change: all of a job's "
          "runs shift alike, within their hour. Load is the summed weight of the jobs running in a "
          "minute, on the worst day that the calendar can bring.\n"
          "A comment on the line above a job describes it:\n"
          "# peaks: duration=20m weight=3 window=10m pin name=dump after=other\n"
          "The defaults are one minute and weight 1. window limits the move either way, pin "
          "forbids it, and after keeps each run starting after the named job's preceding run ends.",
      .examples = {"crontab -l | peaks cron --diff",
                   "peaks cron examples/server.crontab --move-hours --plot day.svg"},
      .operands = {file_operand("CRONTAB", "The crontab")},
      .options = with_search_options(
          {{"diff", "", "Print a patch rather than the new crontab"},
           {"evaluate", "", "Only report the peak, when it falls and which jobs make it"},
           {"system", "", "Read the form with a user column, as in /etc/crontab"},
           {"move-hours", "", "Let jobs shift within their day"},
           {"utc", "", "The clock never changes, which frees more moves"},
           {"window", "TIME",
            "Move no job further than this, such as 10m, unless it has its own window"},
           plot_option("Draw the busiest day before and after")}),
      .run = run_cron,
  };
}

}  // namespace peaks::cli
