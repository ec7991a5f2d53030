#pragma once

#include <cstdint>
#include <string>

namespace peaks::report {

/// `units` / `scale` to the nearest at `decimals`, without zeros at the end.
std::string amount_text(std::int64_t units, std::int64_t scale, int decimals = 6);

}  // namespace peaks::report
