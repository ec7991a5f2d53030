#include "cli/progress.hpp"

#include "cli/common.hpp"

namespace peaks::cli {

Progress::Progress(const Arguments& arguments)
    : enabled_(!arguments.has("quiet") && ::isatty(STDERR_FILENO) == 1),
      due_(std::chrono::steady_clock::now() + std::chrono::milliseconds(500)) {}

void Progress::update(const std::function<std::string()>& line) {
  if (!enabled_ || std::chrono::steady_clock::now() < due_) return;
  due_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(100);
  shown_ = true;
  tell("\r" + line() + "\x1b[K");
}

void Progress::clear() {
  if (std::exchange(shown_, false)) tell("\r\x1b[K");
}

}  // namespace peaks::cli
