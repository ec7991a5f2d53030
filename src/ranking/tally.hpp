#pragma once

#include "peaks/tally.hpp"
#include "table/table_file.hpp"

namespace peaks::ranking {

/// `tally` with a chosen kernel, block size and number of threads.
Tally tally_with(const table::ScanOptions& scan, const std::vector<Source>& sources,
                 const TallyOptions& options);

}  // namespace peaks::ranking
