// How long each list holds, and which lists and days the date filters leave.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ranking/lists.hpp"

namespace peaks::ranking {

/// The lists of one date, or one list without a day. Streaks go from moment to moment.
struct Moment {
  std::vector<const List*> lists;
  std::optional<Period> held;
  std::int64_t days = 0;  ///< Those of `held` that count; 1 unless time is counted.
};

/// Each moment holds until the next, and the last for the commonest gap or through `until`.
/// Throws Error if time is counted and there is neither.
std::vector<Moment> moments_of(std::span<const List* const> lists, const TallyOptions& options);

/// What the date filters, and `year` if given, leave of `moments`. When time is counted that is
/// the days within them, whatever the date of the list that holds on those days.
std::vector<Moment> filtered(const std::vector<Moment>& moments, const TallyOptions& options,
                             std::optional<int> year = std::nullopt);

}  // namespace peaks::ranking
