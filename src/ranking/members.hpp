#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "ranking/ranks.hpp"

namespace peaks::ranking {

/// The keys in one list: a bit for each key of the history where the list is long enough to pay for
/// that, and entries for the rest, for repeats, and where ranks are kept.
class Members {
 public:
  struct Entry {
    std::uint32_t key;
    std::uint32_t rank;
    std::uint32_t rows;
  };

  void add(std::uint32_t key, std::uint32_t rank = unranked) {
    if (rank == unranked && take_bit(key)) return;
    if (entries_.size() == entries_.capacity()) return compact_and_add({key, rank, 1});
    entries_.push_back({key, rank, 1});
  }

  /// Calls `visit(entry)`. A key may come several times.
  template <class Visit>
  void for_each(Visit visit) const {
    std::uint32_t base = 0;
    for (std::uint64_t word : bits_) {
      for (; word != 0; word &= word - 1) visit(Entry{base + std::countr_zero(word), unranked, 1});
      base += 64;
    }
    for (const Entry& entry : entries_) visit(entry);
  }

 private:
  bool take_bit(std::uint32_t key) {
    const std::uint64_t bit = std::uint64_t{1} << key % 64;
    if (key / 64 >= bits_.size() || (bits_[key / 64] & bit) != 0) return false;
    bits_[key / 64] |= bit;
    return true;
  }

  void compact_and_add(Entry entry);
  void move_to_bits();
  void merge_repeats();

  std::vector<std::uint64_t> bits_;
  std::vector<Entry> entries_;
};

}  // namespace peaks::ranking
