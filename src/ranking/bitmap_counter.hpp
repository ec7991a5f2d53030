#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "ranking/members.hpp"

namespace peaks::ranking {

/// Counts the lists that each key is in, 64 keys at a time, for lists that are mostly bitmaps.
class BitmapCounter {
 public:
  /// Its counts are bytes, so they must be taken after so many lists.
  static constexpr int max_lists = 255;

  explicit BitmapCounter(std::size_t keys) : words_(keys / 64 + 1) {}

  /// Whether a pass over all keys costs less than one over the members of `shares`.
  bool suits(std::span<const Members* const> shares) const {
    return std::ranges::any_of(
        shares, [&](const Members* share) { return 2 * share->bits().size() >= words_; });
  }

  /// Calls `on_repeat(key, rows)` for the rows beyond a key's first. Returns whether it is full.
  template <class OnRepeat>
  bool add_list(std::span<const Members* const> shares, OnRepeat on_repeat) {
    present_.assign(words_, 0);
    counts_.resize(words_);
    for (const Members* share : shares) {
      const auto bits = share->bits().first(std::min(words_, share->bits().size()));
      for (std::uint32_t word = 0; word < bits.size(); ++word) {
        for (auto twice = present_[word] & bits[word]; twice != 0; twice &= twice - 1) {
          on_repeat(64 * word + std::countr_zero(twice), 1);
        }
        present_[word] |= bits[word];
      }
      for (const Members::Entry& entry : share->entries()) {
        const std::uint64_t bit = std::uint64_t{1} << entry.key % 64;
        const std::uint32_t repeats = entry.rows - ((present_[entry.key / 64] & bit) == 0 ? 1 : 0);
        if (repeats > 0) on_repeat(entry.key, repeats);
        present_[entry.key / 64] |= bit;
      }
    }
    for (std::size_t word = 0; word < words_; ++word) {
      const std::uint64_t present = present_[word];
#pragma GCC unroll 8
      for (int shift = 0; shift < 8; ++shift)
        counts_[word][shift] += present >> shift & 0x0101010101010101;
    }
    return ++lists_ == max_lists;
  }

  /// Calls `add(key, lists)` for each key that was in any, and starts again.
  template <class Add>
  void take_counts(Add add) {
    for (std::uint32_t key = 0; key < 64 * counts_.size(); ++key) {
      const auto lists =
          static_cast<std::uint8_t>(counts_[key / 64][key % 8] >> (key % 64 / 8 * 8));
      if (lists != 0) add(key, lists);
    }
    counts_.clear();
    lists_ = 0;
  }

 private:
  std::size_t words_;
  std::vector<std::uint64_t> present_;
  /// Byte b of counts_[w][s] counts the key 64w + 8b + s.
  std::vector<std::array<std::uint64_t, 8>> counts_;
  int lists_ = 0;
};

}  // namespace peaks::ranking
