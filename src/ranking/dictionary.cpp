#include "ranking/dictionary.hpp"

#include <bit>
#include <cstring>

#include "peaks/error.hpp"

namespace peaks::ranking {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t long_mark = std::uint64_t{0xFF} << 56;

/// For each length below `load_size`, the bits of the loaded words that belong to the text.
constexpr auto text_masks = [] {
  std::array<std::array<std::uint64_t, 4>, Dictionary::load_size> masks{};
  for (std::size_t size = 0; size < masks.size(); ++size) {
    for (std::size_t at = 0; at < size; ++at) masks[size][at / 8] |= std::uint64_t{0xFF} << at % 8 * 8;
  }
  return masks;
}();

/// Both halves of the product, so that every bit of either factor reaches the low bits.
std::uint64_t mixed(std::uint64_t a, std::uint64_t b) {
  const auto product = __extension__ static_cast<unsigned __int128>(a) * b;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

std::uint64_t load_word(const char* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

}  // namespace

inline Dictionary::Words Dictionary::words_of(std::string_view text) {
  if (text.size() >= load_size) {
    return {std::hash<std::string_view>()(text), 0, long_mark | text.size()};
  }
  const auto& mask = text_masks[text.size()];
  return {load_word(text.data()) & mask[0], load_word(text.data() + 8) & mask[1],
          (load_word(text.data() + 16) & mask[2]) | (text.size() + 1) << 56};
}

inline std::uint64_t Dictionary::hash_of(const Words& words) {
  const std::uint64_t middle = words[2] >= long_mark ? 0 : words[1];
  return mixed(mixed(words[0] ^ 0x9E3779B97F4A7C15, middle ^ 0xC2B2AE3D27D4EB4F) ^ words[2],
               0xD6E8FEB86659FD93);
}

void Dictionary::add_batch(std::span<const std::string_view> texts, std::uint32_t* numbers) {
  while (2 * (size_ + texts.size()) > slots_.size()) grow();
  Slot* const slots = slots_.data();
  const std::size_t mask = slots_.size() - 1;
  std::array<Words, batch_size> words;
  std::array<std::uint64_t, batch_size> hashes;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    words[i] = words_of(texts[i]);
    hashes[i] = hash_of(words[i]);
    __builtin_prefetch(&slots[hashes[i] & mask]);
  }
  // The texts that are not in their first slot wait, or each would cost a mispredicted branch.
  std::array<std::uint8_t, batch_size> missed;
  std::size_t misses = 0;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    Slot& slot = slots[hashes[i] & mask];
    const bool hit = ((slot.words[0] ^ words[i][0]) | (slot.words[1] ^ words[i][1]) |
                      (slot.words[2] ^ words[i][2])) == 0;
    numbers[i] = slot.number;
    slot.uses += hit ? 1 : 0;
    missed[misses] = static_cast<std::uint8_t>(i);
    misses += hit ? 0 : 1;
  }
  for (const std::size_t i : std::span(missed).first(misses)) {
    __builtin_prefetch(&slots[(hashes[i] + 1) & mask]);
  }
  for (const std::size_t i : std::span(missed).first(misses)) {
    numbers[i] = find_or_insert(texts[i], words[i], hashes[i]);
  }
}

std::uint32_t Dictionary::add(std::string_view text) {
  if (2 * std::size_t{size_ + 1} > slots_.size()) grow();
  std::array<char, load_size> padded{};
  if (text.size() < load_size) text = {padded.data(), text.copy(padded.data(), load_size)};
  const Words words = words_of(text);
  return find_or_insert(text, words, hash_of(words));
}

std::uint32_t Dictionary::find_or_insert(std::string_view text, const Words& words,
                                         std::uint64_t hash) {
  const bool is_long = words[2] >= long_mark;
  for (const std::size_t mask = slots_.size() - 1;; ++hash) {
    Slot& slot = slots_[hash & mask];
    if (slot.words[0] == words[0] && slot.words[2] == words[2] &&
        (is_long ? std::string_view(long_texts_).substr(slot.words[1] - 1, text.size()) == text
                 : slot.words[1] == words[1])) {
      ++slot.uses;
      return slot.number;
    }
    if (slot.words[2] != 0) continue;
    if (size_ == max_size) throw Error("more than the limit of 100,000,000 distinct keys or lists");
    slot = {words, size_, 1};
    if (is_long) {
      slot.words[1] = long_texts_.size() + 1;  // never 0, so that a hash alone is no hit
      long_texts_ += text;
    }
    return size_++;
  }
}

void Dictionary::grow() {
  std::vector<Slot> slots(2 * slots_.size());
  for (const Slot& slot : slots_) {
    if (slot.words[2] == 0) continue;
    std::uint64_t at = hash_of(slot.words);
    while (slots[at & (slots.size() - 1)].words[2] != 0) ++at;
    slots[at & (slots.size() - 1)] = slot;
  }
  slots_ = std::move(slots);
}

std::vector<std::uint32_t> Dictionary::uses() const {
  std::vector<std::uint32_t> counts(size_);
  for (const Slot& slot : slots_) {
    if (slot.words[2] != 0) counts[slot.number] = slot.uses;
  }
  return counts;
}

}  // namespace peaks::ranking
