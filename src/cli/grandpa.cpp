#include "peaks/grandpa.hpp"

#include <fmt/format.h>

#include "cli/common.hpp"
#include "io/output.hpp"

namespace peaks::cli {
namespace {

Exit run_grandpa(const Arguments& arguments) {
  const std::string path = input_path(arguments, "FILE");
  io::Output output(output_path(arguments), {&path, 1});
  const GrandpaSummary summary =
      solve_grandpa(Source::file(path), output.sink(), {threads(arguments)});
  output.commit();
  if (summary.ignored_line != 0) {
    note(arguments, fmt::format("warning: the text from line {} on follows the closing 0 0 and was "
                                "not read",
                                summary.ignored_line));
  }
  return Exit::done;
}

}  // namespace

Command grandpa_command() {
  return {
      .name = "grandpa",
      .summary = "Solve \"Grandpa is Famous\": who comes second by appearances",
      .details =
          "A case is N and M, then N rankings of M player ids from 1 to 10000; 0 0 ends the input. "
          "For each case one line is printed: the ids with the second-highest number of "
          "appearances, in increasing order, each followed by a space.",
      .examples = {"peaks grandpa examples/grandpa.in"},
      .operands = {file_operand("FILE", "The cases")},
      .options = {output_option(), threads_option(), quiet_option()},
      .run = run_grandpa,
  };
}

}  // namespace peaks::cli
