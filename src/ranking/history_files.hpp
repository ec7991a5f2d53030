// Reads the files of a history into notebooks.
#pragma once

#include <string>
#include <vector>

#include "io/notes.hpp"
#include "peaks/tally.hpp"
#include "ranking/notebook.hpp"
#include "table/table_file.hpp"

namespace peaks::ranking {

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

HistoryFiles read_history(const std::vector<Source>& sources, const TallyOptions& options,
                          table::ScanOptions scan, io::Notes& notes);

}  // namespace peaks::ranking
