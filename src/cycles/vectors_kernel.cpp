#include <algorithm>
#include <numeric>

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
HWY_INLINE void correlate_block(const double* window, std::span<const double> weights,
                                double* scores) {
  hn::Vec<Doubles> sums[width];
#pragma GCC unroll 4
  for (std::size_t k = 0; k < width; ++k) sums[k] = hn::LoadU(Doubles(), scores + k * lanes);
  for (const double weight : weights) {
    const auto factor = hn::Set(Doubles(), weight);
#pragma GCC unroll 4
    for (std::size_t k = 0; k < width; ++k)
      sums[k] = sums[k] + factor * hn::LoadU(Doubles(), window + k * lanes);
    ++window;
  }
#pragma GCC unroll 4
  for (std::size_t k = 0; k < width; ++k) hn::StoreU(sums[k], Doubles(), scores + k * lanes);
}

void correlate(const double* window, std::span<const double> weights, double* scores,
               std::size_t count) {
  std::size_t at = 0;
  for (; at + 3 * lanes < count; at += 4 * lanes)
    correlate_block<4>(window + at, weights, scores + at);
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

/// A short series for e^(x/4096), squared twelve times. Each square waits for the last, so `width`
/// vectors are worked on side by side.
template <std::size_t width, class Tag>
HWY_INLINE void exponentiate_block(Tag tag, double* values) {
  hn::Vec<Tag> powers[width];
#pragma GCC unroll 8
  for (std::size_t k = 0; k < width; ++k) {
    const auto held = hn::Min(hn::Max(hn::LoadU(tag, values + k * lanes), hn::Set(tag, -200.0)),
                              hn::Set(tag, 200.0));
    const auto x = held * hn::Set(tag, 1.0 / 4096);
    powers[k] = hn::Set(tag, 1.0 / 120);
#pragma GCC unroll 8
    for (const double coefficient : {1.0 / 24, 1.0 / 6, 0.5, 1.0, 1.0})
      powers[k] = powers[k] * x + hn::Set(tag, coefficient);
  }
  for (int i = 0; i < 12; ++i) {
#pragma GCC unroll 8
    for (auto& power : powers) power = power * power;
  }
#pragma GCC unroll 8
  for (std::size_t k = 0; k < width; ++k) hn::StoreU(powers[k], tag, values + k * lanes);
}

void exponentiate(std::span<double> values) {
  std::size_t done = 0;
  for (; done + 8 * lanes <= values.size(); done += 8 * lanes)
    exponentiate_block<8>(Doubles(), &values[done]);
  for_lanes(
      values.size(),
      [&](auto tag, std::size_t at) HWY_ATTR { exponentiate_block<1>(tag, &values[at]); }, done);
}

/// Sums are kept for each step modulo 8 and added last, which is one order for any number of lanes.
Derivatives overload(std::span<const double> from, std::span<const double> to, double share,
                     double level) {
  double slopes[vector_padding] = {};
  double curves[vector_padding] = {};
  const auto add = [&](auto tag, std::size_t at) HWY_ATTR {
    const auto load = hn::LoadU(tag, &from[at]);
    const auto change = hn::LoadU(tag, &to[at]) - load;
    const auto above = load + hn::Set(tag, share) * change - hn::Set(tag, level);
    const auto counted = hn::IfThenElseZero(above > hn::Zero(tag), change);
    const std::size_t lane = at % vector_padding;
    hn::StoreU(hn::LoadU(tag, slopes + lane) + above * counted, tag, slopes + lane);
    hn::StoreU(hn::LoadU(tag, curves + lane) + counted * counted, tag, curves + lane);
  };
  for_lanes(from.size(), add);
  return {std::accumulate(slopes, std::end(slopes), 0.0),
          std::accumulate(curves, std::end(curves), 0.0)};
}

void fold(std::span<const double> values, std::span<double> folded) {
  if (folded.size() == 1) {
    double sums[vector_padding] = {};
    for_lanes(values.size(), [&](auto tag, std::size_t at) HWY_ATTR {
      double* const sum = sums + at % vector_padding;
      hn::StoreU(hn::LoadU(tag, sum) + hn::LoadU(tag, &values[at]), tag, sum);
    });
    folded[0] = std::accumulate(sums, std::end(sums), 0.0);
    return;
  }
  std::ranges::fill(folded, 0);
  for (std::size_t start = 0; start < values.size(); start += folded.size()) {
    for_lanes(std::min(folded.size(), values.size() - start),
              [&](auto tag, std::size_t at) HWY_ATTR {
                hn::StoreU(hn::LoadU(tag, &folded[at]) + hn::LoadU(tag, &values[start + at]), tag,
                           &folded[at]);
              });
  }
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
  static constexpr VectorOps ops{
      correlate, exponentiate, fold, combine_repeated<true>, combine_repeated<false>, overload};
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
