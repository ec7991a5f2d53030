#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "io/huge_pages.hpp"

namespace peaks::ranking {

/// Numbers texts from 0 in the order in which they first come.
///
/// Once a row is scanned, its cost is this look-up, and that is mostly waiting for memory. So a hit
/// on a short text touches one cache line, and the lines of a batch are all asked for before the
/// first is read.
class Dictionary {
 public:
  static constexpr std::size_t batch_size = 64;
  /// So many bytes are loaded from the start of a text in a batch, however short it is.
  static constexpr std::size_t load_size = 24;
  static constexpr std::uint32_t no_meaning = UINT32_MAX;

  /// Stays where it is until the next call that adds.
  struct Entry {
    std::uint32_t number;
    std::uint32_t meaning;  ///< The owner's to set; at first `no_meaning`.
  };

  std::uint32_t size() const { return size_; }

  /// Throws Error past the limit of 100,000,000 texts.
  Entry& add(std::string_view text);

  /// Stores the entries of `text_at(0)` to `text_at(count - 1)`, at most `batch_size`.
  template <class TextAt>
  void add_batch(std::size_t count, TextAt text_at, Entry** entries) {
    make_room(count);
    std::array<Words, batch_size> words;
    std::array<Slot*, batch_size> pairs;
    for (std::size_t i = count; i-- > 0;) words[i] = words_of(text_at(i));
    for (std::size_t i = count; i-- > 0;) {
      pairs[i] = &slots_[place_of(words[i])];
      __builtin_prefetch(pairs[i]);
    }
    // A text that is not in its first pair of slots waits, or each would cost a mispredicted
    // branch.
    std::uint64_t missed = 0;
    for (std::size_t i = count; i-- > 0;) {
      Slot& slot = pairs[i][difference(pairs[i][0].words, words[i]) != 0 ? 1 : 0];
      entries[i] = &slot.entry;
      missed += missed + (difference(slot.words, words[i]) != 0 ? 1 : 0);
    }
    for (auto left = missed; left != 0; left &= left - 1)
      __builtin_prefetch(pairs[std::countr_zero(left)] + 2);
    for (; missed != 0; missed &= missed - 1) {
      const int i = std::countr_zero(missed);
      entries[i] = &find_or_insert(text_at(i), words[i]);
    }
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  /// A short text and its length plus one; or a long one's hash, place in `long_texts_` and length.
  using Words = std::array<std::uint64_t, 3>;
  static constexpr std::uint64_t long_mark = std::uint64_t{0xFF} << 56;

  struct Slot {
    Words words;  // all zero in a free slot
    Entry entry;
  };

  /// For each short length: the bits of the three loaded words that are text, and the length's
  /// mark.
  static constexpr auto text_masks = [] {
    std::array<std::array<std::uint64_t, 4>, load_size> masks{};
    for (std::size_t size = 0; size < masks.size(); ++size) {
      for (std::size_t at = 0; at < size; ++at)
        masks[size][at / 8] |= std::uint64_t{0xFF} << at % 8 * 8;
      masks[size][3] = (size + 1) << 56;
    }
    return masks;
  }();

  static std::uint64_t load_word(const char* bytes) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  static Words words_of(std::string_view text) {
    if (text.size() >= load_size) [[unlikely]] {
      return {std::hash<std::string_view>()(text), 0, long_mark | text.size()};
    }
    const auto& mask = text_masks[text.size()];
    return {load_word(text.data()) & mask[0], load_word(text.data() + 8) & mask[1],
            (load_word(text.data() + 16) & mask[2]) | mask[3]};
  }

  static Words padded_words_of(std::string_view text);

  static std::uint64_t difference(const Words& a, const Words& b) {
    return (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]);
  }

  /// The first of a pair of slots that share a cache line.
  std::size_t place_of(const Words& words) const {
    // Each step is one to one, and the shifts bring high bits to where the next product spreads
    // them.
    std::uint64_t hash = words[0] * 0x9E3779B97F4A7C15;
    hash = (std::rotl(hash, 29) ^ words[1]) * 0xC2B2AE3D27D4EB4F;
    hash = (std::rotl(hash, 29) ^ words[2]) * 0xD6E8FEB86659FD93;
    return (hash >> shift_) * 2;
  }

  void make_room(std::size_t more) {
    while (2 * (size_ + more) > slots_.size()) grow();
  }

  Entry& find_or_insert(std::string_view text, Words words);
  void grow();

  io::HugeVector<Slot> slots_ = io::HugeVector<Slot>(8);
  int shift_ = 62;
  std::uint32_t size_ = 0;
  std::string long_texts_;
};

}  // namespace peaks::ranking
