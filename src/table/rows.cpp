#include "table/rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace peaks::table {

bool Fields::are_alike(std::size_t count) const {
  using Bytes = std::uint8_t __attribute__((vector_size(16)));
  const auto bytes_of = [&](std::size_t row) {
    Bytes bytes;
    std::memcpy(&bytes, text_ + ((ends_ + row * width_)[-1] + 1), sizeof bytes);
    return bytes;
  };
  // With its separator, so that a longer field differs.
  const std::uint32_t size = ends_[0] - ends_[-1];
  if (size > sizeof(Bytes) || (*this)(0) != (*this)(count - 1)) return false;
  const Bytes first = bytes_of(0);
  Bytes changes{};
#pragma GCC unroll 4
  for (std::size_t row = 1; row < count; ++row) changes |= bytes_of(row) ^ first;
  const Bytes places{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(
      changes & (places < static_cast<std::uint8_t>(size)));
  return (halves[0] | halves[1]) == 0;
}

void Records::scan(io::Kernel kernel, std::string_view text, Syntax syntax) {
  if (capacity_ < separator_capacity(text.size())) {
    capacity_ = separator_capacity(text.size() + text.size() / 8);
    ends_ = std::make_unique_for_overwrite<std::uint32_t[]>(1 + capacity_);
    ends_[0] = UINT32_MAX;
  }
  text_ = text;
  syntax_ = syntax;
  scan_ = scan_separators(kernel, text, syntax, &ends_[1]);
  whole_ = static_cast<std::uint32_t>(ends_[scan_.fields] + 1);
  while (whole_ < text.size() && is_line_end(text[whole_])) ++whole_;
  set_first_line(1);
  find_runs();
}

void Records::find_runs() {
  runs_.clear();
  if (scan_.records == 0) return;
  const std::uint32_t* const ends = &ends_[1];
  const char* const text = text_.data();
  const auto ends_record = [&](std::size_t field) { return is_line_end(text[ends[field]]); };

  // If every record's end stands where equal widths would put it, no other field ends a record.
  const std::size_t width = scan_.fields / scan_.records;
  bool even = width * scan_.records == scan_.fields;
  for (std::size_t field = width - 1; even && field < scan_.fields; field += width) {
    even = ends_record(field);
  }
  if (even) {
    runs_.emplace_back(*this, text, ends, width, scan_.records);
    return;
  }
  for (std::size_t first = 0, field = 0; field < scan_.fields; ++field) {
    if (!ends_record(field)) continue;
    if (!runs_.empty() && runs_.back().width() == field + 1 - first) {
      runs_.back() = runs_.back().part(0, runs_.back().size() + 1);
    } else {
      runs_.emplace_back(*this, text, ends + first, field + 1 - first, 1);
    }
    first = field + 1;
  }
}

void Records::set_first_line(std::uint64_t line) {
  first_line_ = counted_line_ = line;
  counted_to_ = text_.data();
}

std::uint64_t Records::rest_line() const {
  return first_line_ + scan_.newlines - std::ranges::count(rest(), syntax_.newline);
}

std::uint64_t Records::line_at(const char* byte) const {
  if (byte < counted_to_) {
    counted_line_ -= std::count(byte, counted_to_, syntax_.newline);
  } else {
    counted_line_ += std::count(counted_to_, byte, syntax_.newline);
  }
  counted_to_ = byte;
  return counted_line_;
}

}  // namespace peaks::table
