#include "cycles/annealer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace peaks::cycles {
namespace {

constexpr std::int64_t unplaced = INT64_MIN;

/// How many shifts of a shape are scored at a time.
std::size_t scored_count(const Shape& shape, const Item& item) {
  constexpr std::size_t most_products = 1 << 19;
  const std::size_t span = item.shifts.back() - item.shifts.front() + 1;
  const std::size_t all = std::min(span, shape.period);
  return all * shape.values.size() <= most_products
             ? all
             : std::min(all, 64 + most_products / shape.values.size());
}

double move_cost(const Item& item, std::int64_t shift) {
  if (shift == item.today) return 0;
  const auto distance = static_cast<double>(std::abs(shift - item.today));
  return 1 + 0.5 * distance / (distance + 30);
}

class Annealer {
 public:
  Annealer(const Part& part, const Schedule& schedule, std::uint64_t seed, const VectorOps& ops)
      : part_(part),
        schedule_(schedule),
        ops_(ops),
        scorer_(ops),
        random_(seed),
        load_(part.tree),
        shifts_(part.items.size(), unplaced),
        factors_(part.shapes.size()) {
    for (const CycleTree::Node& node : part.tree.nodes()) {
      nodes_.push_back({std::vector<double>(node.length), std::vector<double>(node.joint)});
    }
    for (std::size_t item = 0; item < part.items.size(); ++item)
      nodes_[node_of(item)].items.push_back(item);
    for (double& value : dice_) value = static_cast<double>(random_() >> 11) * 0x1p-53;
  }

  Found run(const Shifts* start, const std::function<bool()>& should_stop) {
    constexpr int stages = 32;
    for (std::size_t item = 0; item < shifts_.size(); ++item) {
      const bool is_free = part_.items[item].links.empty() && part_.items[item].shifts.size() > 1;
      if (start != nullptr || !is_free)
        place(item, (start != nullptr ? *start : part_.start)[item]);
    }
    const Work each = sweep_work(part_);
    const Work sweeps = std::max<Work>(schedule_.work / each, 1);
    const Work between_questions = 1 + 2'000'000 / each;
    Found best;
    peak_ = load_.find_peak();
    for (Work sweep = 0, stage = -1; sweep < sweeps; ++sweep) {
      if (const Work reached = sweep * stages / sweeps; std::exchange(stage, reached) != reached)
        set_stage(stage, stages);
      weigh();
      visit(part_.tree.root());
      peak_ = load_.find_peak();
      const double change =
          schedule_.cap && peak_ <= *schedule_.cap ? change_of(part_, shifts_) : 0;
      const auto merit = [&](std::int64_t peak, double moved) {
        return std::pair(std::max(peak, schedule_.cap.value_or(0)), moved);
      };
      if (merit(peak_, change) < merit(best.peak, best.change)) best = {shifts_, peak_, change};
      if ((!schedule_.cap && peak_ <= schedule_.goal) ||
          (sweep % between_questions == 0 && should_stop()))
        break;
    }
    return best;
  }

 private:
  struct Node {
    std::vector<double> weights;
    std::vector<double> at_joint;  // their sums when they last passed the joint
    std::vector<std::size_t> items;
  };

  /// For each value of a shape: e^(sharpness * value), its inverse, and itself less one.
  struct Factors {
    std::vector<double> adding;
    std::vector<double> removing;
    std::vector<double> gain;
  };

  const Shape& shape_of(std::size_t item) const { return part_.shapes[part_.items[item].shape]; }
  std::size_t node_of(std::size_t item) const {
    return part_.tree.node_of(static_cast<std::int64_t>(shape_of(item).period));
  }

  void place(std::size_t item, std::int64_t shift) { move(item, shift, load_.own(node_of(item))); }

  void move(std::size_t item, std::int64_t shift, Levels& own) {
    if (shifts_[item] != unplaced) shape_of(item).add_to<std::int64_t>(own, shifts_[item], -1);
    shape_of(item).add_to<std::int64_t>(own, shifts_[item] = shift, 1);
  }

