#include "table/table_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/numbers.hpp"
#include "io/suggest.hpp"
#include "io/transcode.hpp"
#include "io/visible.hpp"
#include "table/body.hpp"
#include "table/text.hpp"

namespace peaks::table {
namespace {

bool names_windows_1252(const std::string& encoding) {
  const std::string name = io::encoding_key(encoding);
  return name == "windows1252" || name == "cp1252" || name == "latin1" || name == "iso88591";
}

bool looks_binary(std::string_view sample) {
  const std::size_t controls = std::ranges::count_if(sample, [](char byte) {
    return static_cast<std::uint8_t>(byte) < 0x1B && !io::is_ascii_space(byte);
  });
  return controls > 2 + sample.size() / 25;
}

}  // namespace

TableFile::TableFile(const Source& source, const TableOptions& options, Shape shape,
                     const std::vector<std::string>& known_titles, io::Notes& notes)
    : bytes_(options.encoding.empty()               ? Bytes::guessed
             : names_windows_1252(options.encoding) ? Bytes::windows_1252
                                                    : Bytes::utf8),
      input_(io::open_text(source, bytes_ == Bytes::windows_1252 ? "" : options.encoding)),
      shape_(shape),
      notes_(notes) {
  std::vector<std::string> keys(known_titles.size());
  std::ranges::transform(known_titles, keys.begin(), title_key);
  read_top(options, keys);
  for (const std::string& field : dialect_.header) {
    titles_.emplace_back(trimmed(decoded(field)));
    folded_titles_.push_back(folded(titles_.back()));
  }
  while (shape == Shape::untitled && titles_.size() < dialect_.first_row.size()) {
    titles_.push_back(std::to_string(titles_.size() + 1));
  }
  if (!dialect_.preamble.empty()) {
    notes.about_file("title lines",
                     fmt::format("{}: left out {} above the table, from {}", io::visible(name()),
                                 io::counted(dialect_.preamble.size(), "line"),
                                 io::excerpt(decoded(dialect_.preamble[0]))));
  }
}

void TableFile::read_top(const TableOptions& options,
                         const std::vector<std::string>& known_titles) {
  // The sample is cut by size, not by what a pipe happens to hold, so that the dialect is too.
  for (std::size_t size = 16 << 10;; size *= 16) {
    std::string sample(input_.peek(size).substr(0, size));
    if (looks_binary(sample)) throw Error(name(), 0, "expected delimited text, found binary data");
    const bool whole = sample.size() < size;
    if (!whole) sample.resize(sample.find_last_of("\r\n") + 1);
    sample += '\n';
    dialect_ = find_dialect(sample, shape_, options.delimiter, known_titles);
    const bool found = !dialect_.header.empty() || !dialect_.first_row.empty();
    if (found && (whole || !dialect_.first_row.empty() || size >= max_record_size)) {
      body_line_ +=
          std::ranges::count(sample.substr(0, dialect_.body_start), dialect_.syntax.newline);
      return input_.skip(dialect_.body_start);
    }
    if (whole && sample.find('"') == sample.npos) throw Error(name(), 0, "the file is empty");
    if (whole || size >= max_record_size) {
      throw Error(name(), 1, whole ? unclosed_quote_message : overlong_record_message);
    }
  }
}

std::string TableFile::first_cell(std::size_t column) const {
  if (column >= dialect_.first_row.size()) return "";
  return std::string(trimmed(unquoted(dialect_.first_row[column])));
}

std::optional<std::size_t> TableFile::find_column(std::string_view title) const {
  if (std::ranges::count(titles_, title) == 1)
    return std::ranges::find(titles_, title) - titles_.begin();
  const std::string key = title_key(title);
  std::optional<std::size_t> found;
  for (std::size_t column = 0; column < titles_.size(); ++column) {
    if (title_key(titles_[column]) != key) continue;
    if (found) {
      throw Error(
          name(), body_line_,
          fmt::format("columns {} and {} are both called {}; rename one, or give its number",
                      *found + 1, column + 1, io::excerpt(title)));
    }
    found = column;
  }
  return found;
}

std::size_t TableFile::column(std::string_view title, std::string_view asked_by) const {
  if (const auto found = find_column(title)) return *found;
  const std::uint64_t number = io::whole_number(title).value_or(0);
  if (number >= 1 && number <= titles_.size()) return number - 1;
  const std::string hint = io::did_you_mean(title, titles_);
  throw Error(name(), body_line_,
              fmt::format("{}: there is no column {}{}", asked_by, io::excerpt(title),
                          hint.empty() ? "; the columns are " + listed_titles() : hint));
}

std::string TableFile::listed_titles() const {
  constexpr std::size_t most = 30;
  std::string list;
  for (std::size_t column = 0; column < std::min(titles_.size(), most); ++column) {
    list += (column > 0 ? ", " : "") + io::excerpt(titles_[column]);
  }
  return titles_.size() > most ? list + ", ..." : list;
}

void TableFile::for_each_run(const ScanOptions& options,
                             const std::function<void(unsigned, const Rows&)>& visit) {
  const std::optional<Footer> footer = read_body(
      *this, input_, {dialect_.syntax, body_line_, shape_ == Shape::ragged ? 0 : titles_.size()},
      options, visit);
  if (footer) {
    notes_.about_file(
        "a footer", fmt::format("{}:{}: left out {} of footer, from {}", io::visible(name()),
                                footer->line, io::counted(footer->records, "line"), footer->start));
  }
  if (guessed_windows_1252_) {
    notes_.once("encoding", io::visible(name()) +
                                ": text that is not UTF-8 is read as Windows-1252; "
                                "--encoding names another encoding");
  }
}

void TableFile::for_each_row(
    const std::function<void(std::uint64_t, std::vector<std::string>&)>& visit) {
  std::vector<std::string> cells;
  for_each_run({.blocks = {.threads = 1}}, [&](unsigned, const Rows& rows) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      cells.resize(rows.width());
      for (std::size_t column = 0; column < cells.size(); ++column) {
        cells[column] = cell(rows, row, column);
      }
      if (!is_blank_or_title(folded(cells[0])) || holds_data(rows, row))
        visit(rows.line(row), cells);
    }
  });
}

