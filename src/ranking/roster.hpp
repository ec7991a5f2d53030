// Who is who: gives all spellings of a key one number.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "io/notes.hpp"
#include "ranking/dictionary.hpp"
#include "ranking/ranks.hpp"

namespace peaks::ranking {

struct KeyText {
  std::string_view shown;
  std::string_view identity;  ///< Equal for the spellings of one key.
};

/// The spellings of keys that one thread has met, and for each its rows and best rank.
struct SpellingBook {
  struct Spelling {
    KeyText text;
    bool untidy = false;  ///< The file has it otherwise than it is shown.
    std::uint32_t contender = 0;
  };

  /// Keeps a copy of the texts.
  void add(std::string_view shown, std::string_view identity, bool untidy);

  std::vector<Spelling> spellings;
  std::vector<std::uint32_t> rows;
  std::vector<std::uint32_t> best_ranks;
  std::unique_ptr<std::pmr::monotonic_buffer_resource> texts =
      std::make_unique<std::pmr::monotonic_buffer_resource>();
};

/// A key within one group of entries. Without such groups, a key is one contender.
struct Contender {
  std::uint32_t key = 0;
  std::uint32_t group = 0;
  std::uint32_t best_rank = unranked;  ///< In the whole history.
};

/// Shared by the reading threads. Its numbers depend on their timing, so no order may rest on them.
class Roster {
 public:
  struct Group {
    std::string shown;
    std::string identity;
  };

  /// Sets the contenders of a batch of spellings, whose `groups` are given if entries have any.
  /// Several threads may call it at once; they share no more than the look-up.
  void enrol(std::span<SpellingBook::Spelling> spellings, std::span<const Group> groups);

  /// Takes a thread's book, once all threads have read all rows.
  void adopt(SpellingBook book);

  /// Gives each key its commonest spelling, and reports the merges.
  void settle_spellings(const io::Notes& notes);

  const std::vector<Contender>& contenders() const { return contenders_; }
  const std::vector<std::string>& groups() const { return groups_; }
  const KeyText& key_of(std::uint32_t contender) const {
    return keys_[contenders_[contender].key]->text;
  }

 private:
  std::mutex mutex_;
  Dictionary key_numbers_;
  Dictionary group_numbers_;
  Dictionary contender_numbers_;
  std::vector<SpellingBook> books_;
  std::vector<const SpellingBook::Spelling*> keys_;  // a spelling of each
  std::vector<std::string> groups_;
  std::vector<Contender> contenders_;
};

/// A key in quotes, for a message.
std::string quoted_key(std::string_view joined);

}  // namespace peaks::ranking