  void set_stage(Work stage, int stages) {
    const auto along = [&](std::pair<double, double> range) {
      double ratio =
          range.second / range.first;  // square roots, unlike pow, are the same everywhere
      for (int left = stages; left > 1; left /= 2) ratio = std::sqrt(ratio);
      for (Work i = 0; i < stage; ++i) range.first *= ratio;
      return range.first;
    };
    sharpness_ = along(schedule_.sharpness);
    noise_ = along(schedule_.noise);
    penalty_ = along(schedule_.penalty);
    for (std::size_t shape = 0; shape < factors_.size(); ++shape) {
      const Levels& values = part_.shapes[shape].values;
      auto& [adding, removing, gain] = factors_[shape];
      for (auto* each : {&adding, &removing, &gain}) each->resize(values.size());
      for (std::size_t i = 0; i < values.size(); ++i)
        adding[i] = sharpness_ * static_cast<double>(values[i]);
      ops_.exponentiate(adding);
      for (std::size_t i = 0; i < values.size(); ++i) {
        removing[i] = 1 / adding[i];
        gain[i] = adding[i] - 1;
      }
    }
  }

  /// Sets all weights from the exact loads, each relative to the most at its joint so that none
  /// overflows. Those of the root are then final; the others become so as they are visited.
  void weigh() {
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
      Node& node = nodes_[index];
      const Levels& below = load_.below(index);
      const Levels& most = load_.at_joint(index);
      if (most.size() == below.size()) {
        std::ranges::fill(node.weights, 1);
      } else {
        set_exponents(node.weights, below, most);
        ops_.exponentiate(node.weights);
      }
      for (const std::size_t child : part_.tree.nodes()[index].children)
        ops_.multiply_repeated(node.weights, nodes_[child].at_joint);
      ops_.fold(node.weights, node.at_joint);
    }
    total_ = nodes_.back().at_joint[0];
    if (!schedule_.cap) return;
    std::array excess{sharpness_ * static_cast<double>(peak_ - *schedule_.cap - 1)};
    ops_.exponentiate(excess);
    overload_cost_ = penalty_ * excess[0];
  }

  void set_exponents(std::span<double> weights, const Levels& below, const Levels& most) const {
    const double sharpness = sharpness_;
    if (most.size() == 1) {
      for (std::size_t i = 0; i < below.size(); ++i)
        weights[i] = sharpness * static_cast<double>(below[i] - most[0]);
      return;
    }
    for (std::size_t start = 0; start < below.size(); start += most.size()) {
      for (std::size_t i = 0; i < most.size(); ++i)
        weights[start + i] = sharpness * static_cast<double>(below[start + i] - most[i]);
    }
  }

  /// Brings `to` into agreement with its neighbour `from` across the joint of `lower`, one of them.
  void pass(const Node& from, Node& to, Node& lower) {
    std::vector<double>& before = lower.at_joint;
    sums_.resize(before.size());
    ops_.fold(from.weights, sums_);
    for (std::size_t i = 0; i < before.size(); ++i) {
      const double sum = std::max(sums_[i], 1e-150);
      sums_[i] = sum / before[i];
      before[i] = sum;
    }
    ops_.multiply_repeated(to.weights, sums_);
  }

  /// Returns whether any item moved.
  bool visit(std::size_t index) {
    Node& node = nodes_[index];
    bool moved = false;
    for (const std::size_t item : node.items)
      moved |= improve(item, node.weights, load_.own(index));
    const auto& children = part_.tree.nodes()[index].children;
    for (auto child = children.rbegin(); child != children.rend(); ++child) {
      pass(node, nodes_[*child], nodes_[*child]);
      if (!visit(*child)) continue;
      pass(nodes_[*child], node, nodes_[*child]);
      moved = true;
    }
    return moved;
  }

  void scale(std::span<double> weights, const Shape& shape, std::int64_t shift,
             std::span<const double> factors) const {
    shape.for_each_stretch(shift, [&](std::size_t step, std::size_t index, std::size_t count) {
      ops_.multiply_repeated(weights.subspan(step, count), factors.subspan(index, count));
    });
  }

