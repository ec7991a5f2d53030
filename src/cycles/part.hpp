// An independent part of a problem, in the form that the search and the proof work on.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cycles/cycle_tree.hpp"
#include "cycles/vectors.hpp"

namespace peaks::cycles {

/// A profile less its least value, in the part's unit, as runs of ages with some load.
struct Shape {
  struct Run {
    std::size_t start;
    std::size_t length;
    std::size_t first_value;
  };

  std::size_t period = 1;
  std::vector<Run> runs;
  Levels values;
  std::int64_t height = 0;
  double mean = 0;

  /// Calls `visit(step, index, count)` for stretches of `values` that, at `shift`, lie at
  /// consecutive steps.
  template <class Visit>
  void for_each_stretch(std::int64_t shift, Visit visit) const {
    const std::size_t turn = wrapped(shift, static_cast<std::int64_t>(period));
    for (const Run& run : runs) {
      const std::size_t step = run.start + turn - (run.start + turn >= period ? period : 0);
      const std::size_t before_end = std::min(run.length, period - step);
      visit(step, run.first_value, before_end);
      if (before_end < run.length) visit(0, run.first_value + before_end, run.length - before_end);
    }
  }

  /// Adds `factor` times the shape to `table`, which has its period.
  template <class Number>
  void add_to(std::span<Number> table, std::int64_t shift, Number factor) const {
    for_each_stretch(shift, [&](std::size_t step, std::size_t index, std::size_t count) {
      for (std::size_t i = 0; i < count; ++i)
        table[step + i] += factor * static_cast<Number>(values[index + i]);
    });
  }
};

/// Scores a shape at many shifts at once.
class ShiftScorer {
 public:
  explicit ShiftScorer(const VectorOps& ops) : ops_(ops) {}

  /// For each of `count` shifts from `first`, the sum over the shape's ages of `weights`, which run
  /// beside its values, times `table` at the step of that age. Valid until the next call.
  std::span<double> score(const Shape& shape, std::span<const double> weights,
                          std::span<const double> table, std::int64_t first, std::size_t count);

 private:
  const VectorOps& ops_;
  std::vector<double> window_;
  std::vector<double> scores_;
};

struct Item {
  std::size_t load;  ///< Its index in the whole problem.
  std::size_t shape;
  /// Rising. Of shifts with the same effect, only the nearest to today's, unless it has links.
  std::vector<std::int32_t> shifts;
  std::int64_t today;
  std::vector<std::size_t> links;
};

struct Part {
  /// Throws LinksUnmet, CycleTooLong, or Error if it is too large to search.
  Part(std::span<const Load> loads, std::span<const std::size_t> members,
       const StaggerOptions& options);

  /// The part with each load averaged over the steps that agree modulo `length`. No plan has a
  /// higher peak there than here.
  Part averaged(std::int64_t length) const;

  /// A peak here as one of the loads themselves.
  std::int64_t real_peak(std::int64_t peak) const { return floor + unit * peak; }
  std::int64_t peak_with(const Shifts& shifts) const;
  std::vector<std::int64_t> periods() const;

  /// The shifts that the links leave to `item` while all others stay.
  ShiftRange linked_range(std::size_t item, const Shifts& shifts) const;

  std::vector<Shape> shapes;
  std::vector<Item> items;  ///< By height times width, the bulkiest first.
  std::vector<Link> links;  ///< Between items.
  std::optional<std::int64_t> horizon;
  CycleTree tree;
  std::int64_t floor = 0;
  std::int64_t unit = 1;
  /// Allowed shifts that keep the links: today's, or near them.
  Shifts start;
};

/// The indexes of the loads in each independent part: those whose periods have no common factor
/// meet in every combination of ages, so their peaks add up.
std::vector<std::vector<std::size_t>> independent_parts(std::span<const Load> loads,
                                                        const StaggerOptions& options);

}  // namespace peaks::cycles
