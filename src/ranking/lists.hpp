// Which list is which: settles the order of day and month, merges spellings, and puts lists in
// order.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ranking/history_files.hpp"

namespace peaks::ranking {

struct List {
  /// For a list that only has a year, the first day of that.
  std::optional<table::Day> date;
  bool has_day = false;
  std::string label;
  std::string group;
  bool matches = false;                ///< Some row of it passed the conditions.
  std::vector<const Members*> shares;  ///< What each notebook has of it.
};

bool counts_time(const TallyOptions& options);

/// The selected lists, from the earliest. Throws Error if `options` need dates, or an order of day
/// and month, that the history does not give.
std::vector<List> merge_lists(const HistoryFiles& history, const TallyOptions& options,
                              const io::Notes& notes);

}  // namespace peaks::ranking
