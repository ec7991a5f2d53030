// A table of items as loads in exact whole units.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/notes.hpp"
#include "peaks/io.hpp"
#include "peaks/stagger.hpp"

namespace peaks::cycles {

inline constexpr std::size_t max_items = 1'000'000;

struct ItemTable {
  struct Row {
    std::vector<std::string> cells;  ///< As in the file, but with a point for a decimal comma.
    std::string name;
    std::size_t copies = 1;  ///< So many loads in a row stand for it.
  };

  std::vector<std::string> titles;
  std::optional<std::size_t> offset_column;
  std::optional<std::size_t> copies_column;
  std::vector<Row> rows;
  std::vector<Load> loads;
  /// A load of this many units is a quantity of 1.
  std::int64_t scale = 1;
  /// False if no scale within 61 bits makes every load whole, so that they are rounded down.
  bool exact = true;
};

/// Throws Error, with its line, for a row that is no item.
ItemTable read_items(const Source& source, const TableOptions& options, io::Notes& notes);

}  // namespace peaks::cycles
