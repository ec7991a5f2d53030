// The arithmetic of the search. Every kernel adds in the same order and fuses no multiplication, so
// all give the same bits, and a search repeats exactly on any CPU.
#pragma once

#include <cstddef>
#include <span>

#include "io/kernel.hpp"

namespace peaks::cycles {

/// So many values after a window or the scores may be read or written, though they mean nothing.
inline constexpr std::size_t vector_padding = 8;

/// Of half the squared load above a level, along a change of the load.
struct Derivatives {
  double slope = 0;
  double curve = 0;

  bool operator==(const Derivatives&) const = default;
};

struct VectorOps {
  /// scores[s] += the sum over i of weights[i] * window[i + s], for each s below `count`.
  void (*correlate)(const double* window, std::span<const double> weights, double* scores,
                    std::size_t count);
  /// values[i] = e^values[i], to six digits, with exponents held within 200 of 0.
  void (*exponentiate)(std::span<double> values);
  /// folded[i] = the sum of the values at i, i + folded.size(), and so on.
  void (*fold)(std::span<const double> values, std::span<double> folded);
  /// Multiplies `values` by `part`, repeated along them.
  void (*multiply_repeated)(std::span<double> values, std::span<const double> part);
  void (*add_repeated)(std::span<double> values, std::span<const double> part);
  /// At the load `from` + `share` * (`to` - `from`).
  Derivatives (*overload)(std::span<const double> from, std::span<const double> to, double share,
                          double level);
};

const VectorOps& vector_ops(io::Kernel kernel);

}  // namespace peaks::cycles
