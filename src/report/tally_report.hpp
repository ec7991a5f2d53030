#pragma once

#include <string>

#include "peaks/tally.hpp"
#include "report/table.hpp"

namespace peaks::report {

struct TallyView {
  const Tally& tally;
  const TallyOptions& options;
  int decimals = 0;        ///< Counts are in units of 10^-decimals, for points such as 0.5.
  bool reigns = false;     ///< Shows the spells; in a table and in CSV, in place of the standings.
  bool fold_ties = false;  ///< A table may shorten a huge tie.
};

/// "lists", "weeks" and so on.
std::string unit_name(Count count);

std::string tally_report(const TallyView& view, Format format);

/// A timeline for each leader. The tally must have spells.
std::string tally_plot(const TallyView& view);

}  // namespace peaks::report
