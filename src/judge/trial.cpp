#include "judge/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "judge/process.hpp"

namespace peaks::judge {
namespace {

struct StoredTest {
  std::string name;
  InputFile input;
  std::size_t size;  // of the input and the answer: a short line can ask for a long one
};

/// In files, since memory that we hold would count as the solution's.
std::vector<StoredTest> stored_suite(const Problem& problem, std::uint64_t seed) {
  std::vector<StoredTest> tests;
  for (const auto& [name, input] : problem.suite(seed)) {
    tests.push_back({name, InputFile(input), input.size() + problem.answer(input).size()});
  }
  std::ranges::stable_sort(tests, {}, &StoredTest::size);
  return tests;
}

/// The whole account of one run but the expected answer, whether it fails or not.
Failure attempt(const Problem& problem, const TrialOptions& options, const std::string& name,
                const InputFile& input) {
  Execution run = execute(options.command, input, options.time_limit);
  Failure account{{name, Verdict::accepted, "", 0, run.seconds, run.memory_bytes},
                  input.bytes(),
                  "",
                  std::move(run.output),
                  std::move(run.last_errors)};
  TestResult& result = account.result;
  if (run.wrote_too_much) {
    result.verdict = Verdict::output_limit;
    result.remark = fmt::format("wrote more than {} MiB", max_output_size >> 20);
  } else if (run.timed_out) {
    result.verdict = Verdict::time_limit;
    result.remark = fmt::format("still running after {} s", options.time_limit);
  } else if (run.signal != 0 || run.exit_status != 0) {
    result.verdict = Verdict::run_time_error;
    result.remark = run.signal != 0 ? fmt::format("ended by signal {} ({})", run.signal,
                                                  ::strsignal(run.signal))
                                    : fmt::format("ended with exit status {}", run.exit_status);
  } else {
    Reader given = Reader::of(account.input);
    Reader written = Reader::of(account.actual);
    Ruling ruling = problem.check(given, written, options.layout);
    result.verdict = ruling.right ? Verdict::accepted : Verdict::wrong_answer;
    result.line = ruling.remark.empty() ? 0 : ruling.line;
    result.remark = std::move(ruling.remark);
  }
  return account;
}

/// Keeps to the same verdict, so that the small input shows the same bug.
Failure shrunk(const Problem& problem, const TrialOptions& options, Failure failure) {
  constexpr int max_runs = 2000;
  constexpr int max_time_outs = 4;
  constexpr double max_seconds = 10;
  int runs = 0;
  int time_outs = 0;
  double seconds = 0;
  const std::string start = failure.input;
  problem.shrink(start, [&](const std::string& input) {
    if (++runs > max_runs || time_outs >= max_time_outs || seconds > max_seconds) return false;
    Failure smaller = attempt(problem, options, failure.result.name, InputFile(input));
    seconds += smaller.result.seconds;
    if (smaller.result.verdict == Verdict::time_limit) ++time_outs;
    if (smaller.result.verdict != failure.result.verdict) return false;
    failure = std::move(smaller);
    return true;
  });
  failure.expected = problem.answer(failure.input);
  return failure;
}

}  // namespace

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array names{"accepted", "wrong answer", "time limit", "run-time error",
                             "output limit"};
  return names[static_cast<std::size_t>(verdict)];
}

Trial try_solution(const Problem& problem, const TrialOptions& options,
                   const std::function<void(const TestResult&)>& on_result) {
  Trial trial;
  std::optional<std::pair<InputFile, InputFile>> parked;  // the first failure's input and output
  for (const StoredTest& test : stored_suite(problem, options.seed)) {
    Failure account = attempt(problem, options, test.name, test.input);
    on_result(trial.results.emplace_back(account.result));
    if (account.result.verdict == Verdict::accepted || trial.failure) continue;
    parked.emplace(InputFile(account.input), InputFile(account.actual));
    trial.failure = {.result = account.result, .last_errors = account.last_errors};
  }
  if (parked) {
    trial.failure->input = parked->first.bytes();
    trial.failure->actual = parked->second.bytes();
    trial.failure = shrunk(problem, options, std::move(*trial.failure));
  }
  return trial;
}

}  // namespace peaks::judge
