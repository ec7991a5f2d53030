#pragma once

#include <functional>
#include <random>

#include "cycles/prover.hpp"

namespace peaks::cycles {

/// Runs annealing and the proof side by side, in rounds. What a round does is fixed before it
/// starts, and its results are taken in a fixed order, so the number of threads changes nothing.
class PartSolver {
 public:
  PartSolver(Part part, std::uint64_t seed, unsigned threads, const VectorOps& ops,
             std::function<bool()> should_stop);

  /// Spends about `work` on a lower peak and a higher bound.
  void improve(Work work);
  /// Spends about `work` on moving less, at the same peak.
  void calm(Work work);

  const Part& part() const { return part_; }
  const Found& best() const { return best_; }
  std::int64_t bound() const { return prover_.bound(); }
  bool is_solved() const { return bound() >= best_.peak; }
  /// The least work for which a round is worth starting.
  Work least_round() const;

 private:
  struct Attempt {
    Schedule schedule;
    const Shifts* start;
    std::uint64_t seed;
    double sharpness = 0;  ///< What its schedule was scaled by.
    Found found;
  };

  void run(std::vector<Attempt>& attempts, const std::function<void()>& beside) const;
  void send_home();

  Part part_;
  const VectorOps& ops_;
  unsigned threads_;
  std::function<bool()> should_stop_;
  std::mt19937_64 random_;
  Prover prover_;
  Found best_;
  double sharpness_;  // that served best so far
  int rounds_ = 0;
  int idle_rounds_ = 0;
};

}  // namespace peaks::cycles
