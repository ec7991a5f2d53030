#include "cli/common.hpp"

#include <charconv>
#include <cstdio>
#include <cstdlib>

#include "io/threads.hpp"
#include "io/visible.hpp"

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

Option format_option() {
  return {"format", "table|csv|json", "The form of the result (default: table)"};
}

Option seed_option() {
  return {"seed", "S", "The seed of the random choices (default: 1)"};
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

report::Format format_of(const Arguments& arguments) {
  const auto name = arguments.text("format");
  return name == "csv"    ? report::Format::csv
         : name == "json" ? report::Format::json
                          : report::Format::table;
}

std::uint64_t seed(const Arguments& arguments) {
  return arguments.number("seed", 0, INT64_MAX).value_or(1);
}

std::optional<double> time_limit(const Arguments& arguments) {
  const auto word = arguments.text("time-limit");
  if (!word) return std::nullopt;
  double seconds = 0;
  const char* const end = word->data() + word->size() - (word->ends_with('s') ? 1 : 0);
  if (std::from_chars(word->data(), end, seconds).ptr != end || !(seconds > 0 && seconds <= 1e6)) {
    throw Error("--time-limit: expected seconds, above 0 and up to 1000000, found " +
                io::excerpt(*word));
  }
  return seconds;
}

bool coloured(const io::Output& output) {
  const char* const refusal = std::getenv("NO_COLOR");
  return output.is_terminal() && (refusal == nullptr || *refusal == '\0');
}

void tell(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void note(const Arguments& arguments, std::string_view line) {
  if (!arguments.has("quiet")) tell("peaks: " + std::string(line) + '\n');
}

}  // namespace peaks::cli
