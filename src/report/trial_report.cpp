#include "report/trial_report.hpp"

#include <fmt/format.h>

#include "report/json.hpp"
#include "report/table.hpp"

namespace peaks::report {
namespace {

using judge::TestResult;
using judge::Verdict;

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(text.size(), lines.back().size() + 1));
  }
  return lines;
}

std::string placed_remark(const TestResult& result) {
  return result.line == 0 ? result.remark : fmt::format("line {}: {}", result.line, result.remark);
}

std::string indented_start(std::string_view text, std::size_t width) {
  constexpr std::size_t lines_shown = 12;
  const auto lines = lines_of(text);
  std::string shown;
  for (std::size_t i = 0; i < std::min(lines.size(), lines_shown); ++i) {
    shown += "  " + fitted(lines[i], width) + '\n';
  }
  if (lines.size() <= lines_shown) return shown;
  return shown + fmt::format("  and {} more lines\n", lines.size() - lines_shown);
}

/// The lines around the faulty one, each from just before the two begin to differ.
std::string side_by_side(const judge::Failure& failure) {
  constexpr std::size_t width = 34;
  const auto expected = lines_of(failure.expected);
  const auto actual = lines_of(failure.actual);
  const std::size_t first = failure.result.line - std::min<std::size_t>(failure.result.line, 3);
  Table table{{{"line", true}, {"expected"}, {"actual"}}};
  for (std::size_t i = first; i < std::min(first + 6, std::max(expected.size(), actual.size()));
       ++i) {
    const std::string_view left = i < expected.size() ? expected[i] : "(nothing)";
    const std::string_view right = i < actual.size() ? actual[i] : "(nothing)";
    const std::size_t same = std::ranges::mismatch(left, right).in1 - left.begin();
    const bool far = i + 1 == failure.result.line && same + 8 > width;
    const std::size_t from = far ? left.rfind(' ', same - width / 3) + 1 : 0;
    const auto shown = [&](std::string_view line) {
      return fitted((from > 0 ? "…" : "") + std::string(line.substr(from, 8 * width)), width);
    };
    table.rows.push_back({std::to_string(i + 1), shown(left), shown(right)});
  }
  return aligned(table);
}

std::size_t accepted_count(const judge::Trial& trial) {
  return std::ranges::count(trial.results, Verdict::accepted, &TestResult::verdict);
}

}  // namespace

std::string trial_heading() {
  return fmt::format("{:<30}{:<14}{:>9}{:>11}\n", "test", "verdict", "time", "memory");
}

std::string trial_line(const TestResult& result, bool coloured) {
  std::string verdict = fmt::format("{:<14}", judge::verdict_name(result.verdict));
  if (coloured) {
    verdict =
        fmt::format("\x1b[{}m{}\x1b[0m", result.verdict == Verdict::accepted ? 32 : 31, verdict);
  }
  return fmt::format("{:<30}{}{:>7.3f} s{:>7.1f} MiB\n", result.name, verdict, result.seconds,
                     static_cast<double>(result.memory_bytes) / (1 << 20));
}

std::string trial_summary(const judge::Trial& trial, const std::string& saved) {
  std::string text =
      fmt::format("\n{} of {} tests passed.\n", accepted_count(trial), trial.results.size());
  if (!trial.failure) return text;
  const judge::Failure& failure = *trial.failure;
  text +=
      fmt::format("\nThe smallest failing input found, from {}{}:\n{}", failure.result.name,
                  saved.empty() ? "" : ", is saved as " + saved, indented_start(failure.input, 76));
  text += fmt::format("\n{}: {}\n\n{}", judge::verdict_name(failure.result.verdict),
                      placed_remark(failure.result), side_by_side(failure));
  if (failure.last_errors.empty()) return text;
  const auto errors = lines_of(failure.last_errors);
  const char* const tail = errors[errors.size() - std::min<std::size_t>(errors.size(), 12)].data();
  return text + "\nIts standard error ends with:\n" +
         indented_start(std::string_view(failure.last_errors).substr(tail - errors[0].data()), 500);
}

std::string trial_csv(const judge::Trial& trial) {
  Table table{{{"name"}, {"verdict"}, {"seconds", true}, {"memory_bytes", true}, {"remark"}}};
  for (const TestResult& result : trial.results) {
    table.rows.push_back({result.name, std::string(judge::verdict_name(result.verdict)),
                          fmt::format("{:.3f}", result.seconds),
                          std::to_string(result.memory_bytes), placed_remark(result)});
  }
  return csv(table);
}

std::string trial_json(const judge::Trial& trial, const std::string& saved) {
  constexpr std::size_t output_kept = 1 << 20;
  const auto described = [](const TestResult& result) {
    return Json{{"name", result.name},
                {"verdict", judge::verdict_name(result.verdict)},
                {"seconds", std::round(result.seconds * 1e4) / 1e4},
                {"memory_bytes", result.memory_bytes},
                {"remark", placed_remark(result)}};
  };
  Json json{{"accepted", !trial.failure},
            {"passed", accepted_count(trial)},
            {"tests", Json::array()},
            {"failure", nullptr}};
  for (const TestResult& result : trial.results) json["tests"].push_back(described(result));
  if (const auto& failure = trial.failure) {
    json["failure"] = described(failure->result);
    json["failure"].update({{"file", saved.empty() ? Json() : Json(saved)},
                            {"input", failure->input},
                            {"expected", failure->expected},
                            {"actual", failure->actual.substr(0, output_kept)},
                            {"stderr", failure->last_errors}});
  }
  return json_text(json);
}

}  // namespace peaks::report
