// A long cycle as a tree of short ones.
//
// By the Chinese remainder theorem a step is its residues modulo prime powers, chosen freely. Each
// node is a table over the steps modulo its length. What lies below a node shares with the rest
// only the step modulo the node's joint, so it can be reduced to its peak for each such residue.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "cycles/loads.hpp"

namespace peaks::cycles {

/// 2, 4 and 3 for 12.
std::vector<std::size_t> prime_powers_in(std::size_t number);

class CycleTree {
 public:
  struct Node {
    std::size_t length;
    /// Divides the length, and that of the parent unless that is a horizon.
    std::size_t joint = 1;
    std::size_t parent = 0;
    std::vector<std::size_t> children;
  };

  /// Has a node for each of the distinct `periods`. Throws CycleTooLong.
  static CycleTree over_cycle(std::span<const std::int64_t> periods);
  /// The same with all steps below `steps` at the root, and each other joint a whole length.
  static CycleTree over_steps(std::span<const std::int64_t> periods, std::int64_t steps);

  /// Children come before their parents, so the root is last.
  const std::vector<Node>& nodes() const { return nodes_; }
  std::size_t root() const { return nodes_.size() - 1; }
  std::size_t node_of(std::int64_t period) const { return node_of_.at(period); }
  /// The cells touched by one pass over all edges.
  std::size_t size() const { return size_; }

 private:
  class Builder;

  std::vector<Node> nodes_;
  std::map<std::int64_t, std::size_t> node_of_;
  std::size_t size_ = 0;
};

/// Exact loads on a tree.
class TreeLoad {
 public:
  explicit TreeLoad(const CycleTree& tree);

  /// The sum of the loads whose period is the node's length.
  Levels& own(std::size_t node) { return tables_[node].own; }

  std::int64_t find_peak();

  /// After `find_peak`: the most that a node and all below it carry, at each step of the node and
  /// at each residue of its joint.
  const Levels& below(std::size_t node) const { return tables_[node].below; }
  const Levels& at_joint(std::size_t node) const {
    return tables_[node].at_joint.empty() ? tables_[node].below : tables_[node].at_joint;
  }

 private:
  struct Tables {
    Levels own;
    Levels below;
    Levels at_joint;  // empty if the joint is the whole length
  };

  const CycleTree& tree_;
  std::vector<Tables> tables_;
};

}  // namespace peaks::cycles
