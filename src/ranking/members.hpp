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
    if (rank == unranked && take_bit(bits_, key)) return;
    if (entries_.size() == entries_.capacity()) return compact_and_add({key, rank, 1});
    entries_.push_back({key, rank, 1});
  }

  /// Adds `key_at(0)` to `key_at(count - 1)`.
  template <class KeyAt>
  void add_batch(std::size_t count, KeyAt key_at) {
    for (std::size_t i = 0; i < count; add(key_at(i++))) {
      const std::span<std::uint64_t> bits = bits_;
      while (take_bit(bits, key_at(i))) {
        if (++i == count) return;
      }
    }
  }

  /// Adds `key_at(i)` to `list_at(i)`, for up to 64 keys. Their words lie all over memory, so all
  /// are asked for before the first is written.
  template <class KeyAt, class ListAt>
  static void add_to_each(std::size_t count, KeyAt key_at, ListAt list_at) {
    std::uint64_t all_taken = UINT64_MAX;
    std::array<std::uint64_t*, 64> words;
    for (std::size_t i = 0; i < count; ++i) {
      std::vector<std::uint64_t>& bits = list_at(i).bits_;
      words[i] = key_at(i) / 64 < bits.size() ? &bits[key_at(i) / 64] : &all_taken;
      __builtin_prefetch(words[i]);
    }
    std::uint64_t left = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const std::uint32_t place = key_at(i) % 64;
      left |= (*words[i] >> place & 1) << i;
      *words[i] |= std::uint64_t{1} << place;
    }
    for (; left != 0; left &= left - 1)
      list_at(std::countr_zero(left)).add(key_at(std::countr_zero(left)));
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
  static bool take_bit(std::span<std::uint64_t> bits, std::uint32_t key) {
    const std::uint64_t bit = std::uint64_t{1} << key % 64;
    if (key / 64 >= bits.size() || (bits[key / 64] & bit) != 0) return false;
    bits[key / 64] |= bit;
    return true;
  }

  void compact_and_add(Entry entry);
  void move_to_bits();
  void merge_repeats();

  std::vector<std::uint64_t> bits_;
  std::vector<Entry> entries_;
};

}  // namespace peaks::ranking
