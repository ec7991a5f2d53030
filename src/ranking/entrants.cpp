#include "ranking/entrants.hpp"

#include "ranking/spelling.hpp"
#include "table/text.hpp"

namespace peaks::ranking {

static_assert(Dictionary::load_size <= io::block_padding);

std::vector<std::string> OpenFile::cells(const table::Rows& rows, std::size_t row,
                                         std::span<const std::size_t> wanted) const {
  std::vector<std::string> found;
  for (const std::size_t column : wanted) found.push_back(table.cell(rows, row, column));
  return found;
}

void look_up(Dictionary& dictionary, const table::Rows& rows, std::span<const std::size_t> columns,
             std::string& joined, BatchEntries& entries) {
  if (columns.size() == 1)
    return dictionary.add_batch(rows.size(), rows.fields(columns[0]), entries.data());
  std::array<std::size_t, Dictionary::batch_size + 1> starts{};
  joined.clear();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    // A field holds a line end only within quotes, so this parts them beyond doubt.
    for (const std::size_t column : columns) joined.append(rows.field(row, column)) += '\n';
    starts[row + 1] = joined.size();
  }
  joined.append(Dictionary::load_size, ' ');
  const auto text_at = [&](std::size_t row) {
    return std::string_view(&joined[starts[row]], starts[row + 1] - starts[row]);
  };
  dictionary.add_batch(rows.size(), text_at, entries.data());
}

bool Entrants::find(const OpenFile& file, const table::Rows& rows, Keys& keys) {
  const Columns& columns = file.columns;
  BatchEntries entries;
  if (columns.entry_group) {
    std::vector<std::size_t> grouped = columns.key;
    grouped.push_back(*columns.entry_group);
    look_up(fields_, rows, grouped, scratch_, entries);
  } else {
    look_up(fields_, rows, columns.key, scratch_, entries);
  }
  for (std::size_t row = 0; book_.rows.size() < fields_.size(); ++row) {
    if (entries[row]->number == book_.rows.size())
      add_spelling_of_row(file, rows, row, *entries[row]);
  }
  if (!applicants_.empty()) enrol();
  const std::size_t count = rows.size();
  std::uint32_t* const rows_of = book_.rows.data();
  std::uint32_t any = 0;
#pragma GCC unroll 4
  for (std::size_t row = 0; row < count; ++row) {
    keys[row] = *entries[row];
    any |= keys[row].meaning;
  }
#pragma GCC unroll 4
  for (std::size_t row = 0; row < count; ++row) ++rows_of[keys[row].number];
  return any < doubtful;
}

Entrants::Key Entrants::find(const std::string& cell) {
  Dictionary::Entry& entry = fields_.add(cell);
  if (entry.meaning == Dictionary::no_meaning) {
    KeySpelling key = spell_key({&cell, 1}, options_);
    aliases_.apply(key);
    add_spelling(entry, key.shown, key.identity, key.untidy, is_blank_key(key.identity));
    enrol();
  }
  ++book_.rows[entry.number];
  return entry;
}

void Entrants::add_spelling_of_row(const OpenFile& file, const table::Rows& rows, std::size_t row,
                                   Dictionary::Entry& entry) {
  const Columns& columns = file.columns;
  if (columns.entry_group) {
    const std::string group = file.table.cell(rows, row, *columns.entry_group);
    their_groups_.push_back({shown_value(group, options_), value_identity(group, options_)});
  }
  const bool is_folded =
      columns.key.size() == 1 && !options_.exact && !options_.names && !options_.aliases;
  const std::string_view field = rows.field(row, columns.key[0]);
  if (is_folded && !field.starts_with('"') && table::fold_plain(field, scratch_)) {
    return add_spelling(entry, field, scratch_, false, file.table.is_blank_or_title(scratch_));
  }
  const std::vector<std::string> cells = file.cells(rows, row, columns.key);
  KeySpelling key = spell_key(cells, options_);
  aliases_.apply(key);
  add_spelling(entry, key.shown, key.identity, key.untidy,
               file.table.is_blank_or_title(is_folded ? key.identity : table::folded(cells[0])));
}

void Entrants::add_spelling(Dictionary::Entry& entry, std::string_view shown,
                            std::string_view identity, bool untidy, bool is_doubtful) {
  book_.add(shown, identity, untidy);
  entry.meaning = is_doubtful ? doubtful : 0;
  applicants_.push_back(&entry);
}

/// Together, so that the roster's lock is taken once for a batch.
void Entrants::enrol() {
  const auto spellings = std::span(book_.spellings).last(applicants_.size());
  roster_.enrol(spellings, their_groups_);
  for (std::size_t i = 0; i < spellings.size(); ++i)
    applicants_[i]->meaning |= spellings[i].contender;
  applicants_.clear();
  their_groups_.clear();
}

}  // namespace peaks::ranking
