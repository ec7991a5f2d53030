// Walks through the lists in order and gives each contender a count, details and spells.
#pragma once

#include <string>
#include <vector>

#include "ranking/roster.hpp"
#include "ranking/timeline.hpp"

namespace peaks::ranking {

/// Rows that name a key again within a list.
struct Repeats {
  std::uint64_t rows = 0;
  /// An example: the least such key in the earliest such list.
  const List* list = nullptr;
  const KeyText* key = nullptr;

  void absorb(const Repeats& other);
};

struct Score {
  std::uint32_t contender;
  std::int64_t count;
  // Set for sorting.
  const KeyText* key = nullptr;
  std::uint64_t key_start = 0;
};

/// The counts of all who appear in `moments`, in no order. Adds to `repeats`.
std::vector<Score> count_scores(const Roster& roster, const std::vector<Moment>& moments,
                                const TallyOptions& options, Repeats& repeats);

/// Fills in what the options ask for of details and spells. `standings` has, for each contender,
/// the one to fill, or null.
void describe_careers(const Roster& roster, const std::vector<Moment>& moments,
                      const TallyOptions& options, const std::vector<Standing*>& standings);

}  // namespace peaks::ranking
