// Standings from a history of rankings. docs/tally.md explains each option under its flag's name.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "peaks/error.hpp"
#include "peaks/io.hpp"
#include "peaks/table.hpp"

namespace peaks {

enum class Count { lists, rows, days, weeks, points };
enum class DateOrder { from_data, day_first, month_first };

/// Both days belong to it.
struct Period {
  std::chrono::sys_days first;
  std::chrono::sys_days last;
};

struct Condition {
  std::string column;
  std::string value;
};

struct TallyOptions {
  /// Columns, by title or number. Those left empty are picked from the header.
  std::vector<std::string> key;
  std::vector<std::string> list;
  std::string rank;
  bool wide = false;
  bool header = true;
  TableOptions table;
  DateOrder date_order = DateOrder::from_data;

  Count count = Count::lists;
  /// For `Count::points`: those of rank 1, 2 and so on. The counts are in the same unit.
  std::vector<std::int64_t> points;

  std::optional<std::uint32_t> top;
  std::optional<std::chrono::sys_days> from;
  std::optional<std::chrono::sys_days> until;
  std::vector<Period> exclude;
  /// All must hold, but of several on one column any one will do.
  std::vector<Condition> where;
  std::string by;

  std::optional<std::size_t> place;
  std::optional<std::size_t> limit;  ///< Never cuts a tie.
  bool details = false;
  bool spells = false;

  bool exact = false;
  std::optional<Source> aliases;
  std::optional<Source> names;

  unsigned threads = 0;  ///< 0: one for each core.
  NoteSink on_note;
  /// Told the number of bytes read so far. Calls never overlap, but may come from any thread.
  std::function<void(std::uint64_t)> on_progress;
};

/// An unbroken run of lists.
struct Spell {
  std::string from;  ///< The first and last list, or day held when days or weeks are counted.
  std::string to;
  std::int64_t length = 0;     ///< In days or weeks when those are counted, else in lists.
  std::size_t first_step = 0;  ///< Indexes into `Standings::steps`.
  std::size_t last_step = 0;
};

/// What `TallyOptions::details` and `TallyOptions::spells` add to a standing.
struct Career {
  std::optional<std::uint32_t> best_rank;  ///< Only with `details`.
  std::string first_list;
  std::string last_list;
  Spell streak;               ///< The longest spell; of equal ones, the first.
  std::vector<Spell> spells;  ///< Only with `spells`.
};

struct Standing {
  std::size_t place = 0;  ///< Dense, from 1.
  std::vector<std::string> key;
  std::string name;  ///< From `TallyOptions::names`.
  std::int64_t count = 0;
  std::shared_ptr<const Career> career;  ///< Null unless asked for.
};

/// A moment of the history: the lists of one date, or one list without a date.
struct Step {
  std::string label;
  std::optional<Period> held;  ///< Until the day before the next.
};

struct Standings {
  std::string group;  ///< The value of `TallyOptions::by`.
  std::size_t lists = 0;
  std::size_t contenders = 0;  ///< Before `place` and `limit`.
  std::vector<Standing> rows;  ///< By place, then by key.
  std::vector<Step> steps;     ///< Only with `TallyOptions::spells`.
};

struct Tally {
  std::vector<std::string> key_columns;  ///< As the first file names them.
  std::string group_column;
  std::size_t lists = 0;
  std::vector<Standings> groups;  ///< One, unless `TallyOptions::by` is set.
};

/// Reads the files, and those within any directory among them. Throws Error for bad input.
/// Time is linear in the bytes; memory grows with the distinct keys and lists, not with the text.
Tally tally(const std::vector<Source>& sources, const TallyOptions& options = {});

}  // namespace peaks
