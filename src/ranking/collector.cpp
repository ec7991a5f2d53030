#include "ranking/collector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "io/visible.hpp"
#include "ranking/spelling.hpp"
#include "table/text.hpp"

namespace peaks::ranking {
namespace {

using table::Rows;

constexpr std::uint32_t no_list = Dictionary::no_meaning - 1;
constexpr std::uint32_t doubtful = Entrants::doubtful;

/// The digits of a field of one to eight bytes as their values, after zeros. Loads eight bytes.
inline std::uint64_t digit_values(std::string_view field) {
  std::uint64_t word = 0;
  std::memcpy(&word, field.data(), sizeof word);
  return (word ^ 0x3030303030303030) << (0 - 8 * field.size()) % 64;
}

/// Whether `field` is a number from 1 in at most eight digits.
inline bool is_plain_rank(std::string_view field) {
  const std::uint64_t digits = digit_values(field);
  const std::uint64_t above_nine = ((digits + 0x7676767676767676) | digits) & 0x8080808080808080;
  return (above_nine | (field.size() - 1) / 8) == 0 && digits != 0;
}

inline std::uint32_t plain_rank(std::string_view field) {
  // Neighbours are joined into pairs, then fours, then all eight.
  std::uint64_t word = (digit_values(field) * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  word = (word * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  return static_cast<std::uint32_t>((word * (std::uint64_t{10000} << 32 | 1)) >> 32);
}

bool are_plain_ranks(const Rows& rows, std::size_t column) {
  const table::Fields fields = rows.fields(column);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!is_plain_rank(fields(row))) return false;
  }
  return true;
}

/// The meaning of a field, which `find` gives at its first use.
template <class Find>
std::uint32_t meaning(Dictionary::Entry& entry, Find find) {
  if (entry.meaning == Dictionary::no_meaning) [[unlikely]]
    entry.meaning = find();
  return entry.meaning;
}

void count_flaw(Flaws& flaws, const OpenFile& file, const Rows& rows, std::size_t row) {
  if (flaws.rows++ > 0) return;
  flaws.first = {file.index, rows.line(row)};
  flaws.first_text = io::excerpt(rows.text(row));
}

}  // namespace

bool keeps_ranks_by_list(const TallyOptions& options) {
  return options.details &&
         (options.from || options.until || !options.exclude.empty() || !options.by.empty());
}

Collector::Collector(const TallyOptions& options, const Aliases& aliases, Roster& roster)
    : options_(options),
      worst_rank_counted_(options.top.value_or(unranked)),
      worst_rank_kept_(keeps_ranks_by_list(options)
                           ? unranked
                           : static_cast<std::uint32_t>(options.points.size())),
      entrants_(options, aliases, roster) {}

inline void Collector::record(std::uint32_t list, Key key, std::uint32_t rank) {
  notebook_.matches[list] = 1;
  if (rank > worst_rank_counted_) return;
  notebook_.members[list].add(key.meaning % doubtful, rank <= worst_rank_kept_ ? rank : unranked);
  if (options_.details) entrants_.note_rank(key, rank);
}

void Collector::add_rows(const OpenFile& file, const Rows& rows) {
  const Columns& columns = file.columns;
  if (std::exchange(last_file_, file.index) != file.index && columns.lists_by_file) lists_ = {};
  file_filters_.clear();
  for (const Columns::Filter& filter : columns.filters) {
    file_filters_.push_back(&filters_[fmt::format("{}", fmt::join(filter.values, "\xFF"))]);
  }
  Entrants::Keys keys;
  for (std::size_t first = 0; first < rows.size(); first += keys.size()) {
    const Rows batch = rows.part(first, std::min(keys.size(), rows.size() - first));
    if (entrants_.find(file, batch, keys)) {
      add_entries(file, batch, keys.data());
      continue;
    }
    for (std::uint32_t row = 0; row < batch.size(); ++row) {
      if (keys[row].meaning < doubtful || is_entry(file, batch, row)) {
        add_entries(file, batch.part(row, 1), &keys[row]);
      }
    }
  }
}

void Collector::add_entries(const OpenFile& file, const Rows& rows, const Key* keys) {
  Numbers lists;
  const bool one_list = find_lists(file, rows, lists);
  const auto used = std::span(lists).first(one_list ? 1 : rows.size());
  const bool all_count = file_filters_.empty() && !needs_ranks(options_) &&
                         (!file.columns.rank || are_plain_ranks(rows, *file.columns.rank)) &&
                         std::ranges::find(used, no_list) == used.end();
  if (!all_count) {
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
      add_entry_of_row(file, rows, row, lists[one_list ? 0 : row], keys[row]);
    }
    return;
  }
  Members* const members = notebook_.members.data();
  const auto contender_at = [keys](std::size_t row) { return keys[row].meaning % doubtful; };
  if (one_list) return members[lists[0]].add_batch(rows.size(), contender_at);
  Members::add_to_each(rows.size(), contender_at,
                       [&](std::size_t row) -> Members& { return members[lists[row]]; });
}

inline void Collector::add_entry_of_row(const OpenFile& file, const Rows& rows, std::uint32_t row,
                                        std::uint32_t list, Key key) {
  const Columns& columns = file.columns;
  if (list == no_list) [[unlikely]] {
    if (file.table.filled_cells(rows, row) == 1)
      return count_flaw(notebook_.without_list, file, rows, row);
    file.table.fail(rows, row,
                    fmt::format("expected a list in column {}, found a blank in {}",
                                io::excerpt(file.table.titles()[columns.list[0]]),
                                io::excerpt(rows.text(row))));
  }
  const std::uint32_t order = ++list_lengths_[list];
  for (std::size_t filter = 0; filter < file_filters_.size(); ++filter) {
    if (!passes(file, rows, row, filter)) return;
  }
  if (!columns.rank) return record(list, key, order);
  const std::string_view rank = rows.field(row, *columns.rank);
  record(list, key, is_plain_rank(rank) ? plain_rank(rank) : odd_rank(file, rows, row));
}

