#include "ranking/scoreboard.hpp"

#include <algorithm>
#include <ranges>

namespace peaks::ranking {

void Scoreboard::add(std::span<const std::uint16_t> ids) {
  if (appearances_ + ids.size() <= small_case) {
    std::ranges::copy(ids, first_ids_.begin() + appearances_);
  }
  appearances_ += ids.size();
#pragma GCC unroll 8
  for (const std::uint16_t id : ids) ++scores_[id];
}

std::span<const std::uint16_t> Scoreboard::take_second_best() {
  if (appearances_ <= small_case) {
    settle(std::span(first_ids_).first(appearances_));
    std::ranges::sort(second_best_);
  } else {
    settle(std::views::iota(1, max_player_id + 1));
  }
  appearances_ = 0;
  return second_best_;
}

template <class Ids>
void Scoreboard::settle(const Ids& candidates) {
  places_.clear();
  for (const auto id : candidates) places_.add(scores_[id]);
  // A score of 0 belongs to nobody: such a player was in no ranking.
  const Places::Score second = places_.score_at(2).value_or(0);
  second_best_.clear();
  for (const auto id : candidates) {
    if (scores_[id] == second && second > 0) second_best_.push_back(static_cast<std::uint16_t>(id));
    scores_[id] = 0;  // so a repeated candidate is taken once
  }
}

}  // namespace peaks::ranking