std::string TableFile::decoded(std::string_view field) const {
  std::string text = unquoted(field);
  if (bytes_ != Bytes::windows_1252 && is_utf8(text)) return text;
  if (bytes_ == Bytes::guessed) guessed_windows_1252_ = true;
  return from_windows_1252(text);
}

std::string TableFile::cell(const Rows& rows, std::size_t row, std::size_t column) const {
  const std::string_view field = rows.field(row, column);
  if (bytes_ == Bytes::utf8 && !is_utf8(field)) {
    fail(rows, row, "expected UTF-8, as --encoding says, found " + io::excerpt(field));
  }
  return decoded(field);
}

std::size_t TableFile::filled_cells(const Rows& rows, std::size_t row) const {
  std::size_t filled = 0;
  for (std::size_t column = 0; column < rows.width(); ++column) {
    const std::string text = unquoted(rows.field(row, column));
    if (!trimmed(text).empty() && text != "\x1a") ++filled;  // DOS ends a file with Ctrl-Z
  }
  return filled;
}

bool TableFile::holds_data(const Rows& rows, std::size_t row) const {
  if (filled_cells(rows, row) == 0) return false;
  if (rows.width() != folded_titles_.size()) return true;
  std::vector<std::string> cells;
  for (std::size_t column = 0; column < rows.width(); ++column) {
    // Files joined by cat bring their byte order marks along, in front of any quote.
    cells.push_back(folded(decoded(trimmed(rows.field(row, column)))));
    if (!is_blank_or_title(cells.back())) return true;
  }
  if (cells == folded_titles_) return false;
  if (!std::ranges::is_permutation(cells, folded_titles_)) return true;
  fail(rows, row, "the header repeats with its columns in another order; pass each part as a file");
}

bool TableFile::is_blank_or_title(std::string_view folded_cell) const {
  if (folded_cell.size() > 1 && folded_cell.starts_with('"') && folded_cell.ends_with('"')) {
    return true;  // perhaps a title behind a byte order mark
  }
  return folded_cell.empty() || std::ranges::count(folded_titles_, folded_cell) > 0;
}

}  // namespace peaks::table
