// From the cells of a row to the key or list that they spell.
#pragma once

#include <span>
#include <string>

#include "peaks/tally.hpp"
#include "ranking/notebook.hpp"

namespace peaks::ranking {

/// Joins the parts of a key. UTF-8 never holds this byte.
inline constexpr char part_break = '\xFF';

/// A cell in the form in which values are compared: folded, unless `exact` is set.
std::string value_identity(std::string_view cell, const TallyOptions& options);

/// The same for a part of a key. Ids that `names` explains are only trimmed, so none are merged.
std::string key_identity(std::string_view cell, const TallyOptions& options);

/// A cell as it is shown.
std::string shown_value(std::string_view cell, const TallyOptions& options);

struct KeySpelling {
  std::string shown;
  std::string identity;  ///< Equal for the spellings of one key.
  bool untidy = false;   ///< The file has it otherwise than it is shown.
};

KeySpelling spell_key(std::span<const std::string> cells, const TallyOptions& options);

bool is_blank_key(std::string_view identity);

/// `titles` are those of the cells' columns.
ListSpelling spell_list(std::span<const std::string> cells, std::span<const std::string> titles,
                        const TallyOptions& options);

/// A list that is a whole file, dated by the file's name.
ListSpelling spell_file_list(const std::string& path, const TallyOptions& options);

std::vector<std::string> parts_of(std::string_view joined);

/// Compares as text, but runs of digits by their value: "Week 2" comes before "Week 10".
bool naturally_less(std::string_view a, std::string_view b);

}  // namespace peaks::ranking
