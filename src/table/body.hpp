// Reads the rows below a table's header, on several threads.
#pragma once

#include <optional>
#include <string>

#include "table/table_file.hpp"

namespace peaks::table {

inline constexpr const char* unclosed_quote_message =
    "a quote opened in this row is not closed; a quote within quoted text is written twice";
inline constexpr const char* overlong_record_message =
    "this row is longer than the limit of 4 MiB; is a quote left open?";

struct BodyLayout {
  Syntax syntax;
  std::uint64_t first_line;
  std::size_t width;  ///< 0 if any will do.
};

struct Footer {
  std::uint64_t line;
  std::string start;  ///< An excerpt.
  std::size_t width;
  std::size_t records = 0;
};

/// The work of `TableFile::for_each_run`. Of several faults, the first in the file is thrown.
std::optional<Footer> read_body(const TableFile& file, io::Input& input, const BodyLayout& layout,
                                const ScanOptions& options,
                                const std::function<void(unsigned, const Rows&)>& visit);

}  // namespace peaks::table
