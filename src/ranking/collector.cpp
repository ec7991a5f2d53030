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

static_assert(Dictionary::load_size <= io::block_padding);

constexpr std::uint32_t no_list = Dictionary::no_meaning - 1;
constexpr std::uint32_t doubtful = 1U << 31;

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

std::vector<std::string> cells_of(const OpenFile& file, const Rows& rows, std::size_t row,
                                  std::span<const std::size_t> columns) {
  std::vector<std::string> cells;
  for (const std::size_t column : columns) cells.push_back(file.table.cell(rows, row, column));
  return cells;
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
      aliases_(aliases),
      roster_(roster),
      worst_rank_counted_(options.top.value_or(unranked)),
      worst_rank_kept_(keeps_ranks_by_list(options)
                           ? unranked
                           : static_cast<std::uint32_t>(options.points.size())) {}

inline void Collector::record(std::uint32_t list, Dictionary::Entry key, std::uint32_t rank) {
  notebook_.matches[list] = 1;
  if (rank > worst_rank_counted_) return;
  notebook_.members[list].add(key.meaning % doubtful, rank <= worst_rank_kept_ ? rank : unranked);
  if (options_.details) best_ranks_[key.number] = std::min(best_ranks_[key.number], rank);
}

void Collector::add_rows(const OpenFile& file, const Rows& rows) {
  const Columns& columns = file.columns;
  file_filters_.clear();
  for (const Columns::Filter& filter : columns.filters) {
    file_filters_.push_back(&filters_[fmt::format("{}", fmt::join(filter.values, "\xFF"))]);
  }
  Entries keys;
  for (std::size_t first = 0; first < rows.size(); first += keys.size()) {
    const Rows batch = rows.part(first, std::min(keys.size(), rows.size() - first));
    if (find_keys(file, batch, keys)) {
      add_entries(file, batch, keys.data());
      continue;
    }
    for (std::uint32_t row = 0; row < batch.size(); ++row) {
      if (keys[row]->meaning < doubtful || is_entry(file, batch, row)) {
        add_entries(file, batch.part(row, 1), &keys[row]);
      }
    }
  }
}

void Collector::add_entries(const OpenFile& file, const Rows& rows,
                            Dictionary::Entry* const* keys) {
  Numbers lists;
  const bool one_list = find_lists(file, rows, lists);
  const auto used = std::span(lists).first(one_list ? 1 : rows.size());
  const bool all_count = file_filters_.empty() && !needs_ranks(options_) &&
                         (!file.columns.rank || are_plain_ranks(rows, *file.columns.rank)) &&
                         std::ranges::find(used, no_list) == used.end();
  if (!all_count) {
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
      add_entry_of_row(file, rows, row, lists[one_list ? 0 : row], *keys[row]);
    }
    return;
  }
  Members* const members = notebook_.members.data();
  Numbers contenders;
  for (std::size_t row = 0; row < rows.size(); ++row)
    contenders[row] = keys[row]->meaning % doubtful;
  const auto batch = std::span(contenders).first(rows.size());
  if (one_list)
    return Members::add_batch(
        batch, [&list = members[lists[0]]](std::size_t) -> Members& { return list; });
  Members::add_batch(batch, [&](std::size_t row) -> Members& { return members[lists[row]]; });
}

inline void Collector::add_entry_of_row(const OpenFile& file, const Rows& rows, std::uint32_t row,
                                        std::uint32_t list, Dictionary::Entry key) {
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

void Collector::look_up(Dictionary& dictionary, const Rows& rows,
                        std::span<const std::size_t> columns, Entries& entries) {
  if (columns.size() == 1)
    return dictionary.add_batch(rows.size(), rows.fields(columns[0]), entries.data());
  std::array<std::size_t, Dictionary::batch_size + 1> starts{};
  joined_.clear();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    // A field holds a line end only within quotes, so this parts them beyond doubt.
    for (const std::size_t column : columns) joined_.append(rows.field(row, column)) += '\n';
    starts[row + 1] = joined_.size();
  }
  joined_.append(Dictionary::load_size, ' ');
  const auto text_at = [&](std::size_t row) {
    return std::string_view(&joined_[starts[row]], starts[row + 1] - starts[row]);
  };
  dictionary.add_batch(rows.size(), text_at, entries.data());
}

