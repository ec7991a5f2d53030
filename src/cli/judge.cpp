#include <fmt/format.h>

#include <filesystem>

#include "cli/common.hpp"
#include "io/output.hpp"
#include "io/transcode.hpp"
#include "judge/trial.hpp"
#include "report/trial_report.hpp"

namespace peaks::cli {
namespace {

const judge::Problem& problem_of(const Arguments& arguments) {
  return arguments.text("PROBLEM") == "grandpa" ? judge::grandpa_problem : judge::snatch_problem;
}

judge::Layout layout_of(const Arguments& arguments) {
  return arguments.has("strict") ? judge::Layout::exact : judge::Layout::loose;
}

judge::Reader reader_of(io::Input& input) {
  return judge::Reader([&input](char* into, std::size_t room) { return input.read({into, room}); });
}

/// A verdict stands even if nobody reads it.
void announce(io::Output& output, std::string_view text) {
  try {
    output.write(text);
  } catch (const io::ClosedPipe&) {
    return;
  }
}

Exit pronounce(bool yes, const std::string& line) {
  io::Output output("-");
  announce(output, line + '\n');
  return yes ? Exit::done : Exit::verdict_no;
}

Exit run_validate(const Arguments& arguments) {
  io::Input input = io::Input::raw(Source::file(input_path(arguments, "FILE")));
  judge::Reader reader = reader_of(input);
  try {
    problem_of(arguments).validate(reader);
  } catch (const judge::Breach& breach) {
    return pronounce(
        false, std::string("invalid: ") + Error(input.name(), breach.line(), breach.what()).what());
  }
  return pronounce(true, "valid");
}

Exit run_check(const Arguments& arguments) {
  if (input_path(arguments, "INPUT") == "-" && input_path(arguments, "OUTPUT") == "-") {
    throw Error("only one of INPUT and OUTPUT can be standard input");
  }
  io::Input input = io::open_text(Source::file(input_path(arguments, "INPUT")));
  io::Input output = io::Input::raw(Source::file(input_path(arguments, "OUTPUT")));
  judge::Reader given = reader_of(input);
  judge::Reader written = reader_of(output);
  judge::Ruling ruling;
  try {
    ruling = problem_of(arguments).check(given, written, layout_of(arguments));
  } catch (const judge::Breach& breach) {
    throw Error(input.name(), breach.line(), std::string("bad input: ") + breach.what());
  }
  const std::string remark = Error(output.name(), ruling.line, ruling.remark).what();
  if (!ruling.right) return pronounce(false, "wrong answer: " + remark);
  if (!ruling.remark.empty()) note(arguments, "note: " + remark + "; --strict refuses that");
  return pronounce(true, "accepted");
}

Exit run_generate(const Arguments& arguments) {
  const std::filesystem::path folder = arguments.text("output").value_or("");
  if (folder.empty()) throw Error("--output DIR is missing; see peaks judge generate --help");
  const judge::Problem& problem = problem_of(arguments);
  const auto suite = problem.suite(seed(arguments));
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (failure) throw io::system_failure(folder.string(), "make the folder", failure.value());
  for (const auto& [name, input] : suite) {
    io::write_file(folder / (name + ".in"), input);
    io::write_file(folder / (name + ".ans"), problem.answer(input));
  }
  note(arguments, fmt::format("wrote {} tests to {}", suite.size(), io::visible(folder.string())));
  return Exit::done;
}

/// Returns the file's name, or nothing if it cannot be written: the verdict matters more.
std::string save_failure(const Arguments& arguments, const judge::Failure& failure) {
  std::string path = arguments.text("save").value_or(*arguments.text("PROBLEM") + "-failure.in");
  try {
    io::Output file(path, arguments.all("COMMAND"));
    file.write(failure.input);
    file.commit();
    return path;
  } catch (const Error& error) {
    note(arguments, std::string("warning: the failing input is not saved: ") + error.what());
    return "";
  }
}

Exit run_solution(const Arguments& arguments) {
  judge::TrialOptions options{
      .command = arguments.all("COMMAND"), .seed = seed(arguments), .layout = layout_of(arguments)};
  options.time_limit = time_limit(arguments).value_or(options.time_limit);
  const report::Format format = format_of(arguments);
  io::Output output(output_path(arguments), options.command);
  std::string heading = report::trial_heading();
  const judge::Trial trial =
      judge::try_solution(problem_of(arguments), options, [&](const judge::TestResult& result) {
        if (format != report::Format::table) return;
        announce(output, std::exchange(heading, "") + report::trial_line(result, coloured(output)));
      });
  const std::string saved = trial.failure ? save_failure(arguments, *trial.failure) : "";
  announce(output, format == report::Format::table ? report::trial_summary(trial, saved)
                   : format == report::Format::csv ? report::trial_csv(trial)
                                                   : report::trial_json(trial, saved));
  output.commit();
  for (const judge::TestResult& result : trial.results) {
    if (result.verdict != judge::Verdict::accepted || result.remark.empty()) continue;
    note(arguments,
         fmt::format("note: in {}, {}; --strict refuses that", result.name, result.remark));
    break;
  }
  return trial.failure ? Exit::verdict_no : Exit::done;
}

}  // namespace

Command judge_command() {
  const Operand problem{"PROBLEM", "grandpa or snatch", Operand::Count::one, "grandpa|snatch"};
  const Option strict{"strict", "",
                      "Refuse an answer whose white space departs from the statement"};
  const Command validate{
      .name = "validate",
      .summary = "Say whether an input obeys the statement to the byte",
      .details = "Exit status: 0 if it does, 1 with the line and the reason if not.",
      .examples = {"peaks judge validate grandpa examples/grandpa.in"},
      .operands = {problem, file_operand("FILE", "The input")},
      .run = run_validate,
  };
  const Command check{
      .name = "check",
      .summary = "Say whether an output is a right answer to an input",
      .details =
          "Exit status: 0 for a right answer, 1 with the reason for a wrong one, 2 if INPUT breaks "
          "the statement in more than its white space. Every best code of Snatch! is accepted.",
      .examples = {"echo 1 4 2 | peaks judge check snatch problems/snatch/sample.in -"},
      .operands = {problem,
                   {"INPUT", "The input; - for standard input"},
                   {"OUTPUT", "The solution's output; - for standard input"}},
      .options = {strict, quiet_option()},
      .run = run_check,
  };
  const Command generate{
      .name = "generate",
      .summary = "Write the test suite as .in and .ans files",
      .details = "The same seed gives the same bytes on every platform.",
      .examples = {"peaks judge generate snatch --output snatch-tests"},
      .operands = {problem},
      .options = {{"output", "DIR", "The folder for the files, made if missing (required)"},
                  seed_option(),
                  quiet_option()},
      .run = run_generate,
  };
  const Command run{
      .name = "run",
      .summary = "Test a solution, and find a small input on which it fails",
      .details =
          "Runs COMMAND once for each test, smallest first, with the input on standard input. Exit "
          "status: 0 if all are accepted, else 1.\n"
          "This is no sandbox: the program can do whatever you can. Run only code that you trust.",
      .examples = {"peaks judge run grandpa -- ./a.out",
                   "peaks judge run snatch --time-limit 5 -- python3 solution.py"},
      .operands = {problem, {"COMMAND", "The solution and its arguments", Operand::Count::some}},
      .options = {{"time-limit", "SECONDS", "Time on the clock for each test (default: 2)"},
                  {"save", "FILE", "Where a failing input goes (default: PROBLEM-failure.in)"},
                  strict,
                  seed_option(),
                  format_option(),
                  output_option(),
                  quiet_option()},
      .run = run_solution,
  };
  return {
      .name = "judge",
      .summary = "Test anyone's solution of the two problems",
      .examples = {"peaks judge run grandpa -- ./a.out"},
      .subcommands = {validate, check, generate, run},
  };
}

}  // namespace peaks::cli
