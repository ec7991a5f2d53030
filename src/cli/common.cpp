#include "cli/common.hpp"

#include <cstdio>

#include "io/threads.hpp"

namespace peaks::cli {

Operand file_operand(const std::string& name, const std::string& help) {
  return {name, help + "; standard input if omitted or -", Operand::Count::optional};
}

Option output_option() {
  return {"output", "FILE", "Write the result to FILE, whole or not at all"};
}

Option threads_option() {
  return {"threads", "N", "Use at most N threads (default: one for each core)"};
}

Option quiet_option() {
  return {"quiet", "", "Show no notes, warnings or progress"};
}

std::string input_path(const Arguments& arguments, const std::string& operand) {
  return arguments.text(operand).value_or("-");
}

std::string output_path(const Arguments& arguments) {
  return arguments.text("output").value_or("-");
}

unsigned threads(const Arguments& arguments) {
  return static_cast<unsigned>(arguments.number("threads", 1, io::max_threads).value_or(0));
}

void tell(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void note(const Arguments& arguments, std::string_view line) {
  if (!arguments.has("quiet")) tell("peaks: " + std::string(line) + '\n');
}

}  // namespace peaks::cli
