#include "support/grandpa_inputs.hpp"
#include "support/oracles.hpp"

namespace peaks::test {
namespace {

TEST(OneFile, SamplesComeOut) {
  for (const std::string problem : {"grandpa", "snatch"}) {
    const std::string sample = project_file("problems/" + problem + "/sample");
    for (const std::string& solver : {problem + "_cxx98", problem + "_cxx20", "peaks " + problem}) {
      EXPECT_EQ(run(solver, read_file(sample + ".in")).out, read_file(sample + ".ans")) << solver;
    }
  }
}

TEST(OneFile, GrandpaAgreesWithTheLibraryAndTheOracle) {
  for_all(30, [] {
    const std::string input = draw_grandpa_input();
    const std::string answer = plain_grandpa(input);
    EXPECT_EQ(run("cat >in; grandpa_cxx98 <in; grandpa_cxx20 <in; peaks grandpa in", input).out,
              answer + answer + answer);
  });
}

TEST(OneFile, SnatchAgreesWithTheLibrary) {
  for_all(30, [] {
    const auto size = [] { return draw_from<int>({2, 20000, draw(2, 20), draw(2, 20000)}); };
    const std::string input = fmt::format("{}  {}\n", size(), size());
    const std::string answer = run("peaks snatch", input).out;
    EXPECT_THAT(answer, StartsWith("1 "));
    EXPECT_TRUE(run("cat >in; snatch_cxx98 <in; snatch_cxx20 <in", input).out == answer + answer);
  });
}

}  // namespace
}  // namespace peaks::test
