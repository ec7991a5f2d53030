#include "cycles/loads.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "cycles/cycle_tree.hpp"

namespace peaks {
namespace cycles {
namespace {

constexpr std::int64_t max_shift = 1'000'000'000;

/// The sum of the loads with each period. Linear in the pieces and the distinct periods.
std::map<std::int64_t, Levels> sums_by_period(std::span<const Load> loads,
                                              std::span<const std::int64_t> shifts) {
  if (shifts.size() != loads.size()) throw Error("expected one shift for each load");
  std::map<std::int64_t, std::vector<std::size_t>> members;
  for (std::size_t i = 0; i < loads.size(); ++i) members[loads[i].profile.period].push_back(i);
  std::map<std::int64_t, Levels> sums;
  for (const auto& [period, indexes] : members) {
    // How the value and the slope change at each step, over two turns so that no piece wraps.
    Levels jumps(2 * period + 1);
    Levels bends(2 * period + 1);
    for (const std::size_t i : indexes) {
      for (const Profile::Piece& piece : loads[i].profile.pieces) {
        const std::int64_t start = wrapped(piece.start + wrapped(shifts[i], period), period);
        jumps[start] += piece.first;
        jumps[start + piece.length] -= piece.first + piece.slope * (piece.length - 1);
        if (piece.length == 1) continue;
        bends[start + 1] += piece.slope;
        bends[start + piece.length] -= piece.slope;
      }
    }
    Levels& sum = sums[period] = Levels(period);
    std::int64_t value = 0;
    std::int64_t slope = 0;
    for (std::int64_t step = 0; step < 2 * period; ++step) {
      slope += bends[step];
      value += jumps[step] + slope;
      sum[step < period ? step : step - period] += value;
    }
  }
  return sums;
}

std::int64_t greatest_of(const Profile& profile) {
  std::int64_t greatest = 0;
  std::int64_t end = 0;
  for (const Profile::Piece& piece : profile.pieces) {
    std::int64_t last = 0;
    if (piece.start < end || piece.length < 1 || piece.length > profile.period - piece.start ||
        __builtin_mul_overflow(piece.slope, piece.length - 1, &last) ||
        __builtin_add_overflow(last, piece.first, &last) || std::min(piece.first, last) < 0) {
      throw Error("expected a profile's pieces in order, within its period, and not negative");
    }
    end = piece.start + piece.length;
    greatest = std::max({greatest, piece.first, last});
  }
  return greatest;
}

}  // namespace

void require_valid(std::span<const Load> loads, std::optional<std::int64_t> horizon) {
  constexpr std::int64_t max_distinct_steps = 20'000'000;
  const auto fits = [](std::int64_t steps) { return steps >= 1 && steps <= max_period; };
  if (!fits(horizon.value_or(1))) throw Error("expected a horizon from 1 to 2000000");
  std::int64_t room = max_total_load;
  std::vector<std::int64_t> periods;
  for (const Load& load : loads) {
    if (!fits(load.profile.period)) throw Error("expected periods from 1 to 2000000");
    periods.push_back(load.profile.period);
    room -= greatest_of(load.profile);
    if (room < 0) throw Error("the loads together overflow 2^61");
    std::int64_t least = -max_shift;
    for (const ShiftRange& range : load.allowed) {
      if (range.least < least || range.most < range.least || range.most > max_shift ||
          range.most - load.allowed[0].least > 2 * max_period) {
        throw Error("expected allowed shifts in order, within 10^9, and at most 4000000 apart");
      }
      least = range.most + 1;
    }
    if (load.today < -max_shift || load.today > max_shift)
      throw Error("expected shifts within 10^9");
  }
  std::ranges::sort(periods);
  if (std::accumulate(periods.begin(), std::ranges::unique(periods).begin(), std::int64_t{0}) >
      max_distinct_steps) {
    throw Error("the distinct periods add up to more than the limit of 20,000,000 steps");
  }
}

Levels values_of(const Profile& profile) {
  Levels values(profile.period);
  for (const Profile::Piece& piece : profile.pieces) {
    for (std::int64_t i = 0; i < piece.length; ++i)
      values[piece.start + i] = piece.first + piece.slope * i;
  }
  return values;
}

std::vector<ShiftRange> allowed_shifts(const Load& load) {
  return load.allowed.empty() ? std::vector<ShiftRange>{{0, load.profile.period - 1}}
                              : load.allowed;
}

std::optional<std::int64_t> cycle_length(std::span<const Load> loads, std::int64_t most) {
  std::int64_t length = 1;
  for (const Load& load : loads) {
    const std::int64_t factor = load.profile.period / std::gcd(length, load.profile.period);
    if (__builtin_mul_overflow(length, factor, &length) || length > most) return std::nullopt;
  }
  return length;
}

void add_repeated(std::span<std::int64_t> sum, std::span<const std::int64_t> part) {
  for (std::size_t start = 0; start < sum.size(); start += part.size()) {
    const std::size_t count = std::min(part.size(), sum.size() - start);
    for (std::size_t i = 0; i < count; ++i) sum[start + i] += part[i];
  }
}

}  // namespace cycles

Profile Profile::drain(std::int64_t period, std::int64_t rate) {
  std::int64_t full = 0;
  if (__builtin_mul_overflow(period, rate, &full)) throw Error("a load overflows 2^61");
  return {period, {{0, period, full, -rate}}};
}

Profile Profile::fill(std::int64_t period, std::int64_t rate) {
  return {period, {{0, period, rate, rate}}};
}

Profile Profile::burst(std::int64_t period, std::int64_t duration, std::int64_t size) {
  return {period, {{0, std::min(duration, period), size, 0}}};
}

Profile Profile::of(std::span<const std::int64_t> values) {
  Profile profile{std::ssize(values)};
  std::vector<Piece>& pieces = profile.pieces;
  for (std::int64_t age = 0; age < profile.period; ++age) {
    if (values[age] < 0) throw Error("expected loads that are not negative");
    if (values[age] == 0) continue;
    const bool adjoins = age > 0 && values[age - 1] != 0;
    if (adjoins && pieces.back().length == 1) pieces.back().slope = values[age] - values[age - 1];
    if (adjoins && values[age] - values[age - 1] == pieces.back().slope) {
      ++pieces.back().length;
    } else {
      pieces.push_back({age, 1, values[age], 0});
    }
  }
  return profile;
}

std::vector<std::int64_t> load_over_time(std::span<const Load> loads,
                                         std::span<const std::int64_t> shifts, std::int64_t steps) {
  cycles::require_valid(loads, steps);
  cycles::Levels total(steps);
  for (const auto& [period, sum] : cycles::sums_by_period(loads, shifts))
    cycles::add_repeated(total, sum);
  return total;
}

std::int64_t peak_of(std::span<const Load> loads, std::span<const std::int64_t> shifts,
                     std::optional<std::int64_t> horizon) {
  constexpr std::int64_t worth_walking = 1 << 18;
  cycles::require_valid(loads, horizon);
  if (!horizon) horizon = cycles::cycle_length(loads, worth_walking);
  if (horizon) return std::ranges::max(load_over_time(loads, shifts, *horizon));

  std::map<std::int64_t, cycles::Levels> sums = cycles::sums_by_period(loads, shifts);
  std::vector<std::int64_t> periods;
  periods.reserve(sums.size());
  for (const auto& [period, sum] : sums) periods.push_back(period);
  const cycles::CycleTree tree = cycles::CycleTree::over_cycle(periods);
  cycles::TreeLoad load(tree);
  for (auto& [period, sum] : sums) load.own(tree.node_of(period)) = std::move(sum);
  return load.find_peak();
}

}  // namespace peaks
