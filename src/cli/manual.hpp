#pragma once

#include <string>

#include "cli/command.hpp"

namespace peaks::cli {

/// One page in roff for `root` and all commands below it.
std::string man_page(const Command& root);

}  // namespace peaks::cli
