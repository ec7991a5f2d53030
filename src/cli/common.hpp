// The options that mean the same in every command that has them.
#pragma once

#include <string>
#include <string_view>

#include "cli/command.hpp"
#include "io/output.hpp"
#include "peaks/table.hpp"
#include "report/table.hpp"

namespace peaks::cli {

Operand file_operand(const std::string& name, const std::string& help);
Option output_option();
Option threads_option();
Option quiet_option();
Option format_option();
Option seed_option();
Option delimiter_option();
Option encoding_option();
Option plot_option(const std::string& help);

/// The file named by `operand`; "-" for standard input.
std::string input_path(const Arguments& arguments, const std::string& operand);
std::string output_path(const Arguments& arguments);
/// 0 stands for all cores.
unsigned threads(const Arguments& arguments);
report::Format format_of(const Arguments& arguments);
std::uint64_t seed(const Arguments& arguments);
TableOptions table_options(const Arguments& arguments);
/// In seconds.
std::optional<double> time_limit(const Arguments& arguments);

/// Whether `output` is a terminal, and NO_COLOR allows colour.
bool coloured(const io::Output& output);

/// Where --output and --plot lead. Both are opened before the work, so that a bad path fails early.
class Results {
 public:
  Results(const Arguments& arguments, std::span<const std::string> inputs);

  /// `draw` is called only if there is a plot.
  void write(std::string_view text, const std::function<std::string()>& draw);

 private:
  io::Output output_;
  std::optional<io::Output> plot_;
};

/// Writes to standard error. Nothing can be done if that fails.
void tell(std::string_view text);

/// Tells "peaks: `line`" unless --quiet is given.
void note(const Arguments& arguments, std::string_view line);

}  // namespace peaks::cli
