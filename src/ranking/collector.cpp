#include "ranking/collector.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <numeric>

#include "io/visible.hpp"
#include "ranking/spelling.hpp"
#include "table/text.hpp"

namespace peaks::ranking {
namespace {

using table::Rows;

static_assert(Dictionary::load_size <= io::block_padding);

constexpr std::uint32_t no_list = UINT32_MAX;

/// The value of one to eight digits, else 0. Loads eight bytes.
inline std::uint32_t plain_rank(std::string_view field) {
  if (field.size() - 1 >= 8) return 0;
  std::uint64_t word = 0;
  std::memcpy(&word, field.data(), sizeof word);
  word = (word ^ 0x3030303030303030) << (64 - 8 * field.size());  // digit values, after zeros
  if ((((word + 0x7676767676767676) | word) & 0x8080808080808080) != 0) return 0;
  // Neighbours are joined into pairs, then fours, then all eight.
  word = (word * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  word = (word * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  return static_cast<std::uint32_t>((word * (std::uint64_t{10000} << 32 | 1)) >> 32);
}

std::vector<std::string> cells_of(const OpenFile& file, const Rows& rows, std::size_t row,
                                  std::span<const std::size_t> columns) {
  std::vector<std::string> cells;
  for (const std::size_t column : columns) cells.push_back(file.table.cell(rows, row, column));
  return cells;
}

bool is_blank_key(const KeySpelling& key) {
  return key.identity.find_first_not_of(std::string{part_break, ' '}) == std::string::npos;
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

Collector::Collector(const TallyOptions& options)
    : options_(options),
      worst_rank_counted_(options.top.value_or(unranked)),
      worst_rank_kept_(keeps_ranks_by_list(options) ? unranked
                                                    : static_cast<std::uint32_t>(options.points.size())) {}

inline void Collector::record(std::uint32_t list, std::uint32_t key, std::uint32_t rank) {
  notebook_.matches[list] = 1;
  if (rank > worst_rank_counted_) return;
  notebook_.members[list].add(key, rank <= worst_rank_kept_ ? rank : unranked);
  if (options_.details) notebook_.keys[key].best_rank = std::min(notebook_.keys[key].best_rank, rank);
}

void Collector::add_rows(const OpenFile& file, const Rows& rows) {
  const Columns& columns = file.columns;
  file_filters_.clear();
  for (const Columns::Filter& filter : columns.filters) {
    file_filters_.push_back(&filters_[fmt::format("{}", fmt::join(filter.values, "\xFF"))]);
  }
  Batch indexes;
  Batch keys;
  Batch lists;
  for (std::size_t first = 0; first < rows.size(); first += indexes.size()) {
    RowIndexes batch = std::span(indexes).first(std::min(indexes.size(), rows.size() - first));
    std::iota(batch.begin(), batch.end(), first);
    batch = find_keys(file, rows, batch, keys);
    find_lists(file, rows, batch, lists);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const std::uint32_t row = batch[i];
      if (lists[i] == no_list) [[unlikely]] {
        if (file.table.filled_cells(rows, row) > 1) {
          file.table.fail(rows, row,
                          fmt::format("expected a list in column {}, found a blank in {}",
                                      io::excerpt(file.table.titles()[columns.list[0]]),
                                      io::excerpt(rows.text(row))));
        }
        count_flaw(notebook_.without_list, file, rows, row);
        continue;
      }
      std::uint32_t rank =
          columns.rank ? plain_rank(rows.field(row, *columns.rank)) : ++list_lengths_[lists[i]];
      std::size_t passed = 0;
      while (passed < file_filters_.size() && passes(file, rows, row, passed)) ++passed;
      if (passed < file_filters_.size()) continue;
      if (rank == 0) [[unlikely]] rank = odd_rank(file, rows, row);
      record(lists[i], keys[i], rank);
    }
  }
}

void Collector::look_up(Dictionary& dictionary, const Rows& rows, RowIndexes batch,
                        std::span<const std::size_t> columns, Batch& numbers) {
  std::array<std::string_view, Dictionary::batch_size> texts;
  if (columns.size() == 1) {
    const std::size_t column = columns[0];
    for (std::size_t i = 0; i < batch.size(); ++i) texts[i] = rows.field(batch[i], column);
  } else {
    std::array<std::size_t, Dictionary::batch_size + 1> starts{};
    joined_.clear();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      // A field holds a line end only within quotes, so this parts them beyond doubt.
      for (const std::size_t column : columns) joined_.append(rows.field(batch[i], column)) += '\n';
      starts[i + 1] = joined_.size();
    }
    joined_.append(Dictionary::load_size, ' ');
    for (std::size_t i = 0; i < batch.size(); ++i) {
      texts[i] = {&joined_[starts[i]], starts[i + 1] - starts[i]};
    }
  }
  dictionary.add_batch(std::span(texts).first(batch.size()), numbers.data());
}

/// Returns the rows of `batch` that are entries, with their keys at the same places in `keys`.
Collector::RowIndexes Collector::find_keys(const OpenFile& file, const Rows& rows, RowIndexes batch,
                                           Batch& keys) {
  const Columns& columns = file.columns;
  if (columns.entry_group) {
    std::vector<std::size_t> grouped = columns.key;
    grouped.push_back(*columns.entry_group);
    look_up(keys_, rows, batch, grouped, keys);
  } else {
    look_up(keys_, rows, batch, columns.key, keys);
  }
  for (std::size_t i = 0; doubtful_.size() < keys_.size(); ++i) {
    if (keys[i] < doubtful_.size()) continue;
    const std::vector<std::string> cells = cells_of(file, rows, batch[i], columns.key);
    KeySpelling& key = notebook_.keys.emplace_back(spell_key(cells, options_));
    if (columns.entry_group) {
      key.group = shown_value(file.table.cell(rows, batch[i], *columns.entry_group), options_);
    }
    const bool is_folded = cells.size() == 1 && !options_.exact && !options_.names;
    doubtful_.push_back(file.table.is_blank_or_title(is_folded ? key.identity : table::folded(cells[0])));
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (doubtful_[keys[i]] != 0 && !is_entry(file, rows, batch[i], keys[i])) [[unlikely]] continue;
    batch[kept] = batch[i];
    keys[kept++] = keys[i];
  }
  return batch.first(kept);
}

bool Collector::is_entry(const OpenFile& file, const Rows& rows, std::uint32_t row, std::uint32_t key) {
  if (!file.table.holds_data(rows, row)) return false;
  if (!is_blank_key(notebook_.keys[key])) return true;
  count_flaw(notebook_.without_key, file, rows, row);
  // A vacant title ends the spell before it, but a line of totals is no list.
  const auto& columns = file.columns.list;
  if (!columns.empty() && table::read_date(file.table.cell(rows, row, columns[0]), true)) {
    new_list(file, rows, row);
  }
  return false;
}

void Collector::find_lists(const OpenFile& file, const Rows& rows, RowIndexes batch, Batch& lists) {
  if (file.columns.list.empty()) return lists.fill(file_list_);
  look_up(lists_.dictionary, rows, batch, file.columns.list, lists);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (lists[i] == lists_.meanings.size()) lists_.meanings.push_back(new_list(file, rows, batch[i]));
    lists[i] = lists_.meanings[lists[i]];
  }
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
  const std::uint32_t index = list_identities_.add(fmt::format(
      "{} {} {}", number_of(list.date.day_first), number_of(list.date.month_first), list.identity));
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
  const std::uint32_t index = keys_.add(key);
  if (index == notebook_.keys.size()) notebook_.keys.push_back(spell_key({&key, 1}, options_));
  const std::uint32_t rank = ++list_lengths_[list];
  if (!is_blank_key(notebook_.keys[index])) record(list, index, rank);
}

bool Collector::passes(const OpenFile& file, const Rows& rows, std::uint32_t row, std::size_t filter) {
  constexpr std::size_t values_kept = 1000;
  const auto& [column, values, on_lists] = file.columns.filters[filter];
  Memo& memo = *file_filters_[filter];
  const std::uint32_t index = memo.dictionary.add(rows.field(row, column));
  if (index == memo.meanings.size()) {
    const std::string cell = file.table.cell(rows, row, column);
    if (values_seen_.size() < values_kept) values_seen_.push_back(cell);
    const std::string found = value_identity(cell, options_);
    memo.meanings.push_back(std::ranges::any_of(
        values, [&](const std::string& value) { return value_identity(value, options_) == found; }));
  }
  return memo.meanings[index] != 0;
}

std::uint32_t Collector::odd_rank(const OpenFile& file, const Rows& rows, std::uint32_t row) {
  const std::size_t column = *file.columns.rank;
  const std::uint32_t index = odd_ranks_.dictionary.add(rows.field(row, column));
  if (index == odd_ranks_.meanings.size()) {
    odd_ranks_.meanings.push_back(read_rank(file.table.cell(rows, row, column)).value_or(0));
  }
  const std::uint32_t rank = odd_ranks_.meanings[index];
  if (rank == unranked) count_flaw(notebook_.without_rank, file, rows, row);
  if (rank != 0) return rank;
  if (needs_ranks(options_) || !options_.rank.empty()) {
    file.table.fail(rows, row,
                    fmt::format("expected a rank from 1, such as 3, #3, T3 or 3rd, in column {}, found {}",
                                io::excerpt(file.table.titles()[column]),
                                io::excerpt(file.table.cell(rows, row, column))));
  }
  count_flaw(notebook_.unreadable_rank, file, rows, row);
  return unranked;
}

Notebook Collector::finish() {
  const std::vector<std::uint32_t> uses = keys_.uses();
  for (std::size_t key = 0; key < uses.size(); ++key) notebook_.keys[key].rows = uses[key];
  return std::move(notebook_);
}

}  // namespace peaks::ranking
