// Runs a stranger's program under limits. This guards against accidents; it is no sandbox.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"

namespace peaks::judge {

inline constexpr std::size_t max_output_size = 16 << 20;

/// A read-only file without a name. As standard input it suits a program that never reads, and one
/// that seeks or maps.
class InputFile {
 public:
  explicit InputFile(std::string_view bytes);

  std::size_t size() const { return size_; }
  int descriptor() const { return file_.get(); }
  std::string bytes() const;

 private:
  io::Descriptor file_;
  std::size_t size_;
};

struct Execution {
  bool timed_out = false;
  bool wrote_too_much = false;
  int exit_status = 0;
  int signal = 0;  ///< The one that ended it, or 0.
  double seconds = 0;
  std::uint64_t memory_bytes = 0;  ///< Resident, at the peak.
  std::string output;
  std::string last_errors;  ///< The end of its standard error.
};

/// Runs `command` in a process group of its own, which is killed when the command ends, passes a
/// limit, or this process is told to stop. `time_limit` is in seconds on the clock.
/// Throws Error if the command cannot be started. One call at a time.
Execution execute(std::span<const std::string> command, const InputFile& input, double time_limit);

}  // namespace peaks::judge
