#include "ranking/scoreboard.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>
#include <utility>

namespace peaks::ranking {

void Scoreboard::add(std::span<const std::uint16_t> ids) {
  if (appearances_ + ids.size() <= small_case) {
    std::ranges::copy(ids, first_ids_.begin() + appearances_);
  }
  appearances_ += ids.size();
  // The loop is bound by its loads, so one load fetches two ids.
#pragma GCC unroll 4
  for (std::size_t at = 0; at + 1 < ids.size(); at += 2) {
    std::uint32_t two = 0;
    std::memcpy(&two, &ids[at], sizeof two);
    ++scores_[two & 0xFFFF];
    ++scores_[two >> 16];
  }
  if (ids.size() % 2 == 1) ++scores_[ids.back()];
}

void Scoreboard::absorb(Scoreboard& other) {
  if (other.appearances_ <= small_case) {
    const auto ids = std::span(other.first_ids_).first(other.appearances_);
    add(ids);
    for (const std::uint16_t id : ids) other.scores_[id] = 0;
  } else {
    appearances_ += other.appearances_;
    const auto theirs = std::exchange(other.scores_, {});
    for (int id = 1; id <= max_player_id; ++id) scores_[id] += theirs[id];
  }
  other.appearances_ = 0;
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
