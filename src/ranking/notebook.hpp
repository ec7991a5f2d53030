// What one thread has learnt from its share of the rows. Dates are not yet settled: that needs the
// whole history.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "ranking/members.hpp"
#include "table/dates.hpp"

namespace peaks::ranking {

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

/// Stands for the time of a list whose rows give more than one.
inline constexpr int several_times = -1;

struct ListSpelling {
  table::DateReading date;  ///< The first among its cells.
  std::optional<int> year;  ///< From a year column.
  std::string identity;     ///< Of the other cells.
  std::string label;        ///< All cells, as written.
  std::string group;        ///< As shown, if lists are grouped.
  bool selected = true;     ///< By the conditions on its own columns.
  Position position;        ///< Of its first row; the line is 0 where it is not needed.
};

struct Notebook {
  std::vector<ListSpelling> lists;
  std::vector<Members> members;        ///< For each of `lists`; they hold contenders.
  std::vector<std::uint32_t> matches;  ///< For each of `lists`, 1 if a row passed the conditions.
  Flaws without_key;
  Flaws without_list;
  Flaws without_rank;
  Flaws unreadable_rank;
};

}  // namespace peaks::ranking
