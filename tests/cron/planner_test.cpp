#include "cron/planner.hpp"

#include "support/support.hpp"

namespace peaks::test {
namespace {

cron::CronPlan cron_plan(const std::string& text, cron::Freedom freedom = {},
                         double effort = 0.01) {
  io::Notes notes({});
  return cron::plan_crontab(cron::read_crontab(Source::memory(text), false, notes), freedom,
                            {.effort = effort});
}

std::int64_t cron_peak(const std::string& text) {
  return cron_plan(text, {}, 0).plan.baseline_peak / cron::weight_scale;
}

TEST(CronField, ShiftsKeepTheStyleAndTheNumberOfRuns) {
  for (const auto& [text, amount, expected] :
       std::vector<std::tuple<std::string, int, std::string>>{{"*/5", 4, "4-59/5"},
                                                              {"*/42", 17, "17-59/42"},
                                                              {"*/60", 7, "7"},
                                                              {"40-59/10", -20, "20-39/10"},
                                                              {"3-59/5", -3, "0-59/5"},
                                                              {"05,30-35", 1, "06,31-36"},
                                                              {"10-55/20", 9, "19-59/20"}}) {
    EXPECT_EQ(cron::Field(cron::Unit::minute, text).shifted(amount), expected);
  }
}

TEST(CronCalendar, FollowsCronsRulesForDays) {
  EXPECT_EQ(cron_peak("0 0 */2 * mon a\n0 0 * * tue b\n"), 1);     // both must match
  EXPECT_EQ(cron_peak("0 0 1-31/2 * mon a\n0 0 * * tue b\n"), 2);  // either may
  EXPECT_EQ(cron_peak("0 0 * * 7 a\n0 0 * * 0 b\n0 0 * * sat c\n"), 2);
  EXPECT_EQ(cron_peak("0 0 29 2 * a\n0 0 * * fri b\n0 0 30 2 * c\n"), 2);
  EXPECT_EQ(cron_peak("*/35 * * * * a\n10 * * * * b\n"), 1);
  const std::string late = "# peaks: duration=2m\n59 23 ";
  EXPECT_EQ(cron_peak(late + "* * sun a\n0 0 * * mon b\n"), 2);
  EXPECT_EQ(cron_peak(late + "* * sun a\n0 0 * * tue b\n"), 1);
  EXPECT_EQ(cron_peak(late + "28 2 * a\n0 0 1 3 * b\n"), 2);
  EXPECT_EQ(cron_peak(late + "31 12 * a\n@yearly b\n"), 2);
  EXPECT_EQ(cron_peak("# peaks: duration=49h\n@daily a\n"), 3);
}

TEST(CronPlanner, FindsTheLeastPeakAndTheLeastChangeOfBruteForce) {
  for_all(is_sanitized ? 5 : 40, [] {
    std::array<int, 4> starts{};
    std::array<int, 4> durations{};
    std::string text;
    for (std::size_t i = 0; i < starts.size(); ++i) {
      text += fmt::format("# peaks: duration={}m\n{} 5 * * * job\n", durations[i] = draw(1, 4),
                          starts[i] = draw(3, 7));
    }
    const auto merit = [&](std::span<const std::int64_t> shifts) {
      std::array<int, 20> load{};
      for (std::size_t i = 0; i < starts.size(); ++i) {
        for (int age = 0; age < durations[i]; ++age) ++load[starts[i] + shifts[i] + age];
      }
      return std::pair(std::ranges::max(load), 4 - std::ranges::count(shifts, 0));
    };
    auto best = merit(std::array<std::int64_t, 4>{});
    for (int i = 0; i < 7 * 7 * 7 * 7; ++i) {
      best = std::min(best, merit(std::array<std::int64_t, 4>{i % 7 - 3, i / 7 % 7 - 3,
                                                              i / 49 % 7 - 3, i / 343 - 3}));
    }
    EXPECT_EQ(merit(cron_plan(text, {.window = 3}, 0.05).plan.shifts), best) << text;
  });
}

TEST(CronPlanner, MoreDaysThanOneSearchTakesStillGiveTheTruePeak) {
  std::string text = "0 5 */2 * mon mixed\n";
  for (int i = 0; i < 31; ++i)
    text += fmt::format("0 5 {} * * date\n0 5 * {} * month\n0 5 * * {} day\n", i + 1, i % 12 + 1,
                        i % 7);
  const cron::CronPlan result = cron_plan(text);
  EXPECT_EQ(result.plan.baseline_peak, 10 * cron::weight_scale);
  EXPECT_LT(result.plan.peak, result.plan.baseline_peak);
  io::Notes notes({});
  const std::string again =
      cron::read_crontab(Source::memory(text), false, notes).rewritten(result.plan.shifts);
  EXPECT_EQ(cron_peak(again) * cron::weight_scale, result.plan.peak);
}

}  // namespace
}  // namespace peaks::test
