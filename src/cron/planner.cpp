#include "cron/planner.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "io/visible.hpp"

namespace peaks::cron {
namespace {

/// The solver sees the hard days, or where they are too many, the worst that it can take. Then its
/// plan is scored on all, and it tries again with those that it had not seen and made worse.
Plan search_days(const Timetable& timetable, std::size_t jobs, bool may_stay,
                 StaggerOptions options) {
  constexpr int most_rounds = 4;
  Plan best{std::vector<std::int64_t>(jobs)};
  const std::vector<int>& hard_days = timetable.hard_days();
  std::vector<std::int64_t> peaks = timetable.peaks(best.shifts);
  best.baseline_peak = std::ranges::max(peaks);
  best.peak = may_stay ? best.baseline_peak : INT64_MAX;
  const int rounds = timetable.affordable(hard_days) == hard_days.size() ? 1 : most_rounds;
  if (options.seconds) *options.seconds /= rounds;

  std::vector<int> days;
  for (int round = 0; round < rounds; ++round) {
    std::vector<std::size_t> order(hard_days.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return peaks[i]; });
    days.resize(days.size() * 2 / 3);
    for (const std::size_t i : order) {
      if (std::ranges::count(days, hard_days[i]) == 0) days.push_back(hard_days[i]);
    }
    days.resize(timetable.affordable(days));

    Plan plan = stagger(timetable.loads_over(days), options);
    peaks = timetable.peaks(plan.shifts);
    const std::int64_t peak = std::ranges::max(peaks);
    if (peak < plan.peak || (rounds == 1 && peak > plan.peak))
      throw std::logic_error("the search and the calendar disagree; this is a bug in peaks");
    best.lower_bound = std::max(best.lower_bound, plan.lower_bound);
    if (peak < best.peak)
      std::tie(best.shifts, best.peak) = std::pair(std::move(plan.shifts), peak);
    if (peak == plan.peak || options.effort == 0 || (options.should_stop && options.should_stop()))
      break;
  }
  best.optimal = best.lower_bound == best.peak;
  return best;
}

}  // namespace

CronPlan plan_crontab(const Crontab& crontab, const Freedom& freedom, StaggerOptions options) {
  const std::vector<Job>& jobs = crontab.jobs;
  const std::vector<Group> groups = groups_of(crontab);
  std::vector<const Days*> days(jobs.size());
  for (const Group& group : groups) {
    for (const std::size_t index : group.jobs) days[index] = &group.days;
  }

  CronPlan result;
  std::vector<std::vector<ShiftRange>> allowed;
  std::vector<Link> links;
  for (std::size_t index = 0; index < jobs.size(); ++index) {
    const Job& job = jobs[index];
    const std::string& obstacle =
        result.obstacles.emplace_back(obstacle_for(job, *days[index], freedom));
    allowed.push_back(obstacle.empty() ? allowed_shifts(job, *days[index], freedom)
                                       : std::vector<ShiftRange>{{0, 0}});
    bool is_early = false;
    for (const std::size_t first : job.after) {
      links.push_back({first, index, room_after(jobs[first], *days[first], job, *days[index])});
      is_early = is_early || links.back().difference.least > 0;
    }
    if (is_early) result.too_early.push_back(index);
  }

  const bool evaluates = options.effort == 0;
  options.links = evaluates ? std::vector<Link>() : links;
  options.least_change = true;
  const Timetable timetable(crontab, groups, std::move(allowed));
  try {
    result.plan = search_days(timetable, jobs.size(), result.too_early.empty(), std::move(options));
  } catch (const LinksUnmet& unmet) {
    const Link& link = links[unmet.link()];
    throw Error(crontab.name, jobs[link.second].line,
                "no allowed move lets each run of this job start after " +
                    io::excerpt(jobs[link.first].traits.name) + " ends" +
                    (freedom.move_hours ? "" : "; --move-hours allows more"));
  }
  if (evaluates && !result.too_early.empty()) result.plan.optimal = false;
  result.before = timetable.rush(std::vector<std::int64_t>(jobs.size()));
  result.after = timetable.rush(result.plan.shifts);
  return result;
}

}  // namespace peaks::cron
