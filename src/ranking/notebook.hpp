// What one thread has learnt from its share of the rows. Spellings are not yet merged, nor dates
// settled: both need the whole history.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ranking/members.hpp"
#include "table/dates.hpp"

namespace peaks::ranking {

/// Joins the parts of a key. UTF-8 never holds this byte.
inline constexpr char part_break = '\xFF';

struct Position {
  std::size_t file = 0;
  std::uint64_t line = 0;

  auto operator<=>(const Position&) const = default;
};

/// Rows with the same flaw, for one warning.
struct Flaws {
  std::uint64_t rows = 0;
  Position first;
  std::string first_text;

  void absorb(const Flaws& other) {
    if (other.rows > 0 && (rows == 0 || other.first < first)) {
      first = other.first;
      first_text = other.first_text;
    }
    rows += other.rows;
  }
};

struct KeySpelling {
  std::string shown;
  std::string identity;  ///< Equal for the spellings of one key.
  std::string group;     ///< As shown, if entries are grouped.
  std::uint32_t rows = 0;
  std::uint32_t best_rank = unranked;
  bool untidy = false;  ///< The file has it otherwise than it is shown.
};

/// Stands for the time of a list whose rows give more than one.
inline constexpr int several_times = -1;

struct ListSpelling {
  table::DateReading date;  ///< The first among its cells.
  std::optional<int> year;  ///< From a year column.
  std::string identity;     ///< Of the other cells.
  std::string label;        ///< All cells, as written.
  std::string group;        ///< As shown, if lists are grouped.
  bool selected = true;     ///< By the conditions on its own columns.
  Position position;        ///< Of its first row; the line is 0 for a date beyond doubt.
};

struct Notebook {
  std::vector<KeySpelling> keys;
  std::vector<ListSpelling> lists;
  std::vector<Members> members;  ///< For each of `lists`; they hold indexes into `keys`.
  std::vector<std::uint32_t> matches;  ///< For each of `lists`, 1 if a row passed the conditions.
  Flaws without_key;
  Flaws without_list;
  Flaws without_rank;
  Flaws unreadable_rank;
};

}  // namespace peaks::ranking
