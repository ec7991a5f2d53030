#include "cycles/cycle_tree.hpp"

#include <algorithm>
#include <numeric>

namespace peaks::cycles {

std::vector<std::size_t> prime_powers_in(std::size_t number) {
  std::vector<std::size_t> powers;
  for (std::size_t prime = 2; number > 1; ++prime) {
    if (prime * prime > number) prime = number;
    for (std::size_t power = prime; number % prime == 0; power *= prime, number /= prime) {
      powers.push_back(power);
    }
  }
  return powers;
}

class CycleTree::Builder {
 public:
  explicit Builder(std::span<const std::int64_t> periods) : periods_(periods) {
    for (const std::int64_t period : periods) add(period);
    // The shortest multiple is the cheapest parent.
    std::ranges::sort(roots_, {}, [&](std::size_t node) { return nodes_[node].length; });
    const std::vector<std::size_t> rising = roots_;
    for (auto node = rising.begin(); node != rising.end(); ++node) {
      const auto parent = std::find_if(node + 1, rising.end(), [&](std::size_t other) {
        return nodes_[other].length % nodes_[*node].length == 0;
      });
      if (parent != rising.end()) attach(*node, *parent, nodes_[*node].length);
    }
  }

  void join_under(std::size_t steps) {
    const std::vector<std::size_t> tops = roots_;
    if (tops.size() == 1 && nodes_[tops[0]].length == steps) return;
    const std::size_t root = add(steps);
    for (const std::size_t top : tops) attach(top, root, nodes_[top].length);
  }

  /// Again and again, joins the roots that share one prime power, taking the cheapest.
  void join_by_primes() {
    constexpr std::size_t max_cells = 4 * max_period;
    for (std::size_t cells = 0; roots_.size() > 1;) {
      std::map<std::size_t, std::vector<std::size_t>> holders;
      for (const std::size_t root : roots_) {
        for (const std::size_t power : prime_powers_in(nodes_[root].length))
          holders[power].push_back(root);
      }
      std::erase_if(holders, [](const auto& entry) { return entry.second.size() == 1; });
      for (const std::size_t root : roots_) nodes_[root].joint = 1;
      for (const auto& [power, roots] : holders) {
        for (const std::size_t root : roots)
          nodes_[root].joint = std::lcm(nodes_[root].joint, power);
      }
      if (holders.empty()) holders[1] = roots_;
      const auto length_for = [&](const auto& entry) {
        std::size_t length = 1;
        for (const std::size_t root : entry.second) {
          if (length <= max_period) length = std::lcm(length, nodes_[root].joint);
        }
        return length;
      };
      const auto& cheapest = *std::ranges::min_element(holders, {}, length_for);
      const std::size_t length = length_for(cheapest);
      cells += length;
      if (length > max_period || cells > max_cells) {
        throw CycleTooLong(
            "the cycle, the least common multiple of the periods, is too long to evaluate");
      }
      const std::size_t parent = add(length);
      for (const std::size_t root : cheapest.second) attach(root, parent, nodes_[root].joint);
    }
    if (roots_.empty()) add(1);
  }

  /// Nodes were made, or sorted, from the bottom up.
  CycleTree finish() {
    CycleTree tree;
    nodes_[roots_[0]].joint = 1;
    std::vector<std::size_t> order(nodes_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(std::span(order).first(periods_.size()), {},
                      [&](std::size_t node) { return nodes_[node].length; });
    std::vector<std::size_t> place(order.size());
    for (std::size_t i = 0; i < order.size(); ++i) place[order[i]] = i;
    for (const std::size_t old : order) {
      Node& node = tree.nodes_.emplace_back(nodes_[old]);
      node.parent = place[node.parent];
      for (std::size_t& child : node.children) child = place[child];
      tree.size_ += node.length * (1 + node.children.size());
    }
    for (std::size_t i = 0; i < periods_.size(); ++i) tree.node_of_[periods_[i]] = place[i];
    return tree;
  }

 private:
  std::size_t add(std::size_t length) {
    roots_.push_back(nodes_.size());
    nodes_.push_back({length});
    return roots_.back();
  }

  void attach(std::size_t node, std::size_t parent, std::size_t joint) {
    nodes_[node].joint = joint;
    nodes_[node].parent = parent;
    nodes_[parent].children.push_back(node);
    std::erase(roots_, node);
  }

  std::span<const std::int64_t> periods_;
  std::vector<Node> nodes_;
  std::vector<std::size_t> roots_;
};

CycleTree CycleTree::over_cycle(std::span<const std::int64_t> periods) {
  Builder builder(periods);
  builder.join_by_primes();
  return builder.finish();
}

CycleTree CycleTree::over_steps(std::span<const std::int64_t> periods, std::int64_t steps) {
  Builder builder(periods);
  builder.join_under(steps);
  return builder.finish();
}

TreeLoad::TreeLoad(const CycleTree& tree) : tree_(tree) {
  for (const CycleTree::Node& node : tree.nodes()) {
    tables_.push_back({Levels(node.length), Levels(node.length),
                       Levels(node.joint < node.length ? node.joint : 0)});
  }
}

std::int64_t TreeLoad::find_peak() {
  for (std::size_t index = 0; index < tables_.size(); ++index) {
    auto& [own, below, peaks] = tables_[index];
    below = own;
    for (const std::size_t child : tree_.nodes()[index].children)
      add_repeated(below, at_joint(child));
    if (peaks.size() == 1) peaks[0] = std::ranges::max(below);
    if (peaks.size() <= 1) continue;
    std::copy_n(below.begin(), peaks.size(), peaks.begin());
    for (std::size_t start = peaks.size(); start < below.size(); start += peaks.size()) {
      for (std::size_t i = 0; i < peaks.size(); ++i)
        peaks[i] = std::max(peaks[i], below[start + i]);
    }
  }
  return at_joint(tree_.root())[0];
}

}  // namespace peaks::cycles
