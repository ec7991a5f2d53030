// Reads the files of a history into notebooks.
#pragma once

#include <string>
#include <vector>

#include "io/notes.hpp"
#include "peaks/tally.hpp"
#include "ranking/notebook.hpp"
#include "ranking/roster.hpp"
#include "table/table_file.hpp"

namespace peaks::ranking {

/// Each thread has tables of its own, and more than these would only add memory.
inline constexpr unsigned max_tally_threads = 8;

struct HistoryFiles {
  std::vector<std::string> names;  ///< What `Position::file` refers to.
  std::vector<std::string> key_columns;
  std::string group_column;  ///< Empty for the years of the lists' dates.
  bool groups_lists = false;
  bool lists_are_files = false;
  std::vector<Notebook> notebooks;
};

/// `sources` with each directory replaced by the tables within it, at any depth, in natural order.
/// A file that is named twice is kept once.
std::vector<Source> files_within(const std::vector<Source>& sources, const io::Notes& notes);

/// Enrols the keys in `roster`.
HistoryFiles read_history(const std::vector<Source>& sources, const TallyOptions& options,
                          table::ScanOptions scan, Roster& roster, io::Notes& notes);

}  // namespace peaks::ranking
