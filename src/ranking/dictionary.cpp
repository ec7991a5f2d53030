#include "ranking/dictionary.hpp"

#include <utility>

#include "peaks/error.hpp"

namespace peaks::ranking {

Dictionary::Words Dictionary::padded_words_of(std::string_view text) {
  std::array<char, load_size> padded{};
  if (text.size() < load_size) text = {padded.data(), text.copy(padded.data(), load_size)};
  return words_of(text);
}

Dictionary::Entry& Dictionary::add(std::string_view text) {
  make_room(1);
  return find_or_insert(text, padded_words_of(text));
}

Dictionary::Entry& Dictionary::find_or_insert(std::string_view text, Words words) {
  constexpr std::uint32_t max_size = 100'000'000;
  const bool is_long = words[2] >= long_mark;
  std::size_t at = place_of(words);
  for (; slots_[at].words[2] != 0; at = (at + 1) & (slots_.size() - 1)) {
    const Words& known = slots_[at].words;
    if (known[0] == words[0] && known[2] == words[2] &&
        (is_long ? std::string_view(&long_texts_[known[1] - 1], text.size()) == text
                 : known[1] == words[1])) {
      return slots_[at].entry;
    }
  }
  if (size_ == max_size) throw Error("more than the limit of 100,000,000 distinct keys or lists");
  if (is_long) {
    words[1] = long_texts_.size() + 1;  // never 0, so that a hash alone is no match
    long_texts_ += text;
  }
  slots_[at] = {words, {size_++, no_meaning}};
  return slots_[at].entry;
}

void Dictionary::grow() {
  constexpr std::size_t small = 1 << 16;  // such tables are cheaper to overshoot than to refill
  const int doublings = slots_.size() < small ? 2 : 1;
  shift_ -= doublings;
  for (const Slot& slot : std::exchange(slots_, io::HugeVector<Slot>(slots_.size() << doublings))) {
    if (slot.words[2] == 0) continue;
    Words words = slot.words;
    if (words[2] >= long_mark) words[1] = 0;
    std::size_t at = place_of(words);
    while (slots_[at].words[2] != 0) at = (at + 1) & (slots_.size() - 1);
    slots_[at] = slot;
  }
}

}  // namespace peaks::ranking
