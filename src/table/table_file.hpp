// A file of delimited text as people save it: its columns, and the text of its cells.
#pragma once

#include <atomic>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/blocks.hpp"
#include "io/notes.hpp"
#include "peaks/error.hpp"
#include "peaks/table.hpp"
#include "table/dialect.hpp"
#include "table/rows.hpp"

namespace peaks::table {

/// The longest record, and the most that may stand above the first row.
inline constexpr std::size_t max_record_size = 4 << 20;

/// How the work is done, which never changes the result.
struct ScanOptions {
  io::Kernel kernel = io::active_kernel();
  io::BlockOptions blocks;
  /// Told the size of each block, in order.
  std::function<void(std::size_t)> on_block;
};

class TableFile {
 public:
  /// Reads as far as the header. `known_titles` help to tell it from the lines above it.
  /// Throws Error for an empty or binary file.
  TableFile(const Source& source, const TableOptions& options, Shape shape,
            const std::vector<std::string>& known_titles, io::Notes& notes);

  const std::string& name() const { return input_.name(); }
  char delimiter() const { return dialect_.syntax.delimiter; }
  /// The numbers from 1 for an untitled table.
  const std::vector<std::string>& titles() const { return titles_; }
  /// A cell of the first row, trimmed; empty if there is none.
  std::string first_cell(std::size_t column) const;

  /// The column with this title, in any letter case. Throws Error if several have it.
  std::optional<std::size_t> find_column(std::string_view title) const;
  /// The column with this title or number. Throws Error, naming `asked_by`, if there is none.
  std::size_t column(std::string_view title, std::string_view asked_by) const;
  /// All titles, for a message.
  std::string listed_titles() const;

  /// Calls `visit(worker, rows)` from several threads. The rows have the table's width, and may be
  /// blank or repeat the header: see `holds_data`. `io::block_padding` bytes can be read after each
  /// field. Throws Error for a row of another width, unless it is part of a footer.
  void for_each_run(const ScanOptions& options,
                    const std::function<void(unsigned, const Rows&)>& visit);

  /// Calls `visit(line, cells)` for each row that holds data, in order.
  void for_each_row(const std::function<void(std::uint64_t, std::vector<std::string>&)>& visit);

  /// The text of a cell, as UTF-8 and untrimmed.
  std::string cell(const Rows& rows, std::size_t row, std::size_t column) const;
  std::size_t filled_cells(const Rows& rows, std::size_t row) const;

  /// False for a blank row or a repeated header. Throws Error for a header in another order.
  bool holds_data(const Rows& rows, std::size_t row) const;
  /// A row holds data for certain if this is false for the `folded` text of any one of its cells.
  bool is_blank_or_title(std::string_view folded_cell) const;

  /// Throws the Error for a fault in a row.
  [[noreturn]] void fail(const Rows& rows, std::size_t row, std::string_view message) const {
    throw Error(name(), rows.line(row), message);
  }

 private:
  enum class Bytes { guessed, utf8, windows_1252 };

  void read_top(const TableOptions& options, const std::vector<std::string>& known_titles);
  std::string decoded(std::string_view field) const;

  Bytes bytes_;
  io::Input input_;
  Shape shape_;
  io::Notes& notes_;
  Dialect dialect_;
  std::uint64_t body_line_ = 1;
  std::vector<std::string> titles_;
  std::vector<std::string> folded_titles_;
  mutable std::atomic<bool> guessed_windows_1252_ = false;
};

}  // namespace peaks::table
