// Splits a problem into independent parts, and shares the work or the time among them.
#include "peaks/stagger.hpp"

#include <algorithm>
#include <chrono>
#include <list>
#include <stdexcept>

#include "cycles/even_spread.hpp"
#include "cycles/part_solver.hpp"

namespace peaks {
namespace cycles {
namespace {

/// About a second on two cores.
constexpr double default_work = 1.6e10;

/// "Snatch!": identical, free, straight profiles. Sets their shifts and returns their least peak.
std::optional<std::int64_t> spread_evenly(std::span<const Load> loads,
                                          std::span<const std::size_t> members,
                                          const StaggerOptions& options, Shifts& shifts) {
  const Profile& profile = loads[members[0]].profile;
  const auto is_alike = [&](std::size_t member) {
    return loads[member].profile == profile && loads[member].allowed.empty();
  };
  if (options.horizon || !options.links.empty() || options.least_change ||
      profile.pieces.size() != 1 || profile.pieces[0].length != profile.period ||
      !std::ranges::all_of(members, is_alike)) {
    return std::nullopt;
  }
  EvenSpread spread(std::ssize(members), profile.period);
  for (const std::size_t member : members) shifts[member] = spread.next();
  // A falling profile is a rising one with time reversed, which maps the even spread to itself.
  const Profile::Piece& line = profile.pieces[0];
  const std::int64_t least = std::min(line.first, line.first + line.slope * (line.length - 1));
  const std::int64_t count = std::ssize(members);
  return count * least + std::abs(line.slope) * (even_spread_peak(count, profile.period) - count);
}

bool allows_today(std::span<const Load> loads, std::span<const Link> links) {
  return std::ranges::all_of(loads,
                             [&](const Load& load) {
                               return std::ranges::any_of(
                                   allowed_shifts(load),
                                   [&](ShiftRange range) { return holds(range, load.today); });
                             }) &&
         std::ranges::all_of(links, [&](const Link& link) {
           return holds(link.difference, loads[link.second].today - loads[link.first].today);
         });
}

class Campaign {
 public:
  Campaign(std::span<const Load> loads, const StaggerOptions& options)
      : loads_(loads), options_(options) {
    for (const Load& load : loads) today_.push_back(load.today);
    plan_ = {today_, 0, peak_of(loads, today_, options.horizon)};
    const VectorOps& ops = vector_ops(io::active_kernel());
    for (const std::vector<std::size_t>& members : independent_parts(loads, options)) {
      if (const auto peak = spread_evenly(loads, members, options, plan_.shifts)) {
        settled_ += *peak;
      } else {
        solvers_.emplace_back(Part(loads, members, options), options.seed, options.threads, ops,
                              [this] { return must_stop(); });
      }
    }
  }

  Plan run() {
    constexpr double calming_share = 0.5;
    const double searching_share = options_.least_change ? 1 - calming_share : 1;
    deadline_ = searching_share * options_.seconds.value_or(HUGE_VAL);
    if (options_.effort > 0) search(searching_share * options_.effort * default_work);
    deadline_ = options_.seconds.value_or(HUGE_VAL);
    for (PartSolver& solver : solvers_) {
      const double work = std::min(
          calming_share * options_.effort * default_work / static_cast<double>(solvers_.size()),
          300.0 * static_cast<double>(solver.least_round()));
      if (options_.least_change && options_.effort > 0) solver.calm(static_cast<Work>(work));
      for (std::size_t i = 0; i < solver.part().items.size(); ++i)
        plan_.shifts[solver.part().items[i].load] = solver.best().shifts[i];
    }
    const auto [claimed, bound] = standing();
    if (options_.effort == 0)
      return {today_, plan_.baseline_peak, plan_.baseline_peak,
              std::min(bound, plan_.baseline_peak),
              bound == plan_.baseline_peak && allows_today(loads_, options_.links)};
    plan_.peak = peak_of(loads_, plan_.shifts, options_.horizon);
    plan_.lower_bound = bound;
    plan_.optimal = bound == plan_.peak;
    if (plan_.peak != claimed || bound > claimed)
      throw std::logic_error(
          "the search and the plain evaluation disagree; this is a bug in peaks");
    if (plan_.peak == plan_.baseline_peak && allows_today(loads_, options_.links))
      plan_.shifts = today_;
    return plan_;
  }

 private:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  bool must_stop() const {
    return (options_.seconds && seconds() > deadline_) ||
           (options_.should_stop && options_.should_stop());
  }

  /// The peak and the bound of all parts together.
  std::pair<std::int64_t, std::int64_t> standing() const {
    std::pair sums(settled_, settled_);
    for (const PartSolver& solver : solvers_) {
      sums.first += solver.part().real_peak(solver.best().peak);
      sums.second += solver.part().real_peak(solver.bound());
    }
    return sums;
  }

  /// Rounds grow, so that easy problems end early and hard ones get long runs. The last takes all
  /// that is left, since a run that is cut short has not cooled.
  void search(double budget) {
    constexpr double longest_round = default_work;
    double spent = 0;
    for (double work = 1e6; spent == 0 || !must_stop(); work = std::min(2 * work, longest_round)) {
      std::vector<PartSolver*> open;
      double least = 0;
      for (PartSolver& solver : solvers_) {
        if (solver.is_solved()) continue;
        open.push_back(&solver);
        least += static_cast<double>(solver.least_round());
      }
      const double left = !options_.seconds ? budget - spent
                          : spent == 0      ? budget
                                            : spent * (deadline_ / seconds() - 1);
      if (open.empty() || (!options_.seconds && left <= 0)) return;
      work = std::max(work, least);
      const double round = left < 2 * work ? std::max(0.95 * left, std::min(least, budget)) : work;
      for (PartSolver* solver : open)
        solver->improve(
            static_cast<Work>(round * static_cast<double>(solver->least_round()) / least));
      spent += left < 2 * work && !options_.seconds ? left : round;
      if (options_.on_progress) std::apply(options_.on_progress, standing());
    }
  }

  std::span<const Load> loads_;
  const StaggerOptions& options_;
  const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double deadline_ = HUGE_VAL;
  Shifts today_;
  Plan plan_;
  std::int64_t settled_ = 0;  // the peak of the parts with a closed form
  std::list<PartSolver> solvers_;
};

}  // namespace
}  // namespace cycles

Plan stagger(std::span<const Load> loads, const StaggerOptions& options) {
  for (const Link& link : options.links) {
    if (std::max(link.first, link.second) >= loads.size() || link.first == link.second ||
        link.difference.least < INT32_MIN || link.difference.most > INT32_MAX) {
      throw Error("expected a link between two loads, with a difference within 32 bits");
    }
  }
  if (!(options.effort >= 0 && options.effort <= 1e6) || !(options.seconds.value_or(1) > 0)) {
    throw Error("expected an effort from 0 to 1000000, and seconds above 0");
  }
  return cycles::Campaign(loads, options).run();
}

}  // namespace peaks
