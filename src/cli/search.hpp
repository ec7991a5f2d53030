// What the commands that search for shifts have in common.
#pragma once

#include <csignal>
#include <vector>

#include "cli/progress.hpp"
#include "peaks/stagger.hpp"

namespace peaks::cli {

/// `own`, then the options of every search.
std::vector<Option> with_search_options(std::vector<Option> own);

/// Runs `solve` with the options that the flags give, showing progress in units of 1/`scale`.
/// Meanwhile the first Ctrl-C only ends the search.
void search(const Arguments& arguments, std::int64_t scale,
            const std::function<void(StaggerOptions)>& solve);

}  // namespace peaks::cli
