// From decimal quantities to loads in one common whole unit.
#pragma once

#include <span>

#include "cycles/items.hpp"
#include "table/decimal.hpp"

namespace peaks::cycles {

enum class Form { drain, fill, burst, profile };

/// A row, read but not yet scaled.
struct Entry {
  std::uint64_t line = 0;
  Form form = Form::drain;
  std::vector<table::Decimal> amounts;  // the quantity, or the profile
  std::int64_t duration = 0;
  Load load;

  /// What an amount is divided by to give the unit in which its loads are whole.
  std::int64_t divisor() const {
    return form == Form::drain || form == Form::fill ? load.profile.period : 1;
  }
};

/// Sets the loads and the scale of `items`, whose rows are the `entries`. Throws Error, with its
/// line in `file`, for an overflow.
void add_scaled_loads(const std::string& file, std::span<const Entry> entries, ItemTable& items);

}  // namespace peaks::cycles