  bool improve(std::size_t index, std::span<double> weights, Levels& own) {
    const Item& item = part_.items[index];
    if (item.shifts.size() == 1) return false;
    const Shape& shape = shape_of(index);
    const Factors& factors = factors_[item.shape];
    const std::int64_t before = shifts_[index];
    if (before != unplaced) scale(weights, shape, before, factors.removing);

    const std::size_t count = scored_count(shape, item);
    std::span<const std::int32_t> shifts = item.shifts;
    const auto narrow = [&](std::int64_t least, std::int64_t most) {
      shifts = {std::ranges::lower_bound(shifts, least), std::ranges::upper_bound(shifts, most)};
    };
    if (!item.links.empty()) {
      const ShiftRange range = part_.linked_range(index, shifts_);
      narrow(range.least, range.most);
    }
    std::int64_t best = before;
    double least = HUGE_VAL;
    if (count < shape.period &&
        shifts.back() - shifts.front() >= static_cast<std::int64_t>(count)) {
      // Too many to score: a random stretch of them competes with staying.
      const std::int32_t first = shifts[random_() % shifts.size()];
      narrow(first, first + static_cast<std::int64_t>(count) - 1);
      if (before != unplaced)
        least = cost(item, before, scorer_.score(shape, factors.gain, weights, before, 1)[0], 0.5);
    }
    const std::span<const double> scores =
        scorer_.score(shape, factors.gain, weights, shifts[0], count);
    const auto choose = [&, roll = random_()](auto cost_of) {
      for (std::size_t i = 0; i < shifts.size(); ++i) {
        const std::size_t place = shifts[i] - shifts[0];
        const double here = cost_of(shifts[i], scores[place < count ? place : place % count],
                                    dice_[(roll + i) % dice_.size()]);
        best = here < least ? shifts[i] : best;
        least = std::min(least, here);
      }
    };
    if (schedule_.cap) {
      choose([&](std::int64_t shift, double score, double die) {
        return cost(item, shift, score, die);
      });
    } else {
      choose([noise = noise_ * total_](std::int64_t, double score, double die) {
        return score + noise * die;
      });
    }
    if (best == unplaced) best = shifts[0];
    scale(weights, shape, best, factors.adding);
    if (best != before) move(index, best, own);
    return best != before;
  }

  double cost(const Item& item, std::int64_t shift, double score, double die) const {
    return schedule_.cap ? score * overload_cost_ + move_cost(item, shift) + noise_ * die
                         : score + noise_ * total_ * die;
  }

  const Part& part_;
  const Schedule& schedule_;
  const VectorOps& ops_;
  ShiftScorer scorer_;
  std::mt19937_64 random_;
  std::array<double, 2048> dice_{};

  TreeLoad load_;
  Shifts shifts_;
  std::int64_t peak_ = 0;
  std::vector<Node> nodes_;
  std::vector<Factors> factors_;
  std::vector<double> sums_;
  double sharpness_ = 0;
  double noise_ = 0;
  double penalty_ = 0;
  double total_ = 0;          // of all weights, as the sweep began
  double overload_cost_ = 0;  // of a unit of weight, against moving an item
};

}  // namespace

double change_of(const Part& part, const Shifts& shifts) {
  double moved = 0;
  double distance = 0;
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    moved += shifts[i] != part.items[i].today ? 1 : 0;
    distance += static_cast<double>(std::abs(shifts[i] - part.items[i].today));
  }
  return moved + distance * 0x1p-30;
}

Work sweep_work(const Part& part) {
  std::size_t work = 40 * part.tree.size() + 1500 * part.tree.nodes().size();
  for (const Item& item : part.items) {
    if (item.shifts.size() == 1) continue;
    const Shape& shape = part.shapes[item.shape];
    const std::size_t count = scored_count(shape, item);
    work += 1200 + (count + 24) * shape.values.size() + 300 * shape.runs.size() +
            30 * std::min(item.shifts.size(), 2 * count);
  }
  return static_cast<Work>(work);
}

Found anneal(const Part& part, const Shifts* start, const Schedule& schedule, std::uint64_t seed,
             const VectorOps& ops, const std::function<bool()>& should_stop) {
  return Annealer(part, schedule, seed, ops).run(start, should_stop);
}

}  // namespace peaks::cycles
