#include "ranking/renames.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/visible.hpp"
#include "ranking/spelling.hpp"
#include "table/table_file.hpp"
#include "table/text.hpp"

namespace peaks::ranking {
namespace {

/// The columns that make up a name, in the order in which they are shown.
std::vector<std::size_t> name_columns(const table::TableFile& file) {
  const auto first_of = [&](std::initializer_list<const char*> titles) -> std::size_t {
    for (const char* title : titles) {
      if (const std::size_t column = file.find_column(title).value_or(0)) return column;
    }
    return 0;
  };
  if (const std::size_t whole = first_of({"full_name", "display_name"})) return {whole};
  const std::size_t given =
      first_of({"name_first", "first_name", "firstname", "forename", "given_name"});
  const std::size_t family =
      first_of({"name_last", "last_name", "lastname", "surname", "family_name"});
  const std::size_t plain = first_of({"name"});
  if (family != 0 && (given != 0 || plain != 0)) return {given != 0 ? given : plain, family};
  if (plain != 0) return {plain};
  std::vector<std::size_t> columns;
  for (std::size_t column = 1; column < file.titles().size(); ++column) {
    const bool is_name = table::title_key(file.titles()[column]).find("name") != std::string::npos;
    if (is_name || file.titles().size() == 2) columns.push_back(column);
  }
  if (columns.empty()) {
    throw Error(file.name(), 0,
                "--names: expected an id and a name column, found " + file.listed_titles());
  }
  return columns;
}

}  // namespace

Aliases::Aliases(const TallyOptions& options, io::Notes& notes) : options_(options) {
  if (!options.aliases) return;
  table::TableFile file(*options.aliases, {}, table::Shape::untitled, {}, notes);
  if (file.titles().size() != 2) {
    throw Error(file.name(), 1,
                fmt::format("--aliases: expected two columns, the old name and the new, found {}",
                            file.titles().size()));
  }
  // A header needs no care: it renames a key that no history has.
  file.for_each_row([&](std::uint64_t line, const std::vector<std::string>& cells) {
    const std::string name = table::tidied(cells[1]);
    const std::string old = key_identity(table::trimmed(cells[0]), options);
    if (old.empty() || name.empty())
      throw Error(file.name(), line, "expected two names, found a blank");
    std::string last = key_identity(name, options);
    const auto [entry, is_new] = new_names_.emplace(old, name);
    if (!is_new && key_identity(entry->second, options) != last) {
      throw Error(
          file.name(), line,
          io::excerpt(cells[0]) + " already has the new name " + io::excerpt(entry->second));
    }
    while (last != old && new_names_.contains(last)) {
      const std::string next = key_identity(new_names_.at(last), options);
      if (next == old)
        throw Error(file.name(), line, io::excerpt(cells[0]) + " is renamed in a circle");
      if (std::exchange(last, next) == next) break;
    }
  });
}

void Aliases::apply(KeySpelling& key) const {
  if (new_names_.empty()) return;
  std::vector<std::string> parts = parts_of(key.shown);
  for (std::string& part : parts) {
    for (std::string before; before != part;) {
      before = part;
      const auto found = new_names_.find(key_identity(part, options_));
      if (found != new_names_.end()) part = found->second;
    }
  }
  KeySpelling renamed = spell_key(parts, options_);
  key.shown = std::move(renamed.shown);
  key.identity = std::move(renamed.identity);
}

std::unordered_map<std::string, std::string> read_names(const TallyOptions& options,
                                                        io::Notes& notes) {
  std::unordered_map<std::string, std::string> names;
  if (!options.names) return names;
  table::TableFile file(*options.names, {}, table::Shape::titled,
                        {"id", "name", "name_first", "name_last", "first_name", "last_name"},
                        notes);
  const std::vector<std::size_t> columns = name_columns(file);
  const auto add = [&](std::uint64_t line, const std::vector<std::string>& cells) {
    std::string name;
    for (const std::size_t column : columns) name += table::tidied(cells[column]) + ' ';
    const auto [entry, is_new] = names.emplace(table::tidied(cells[0]), table::trimmed(name));
    if (!is_new && table::folded(entry->second) != table::folded(name)) {
      throw Error(file.name(), line,
                  fmt::format("the id {} already has the name {}", io::excerpt(cells[0]),
                              io::excerpt(entry->second)));
    }
  };
  add(1, file.titles());  // in case there is no header; if there is, it names no key
  file.for_each_row(add);
  return names;
}

}  // namespace peaks::ranking
