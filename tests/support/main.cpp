#include <gmock/gmock.h>

#include <cstdlib>

int main(int count, char** words) {
  // Property tests repeat exactly, unless the caller sets RC_PARAMS to try other seeds.
  setenv("RC_PARAMS", "seed=2092", 0);
  testing::InitGoogleMock(&count, words);
  return RUN_ALL_TESTS();
}
