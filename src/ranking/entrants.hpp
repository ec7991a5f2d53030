// One thread's way from the key fields of rows to contenders. Each distinct spelling is decoded and
// folded once; after that a row costs one look-up.
#pragma once

#include "ranking/columns.hpp"
#include "ranking/renames.hpp"
#include "ranking/roster.hpp"

namespace peaks::ranking {

/// A file that is being read.
struct OpenFile {
  const table::TableFile& table;
  std::size_t index;
  Columns columns;

  std::vector<std::string> cells(const table::Rows& rows, std::size_t row,
                                 std::span<const std::size_t> wanted) const;
};

using BatchEntries = std::array<Dictionary::Entry*, Dictionary::batch_size>;

/// Stores the entry of each row's `columns`, as they are in the file. `joined` is scratch space.
void look_up(Dictionary& dictionary, const table::Rows& rows, std::span<const std::size_t> columns,
             std::string& joined, BatchEntries& entries);

class Entrants {
 public:
  /// Its meaning is its contender, plus `doubtful` if it may be a blank or a title.
  using Key = Dictionary::Entry;
  using Keys = std::array<Key, Dictionary::batch_size>;
  static constexpr std::uint32_t doubtful = 1U << 31;

  Entrants(const TallyOptions& options, const Aliases& aliases, Roster& roster)
      : options_(options), aliases_(aliases), roster_(roster) {}

  /// Finds the keys of a batch of rows. Returns whether none is doubtful.
  bool find(const OpenFile& file, const table::Rows& rows, Keys& keys);
  /// Doubtful only if it is blank.
  Key find(const std::string& cell);

  void note_rank(Key key, std::uint32_t rank) {
    std::uint32_t& best = book_.best_ranks[key.number];
    best = std::min(best, rank);
  }

  /// Hands all spellings to the roster. Threads must take turns.
  void finish() { roster_.adopt(std::move(book_)); }

 private:
  void add_spelling_of_row(const OpenFile& file, const table::Rows& rows, std::size_t row,
                           Dictionary::Entry& entry);
  void add_spelling(Dictionary::Entry& entry, std::string_view shown, std::string_view identity,
                    bool untidy, bool is_doubtful);
  void enrol();

  const TallyOptions& options_;
  const Aliases& aliases_;
  Roster& roster_;
  Dictionary fields_;  // numbered as in the book
  SpellingBook book_;
  std::vector<Dictionary::Entry*> applicants_;  // those of the last spellings, not yet enrolled
  std::vector<Roster::Group> their_groups_;
  std::string scratch_;
};

}  // namespace peaks::ranking
