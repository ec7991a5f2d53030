#pragma once

#include <functional>

namespace peaks::io {

inline constexpr unsigned max_threads = 256;

/// `requested`, or for 0 the number of cores that this process may use.
unsigned thread_count(unsigned requested);

/// Runs `work(0)` here and `work(1)` to `work(count - 1)` on new threads, and waits for all.
/// Then rethrows the exception of the lowest index, if any. Where the system refuses a thread, its
/// call is left out, so the calls must take their tasks from a shared supply.
void run_on_threads(unsigned count, const std::function<void(unsigned)>& work);

}  // namespace peaks::io
