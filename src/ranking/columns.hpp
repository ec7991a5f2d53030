// Which columns of a file hold the key, the list and the rank.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "peaks/tally.hpp"
#include "table/table_file.hpp"

namespace peaks::ranking {

struct Columns {
  struct Filter {
    std::size_t column;
    std::vector<std::string> values;
    bool on_lists;  ///< It is one of the list's columns, so it picks whole lists.
  };

  std::vector<std::size_t> key;
  std::vector<std::size_t> list;  ///< None if the file is a list.
  bool lists_by_file = false;     ///< No list reaches into another file.
  std::optional<std::size_t> rank;
  std::vector<Filter> filters;
  /// The column of `by`, if there is one: it sorts either whole lists or entries into groups.
  std::optional<std::size_t> list_group;
  std::optional<std::size_t> entry_group;
};

bool needs_ranks(const TallyOptions& options);
bool is_year_title(std::string_view title);
bool is_list_title(std::string_view title);

/// Titles by which a header is recognised.
std::vector<std::string> known_titles(const TallyOptions& options);

/// Says what it picked. `is_alone` if the history has no other file. Throws Error, showing the
/// candidates, where the header does not make the choice plain.
Columns choose_columns(const table::TableFile& file, const TallyOptions& options, bool is_alone,
                       io::Notes& notes);

}  // namespace peaks::ranking
