// Each parser with what must hold of it on any bytes. libFuzzer drives these, and a test replays
// the inputs that are kept in inputs/.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace peaks::test {

/// Throws std::logic_error where a claim fails.
using FuzzTarget = void (*)(std::string_view bytes);

const std::map<std::string, FuzzTarget>& fuzz_targets();

}  // namespace peaks::test
