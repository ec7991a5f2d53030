#include "fuzz/targets.hpp"
#include "support/support.hpp"

namespace peaks::test {
namespace {

TEST(FuzzTargets, HoldOnTheKeptInputs) {
  for (const auto& [name, target] : fuzz_targets()) {
    for (const auto& file :
         std::filesystem::directory_iterator(project_file("tests/fuzz/inputs/" + name))) {
      EXPECT_NO_THROW(target(read_file(file.path()))) << file.path();
    }
  }
}

}  // namespace
}  // namespace peaks::test
