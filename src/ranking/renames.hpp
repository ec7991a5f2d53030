// The side files that give keys other names: aliases, which merge, and names of ids, which do not.
#pragma once

#include <string>
#include <unordered_map>

#include "io/notes.hpp"
#include "peaks/tally.hpp"
#include "ranking/spelling.hpp"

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
std::unordered_map<std::string, std::string> read_names(const TallyOptions& options,
                                                        io::Notes& notes);

}  // namespace peaks::ranking