/// Returns whether every row is an entry for certain.
bool Collector::find_keys(const OpenFile& file, const Rows& rows, Entries& keys) {
  const Columns& columns = file.columns;
  if (columns.entry_group) {
    std::vector<std::size_t> grouped = columns.key;
    grouped.push_back(*columns.entry_group);
    look_up(keys_, rows, grouped, keys);
  } else {
    look_up(keys_, rows, columns.key, keys);
  }
  for (std::size_t row = 0; best_ranks_.size() < keys_.size(); ++row) {
    if (keys[row]->number < best_ranks_.size()) continue;
    const std::vector<std::string> cells = cells_of(file, rows, row, columns.key);
    const KeySpelling& key =
        apply_for(*keys[row], cells,
                  columns.entry_group ? file.table.cell(rows, row, *columns.entry_group) : "");
    const bool is_folded =
        cells.size() == 1 && !options_.exact && !options_.names && !options_.aliases;
    if (is_folded ? file.table.is_blank_or_title(key.identity)
                  : file.table.is_blank_or_title(table::folded(cells[0]))) {
      keys[row]->meaning = doubtful;
    }
  }
  enrol_applicants();
  std::uint32_t any = 0;
  Numbers numbers;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    any |= keys[row]->meaning;
    numbers[row] = keys[row]->number;
  }
  for (std::size_t row = 0; row < rows.size(); ++row) ++key_rows_[numbers[row]];
  return any < doubtful;
}

const KeySpelling& Collector::apply_for(Dictionary::Entry& entry,
                                        std::span<const std::string> cells,
                                        const std::string& group) {
  applicants_.push_back({spell_key(cells, options_)});
  aliases_.apply(applicants_.back().key);
  if (!group.empty()) {
    applicants_.back().group = shown_value(group, options_);
    applicants_.back().group_identity = value_identity(group, options_);
  }
  entry.meaning = 0;
  applying_.push_back(&entry);
  key_rows_.push_back(0);
  best_ranks_.push_back(unranked);
  return applicants_.back().key;
}

/// Together, so that the roster's lock is taken once for a batch.
void Collector::enrol_applicants() {
  if (applicants_.empty()) return;
  roster_.enrol(applicants_, enrolled_);
  for (Dictionary::Entry* entry : applying_) entry->meaning |= enrolled_[entry->number].contender;
  applicants_.clear();
  applying_.clear();
}

bool Collector::is_entry(const OpenFile& file, const Rows& rows, std::uint32_t row) {
  if (!file.table.holds_data(rows, row)) return false;
  if (!is_blank_key(spell_key(cells_of(file, rows, row, file.columns.key), options_))) return true;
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
  const bool one_list = std::ranges::all_of(columns, [&](std::size_t column) {
    return Dictionary::is_uniform(rows.size(), rows.fields(column));
  });
  const Rows distinct = one_list ? rows.part(0, 1) : rows;
  Entries entries;
  look_up(lists_, distinct, columns, entries);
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
  ListSpelling list = spell_list(cells_of(file, rows, row, columns.list), titles, options_);
  if (list.label.empty()) return no_list;
  if (columns.list_group) {
    list.group = shown_value(file.table.cell(rows, row, *columns.list_group), options_);
  }
  for (std::size_t i = 0; i < columns.filters.size(); ++i) {
    if (columns.filters[i].on_lists && !passes(file, rows, row, i)) list.selected = false;
  }
  const bool beyond_doubt = list.date && list.date.day_first == list.date.month_first;
  list.position = {file.index, beyond_doubt ? 0 : rows.line(row)};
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
  Dictionary::Entry& entry = keys_.add(key);
  if (entry.meaning == Dictionary::no_meaning) {
    if (is_blank_key(apply_for(entry, {&key, 1}, ""))) entry.meaning = doubtful;
    enrol_applicants();
  }
  ++key_rows_[entry.number];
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
  for (std::uint32_t key = 0; key < enrolled_.size(); ++key) {
    roster_.credit(enrolled_[key], key_rows_[key], best_ranks_[key]);
  }
  return std::move(notebook_);
}

}  // namespace peaks::ranking
