#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "cli/command.hpp"

namespace peaks::cli {

/// One changing line on standard error: only on a terminal, and only after half a second.
class Progress {
 public:
  explicit Progress(const Arguments& arguments);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// Asks for the line only when it is time to show one.
  void update(const std::function<std::string()>& line);
  void clear();

 private:
  bool enabled_;
  bool shown_ = false;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace peaks::cli
