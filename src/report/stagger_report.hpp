#pragma once

#include <optional>
#include <string>

#include "cycles/items.hpp"
#include "report/table.hpp"

namespace peaks::report {

struct StaggerView {
  const cycles::ItemTable& items;
  const Plan& plan;
  std::optional<std::int64_t> horizon;
  bool evaluated = false;  ///< The plan is today's, and nothing was searched.
};

/// The peak, the bound and the gap in one line.
std::string stagger_summary(const StaggerView& view);
std::string stagger_report(const StaggerView& view, Format format);
std::string stagger_plot(const StaggerView& view);

}  // namespace peaks::report
