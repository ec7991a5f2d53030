// The one file that includes RapidCheck, which is slow to compile.
#include <gtest/gtest-spi.h>
#include <rapidcheck.h>

#include "support/support.hpp"

namespace peaks::test {

int draw(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

void for_all(int runs, const std::function<void()>& property) {
  rc::detail::TestParams parameters = rc::detail::configuration().testParams;
  parameters.maxSuccess = runs;
  const auto result = rc::detail::checkTestable(
      [&] {
        // Failures are held back, so that only those of the shrunk case are shown.
        testing::TestPartResultArray failures;
        {
          const testing::ScopedFakeTestPartResultReporter holder(&failures);
          property();
        }
        if (failures.size() > 0) RC_FAIL(testing::PrintToString(failures.GetTestPartResult(0)));
      },
      rc::detail::TestMetadata(), parameters);
  if (!result.is<rc::detail::SuccessResult>()) {
    std::ostringstream report;
    rc::detail::printResultMessage(result, report);
    ADD_FAILURE() << report.str();
  }
}

TEST(Property, AFalseClaimFails) {
  EXPECT_NONFATAL_FAILURE(for_all(100, [] { EXPECT_LT(draw(0, 9), 5); }), "Falsifiable");
}

}  // namespace peaks::test
