// A history in which each line is a list of keys, from rank 1.
#pragma once

#include "ranking/collector.hpp"

namespace peaks::ranking {

/// A line's first cell names its list if that is a date, or if a header says so. Other lists are
/// numbered on from `unnamed_lists`.
void read_wide_lines(table::TableFile& table, std::size_t file, const TallyOptions& options,
                     Collector& collector, std::uint64_t& unnamed_lists, io::Notes& notes);

}  // namespace peaks::ranking
