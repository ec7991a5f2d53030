#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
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

  /// Adds `keys[i]` to `list_at(i)`, for up to 64 keys. All words are found and fetched before the
  /// first is written, since many processors let no load pass a store whose address is unknown.
  template <class ListAt>
  static void add_batch(std::span<const std::uint32_t> keys, ListAt list_at) {
    std::uint64_t all_taken = UINT64_MAX;
    std::array<std::uint64_t*, 64> words;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      std::vector<std::uint64_t>& bits = list_at(i).bits_;
      words[i] = keys[i] / 64 < bits.size() ? &bits[keys[i] / 64] : &all_taken;
      __builtin_prefetch(words[i]);
    }
    std::uint64_t left = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
      left |= (*words[i] >> keys[i] % 64 & 1) << i;
      *words[i] |= std::uint64_t{1} << keys[i] % 64;
    }
    for (; left != 0; left &= left - 1)
      list_at(std::countr_zero(left)).add(keys[std::countr_zero(left)]);
  }

  std::span<const std::uint64_t> bits() const { return bits_; }
  std::span<const Entry> entries() const { return entries_; }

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
  /// Sets the key's bit, if there is one and it is clear.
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
