#include "cycles/part_solver.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "io/threads.hpp"

namespace peaks::cycles {
namespace {

constexpr int attempts_per_round = 6;

double typical_height(const Part& part) {
  double sum = 0;
  double count = 0;
  for (const Item& item : part.items) {
    if (item.shifts.size() == 1 || part.shapes[item.shape].height == 0) continue;
    sum += static_cast<double>(part.shapes[item.shape].height);
    ++count;
  }
  return count == 0 ? 1 : sum / count;
}

}  // namespace

PartSolver::PartSolver(Part part, std::uint64_t seed, unsigned threads, const VectorOps& ops,
                       std::function<bool()> should_stop)
    : part_(std::move(part)),
      ops_(ops),
      threads_(io::thread_count(threads)),
      should_stop_(std::move(should_stop)),
      random_(seed),
      prover_(part_, ops),
      best_{part_.start, part_.peak_with(part_.start)},
      sharpness_(4 / typical_height(part_)) {}

Work PartSolver::least_round() const {
  return sweep_work(part_) * 8 * attempts_per_round;
}

void PartSolver::run(std::vector<Attempt>& attempts, const std::function<void()>& beside) const {
  constexpr Work worth_threads = 2'000'000;
  std::atomic<std::size_t> next = 0;
  const std::size_t threads = attempts[0].schedule.work < worth_threads
                                  ? 1
                                  : std::min<std::size_t>(threads_, attempts.size() + 1);
  io::run_on_threads(static_cast<unsigned>(threads), [&](unsigned) {
    for (std::size_t task = next++; task <= attempts.size(); task = next++) {
      if (task == 0) {
        beside();
      } else if (Attempt& attempt = attempts[task - 1]; task == 1 || !should_stop_()) {
        attempt.found =
            anneal(part_, attempt.start, attempt.schedule, attempt.seed, ops_, should_stop_);
      }
    }
  });
}

void PartSolver::improve(Work work) {
  const Work proving = !prover_.is_useful() ? 0 : idle_rounds_ >= 2 ? work / 2 : work / 4;
  std::vector<Attempt> attempts;
  for (int i = 0; i < attempts_per_round; ++i) {
    const double sharpness = sharpness_ * std::array{1.0, 0.6, 1.6}[i % 3];
    const bool afresh = i < 3 || rounds_ == 0;
    const Work each = (work - proving) / attempts_per_round;
    const Schedule schedule =
        afresh ? Schedule{{sharpness / 2, sharpness * 4}, {0.5, 0.07}, each, bound()}
               : Schedule{{sharpness * 1.5, sharpness * 5}, {0.25, 0.03}, each, bound()};
    attempts.push_back({schedule, afresh ? nullptr : &best_.shifts, random_(), sharpness});
  }
  Found proved = best_;
  run(attempts, [&] { prover_.run(proving, proved, should_stop_); });

  ++rounds_;
  ++idle_rounds_;
  const auto peak_of_attempt = [](const Attempt& attempt) { return attempt.found.peak; };
  sharpness_ =
      std::ranges::min_element(std::span(attempts).first(3), {}, peak_of_attempt)->sharpness;
  for (Found* found : {&std::ranges::min_element(attempts, {}, peak_of_attempt)->found, &proved}) {
    if (found->peak >= best_.peak) continue;
    best_ = std::move(*found);
    idle_rounds_ = 0;
  }
}

/// While overload is cheap, items drift home; as it grows dear, the fewest leave again. A cheaper
/// start moves fewer, but less often ends within the cap, so attempts differ in that.
void PartSolver::calm(Work work) {
  constexpr std::array first_penalties{0.002, 0.01, 0.05};
  const std::int64_t cap = best_.peak;
  best_.change = change_of(part_, best_.shifts);
  const Work affordable = work / (200 * sweep_work(part_));
  const Work count = std::clamp<Work>(affordable / 2, 2, attempts_per_round);
  const Work rounds = std::max<Work>(affordable / count, 2);
  const double gentle = 1 / std::sqrt(typical_height(part_));
  for (Work round = 0; round < rounds && best_.change > 0; ++round) {
    std::vector<Attempt> attempts;
    for (Work i = 0; i < count; ++i) {
      Schedule schedule{.sharpness = {gentle, 12 * gentle},
                        .noise = {1, 0.003},
                        .work = work / rounds / count,
                        .cap = cap,
                        .penalty = {first_penalties[(round + i) % 3], 10}};
      if (round % 2 == 0 && round > 0) {  // with rounds to spare, some roam among tight packings
        schedule.noise = {6, 1};
        schedule.penalty = {0.3, 3};
      }
      attempts.push_back(
          {schedule, round % 2 == 0 && i % 2 == 1 ? &part_.start : &best_.shifts, random_()});
    }
    run(attempts, [] {});
    for (Attempt& attempt : attempts) {
      if (attempt.found.peak <= cap && attempt.found.change < best_.change)
        best_ = std::move(attempt.found);
    }
  }
  send_home();
}

/// Exactly, where annealing only saw weights: each moved item goes back if the peak allows.
void PartSolver::send_home() {
  constexpr std::size_t max_cells = 1'000'000'000;
  const std::size_t each = part_.tree.size() + static_cast<std::size_t>(sweep_work(part_)) / 50;
  for (std::size_t item = 0, cells = 0;
       item < best_.shifts.size() && cells < max_cells && !should_stop_(); ++item) {
    const ShiftRange range = part_.linked_range(item, best_.shifts);
    const std::int64_t home = part_.items[item].today;
    if (best_.shifts[item] == home || !holds(range, home) ||
        !std::ranges::binary_search(part_.items[item].shifts, home))
      continue;
    Shifts shifts = best_.shifts;
    shifts[item] = home;
    cells += each;
    if (const std::int64_t peak = part_.peak_with(shifts); peak <= best_.peak)
      best_ = {std::move(shifts), peak};
  }
}

}  // namespace peaks::cycles
