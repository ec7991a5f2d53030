// Tries a solution on a problem's suite, and looks for a small input on which it fails.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "judge/problem.hpp"

namespace peaks::judge {

enum class Verdict { accepted, wrong_answer, time_limit, run_time_error, output_limit };

std::string_view verdict_name(Verdict verdict);

struct TestResult {
  std::string name;
  Verdict verdict = Verdict::accepted;
  std::string remark;  ///< Why it failed; for an accepted one, what a stricter judge may refuse.
  std::uint64_t line = 0;  ///< Of the output, where the remark is about one.
  double seconds = 0;
  std::uint64_t memory_bytes = 0;
};

struct Failure {
  TestResult result;  ///< Named after the test that `input` was shrunk from.
  std::string input;
  std::string expected;
  std::string actual;
  std::string last_errors;
};

struct Trial {
  std::vector<TestResult> results;
  std::optional<Failure> failure;
};

struct TrialOptions {
  std::vector<std::string> command;
  double time_limit = 2;
  std::uint64_t seed = 1;
  Layout layout = Layout::loose;
};

/// Runs every test, smallest first, and tells `on_result` of each as it ends.
/// Throws Error if the command cannot be started.
Trial try_solution(const Problem& problem, const TrialOptions& options,
                   const std::function<void(const TestResult&)>& on_result);

}  // namespace peaks::judge
