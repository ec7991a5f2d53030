#pragma once

#include <cstdint>
#include <vector>

#include "peaks/error.hpp"
#include "peaks/io.hpp"

namespace peaks {

/// Player ids run from 1 to this.
inline constexpr int max_player_id = 10'000;

/// The ids with the second-highest distinct number of appearances, in increasing order; none if
/// all players tie. An id repeated within a ranking counts each time.
/// Throws Error for an id outside 1 to `max_player_id`. Linear in the number of ids.
std::vector<int> second_best(const std::vector<std::vector<int>>& rankings);

struct GrandpaOptions {
  unsigned threads = 0;  ///< 0: one for each core.
};

struct GrandpaSummary {
  std::uint64_t cases = 0;
  /// The line of any text found after the closing `0 0`, else 0. A pipe is not waited on for it.
  std::uint64_t ignored_line = 0;
};

/// Solves every case of a "Grandpa is Famous" input and sends one line for each to `out`.
/// Throws Error for bad input, after sending the answers of the whole cases before it.
/// Time is linear in the bytes, and memory constant.
GrandpaSummary solve_grandpa(const Source& input, const Sink& out,
                             const GrandpaOptions& options = {});

}  // namespace peaks
