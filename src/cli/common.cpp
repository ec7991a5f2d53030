#include "cli/common.hpp"

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <map>

#include "io/threads.hpp"
#include "io/visible.hpp"
#include "table/text.hpp"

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

Option delimiter_option() {
  return {"delimiter", "CHAR", "What parts the fields, such as ';' or tab (default: detected)"};
}

Option encoding_option() {
  return {"encoding", "NAME", "Such as utf-8, utf-16 or windows-1252 (default: detected)"};
}

Option plot_option(const std::string& help) {
  return {"plot", "FILE.svg", help};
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

TableOptions table_options(const Arguments& arguments) {
  TableOptions options{.encoding = arguments.text("encoding").value_or("")};
  const auto word = arguments.text("delimiter");
  if (!word) return options;
  const std::map<std::string, char> names{{"tab", '\t'},  {"\\t", '\t'},      {"comma", ','},
                                          {"space", ' '}, {"semicolon", ';'}, {"bar", '|'},
                                          {"pipe", '|'}};
  if (names.contains(*word)) {
    options.delimiter = names.at(*word);
  } else if (word->size() == 1 && word->find_first_of("\"\r\n") != 0 &&
             (word->front() & 0x80) == 0) {
    options.delimiter = word->front();
  } else {
    throw Error("--delimiter: expected one ASCII character or tab, found " + io::excerpt(*word));
  }
  return options;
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

Results::Results(const Arguments& arguments, std::span<const std::string> inputs)
    : output_(output_path(arguments), inputs) {
  const auto path = arguments.text("plot");
  if (!path) return;
  const std::string extension = table::folded(std::filesystem::path(*path).extension().string());
  if (extension != ".svg" && !path->starts_with("/dev/")) {
    throw Error("--plot: expected a file named FILE.svg, found " + io::excerpt(*path));
  }
  const auto real = [](const std::string& name) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name));
  };
  if (real(*path) == real(output_path(arguments)))
    throw Error("--plot and --output name the same file");
  plot_.emplace(*path, inputs);
}

void Results::write(std::string_view text, const std::function<std::string()>& draw) {
  if (plot_) {  // first, since a closed pipe ends the program
    plot_->write(draw());
    plot_->commit();
  }
  output_.write(text);
  output_.commit();
}

void tell(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void note(const Arguments& arguments, std::string_view line) {
  if (!arguments.has("quiet")) tell("peaks: " + std::string(line) + '\n');
}

}  // namespace peaks::cli
