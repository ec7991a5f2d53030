// Who is who: gives all spellings of a key one number.
#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "io/notes.hpp"
#include "ranking/dictionary.hpp"
#include "ranking/ranks.hpp"

namespace peaks::ranking {

struct KeySpelling {
  std::string shown;
  std::string identity;  ///< Equal for the spellings of one key.
  bool untidy = false;   ///< The file has it otherwise than it is shown.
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
  struct Applicant {
    KeySpelling key;
    std::string group;
    std::string group_identity;
  };

  struct Enrolled {
    std::uint32_t contender;
    std::uint32_t spelling;
  };

  explicit Roster(bool grouped) : grouped_(grouped) {}

  /// Appends the numbers of each applicant to `enrolled`. Several threads may call it at once.
  void enrol(std::span<Applicant> applicants, std::vector<Enrolled>& enrolled);

  /// Adds what one thread saw of a spelling.
  void credit(Enrolled enrolled, std::uint64_t rows, std::uint32_t best_rank);

  /// Gives each key its commonest spelling, and reports the merges.
  void settle_spellings(const io::Notes& notes);

  const std::vector<Contender>& contenders() const { return contenders_; }
  const std::vector<std::string>& groups() const { return groups_; }
  const KeySpelling& key_of(std::uint32_t contender) const {
    return spellings_[key_spellings_[contenders_[contender].key]].text;
  }

 private:
  struct Spelling {
    KeySpelling text;
    std::uint32_t key;
    std::uint64_t rows = 0;
  };

  std::uint32_t add_spelling(KeySpelling& text);

  bool grouped_;
  std::mutex mutex_;
  Dictionary key_numbers_;
  Dictionary group_numbers_;
  Dictionary contender_numbers_;
  Dictionary spelling_numbers_;          // each means its key
  std::vector<std::uint32_t> variants_;  // the spellings that are not their key's first
  std::deque<Spelling> spellings_;
  std::vector<std::uint32_t> key_spellings_;
  std::vector<std::string> groups_;
  std::vector<Contender> contenders_;
};

/// A key in quotes, for a message.
std::string quoted_key(std::string_view joined);

}  // namespace peaks::ranking
