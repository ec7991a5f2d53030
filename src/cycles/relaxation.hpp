// The Lagrangian bound. For any weights on the steps, the peak is at least the weighted mean load,
// and in that each item can take its best shift by itself. Good weights come from letting items mix
// their shifts, and pressing the mixed load down by Frank-Wolfe steps: what stays high is weighted.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cycles/annealer.hpp"

namespace peaks::cycles {

/// For each shift of each item in turn: its share in the item's mix, or `ruled_out`.
using Mix = std::vector<float>;
inline constexpr float ruled_out = -1;

class Relaxation {
 public:
  /// `steps` is the part's horizon or cycle.
  Relaxation(const Part& part, std::int64_t steps, const VectorOps& ops);

  /// All shifts, evenly mixed.
  Mix even_mix() const;
  std::span<float> shares(Mix& mix, std::size_t item) const {
    return std::span(mix).subspan(starts_[item], starts_[item + 1] - starts_[item]);
  }

  /// The bound from equal weights, which over a whole cycle is the mean load.
  std::int64_t mean_bound();

  /// A bound on the plans within `mix` whose peak is below `target`; `target` if it shows that
  /// there is none. It rules out the shifts that no such plan has. `depth` is how far below the
  /// target the load is pressed.
  std::int64_t tighten(Mix& mix, std::int64_t target, double depth, int rounds);

  Work work() const { return work_; }

 private:
  void mix_load(Mix& mix);
  double weighted_bound(Mix& mix);
  void rule_out(Mix& mix, double slack);
  void step_towards_best(Mix& mix, double level);
  void clear_tables();
  std::span<const double> sum_tables();

  const Part& part_;
  const VectorOps& ops_;
  CycleTree tree_;
  ShiftScorer scorer_;
  std::vector<std::size_t> starts_;
  std::vector<std::size_t> node_of_;
  std::vector<std::vector<double>> values_;  // of each shape
  double rounding_ = 0;                      // more than any error of the arithmetic

  std::vector<std::vector<double>> tables_;  // for each node: weights, or loads
  std::vector<double> load_;
  std::vector<double> regrets_;  // of each shift against its item's best
  std::vector<std::size_t> best_;
  Work work_ = 0;
};

}  // namespace peaks::cycles
