#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace peaks::test {
namespace {

/// Debian's interpreter is the one that has Debian's croniter.
Ran check_independently(const std::string& arguments) {
  return run("/usr/bin/python3 -B $ROOT/tests/cron/crontab_check.py " + arguments);
}

TEST(CronCommand, RandomCrontabsKeepEveryRule) {
  const Ran ran = check_independently(is_sanitized ? "7 3" : "7 30");
  EXPECT_EQ(ran.status, 0) << ran;
}

TEST(CronCommand, RealCrontabsKeepEveryRule) {
  REQUIRE_SHARED("cron");
  const Ran ran =
      check_independently(shared_file("cron") + (is_sanitized ? "/awkward.crontab" : "/*"));
  EXPECT_EQ(ran.status, 0) << ran;
}

TEST(CronCommand, TheFleetFallsToItsTargets) {
  REQUIRE_SHARED("cron/fleet.crontab");
  if (is_sanitized) GTEST_SKIP() << "too slow under sanitizers";
  for (const auto& [flags, most] : {std::pair("", 76), std::pair("--move-hours --utc", 59)}) {
    const auto plan = nlohmann::json::parse(
        run(fmt::format("peaks cron --format json {} {}", flags, shared_file("cron/fleet.crontab")))
            .out);
    EXPECT_EQ(plan["baseline_peak"], 168);
    EXPECT_LE(plan["peak"], most);
  }
}

constexpr const char* pinned_at_zero = "# peaks: pin\n0 * * * * echo first\n";

TEST(CronCommand, RewritesOnlyWhatItMay) {
  for (const auto& [flags, before, after] : std::vector<std::array<std::string, 3>>{
           {"", " */5\t*  * * * a %b # c\xFF\n", " 1-59/5\t*  * * * a %b # c\xFF\n"},
           {"", "@weekly\ta", "1 0 * * 0\ta"},
           {"--system", "00 7 * * * root a\r\n", "01 7 * * * root a\r\n"},
           {"--utc", "*/5 2 * * * a\n", "1-59/5 2 * * * a\n"},
           {"--window 0", "# peaks: window=1m\n0 7 * * * a\n", "# peaks: window=1m\n1 7 * * * a\n"},
           {"", "CRON_TZ=Asia/Tokyo\nCRON_TZ=''\n0 7 * * * a\n",
            "CRON_TZ=Asia/Tokyo\nCRON_TZ=''\n1 7 * * * a\n"},
           {"", "# peaks: pin\n#0 7 * * * off\n0 7 * * * a\n",
            "# peaks: pin\n#0 7 * * * off\n1 7 * * * a\n"}}) {
    EXPECT_EQ(run("peaks cron " + flags, pinned_at_zero + before).out, pinned_at_zero + after);
  }
}

TEST(CronCommand, WhatCannotBeMovedSafelyStaysWithANote) {
  for (const auto& [lines, note] : std::vector<std::pair<std::string, std::string>>{
           {"0~30 7 * * * a\n", "left to chance"},
           {"0 22-2 * * * a\n", "reversed range"},
           {"0 7 * * fri-sun a\n", "reversed range"},
           {"0 7 * * 5#2 a\n", "Debian's cron reads"},
           {"0 7 31 4 * a\n", "never runs"},
           {"*/5 2 * * * a\n", "--utc"},
           {"CRON_TZ = \"Asia/Tokyo\"\n0 7 * * * a\n", "CRON_TZ=Asia/Tokyo"}}) {
    const Ran ran = run("peaks cron", pinned_at_zero + lines);
    EXPECT_EQ(ran.out, pinned_at_zero + lines);
    EXPECT_THAT(ran.err, HasSubstr(note));
  }
  EXPECT_EQ(run("peaks cron", "").status, 0);
  EXPECT_EQ(run("peaks cron", "@reboot a\n@daily b\n7 * * * * c\n").out,
            "@reboot a\n@daily b\n7 * * * * c\n");
}

TEST(CronCommand, BadLinesAreErrorsAndNothingIsPrinted) {
  for (const auto& [lines, message] : std::vector<std::pair<std::string, std::string>>{
           {"4/5 * * * * a", ":3: minute: expected a range before a step"},
           {"60 * * * * a", ":3: minute: expected values from 0 to 59"},
           {"*/0 * * * * a", ":3: minute: expected a step"},
           {"1, * * * * a", ":3: minute"},
           {"0 0 0 * * a", ":3: day of the month"},
           {"0 0 * * monday a", ":3: day of the week"},
           {"0 0 * *", ":3: day of the week"},
           {"0 0 * * *", ":3: expected a command"},
           {"0 0 * * * * a", ":3: expected five time fields"},
           {"@dayly a", "did you mean \"@daily\""},
           {"A='b", ":3: expected the value"},
           {"\r", ":3: found a Windows line end"},
           {"# peaks: duraton=5m\n@daily a", "did you mean \"duration\""},
           {"# peaks: duration=5\n@daily a", ":3: duration: expected a time"},
           {"# peaks: weight=-1\n@daily a", ":3: weight: expected a number"},
           {"# peaks: pin=no\n@daily a", ":3: pin: expected no value"},
           {"# peaks pin\n@daily a", ":3: expected a colon"},
           {"# peaks: pin\n\n@daily a", ":3: expected a job on the line below"},
           {"# peaks: pin", ":3: expected a job on the line below"},
           {"# peaks: after=b\n@daily a", ":3: after: no job"},
           {"# peaks: name=a\n@daily a\n# peaks: name=a\n@daily a",
            ":6: the name \"a\" is that of line 4"},
           {"# peaks: name=a duration=2h\n@daily a\n# peaks: after=a\n@daily b",
            ":6: no allowed move"}}) {
    EXPECT_THAT(run("peaks cron", pinned_at_zero + lines + "\n"), refused_with(message));
  }
}

TEST(CronCommand, AfterMendsAnOrderThatIsBrokenToday) {
  const std::string first = "# peaks: name=a duration=20m\n0 5 * * * a\n# peaks: after=a\n";
  const Ran ran = run("peaks cron", first + "0 5 * * * b\n");
  EXPECT_EQ(ran.out, first + "20 5 * * * b\n");
  EXPECT_THAT(ran.err, HasSubstr("today it starts before"));
}

TEST(CronCommand, ThePatchGivesTheNewCrontab) {
  const std::string text =
      std::string(pinned_at_zero) + "0 7 * * * a\n#\n#\n#\n#\n#\n#\n#\n0 8 * * * b";
  const Ran ran =
      run("cat >'my tab'; peaks cron 'my tab' >new; peaks cron --diff 'my tab' | patch -sp0 && cmp "
          "new 'my tab' && peaks cron --diff new",
          text);
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_EQ(ran.out, "");
}

TEST(CronCommand, EvaluateNamesThePeaksTimeAndJobs) {
  EXPECT_THAT(run("peaks cron --evaluate",
                  "5 7 * * tue a\n# peaks: weight=2.5\n5 * * * * b\n6 7 * * * other\n")
                  .out,
              AllOf(StartsWith("peak 3.5 at 07:05 on a day such as Tuesday"),
                    HasSubstr("5 7 * * tue"), Not(HasSubstr("other"))));
}

TEST(CronCommand, ANicknameBeforeAStarStays) {
  const std::string crontab = "@daily * a\n@daily * b\n";
  EXPECT_EQ(run("peaks cron", crontab).out, crontab);
}

}  // namespace
}  // namespace peaks::test
