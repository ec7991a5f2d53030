// Turns rows into a notebook. A row costs a look-up for its key, one for its list, and a bit.
#pragma once

#include <map>
#include <span>

#include "ranking/entrants.hpp"
#include "ranking/notebook.hpp"

namespace peaks::ranking {

/// Whether a key's best rank depends on which lists count, so that ranks are kept with each list.
bool keeps_ranks_by_list(const TallyOptions& options);

/// One for each thread.
class alignas(128) Collector {
 public:
  Collector(const TallyOptions& options, const Aliases& aliases, Roster& roster);

  /// Where ranks come from the order of the rows, one collector must get all of them, in order.
  void add_rows(const OpenFile& file, const table::Rows& rows);

  /// The index of a list, which counts even if no row follows.
  std::uint32_t add_list(ListSpelling list);
  /// The list of all rows to come, in a file without a list column.
  void add_file_list(const ListSpelling& list) { file_list_ = add_list(list); }
  /// Adds the next entry of a list in rank order.
  void add_entry(std::uint32_t list, const std::string& key);

  /// The values seen in the columns of conditions, as far as they are kept for hints.
  const std::vector<std::string>& values_seen() const { return values_seen_; }

  Notebook finish();

 private:
  using Key = Entrants::Key;
  using Numbers = std::array<std::uint32_t, Dictionary::batch_size>;

  void add_entries(const OpenFile& file, const table::Rows& rows, const Key* keys);
  bool is_entry(const OpenFile& file, const table::Rows& rows, std::uint32_t row);
  bool find_lists(const OpenFile& file, const table::Rows& rows, Numbers& lists);
  void add_entry_of_row(const OpenFile& file, const table::Rows& rows, std::uint32_t row,
                        std::uint32_t list, Key key);
  std::uint32_t new_list(const OpenFile& file, const table::Rows& rows, std::uint32_t row);
  bool passes(const OpenFile& file, const table::Rows& rows, std::uint32_t row, std::size_t filter);
  std::uint32_t odd_rank(const OpenFile& file, const table::Rows& rows, std::uint32_t row);
  void record(std::uint32_t list, Key key, std::uint32_t rank);

  const TallyOptions& options_;
  std::uint32_t worst_rank_counted_;
  std::uint32_t worst_rank_kept_;

  Notebook notebook_;
  Entrants entrants_;
  Dictionary lists_;  // fields as they are in the files; each means an index in the notebook
  Dictionary list_identities_;
  std::vector<std::uint32_t> list_lengths_;
  std::uint32_t file_list_ = 0;
  std::size_t last_file_ = 0;
  Dictionary odd_ranks_;
  std::map<std::string, Dictionary> filters_;  // by the values asked for; each means 1 if it passes
  std::vector<Dictionary*> file_filters_;
  std::vector<std::string> values_seen_;
  std::string joined_;
};

}  // namespace peaks::ranking
