#include "cycles/prover.hpp"

#include <algorithm>
#include <numeric>

namespace peaks::cycles {
namespace {

/// The longest cycle that the bound is worked out on, taking in the first items' periods first.
/// The second is whether it is the part's whole cycle.
std::pair<std::int64_t, bool> affordable_cycle(const Part& part) {
  if (part.horizon) return {*part.horizon, true};
  const std::size_t most = std::clamp<std::size_t>(2 * part.tree.size(), 5040, max_period);
  std::size_t length = 1;
  bool whole = true;
  for (const Item& item : part.items) {
    const std::size_t longer = std::lcm(length, part.shapes[item.shape].period);
    whole = whole && longer <= most;
    if (longer <= most) length = longer;
  }
  return {length, whole};
}

std::optional<Part> averaged_if_long(const Part& part) {
  const auto [length, whole] = affordable_cycle(part);
  return whole ? std::nullopt : std::optional(part.averaged(length));
}

bool is_open(float share) {
  return share >= 0;
}

}  // namespace

Prover::Prover(const Part& part, const VectorOps& ops)
    : averaged_(averaged_if_long(part)),
      part_(averaged_ ? *averaged_ : part),
      relaxation_(part_, affordable_cycle(part).first, ops),
      links_(part_.links),
      root_(relaxation_.even_mix()),
      tallest_(std::ranges::max_element(part.shapes, {}, &Shape::height)->height),
      bound_(relaxation_.mean_bound()) {
  break_symmetries();
  if (part.horizon) return;
  double mean = 0;  // averaging rounds each load down
  for (const Item& item : part.items) mean += part.shapes[item.shape].mean;
  bound_ = std::max({bound_, tallest_, static_cast<std::int64_t>(mean * (1 - 1e-9))});
}

/// Starting the clock later by a multiple of some periods keeps those items and the peak as they
/// are, and moves a free item by any multiple of the gcd. So it needs only shifts below that gcd.
/// The identical items that keep all their shifts can then be taken in order.
void Prover::break_symmetries() {
  const auto period_of = [&](const Item& item) {
    return static_cast<std::int64_t>(part_.shapes[item.shape].period);
  };
  const auto is_free = [&](const Item& item) {
    return !part_.horizon && item.links.empty() && std::ssize(item.shifts) == period_of(item);
  };
  std::int64_t kept = 1;
  for (const Item& item : part_.items) {
    if (!is_free(item) && !part_.horizon) kept = std::lcm(kept, period_of(item));
  }
  const Item* unbound = nullptr;
  for (std::size_t index = 0; index < part_.items.size(); ++index) {
    const Item& item = part_.items[index];
    const std::int64_t step = is_free(item) ? std::gcd(kept, period_of(item)) : period_of(item);
    if (is_free(item)) kept = std::lcm(kept, period_of(item));
    const std::span<float> shares = relaxation_.shares(root_, index);
    if (step < period_of(item)) {
      for (std::size_t k = 0; k < shares.size(); ++k) {
        if (wrapped(item.shifts[k], period_of(item)) >= step) shares[k] = ruled_out;
      }
    }
    const bool is_unbound = step == period_of(item) && item.links.empty();
    if (is_unbound && unbound != nullptr && unbound->shape == item.shape &&
        unbound->shifts == item.shifts) {
      links_.push_back({index - 1, index, {0, INT32_MAX}});
    }
    unbound = is_unbound ? &item : nullptr;
  }
}

void Prover::run(Work work, Found& best, const std::function<bool()>& should_stop) {
  constexpr std::size_t max_open_shares = 8 << 20;
  constexpr int presses = 12;
  const Work end = relaxation_.work() + work;
  ceiling_ = std::min(ceiling_, best.peak);
  while (useful_ && bound_ < ceiling_ && relaxation_.work() < end && !should_stop()) {
    if (presses_ < presses) {
      press_root(ceiling_);
    } else if (open_.empty()) {
      raise_target();
    } else {
      target_ = std::min(target_, ceiling_);
      Mix mix = std::move(open_.back());
      open_.pop_back();
      explore(std::move(mix), best);
      if (open_.empty()) bound_ = std::max(bound_, target_);
      if (open_.size() * root_.size() > max_open_shares) useful_ = false;
    }
  }
  if (bound_ >= ceiling_) useful_ = false;
}

/// The weights are best when the load is pressed to just below the relaxation's own peak.
void Prover::press_root(std::int64_t peak) {
  const double depth = static_cast<double>(peak - bound_) * (presses_++ % 2 == 0 ? 1 : 0.7) - 0.5;
  bound_ = std::max(bound_, relaxation_.tighten(root_, peak, depth, 8 + 4 * presses_));
}

/// Aims for each proof to take about three times the work of the last.
void Prover::raise_target() {
  const Work proof = relaxation_.work() - proof_start_;
  if (stride_ == 0) {
    stride_ = (ceiling_ - bound_) / 64 + 1;
  } else if (proof < 2 * last_proof_ || proof < 20'000'000) {
    stride_ += stride_ / 2 + 1;
  } else if (proof > 4 * last_proof_) {
    stride_ -= stride_ / 3;
  }
  stride_ = std::min(stride_, ceiling_ - bound_);
  last_proof_ = proof;
  proof_start_ = relaxation_.work();
  target_ = 2 * (ceiling_ - bound_) < 3 * stride_ ? ceiling_ : bound_ + stride_;
  open_.push_back(root_);
}

void Prover::explore(Mix mix, Found& best) {
  constexpr int rounds = 12;
  const double depth = 0.05 * static_cast<double>(tallest_);
  if (!keep_links(mix) || relaxation_.tighten(mix, target_, depth, rounds) >= target_ ||
      !keep_links(mix))
    return;

  // The first item that is still open: one placed for good tells more than several narrowed down.
  std::optional<std::size_t> chosen;
  Shifts shifts;
  for (std::size_t index = 0; index < part_.items.size() && !chosen; ++index) {
    const std::span<float> shares = relaxation_.shares(mix, index);
    if (std::ranges::count_if(shares, is_open) > 1) chosen = index;
    shifts.push_back(
        part_.items[index].shifts[std::ranges::find_if(shares, is_open) - shares.begin()]);
  }
  if (!chosen) {
    const auto keeps = [&](const Link& link) {
      return holds(link.difference, shifts[link.second] - shifts[link.first]);
    };
    const std::int64_t peak =
        std::ranges::all_of(part_.links, keeps) ? part_.peak_with(shifts) : INT64_MAX;
    if (peak < best.peak && !averaged_) best = {std::move(shifts), peak};
    ceiling_ = std::min(ceiling_, peak);
    target_ = std::min(target_, ceiling_);
    return;
  }
  // Neighbouring shifts load alike, so half of a stretch says nearly as much as one of them.
  Mix other = mix;
  const std::span<float> early = relaxation_.shares(mix, *chosen);
  const std::span<float> late = relaxation_.shares(other, *chosen);
  std::ptrdiff_t left = std::ranges::count_if(early, is_open) / 2;
  for (std::size_t k = 0; k < early.size(); ++k) {
    if (is_open(early[k])) (left-- > 0 ? late : early)[k] = ruled_out;
  }
  open_.push_back(std::move(other));
  open_.push_back(std::move(mix));
}

/// Rules out the shifts that no shift of a linked item goes with. False if an item has none left.
bool Prover::keep_links(Mix& mix) const {
  const auto follow = [&](std::size_t leader, std::size_t follower, ShiftRange difference) {
    const std::span<float> leading = relaxation_.shares(mix, leader);
    const std::vector<std::int32_t>& shifts = part_.items[leader].shifts;
    const std::int64_t least =
        shifts[std::ranges::find_if(leading, is_open) - leading.begin()] + difference.least;
    const std::int64_t most =
        shifts[leading.rend() - std::find_if(leading.rbegin(), leading.rend(), is_open) - 1] +
        difference.most;
    const std::span<float> shares = relaxation_.shares(mix, follower);
    for (std::size_t k = 0; k < shares.size(); ++k) {
      if (!holds({least, most}, part_.items[follower].shifts[k])) shares[k] = ruled_out;
    }
    return std::ranges::any_of(shares, is_open);
  };
  return std::ranges::all_of(links_, [&](const Link& link) {
    return follow(link.first, link.second, link.difference) &&
           follow(link.second, link.first, {-link.difference.most, -link.difference.least});
  });
}

}  // namespace peaks::cycles
