#include "support/support.hpp"

namespace peaks::test {
namespace {

class Installed : public testing::Test {
 protected:
  void SetUp() override {
    if (is_sanitized) GTEST_SKIP() << "a sanitized build is not one to install";
    ASSERT_EQ(
        scratch.run("cmake --install '" PEAKS_BINARY_DIR "' --prefix made && mv made usr").status,
        0);
  }

  Ran in_prefix(const std::string& command) const {
    return scratch.run("set -eo pipefail; PATH=$PWD/usr/bin:/usr/bin:/bin\n" + command);
  }

  Ran consume(const std::string& options) const {
    return scratch.run("cmake -G Ninja -S $ROOT/tests/install/consumer -B consumer " + options +
                       " >&2 && cmake --build consumer >&2 && consumer/consumer");
  }

  Scratch scratch;
};

TEST_F(Installed, EveryCommandRuns) {
  const Ran ran = in_prefix(R"(
    echo 2 2 1 2 1 3 | peaks grandpa
    echo 3 4 | peaks snatch
    echo 3 4 | peaks judge validate snatch >&2
    printf 'date,name\n2024-01-01,Elk\n' | peaks tally --format csv
    printf 'name,period,quantity\na,2,10\nb,2,10\n' | peaks stagger | grep -o 'peak 20 -> 15'
    printf '@daily a\n@daily b\n' | peaks cron | sort)");
  EXPECT_EQ(ran.status, 0) << ran;
  EXPECT_THAT(ran.out,
              StartsWith("2 3 \n1 2 3\nplace,name,count\n1,Elk,1\npeak 20 -> 15\n1 0 * * * "));
}

TEST_F(Installed, TheManPageIsCleanAndHasEveryOption) {
  const Ran ran = in_prefix("groff -man -ww -Tascii -P-cbou usr/share/man/man1/peaks.1");
  EXPECT_EQ(ran.err, "");
  EXPECT_THAT(ran.out, AllOf(HasSubstr("peaks judge run"), HasSubstr("--move-hours"),
                             HasSubstr("$ echo 3 4 | peaks snatch")));
}

TEST_F(Installed, BashCompletes) {
  const Ran ran = in_prefix(R"(source usr/share/bash-completion/completions/peaks.bash
    tab() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _peaks || true; echo "${COMPREPLY[*]}"; }
    tab peaks s; tab peaks judge run g; tab peaks cron --mo; tab peaks tally a --format ''; tab peaks judge check snatch '')");
  EXPECT_EQ(ran.out, "snatch stagger\ngrandpa\n--move-hours\ntable csv json\n\n") << ran;
}

TEST_F(Installed, FishCompletes) {
  const Ran ran = in_prefix(
      R"(HOME=$PWD fish --no-config -c 'source usr/share/fish/vendor_completions.d/peaks.fish
    for line in "sn" "judge run g" "cron --mov" "tally a --format j"; complete -C "peaks $line"; end' | cut -f1)");
  EXPECT_EQ(ran.out, "snatch\ngrandpa\n--move-hours\njson\n") << ran;
}

TEST_F(Installed, ZshCompletes) {
  // Completion needs a terminal. The program is replaced by one that records the completed line.
  const Ran ran =
      in_prefix(R"(TAB=$'\t' HOME=$PWD timeout 60 zsh -fc 'zmodload zsh/zpty; zpty shell zsh -fi
    zpty -w shell "fpath=($PWD/usr/share/zsh/site-functions \$fpath); autoload compinit; compinit -u; peaks() { echo \$* >>lines; }"
    for line in "sn" "judge run g" "cron --mov" "tally a --format j"; zpty -w shell "peaks $line$TAB"
    zpty -w shell exit; zpty -r shell >&2'; cat lines)");
  EXPECT_EQ(ran.out, "snatch\njudge run grandpa\ncron --move-hours\ntally a --format json\n")
      << ran;
}

TEST_F(Installed, AConsumerFindsThePackage) {
  const Ran ran = consume("-DCMAKE_PREFIX_PATH=$PWD/usr");
  EXPECT_EQ(ran.out, "2 9 2 13\n") << ran;
}

TEST_F(Installed, AConsumerFetchesTheSourcesAndNeedsNoTestPackages) {
  ASSERT_EQ(scratch
                .run("git init -qb main origin && cp -r "
                     "$ROOT/{CMakeLists.txt,cmake,include,src,tests} origin && cd origin && "
                     "git add . && git -c user.name=test -c user.email=test commit -qm sources")
                .status,
            0);
  const Ran ran = consume(
      "-DPEAKS_URL=file://$PWD/origin -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "
      "-DCMAKE_DISABLE_FIND_PACKAGE_{GTest,rapidcheck,CLI11,nlohmann_json}=ON");
  EXPECT_EQ(ran.out, "2 9 2 13\n") << ran;
  EXPECT_THAT(ran.err, Not(HasSubstr("peaks_tests")));
}

}  // namespace
}  // namespace peaks::test