bool Collector::is_entry(const OpenFile& file, const Rows& rows, std::uint32_t row) {
  if (!file.table.holds_data(rows, row)) return false;
  if (!is_blank_key(spell_key(file.cells(rows, row, file.columns.key), options_).identity))
    return true;
  count_flaw(notebook_.without_key, file, rows, row);
  // A vacant title ends the spell before it, but a line of totals is no list.
  const auto& columns = file.columns.list;
  if (!columns.empty() && table::read_date(file.table.cell(rows, row, columns[0]), true)) {
    new_list(file, rows, row);
  }
  return false;
}

/// Returns whether all rows are in one list. Then only the first of `lists` is set.
bool Collector::find_lists(const OpenFile& file, const Rows& rows, Numbers& lists) {
  const std::vector<std::size_t>& columns = file.columns.list;
  lists[0] = file_list_;
  if (columns.empty()) return true;
  const bool one_list = std::ranges::all_of(
      columns, [&](std::size_t column) { return rows.fields(column).are_alike(rows.size()); });
  const Rows distinct = one_list ? rows.part(0, 1) : rows;
  BatchEntries entries;
  look_up(lists_, distinct, columns, joined_, entries);
  for (std::uint32_t row = 0; row < distinct.size(); ++row) {
    lists[row] = meaning(*entries[row], [&] { return new_list(file, rows, row); });
  }
  return one_list;
}

std::uint32_t Collector::new_list(const OpenFile& file, const Rows& rows, std::uint32_t row) {
  const Columns& columns = file.columns;
  std::vector<std::string> titles(columns.list.size());
  std::ranges::transform(columns.list, titles.begin(),
                         [&](std::size_t column) { return file.table.titles()[column]; });
  ListSpelling list = spell_list(file.cells(rows, row, columns.list), titles, options_);
  if (list.label.empty()) return no_list;
  if (columns.lists_by_file) {
    const ListSpelling whole = spell_file_list(file.table.name(), options_);
    list.identity.insert(0, whole.identity + part_break);
    list.label.insert(0, whole.label + ' ');
  }
  if (columns.list_group) {
    list.group = shown_value(file.table.cell(rows, row, *columns.list_group), options_);
  }
  for (std::size_t i = 0; i < columns.filters.size(); ++i) {
    if (columns.filters[i].on_lists && !passes(file, rows, row, i)) list.selected = false;
  }
  // Counting lines takes time. They are needed for messages, and where the files' order may count.
  const bool is_certain =
      list.date && list.date.day_first == list.date.month_first && !list.date.year_first;
  list.position = {file.index,
                   is_certain && !options_.details && !options_.spells ? 0 : rows.line(row)};
  return add_list(std::move(list));
}

std::uint32_t Collector::add_list(ListSpelling list) {
  const auto number_of = [](std::optional<table::Day> day) {
    return day ? day->time_since_epoch().count() : INT32_MIN;
  };
  const std::uint32_t index = list_identities_
                                  .add(fmt::format("{} {} {}", number_of(list.date.day_first),
                                                   number_of(list.date.month_first), list.identity))
                                  .number;
  if (index == notebook_.lists.size()) {
    notebook_.lists.push_back(std::move(list));
    notebook_.members.emplace_back();
    notebook_.matches.push_back(0);
    list_lengths_.push_back(0);
  } else if (list.date.seconds != notebook_.lists[index].date.seconds) {
    notebook_.lists[index].date.seconds = several_times;
  }
  return index;
}

void Collector::add_entry(std::uint32_t list, const std::string& key) {
  const Key entry = entrants_.find(key);
  const std::uint32_t rank = ++list_lengths_[list];
  if (entry.meaning < doubtful) record(list, entry, rank);
}

bool Collector::passes(const OpenFile& file, const Rows& rows, std::uint32_t row,
                       std::size_t filter) {
  constexpr std::size_t values_kept = 1000;
  const Columns::Filter& wanted = file.columns.filters[filter];
  Dictionary& fields = *file_filters_[filter];
  return 0 != meaning(fields.add(rows.field(row, wanted.column)), [&] {
           const std::string cell = file.table.cell(rows, row, wanted.column);
           if (values_seen_.size() < values_kept) values_seen_.push_back(cell);
           const std::string found = value_identity(cell, options_);
           return std::ranges::any_of(wanted.values, [&](const std::string& value) {
             return value_identity(value, options_) == found;
           });
         });
}

std::uint32_t Collector::odd_rank(const OpenFile& file, const Rows& rows, std::uint32_t row) {
  const std::size_t column = *file.columns.rank;
  const std::uint32_t rank = meaning(odd_ranks_.add(rows.field(row, column)), [&] {
    return read_rank(file.table.cell(rows, row, column)).value_or(0);
  });
  if (rank == unranked) count_flaw(notebook_.without_rank, file, rows, row);
  if (rank != 0) return rank;
  if (needs_ranks(options_) || !options_.rank.empty()) {
    file.table.fail(
        rows, row,
        fmt::format("expected a rank from 1, such as 3, #3, T3 or 3rd, in column {}, found {}",
                    io::excerpt(file.table.titles()[column]),
                    io::excerpt(file.table.cell(rows, row, column))));
  }
  count_flaw(notebook_.unreadable_rank, file, rows, row);
  return unranked;
}

Notebook Collector::finish() {
  entrants_.finish();
  return std::move(notebook_);
}

}  // namespace peaks::ranking
