#include "ranking/spelling.hpp"

#include <algorithm>
#include <filesystem>

#include "io/numbers.hpp"
#include "io/utf8.hpp"
#include "ranking/columns.hpp"
#include "table/text.hpp"

namespace peaks::ranking {
namespace {

bool dots_in_doubt(const TallyOptions& options) {
  return options.date_order == DateOrder::month_first;
}

}  // namespace

std::string value_identity(std::string_view cell, const TallyOptions& options) {
  return options.exact ? std::string(cell) : table::folded(cell);
}

std::string key_identity(std::string_view cell, const TallyOptions& options) {
  return options.names ? shown_value(cell, options) : value_identity(cell, options);
}

std::string shown_value(std::string_view cell, const TallyOptions& options) {
  return options.exact ? std::string(cell) : table::tidied(cell);
}

KeySpelling spell_key(std::span<const std::string> cells, const TallyOptions& options) {
  KeySpelling key;
  for (const std::string& cell : cells) {
    if (&cell != cells.data()) {
      key.shown += part_break;
      key.identity += part_break;
    }
    const std::string shown = shown_value(cell, options);
    key.untidy = key.untidy || shown != cell;
    key.shown += shown;
    key.identity += key_identity(cell, options);
  }
  return key;
}

bool is_blank_key(std::string_view identity) {
  return std::ranges::all_of(identity, [](char byte) { return byte == part_break || byte == ' '; });
}

ListSpelling spell_list(std::span<const std::string> cells, std::span<const std::string> titles,
                        const TallyOptions& options) {
  ListSpelling list;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::string_view cell = table::trimmed(cells[i]);
    if (!cell.empty()) list.label.append(list.label.empty() ? "" : " ").append(cell);
    const bool is_year = is_year_title(titles[i]);  // where 2010-11 is a season
    const bool may_date = !list.date && !is_year;
    if (may_date) list.date = table::read_date(cell, dots_in_doubt(options));
    if (may_date && list.date) {
      if (options.exact) list.identity += std::to_string(list.date.seconds) + part_break;
      continue;
    }
    const auto number =
        io::whole_number(cell.ends_with(".0") ? cell.substr(0, cell.size() - 2) : cell);
    if (is_year && number >= 1000 && number <= 2999) list.year = static_cast<int>(*number);
    list.identity +=
        number && cell.size() < 18 ? std::to_string(*number) : value_identity(cell, options);
    list.identity += part_break;
  }
  return list;
}

ListSpelling spell_file_list(const std::string& path, const TallyOptions& options) {
  std::string name = std::filesystem::path(path).filename();
  if (!table::is_utf8(name)) name = table::from_windows_1252(name);
  return {.date = table::find_date(name, dots_in_doubt(options)), .identity = path, .label = name};
}

std::vector<std::string> parts_of(std::string_view joined) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= joined.size(); start += parts.back().size() + 1) {
    parts.emplace_back(joined.substr(start, joined.find(part_break, start) - start));
  }
  return parts;
}

bool naturally_less(std::string_view a, std::string_view b) {
  // A number as its count of digits and then its digits, so that text order is the wanted one.
  const auto comparable = [](std::string_view text) {
    std::string key;
    while (!text.empty()) {
      std::string_view run(text.begin(), std::ranges::find_if_not(text, io::is_digit));
      key += run.empty() ? (text[0] == part_break ? '\0' : text[0]) : '0';
      text.remove_prefix(std::max<std::size_t>(run.size(), 1));
      while (run.size() > 1 && run[0] == '0') run.remove_prefix(1);
      if (!run.empty())
        key.append(1, static_cast<char>(std::min<std::size_t>(run.size(), 255))).append(run);
    }
    return key;
  };
  return std::pair(comparable(a), a) < std::pair(comparable(b), b);
}

}  // namespace peaks::ranking
