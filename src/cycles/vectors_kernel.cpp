#include <algorithm>
#include <bit>
#include <cstdint>

#include "cycles/vectors.hpp"
#include "io/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cycles/vectors_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

// These are written once for any number of lanes, so Highway's portable target is the scalar twin.
HWY_BEFORE_NAMESPACE();
namespace peaks::cycles::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Doubles = hn::CappedTag<double, vector_padding>;
constexpr std::size_t lanes = hn::MaxLanes(Doubles());

/// `width` vectors of shifts at once, which hides the delay of each addition.
template <std::size_t width>
HWY_INLINE void correlate_block(const double* window, std::span<const double> weights, double* scores) {
  hn::Vec<Doubles> sums[width];
#pragma GCC unroll 4
  for (std::size_t k = 0; k < width; ++k) sums[k] = hn::LoadU(Doubles(), scores + k * lanes);
  for (const double weight : weights) {
    const auto factor = hn::Set(Doubles(), weight);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < width; ++k) sums[k] = sums[k] + factor * hn::LoadU(Doubles(), window + k * lanes);
    ++window;
  }
#pragma GCC unroll 4
  for (std::size_t k = 0; k < width; ++k) hn::StoreU(sums[k], Doubles(), scores + k * lanes);
}

void correlate(const double* window, std::span<const double> weights, double* scores, std::size_t count) {
  std::size_t at = 0;
  for (; at + 3 * lanes < count; at += 4 * lanes) correlate_block<4>(window + at, weights, scores + at);
  if (at + 2 * lanes < count) return correlate_block<3>(window + at, weights, scores + at);
  if (at + lanes < count) return correlate_block<2>(window + at, weights, scores + at);
  if (at < count) correlate_block<1>(window + at, weights, scores + at);
}

/// Calls `step(tag, at)` for whole vectors while they fit in `count`, then for narrower ones.
template <std::size_t width = lanes, class Step>
HWY_INLINE void for_lanes(std::size_t count, Step step, std::size_t at = 0) {
  for (; at + width <= count; at += width) step(hn::CappedTag<double, width>(), at);
  if constexpr (width > 1) for_lanes<width / 2>(count, step, at);
}

void exponentiate(std::span<double> values) {
  for_lanes(values.size(), [&](auto tag, std::size_t at) HWY_ATTR {
    // A short series for e^(x/4096), squared twelve times.
    const auto held = hn::Min(hn::Max(hn::LoadU(tag, &values[at]), hn::Set(tag, -200.0)), hn::Set(tag, 200.0));
    const auto x = held * hn::Set(tag, 1.0 / 4096);
    auto power = hn::Set(tag, 1.0 / 120);
    for (const double coefficient : {1.0 / 24, 1.0 / 6, 0.5, 1.0, 1.0}) power = power * x + hn::Set(tag, coefficient);
    for (int i = 0; i < 12; ++i) power = power * power;
    hn::StoreU(power, tag, &values[at]);
  });
}

void fold(std::span<const double> values, std::span<double> folded) {
  const std::size_t whole = values.size() / folded.size() * folded.size();
  for_lanes(folded.size(), [&](auto tag, std::size_t at) HWY_ATTR {
    auto sum = hn::Zero(tag);
    for (std::size_t from = at; from < whole; from += folded.size()) sum = sum + hn::LoadU(tag, &values[from]);
    hn::StoreU(sum, tag, &folded[at]);
  });
  for (std::size_t at = whole; at < values.size(); ++at) folded[at - whole] += values[at];
}

template <bool multiplies>
void combine_repeated(std::span<double> values, std::span<const double> part) {
  for (std::size_t start = 0; start < values.size(); start += part.size()) {
    double* const turn = &values[start];
    for_lanes(std::min(part.size(), values.size() - start), [&](auto tag, std::size_t at) HWY_ATTR {
      const auto a = hn::LoadU(tag, turn + at);
      const auto b = hn::LoadU(tag, &part[at]);
      hn::StoreU(multiplies ? a * b : a + b, tag, turn + at);
    });
  }
}

[[maybe_unused]] const VectorOps& all_ops() {
  static constexpr VectorOps ops{correlate, exponentiate, fold, combine_repeated<true>, combine_repeated<false>};
  return ops;
}

}  // namespace
}  // namespace peaks::cycles::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace peaks::cycles {

const VectorOps& vector_ops(io::Kernel kernel) {
  return PEAKS_PICK_KERNEL(kernel, all_ops, *HWY_CHOOSE_FALLBACK(all_ops))();
}

}  // namespace peaks::cycles
#endif
