// Plain arithmetic on loads, which the search takes no part in.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "peaks/stagger.hpp"

namespace peaks::cycles {

using Levels = std::vector<std::int64_t>;
using Shifts = std::vector<std::int64_t>;

/// From 0 to `period - 1`, for negative values too.
constexpr std::int64_t wrapped(std::int64_t value, std::int64_t period) {
  if (value < -period || value >= period) value %= period;  // rarely, and division is slow
  return value < 0 ? value + period : value;
}

constexpr bool holds(ShiftRange range, std::int64_t shift) {
  return shift >= range.least && shift <= range.most;
}

/// Throws Error unless the loads keep the rules of peaks/stagger.hpp.
void require_valid(std::span<const Load> loads, std::optional<std::int64_t> horizon);

/// The load at each age.
Levels values_of(const Profile& profile);

/// `load.allowed`, or all shifts if that is empty.
std::vector<ShiftRange> allowed_shifts(const Load& load);

/// The least common multiple of the periods, unless it exceeds `most`.
std::optional<std::int64_t> cycle_length(std::span<const Load> loads, std::int64_t most);

/// Adds `part`, repeated, along `sum`.
void add_repeated(std::span<std::int64_t> sum, std::span<const std::int64_t> part);

}  // namespace peaks::cycles
