#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <vector>

namespace peaks::ranking {

/// Dense places: the highest score is place 1, the next distinct score place 2, however many tie.
class Places {
 public:
  using Score = std::int64_t;

  /// Keeps track of the first `depth` places, at least one.
  explicit Places(std::size_t depth) : depth_(depth) {}

  /// O(1) for a score below the places kept, or when scores come in falling order.
  void add(Score score) {
    if (score > lowest_kept_) insert(score);
  }

  /// The score of `place`, from 1, if anyone holds it.
  std::optional<Score> score_at(std::size_t place) const {
    return place <= scores_.size() ? std::optional(scores_[place - 1]) : std::nullopt;
  }

  /// The place, from 1, of a score that was added; `depth + 1` for any below the places kept.
  std::size_t place_of(Score score) const {
    return std::ranges::lower_bound(scores_, score, std::greater()) - scores_.begin() + 1;
  }

  void clear() {
    scores_.clear();
    lowest_kept_ = std::numeric_limits<Score>::min();
  }

 private:
  void insert(Score score) {
    const auto at = std::ranges::lower_bound(scores_, score, std::greater());
    if (at != scores_.end() && *at == score) return;
    scores_.insert(at, score);
    if (scores_.size() > depth_) scores_.pop_back();
    if (scores_.size() == depth_) lowest_kept_ = scores_.back();
  }

  Score lowest_kept_ = std::numeric_limits<Score>::min();  // once all places are held
  std::size_t depth_;
  std::vector<Score> scores_;  // distinct, falling
};

}  // namespace peaks::ranking
