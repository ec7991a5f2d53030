#include "cycles/relaxation.hpp"

#include <algorithm>
#include <cmath>

namespace peaks::cycles {

Relaxation::Relaxation(const Part& part, std::int64_t steps, const VectorOps& ops)
    : part_(part),
      ops_(ops),
      tree_(CycleTree::over_steps(part.periods(), steps)),
      scorer_(ops),
      starts_(1),
      load_(steps),
      best_(part.items.size()) {
  for (const Shape& shape : part.shapes)
    values_.emplace_back(shape.values.begin(), shape.values.end());
  for (const CycleTree::Node& node : tree_.nodes()) tables_.emplace_back(node.length);
  for (const Item& item : part.items) {
    const Shape& shape = part.shapes[item.shape];
    starts_.push_back(starts_.back() + item.shifts.size());
    node_of_.push_back(tree_.node_of(static_cast<std::int64_t>(shape.period)));
    rounding_ += static_cast<double>(shape.height);
  }
  // Every sum has only positive terms, and fewer than this many roundings lie on any path to it.
  rounding_ *= 0x1p-50 * static_cast<double>(4 * steps + std::ssize(part.items) + 8);
  regrets_.resize(starts_.back());
}

Mix Relaxation::even_mix() const {
  Mix mix(starts_.back(), 1);
  return mix;
}

std::int64_t Relaxation::mean_bound() {
  double bound = 0;
  if (part_.horizon) {
    Mix mix = even_mix();
    std::ranges::fill(tables_.back(), 1 / static_cast<double>(load_.size()));
    bound = weighted_bound(mix);
  } else {
    for (const Item& item : part_.items) bound += part_.shapes[item.shape].mean;
  }
  return static_cast<std::int64_t>(std::ceil(bound - rounding_));
}

std::int64_t Relaxation::tighten(Mix& mix, std::int64_t target, double depth, int rounds) {
  const double highest = static_cast<double>(target - 1) + rounding_;
  const double level = highest - depth;
  double best = 0;
  mix_load(mix);
  for (int round = 0; round < rounds; ++round) {
    std::vector<double>& weights = tables_.back();
    for (std::size_t step = 0; step < load_.size(); ++step)
      weights[step] = std::max(load_[step] - level, 0.0);
    double total = 0;
    ops_.fold(weights, {&total, 1});
    if (total == 0) break;
    for (double& weight : weights) weight *= 1 / total;
    const double bound = weighted_bound(mix);
    if (bound > highest) return target;
    best = std::max(best, bound);
    rule_out(mix, highest - bound);
    if (round + 1 < rounds) step_towards_best(mix, level);
  }
  return std::min(target, static_cast<std::int64_t>(std::ceil(best - rounding_)));
}

void Relaxation::mix_load(Mix& mix) {
  clear_tables();
  for (std::size_t index = 0; index < part_.items.size(); ++index) {
    const Item& item = part_.items[index];
    const Shape& shape = part_.shapes[item.shape];
    const std::span<float> own = shares(mix, index);
    float total = 0;
    for (const float share : own) total += std::max(share, 0.0F);
    for (float& share : own) share = share < 0 ? share : total > 1e-6F ? share / total : 1;
    if (total <= 1e-6F) {
      total = static_cast<float>(std::ranges::count(own, 1.0F));
      for (float& share : own) share = share < 0 ? share : 1 / total;
    }
    for (std::size_t k = 0; k < own.size(); ++k) {
      if (own[k] <= 0) continue;
      shape.add_to<double>(tables_[node_of_[index]], item.shifts[k], own[k]);
      work_ += 300 + 10 * std::ssize(shape.values);
    }
  }
  std::ranges::copy(sum_tables(), load_.begin());
}

/// The weights are in the root's table, and add up to one.
double Relaxation::weighted_bound(Mix& mix) {
  for (std::size_t node = tree_.root(); node-- > 0;)
    ops_.fold(tables_[tree_.nodes()[node].parent], tables_[node]);
  work_ += static_cast<Work>(15 * tree_.size() + 60 * load_.size() + 600 * tables_.size());
  double bound = 0;
  for (std::size_t index = 0; index < part_.items.size(); ++index) {
    const Item& item = part_.items[index];
    const Shape& shape = part_.shapes[item.shape];
    const std::span<float> own = shares(mix, index);
    std::size_t first = 0;
    std::size_t last = own.size() - 1;
    while (own[first] < 0) ++first;
    while (own[last] < 0) --last;
    const std::size_t count =
        std::min<std::size_t>(item.shifts[last] - item.shifts[first] + 1, shape.period);
    const auto scores = scorer_.score(shape, values_[item.shape], tables_[node_of_[index]],
                                      item.shifts[first], count);
    double* const regrets = &regrets_[starts_[index]];
    double least = HUGE_VAL;
    for (std::size_t k = first; k <= last; ++k) {
      const std::size_t place = item.shifts[k] - item.shifts[first];
      regrets[k] = own[k] < 0 ? HUGE_VAL : scores[place < count ? place : place % count];
      best_[index] = regrets[k] < least ? k : best_[index];
      least = std::min(least, regrets[k]);
    }
    for (std::size_t k = first; k <= last; ++k) regrets[k] -= least;
    bound += least;
    work_ += static_cast<Work>(1500 + (count + 24) * shape.values.size() + 300 * shape.runs.size() +
                               60 * own.size());
  }
  return bound;
}

void Relaxation::rule_out(Mix& mix, double slack) {
  for (std::size_t k = 0; k < mix.size(); ++k) mix[k] = regrets_[k] > slack ? ruled_out : mix[k];
}

void Relaxation::step_towards_best(Mix& mix, double level) {
  clear_tables();
  for (std::size_t index = 0; index < part_.items.size(); ++index) {
    const Item& item = part_.items[index];
    part_.shapes[item.shape].add_to<double>(tables_[node_of_[index]], item.shifts[best_[index]], 1);
  }
  const std::span<const double> best_load = sum_tables();
  // Newton's method for the share that leaves the least squared load above the level.
  double share = 0;
  for (int round = 0; round < 3; ++round) {
    const auto [slope, curve] = ops_.overload(load_, best_load, share, level);
    share = std::clamp(share - slope / (curve + 1e-300), 1e-4, 1.0);
  }
  for (std::size_t step = 0; step < load_.size(); ++step)
    load_[step] += share * (best_load[step] - load_[step]);
  for (float& each : mix) each *= each < 0 ? 1 : static_cast<float>(1 - share);
  for (std::size_t index = 0; index < best_.size(); ++index)
    shares(mix, index)[best_[index]] += static_cast<float>(share);
}

void Relaxation::clear_tables() {
  for (std::vector<double>& table : tables_) std::ranges::fill(table, 0);
}

/// Adds the loads in all tables up to the root's.
std::span<const double> Relaxation::sum_tables() {
  for (std::size_t node = 0; node < tree_.root(); ++node)
    ops_.add_repeated(tables_[tree_.nodes()[node].parent], tables_[node]);
  work_ += static_cast<Work>(15 * tree_.size() + 600 * tables_.size());
  return tables_.back();
}

}  // namespace peaks::cycles
