#pragma once

#include <exception>
#include <span>
#include <string>
#include <string_view>

#include "io/descriptor.hpp"
#include "peaks/io.hpp"

namespace peaks::io {

/// The reader of our output has gone. That is no error to report.
struct ClosedPipe : std::exception {};

/// Standard output, or a file that `commit` replaces whole and that otherwise stays as it was.
/// Unbuffered: callers write large pieces.
class Output {
 public:
  /// `path` "-" is standard output. Throws Error if `path` is one of the files `inputs`.
  explicit Output(std::string path, std::span<const std::string> inputs = {});
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  void write(std::string_view bytes);
  void commit();

  Sink sink() {
    return [this](std::string_view bytes) { write(bytes); };
  }

  bool is_terminal() const { return ::isatty(file_.get()) == 1; }

 private:
  void open_draft();

  std::string name_;
  std::string target_;  // the file that the draft will replace; empty when writing directly
  std::string draft_;   // the draft's path while it has one
  Descriptor file_;
};

/// Replaces the file at `path` by `bytes`.
void write_file(const std::string& path, std::string_view bytes);

}  // namespace peaks::io
