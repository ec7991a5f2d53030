#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace peaks::test {
namespace {

TEST(JudgeCommand, StatusesTellVerdictsFromErrors) {
  const Scratch scratch;
  scratch.write("in", "3 4\n");
  EXPECT_EQ(scratch.run("peaks judge validate snatch in").status, 0);
  EXPECT_EQ(scratch.run("peaks judge validate grandpa in").status, 1);
  EXPECT_EQ(scratch.run("peaks judge check snatch in -", "1 4 2").status, 0);
  for (const char* junk : {"true", "yes", "yes ''", "cat /dev/zero", "gzip <in", "yes 1"}) {
    EXPECT_EQ(scratch.run(junk + std::string(" | peaks judge check snatch in -")).status, 1)
        << junk;
  }
  EXPECT_THAT(scratch.run("peaks judge check grandpa in in"), refused_with("in:2: bad input"));
  EXPECT_THAT(scratch.run("peaks judge check snatch in absent"), refused_with("absent: cannot"));
  EXPECT_THAT(scratch.run("peaks judge run snatch -- ./absent"), refused_with("cannot run"));
  EXPECT_THAT(scratch.run("peaks judge run snach -- true"),
              refused_with("did you mean \"snatch\""));
  EXPECT_EQ(scratch.run("peaks judge run snatch -- true | true; exit ${PIPESTATUS[0]}").status, 1);
}

TEST(JudgeCommand, TheSuitesNeverChange) {
  const auto digest = [](const std::string& arguments) {
    return run("peaks judge generate --output t " + arguments + "; LC_ALL=C; cat t/* | cksum").out;
  };
  EXPECT_EQ(digest("grandpa"), "3373490232 5912184\n");
  EXPECT_EQ(digest("snatch"), "971627554 888427\n");
  EXPECT_NE(digest("snatch --seed 2"), digest("snatch"));
}

TEST(JudgeRun, RightSolutionsAreAccepted) {
  for (const char* solution : {"grandpa -- grandpa_cxx98", "snatch -- snatch_cxx98",
                               "grandpa -- peaks grandpa", "snatch -- peaks snatch"}) {
    const Ran ran =
        run(fmt::format("peaks judge run --strict --time-limit 100 {} && ls", solution));
    EXPECT_EQ(ran.status, 0) << ran;
    EXPECT_THAT(ran.out, testing::EndsWith("tests passed.\n"));
  }
}

TEST(JudgeRun, EachWrongSolutionIsCaughtOnATinyValidInput) {
  for (const std::string problem : {"grandpa", "snatch"}) {
    const auto folder = project_file("problems/" + problem + "/wrong");
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      const Scratch scratch;
      const std::string solution = problem + "_" + file.path().stem().string();
      const Ran ran = scratch.run(
          fmt::format("peaks judge run {} --time-limit 100 --save f -- {}", problem, solution));
      EXPECT_EQ(ran.status, 1) << solution;
      EXPECT_THAT(ran.out, AllOf(HasSubstr("wrong answer: "), HasSubstr("expected")));
      EXPECT_LT(scratch.read("f").size(), 60) << solution;
      EXPECT_THAT(scratch
                      .run(fmt::format("peaks judge validate {0} f && {1} <f | peaks judge check "
                                       "{0} f -",
                                       problem, solution))
                      .out,
                  StartsWith("valid\nwrong answer"));
    }
  }
}

TEST(JudgeRun, ALargeFailureIsShrunk) {
  // Wrong only with more than 300 rankings.
  const Ran ran =
      run("peaks judge run grandpa --time-limit 100 -- sh -c "
          "'read n m; [ $n -gt 300 ] || (echo $n $m; cat) | grandpa_cxx98' >&2; "
          "head -n 1 grandpa-failure.in");
  EXPECT_EQ(ran.out, "301 2\n");
}

TEST(JudgeRun, MisbehaviourGetsItsVerdict) {
  for (const auto& [command, verdict] : std::vector<std::pair<std::string, std::string>>{
           {"--time-limit 100 -- yes", "output limit"},
           {"-- sh -c 'kill -SEGV $$'", "run-time error"},
           {"-- sh -c 'snatch_cxx98; exit 3'", "run-time error"},
           {"-- printf '\\377\\0'", "wrong answer"},
           {"--time-limit 0.02 -- sh -c 'yes >&2'", "time limit"},
           {"--time-limit 0.02 -- sh -c 'exec >&- 2>&-; sleep 100'", "time limit"}}) {
    const auto json =
        nlohmann::json::parse(run("peaks judge run snatch --format json " + command).out);
    EXPECT_EQ(json["tests"][0]["verdict"], verdict) << command;
    EXPECT_EQ(json["failure"]["input"], "2 2\n") << command;
  }
}

TEST(JudgeRun, TooSlowSolutionsAreStopped) {
  for (const char* solution :
       {"grandpa -- grandpa_counts_by_searching", "snatch -- snatch_tries_every_rounding"}) {
    EXPECT_THAT(run(fmt::format("peaks judge run --format csv --time-limit 0.1 {}", solution)).out,
                HasSubstr("largest,time limit"));
  }
}

TEST(JudgeRun, NoGrandchildOutlivesATimeOutOrCtrlC) {
  // `cat` ends only when every process that holds the pipe is gone.
  const std::string family = "sh -c 'sleep 1000 & touch started; wait' 3>&1 >/dev/null";
  for (const std::string& judge :
       {"peaks judge run snatch --time-limit 0.02 -- " + family,
        "peaks judge run snatch --time-limit 900 -- " + family +
            " & until [ -e started ]; do sleep 0.01; done; kill -INT $!"}) {
    EXPECT_EQ(run("(" + judge + ") | timeout 100 cat").status, 0) << judge;
  }
}

TEST(Packages, ValidatorsCompileAloneAndJudgeTheirData) {
  const Ran ran = run(R"sh(set -e
    PEAKS=peaks "$ROOT/scripts/packages" p
    status() { "$@" && echo 0 || echo $?; }
    built() { local name; name=./$(cksum <"$1" | tr -d ' '); [ -e $name ] || c++ -std=c++17 -o $name "$1"; echo $name; }
    for package in p/*/{grandpa,snatch}; do
      [ -d $package ] || continue
      validator=$(built $package/input_validators/*/*.cpp)
      for input in $package/data/*/*.in; do status $validator <$input; done | uniq
      echo 1 1 | status $validator
    done | xargs
    for package in p/{legacy,2025-09}/snatch; do
      checker=$(built $(find $package/output_validator* -name '*.cpp'))
      for input in $package/data/*/*.in; do
        status $checker $input ${input%.in}.ans . <${input%.in}.ans
      done | uniq
      echo 1 1 2 | status $checker $package/data/sample/sample.{in,ans} .
    done | xargs
    cat judgemessage.txt
    checker=$(built p/testlib/snatch_checker.cpp)
    echo 3 4 >in; echo 1 4 2 >right; echo 1 1 1 >wrong
    for files in 'in right right' 'in wrong right' 'in right wrong' 'wrong right right'; do
      status $checker $files
    done | xargs)sh");
  EXPECT_EQ(ran.out,
            "42 43 42 43 42 43 42 43\n42 43 42 43\n"
            "at turn 2 the sum is 10, above the least peak 9\n0 1 3 3\n")
      << ran.err;
}

}  // namespace
}  // namespace peaks::test
