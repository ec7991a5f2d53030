// Who is who: merges the spellings and aliases of each key, and finds the names of ids.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "io/notes.hpp"
#include "peaks/tally.hpp"
#include "ranking/notebook.hpp"

namespace peaks::ranking {

/// Renames, from a file with the old name in its first column and the new one in its second.
class Aliases {
 public:
  /// Throws Error for a name with two new ones, or a circle.
  Aliases(const TallyOptions& options, io::Notes& notes);

  /// Gives each part of `key` its last name.
  void apply(KeySpelling& key) const;

 private:
  const TallyOptions& options_;
  std::unordered_map<std::string, std::string> new_names_;  // by identity
};

/// The name of each id, by its identity. Throws Error for an id with two names.
std::unordered_map<std::string, std::string> read_names(const TallyOptions& options, io::Notes& notes);

/// A key within one group of entries.
struct Contender {
  std::uint32_t key = 0;
  std::uint32_t group = 0;
  std::uint32_t best_rank = unranked;  ///< In the whole history.
};

struct Roster {
  /// In its commonest spelling. These point into the notebooks.
  std::vector<const KeySpelling*> keys;
  std::vector<std::string> groups;
  std::vector<Contender> contenders;
  /// For each notebook, the contender of each of its spellings.
  std::vector<std::vector<std::uint32_t>> contender_of;
};

/// Reports the merges.
Roster merge_keys(std::vector<Notebook>& notebooks, const Aliases& aliases,
                  const TallyOptions& options, const io::Notes& notes);

}  // namespace peaks::ranking
