#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "peaks/grandpa.hpp"
#include "ranking/places.hpp"

namespace peaks::ranking {

constexpr bool is_player_id(std::int64_t value) {
  return value >= 1 && value <= max_player_id;
}

/// Counts the appearances of player ids, one case after another.
class Scoreboard {
 public:
  /// The most ids in a case: no score can overflow.
  static constexpr std::uint64_t max_appearances = 4'000'000'000;

  /// Each id must be 1 to `max_player_id`.
  void add(std::span<const std::uint16_t> ids);

  /// Adds the scores of `other`, and clears it.
  void absorb(Scoreboard& other);

  /// The ids in second place, increasing, valid until the next call. Clears the board.
  /// The cost is bounded by a multiple of the ids added, so tiny cases stay cheap.
  std::span<const std::uint16_t> take_second_best();

 private:
  /// Up to here it is cheaper to revisit a case's ids than to sweep the whole board.
  static constexpr std::size_t small_case = 1024;

  template <class Ids>
  void settle(const Ids& candidates);

  std::array<std::uint32_t, max_player_id + 1> scores_{};
  std::uint64_t appearances_ = 0;
  std::array<std::uint16_t, small_case> first_ids_{};
  Places places_{2};
  std::vector<std::uint16_t> second_best_;
};

}  // namespace peaks::ranking
