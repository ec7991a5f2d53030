#pragma once

#include <string>
#include <string_view>

namespace peaks::report {

/// A unified diff between two texts whose lines differ but are as many. Empty if none differs.
std::string patch(std::string_view name, std::string_view before, std::string_view after);

}  // namespace peaks::report
