// Turns rows into a notebook. Each distinct spelling is decoded and folded once; after that a row
// costs two look-ups and a bit.
#pragma once

#include <map>
#include <span>

#include "ranking/columns.hpp"
#include "ranking/dictionary.hpp"
#include "ranking/notebook.hpp"

namespace peaks::ranking {

/// A file that is being read.
struct OpenFile {
  const table::TableFile& table;
  std::size_t index;
  Columns columns;
};

/// Whether a key's best rank depends on which lists count, so that ranks are kept with each list.
bool keeps_ranks_by_list(const TallyOptions& options);

/// One for each thread.
class alignas(128) Collector {
 public:
  explicit Collector(const TallyOptions& options);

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
  using RowIndexes = std::span<std::uint32_t>;
  using Batch = std::array<std::uint32_t, Dictionary::batch_size>;

  /// What is known of each distinct field of a column, or of several joined.
  struct Memo {
    Dictionary dictionary;
    std::vector<std::uint32_t> meanings;
  };

  void look_up(Dictionary& dictionary, const table::Rows& rows, RowIndexes batch,
               std::span<const std::size_t> columns, Batch& numbers);
  RowIndexes find_keys(const OpenFile& file, const table::Rows& rows, RowIndexes batch, Batch& keys);
  bool is_entry(const OpenFile& file, const table::Rows& rows, std::uint32_t row, std::uint32_t key);
  void find_lists(const OpenFile& file, const table::Rows& rows, RowIndexes batch, Batch& lists);
  std::uint32_t new_list(const OpenFile& file, const table::Rows& rows, std::uint32_t row);
  bool passes(const OpenFile& file, const table::Rows& rows, std::uint32_t row, std::size_t filter);
  std::uint32_t odd_rank(const OpenFile& file, const table::Rows& rows, std::uint32_t row);
  void record(std::uint32_t list, std::uint32_t key, std::uint32_t rank);

  const TallyOptions& options_;
  std::uint32_t worst_rank_counted_;
  std::uint32_t worst_rank_kept_;

  Notebook notebook_;
  Dictionary keys_;
  std::vector<std::uint8_t> doubtful_;  // for each key: it may be a blank or a title
  Memo lists_;                          // to the index in the notebook
  Dictionary list_identities_;
  std::vector<std::uint32_t> list_lengths_;
  std::uint32_t file_list_ = 0;
  Memo odd_ranks_;
  std::map<std::string, Memo> filters_;  // by title: whether the field passes
  std::vector<Memo*> file_filters_;
  std::vector<std::string> values_seen_;
  std::string joined_;
};

}  // namespace peaks::ranking
