// Branch and bound for a lower bound. It shows that no plan is below a target, then raises the
// target, so it has a bound to give whenever it is stopped.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "cycles/relaxation.hpp"

namespace peaks::cycles {

class Prover {
 public:
  Prover(const Part& part, const VectorOps& ops);

  /// Goes on for about `work`. `best` is the best plan known, which it may improve.
  void run(Work work, Found& best, const std::function<bool()>& should_stop);

  std::int64_t bound() const { return bound_; }
  /// False once more work cannot raise the bound.
  bool is_useful() const { return useful_; }

 private:
  void break_symmetries();
  void press_root(std::int64_t peak);
  void raise_target();
  void explore(Mix mix, Found& best);
  bool keep_links(Mix& mix) const;

  std::optional<Part> averaged_;  // worked on in place of a part whose cycle is long
  const Part& part_;
  Relaxation relaxation_;
  std::vector<Link> links_;  // the part's, and an order among identical items
  Mix root_;

  std::int64_t tallest_;
  std::int64_t bound_;
  std::int64_t ceiling_ = INT64_MAX;  // the peak of some plan of `part_`
  std::int64_t target_ = 0;
  std::int64_t stride_ = 0;
  int presses_ = 0;
  Work last_proof_ = 0;
  Work proof_start_ = 0;
  std::vector<Mix> open_;
  bool useful_ = true;
};

}  // namespace peaks::cycles
