#pragma once

#include <string>

#include "cli/command.hpp"

namespace peaks::cli {

/// What follows the command's name in its usage line.
std::string synopsis(const Command& command);

/// Such as "--output FILE".
std::string option_term(const Option& option);

/// The text of `path --help`.
std::string help_text(const Command& command, const std::string& path);

}  // namespace peaks::cli
