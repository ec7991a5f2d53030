// The staggering problem: shift repeating loads so that the peak of their sum is least.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "peaks/error.hpp"

namespace peaks {

/// The longest period or horizon, and the largest table that a longer cycle may reduce to.
inline constexpr std::int64_t max_period = 2'000'000;
/// The greatest values of all loads together must not exceed this.
inline constexpr std::int64_t max_total_load = std::int64_t{1} << 61;

/// The load at each age from 0 to `period - 1`, in whole units, none negative.
struct Profile {
  /// `first`, `first + slope` and so on, at `length` ages from `start`.
  struct Piece {
    std::int64_t start = 0;
    std::int64_t length = 0;
    std::int64_t first = 0;
    std::int64_t slope = 0;

    auto operator<=>(const Piece&) const = default;
  };

  std::int64_t period = 1;
  std::vector<Piece> pieces;  ///< In order, and apart. Other ages have no load.

  /// `rate * (period - age)`: stock that is used up evenly.
  static Profile drain(std::int64_t period, std::int64_t rate);
  /// `rate * (age + 1)`: a cylinder of the lock in "Snatch!".
  static Profile fill(std::int64_t period, std::int64_t rate);
  /// `size` while the age is below `duration`.
  static Profile burst(std::int64_t period, std::int64_t duration, std::int64_t size);
  static Profile of(std::span<const std::int64_t> values);

  auto operator<=>(const Profile&) const = default;
};

/// Both ends belong to it.
struct ShiftRange {
  std::int64_t least = 0;
  std::int64_t most = 0;
};

/// With shift s, its age at step t is (t - s) mod period.
struct Load {
  Profile profile;
  std::vector<ShiftRange> allowed;  ///< In order, and apart. Empty for 0 to `period - 1`.
  std::int64_t today = 0;           ///< Its shift as things are, which need not be allowed.
};

/// Keeps the shift of load `second`, less that of load `first`, within `difference`.
struct Link {
  std::size_t first = 0;
  std::size_t second = 0;
  ShiftRange difference;
};

struct Plan {
  std::vector<std::int64_t> shifts;  ///< One for each load.
  std::int64_t peak = 0;
  std::int64_t baseline_peak = 0;  ///< With today's shifts.
  std::int64_t lower_bound = 0;    ///< No allowed shifts have a lower peak.
  bool optimal = false;            ///< Proved.
};

struct StaggerOptions {
  /// Plans for the steps from 0 to `horizon - 1` only, rather than for the whole cycle.
  std::optional<std::int64_t> horizon;
  std::vector<Link> links;
  /// Among plans with the peak found, looks for one that moves few loads, and not far.
  bool least_change = false;

  /// Without it the search does a fixed amount of work, so its result depends on `seed` alone.
  std::optional<double> seconds;
  /// Scales that amount. 1 is about a second on two cores; 0 only evaluates today's shifts.
  double effort = 1;
  std::uint64_t seed = 1;
  unsigned threads = 0;  ///< 0: one for each core.

  /// Asked often, from any thread. Once it says yes, the best plan so far is returned.
  std::function<bool()> should_stop;
  /// Told the peak and the lower bound so far, on the calling thread.
  std::function<void(std::int64_t, std::int64_t)> on_progress;
};

/// The cycle is too long to be evaluated, even in independent parts. A horizon is the cure.
class CycleTooLong : public Error {
 public:
  using Error::Error;
};

/// No allowed shifts keep all links.
class LinksUnmet : public Error {
 public:
  explicit LinksUnmet(std::size_t link) : Error("no allowed shifts keep all links"), link_(link) {}
  /// The index of one that takes part in the conflict.
  std::size_t link() const { return link_; }

 private:
  std::size_t link_;
};

/// The best plan found. It is today's if that is allowed and nothing better is found.
/// Throws Error for loads that break the rules above.
Plan stagger(std::span<const Load> loads, const StaggerOptions& options = {});

/// The exact peak with these shifts, over the whole cycle or `horizon` steps.
std::int64_t peak_of(std::span<const Load> loads, std::span<const std::int64_t> shifts,
                     std::optional<std::int64_t> horizon = std::nullopt);

/// The summed load at each of the first `steps` steps, up to `max_period`.
std::vector<std::int64_t> load_over_time(std::span<const Load> loads,
                                         std::span<const std::int64_t> shifts, std::int64_t steps);

}  // namespace peaks
