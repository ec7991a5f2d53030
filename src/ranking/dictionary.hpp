#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace peaks::ranking {

/// Numbers texts from 0 in the order in which they first come, and counts how often each does.
///
/// Once a row is scanned, its cost is this look-up. A short text lives in its slot, so a hit takes
/// one cache line, and the lines of a batch are fetched side by side.
class Dictionary {
 public:
  static constexpr std::size_t batch_size = 128;
  static constexpr std::uint32_t max_size = 100'000'000;
  /// So many bytes are loaded from the start of a text in a batch, however short it is.
  static constexpr std::size_t load_size = 24;

  Dictionary() : slots_(16) {}

  std::uint32_t size() const { return size_; }

  /// Numbers up to `batch_size` texts. Throws Error past `max_size`.
  void add_batch(std::span<const std::string_view> texts, std::uint32_t* numbers);
  std::uint32_t add(std::string_view text);

  /// How often each number was given.
  std::vector<std::uint32_t> uses() const;

 private:
  /// A short text and its length plus one, or a long one's hash and place in `long_texts_`.
  using Words = std::array<std::uint64_t, 3>;

  struct alignas(32) Slot {
    Words words{};  // the last is 0 in a free slot
    std::uint32_t number = 0;
    std::uint32_t uses = 0;
  };

  static Words words_of(std::string_view text);
  static std::uint64_t hash_of(const Words& words);
  std::uint32_t find_or_insert(std::string_view text, const Words& words, std::uint64_t hash);
  void grow();

  std::vector<Slot> slots_;
  std::uint32_t size_ = 0;
  std::string long_texts_;
};

}  // namespace peaks::ranking
