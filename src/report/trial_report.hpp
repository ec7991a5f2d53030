#pragma once

#include <string>

#include "judge/trial.hpp"

namespace peaks::report {

/// The table is written line by line, as the tests end.
std::string trial_heading();
std::string trial_line(const judge::TestResult& result, bool coloured);

/// What follows the table. `saved` is where the failing input is, or empty.
std::string trial_summary(const judge::Trial& trial, const std::string& saved);

std::string trial_csv(const judge::Trial& trial);
std::string trial_json(const judge::Trial& trial, const std::string& saved);

}  // namespace peaks::report
