#pragma once

#include <cstdint>
#include <vector>

#include "peaks/error.hpp"
#include "peaks/io.hpp"

namespace peaks {

/// The greatest N and M. The peak of such a lock, about 5e17, fits 64 bits.
inline constexpr std::int64_t max_lock_size = 1'000'000'000;

/// The lock of "Snatch!". Each function here throws Error unless both are 1 to `max_lock_size`.
struct Lock {
  std::int64_t cylinders = 1;  ///< N
  std::int64_t numbers = 1;    ///< M
};

/// Reads "N M". Throws Error for anything else.
Lock read_lock(const Source& input);

/// The least peak of any code: (N*M + N + M - gcd(N, M)) / 2. O(log N).
std::int64_t least_peak(Lock lock);

/// A code with the least peak: 1 + floor(i*M/N) for i = 0..N-1. O(N).
std::vector<std::int64_t> best_code(Lock lock);

/// Sends that code to `out` as one line of text, in constant memory. O(N).
void write_best_code(Lock lock, const Sink& out);

}  // namespace peaks
