// Scanned text, seen as rows of fields without a copy.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "table/separators.hpp"

namespace peaks::table {

class Records;

/// The fields of one column, as they are in the file. Cheap to copy into a tight loop.
class Fields {
 public:
  Fields(const char* text, const std::uint32_t* ends, std::size_t width, bool starts_record)
      : text_(text), ends_(ends), width_(width), starts_record_(starts_record) {}

  std::string_view operator()(std::size_t row) const {
    const std::uint32_t* const end = ends_ + row * width_;
    std::uint32_t start = end[-1] + 1;
    while (starts_record_ && is_line_end(text_[start])) ++start;
    return {text_ + start, *end - start};
  }

  /// True only if the first `count` are one short text, as a sorted file's dates mostly are. Loads
  /// 16 bytes from the start of each.
  bool are_alike(std::size_t count) const;

 private:
  const char* text_;
  const std::uint32_t* ends_;
  std::size_t width_;
  bool starts_record_;
};

/// Consecutive records with the same number of fields.
class Rows {
 public:
  Rows(const Records& records, const char* text, const std::uint32_t* ends, std::size_t width,
       std::size_t size)
      : records_(&records), text_(text), ends_(ends), width_(width), size_(size) {}

  std::size_t size() const { return size_; }
  std::size_t width() const { return width_; }

  Fields fields(std::size_t column) const { return {text_, ends_ + column, width_, column == 0}; }

  /// As it is in the file, with its quotes.
  std::string_view field(std::size_t row, std::size_t column) const { return fields(column)(row); }

  /// The whole row as it is in the file.
  std::string_view text(std::size_t row) const {
    return {field(row, 0).begin(), field(row, width_ - 1).end()};
  }

  /// Linear in the bytes since the row last asked for.
  std::uint64_t line(std::size_t row) const;

  Rows part(std::size_t first, std::size_t count) const {
    return {*records_, text_, ends_ + first * width_, width_, count};
  }

 private:
  const Records* records_;
  const char* text_;
  const std::uint32_t* ends_;
  std::size_t width_;
  std::size_t size_;
};

/// The whole records at the start of a text. It keeps its memory from one scan to the next.
class Records {
 public:
  /// `text` starts between two records, and must outlive the use of the results.
  void scan(io::Kernel kernel, std::string_view text, Syntax syntax);

  const std::vector<Rows>& runs() const { return runs_; }
  /// What follows the last whole record.
  std::string_view rest() const { return text_.substr(whole_); }
  bool has_runaway_quote() const { return scan_.runaway_quote; }

  void set_first_line(std::uint64_t line);
  /// The line on which `rest` starts.
  std::uint64_t rest_line() const;
  std::uint64_t line_at(const char* byte) const;

 private:
  void find_runs();

  std::string_view text_;
  Syntax syntax_;
  SeparatorScan scan_;
  std::size_t whole_ = 0;
  std::unique_ptr<std::uint32_t[]> ends_;  // after one that stands for the byte before the text
  std::size_t capacity_ = 0;
  std::vector<Rows> runs_;

  std::uint64_t first_line_ = 1;
  mutable const char* counted_to_ = nullptr;
  mutable std::uint64_t counted_line_ = 1;
};

inline std::uint64_t Rows::line(std::size_t row) const {
  return records_->line_at(field(row, 0).data());
}

}  // namespace peaks::table
