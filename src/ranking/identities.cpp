#include "ranking/identities.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/visible.hpp"
#include "ranking/dictionary.hpp"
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
  const std::size_t given = first_of({"name_first", "first_name", "firstname", "forename", "given_name"});
  const std::size_t family = first_of({"name_last", "last_name", "lastname", "surname", "family_name"});
  const std::size_t plain = first_of({"name"});
  if (family != 0 && (given != 0 || plain != 0)) return {given != 0 ? given : plain, family};
  if (plain != 0) return {plain};
  std::vector<std::size_t> columns;
  for (std::size_t column = 1; column < file.titles().size(); ++column) {
    const bool is_name = table::title_key(file.titles()[column]).find("name") != std::string::npos;
    if (is_name || file.titles().size() == 2) columns.push_back(column);
  }
  if (columns.empty()) {
    throw Error(file.name(), 0, "--names: expected an id and a name column, found " + file.listed_titles());
  }
  return columns;
}

using RowsBySpelling = std::map<std::string_view, std::uint64_t>;

/// Of equally common spellings, one in mixed case and without invisible characters reads best.
std::string_view commonest(const RowsBySpelling& spellings) {
  const auto merit = [](const RowsBySpelling::value_type& spelling) {
    const auto has = [&](char least, char most) {
      return std::ranges::any_of(spelling.first, [&](char byte) { return byte >= least && byte <= most; });
    };
    return std::tuple(spelling.second, has('a', 'z') && has('A', 'Z'), -std::ssize(spelling.first));
  };
  return std::ranges::max_element(spellings, {}, merit)->first;
}

std::string quoted_key(std::string_view joined) {
  return io::excerpt(fmt::format("{}", fmt::join(parts_of(joined), ", ")));
}

void report_merges(const std::map<std::string_view, std::vector<std::string>>& merges,
                   const io::Notes& notes) {
  constexpr std::size_t most = 5;
  std::vector<std::string> examples;
  for (const auto& [kept, others] : merges) {
    if (examples.size() == most) break;
    examples.push_back(fmt::format("{} into {}", fmt::join(others, ", "), quoted_key(kept)));
  }
  if (merges.empty()) return;
  notes.say(fmt::format("merged the spellings of {}: {}{}; --exact keeps them apart",
                        io::counted(merges.size(), "key"), fmt::join(examples, "; "),
                        merges.size() > most ? "; and more" : ""));
}

/// Gives each key that has several spellings its commonest.
void settle_spellings(std::vector<Notebook>& notebooks, Roster& roster,
                      const std::vector<bool>& varied, const io::Notes& notes) {
  std::map<std::uint32_t, std::vector<const KeySpelling*>> variants;
  for (std::size_t book = 0; book < notebooks.size(); ++book) {
    for (std::size_t i = 0; i < notebooks[book].keys.size(); ++i) {
      const std::uint32_t key = roster.contenders[roster.contender_of[book][i]].key;
      if (varied[key]) variants[key].push_back(&notebooks[book].keys[i]);
    }
  }
  std::map<std::string_view, std::vector<std::string>> merges;
  for (const auto& [key, spellings] : variants) {
    RowsBySpelling rows;
    for (const KeySpelling* spelling : spellings) rows[spelling->shown] += spelling->rows;
    const std::string_view kept = commonest(rows);
    roster.keys[key] = *std::ranges::find(spellings, kept, &KeySpelling::shown);
    std::vector<std::string>& others = merges[kept];
    for (const auto& [shown, count] : rows) {
      if (shown != kept && others.size() < 3) others.push_back(quoted_key(shown));
    }
    if (others.empty()) others.emplace_back("other spacing or Unicode forms");
  }
  report_merges(merges, notes);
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
    if (old.empty() || name.empty()) throw Error(file.name(), line, "expected two names, found a blank");
    std::string last = key_identity(name, options);
    const auto [entry, is_new] = new_names_.emplace(old, name);
    if (!is_new && key_identity(entry->second, options) != last) {
      throw Error(file.name(), line, io::excerpt(cells[0]) + " already has the new name " + io::excerpt(entry->second));
    }
    while (last != old && new_names_.contains(last)) {
      const std::string next = key_identity(new_names_.at(last), options);
      if (next == old) throw Error(file.name(), line, io::excerpt(cells[0]) + " is renamed in a circle");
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

std::unordered_map<std::string, std::string> read_names(const TallyOptions& options, io::Notes& notes) {
  std::unordered_map<std::string, std::string> names;
  if (!options.names) return names;
  table::TableFile file(*options.names, {}, table::Shape::titled,
                        {"id", "name", "name_first", "name_last", "first_name", "last_name"}, notes);
  const std::vector<std::size_t> columns = name_columns(file);
  const auto add = [&](std::uint64_t line, const std::vector<std::string>& cells) {
    std::string name;
    for (const std::size_t column : columns) name += table::tidied(cells[column]) + ' ';
    const auto [entry, is_new] = names.emplace(table::tidied(cells[0]), table::trimmed(name));
    if (!is_new && table::folded(entry->second) != table::folded(name)) {
      throw Error(file.name(), line,
                  fmt::format("the id {} already has the name {}", io::excerpt(cells[0]), io::excerpt(entry->second)));
    }
  };
  add(1, file.titles());  // in case there is no header; if there is, it names no key
  file.for_each_row(add);
  return names;
}

Roster merge_keys(std::vector<Notebook>& notebooks, const Aliases& aliases,
                  const TallyOptions& options, const io::Notes& notes) {
  Roster roster;
  Dictionary keys;
  Dictionary groups;
  Dictionary contenders;
  std::vector<bool> varied;
  for (Notebook& notebook : notebooks) {
    std::vector<std::uint32_t>& contender_of = roster.contender_of.emplace_back();
    for (KeySpelling& spelling : notebook.keys) {
      aliases.apply(spelling);
      const std::uint32_t key = keys.add(spelling.identity);
      if (key == roster.keys.size()) {
        roster.keys.push_back(&spelling);
        varied.push_back(false);
      }
      const KeySpelling& first = *roster.keys[key];
      if (spelling.shown != first.shown || spelling.untidy != first.untidy) varied[key] = true;
      std::uint32_t group = 0;
      std::uint32_t index = key;
      if (!options.by.empty()) {
        group = groups.add(value_identity(spelling.group, options));
        index = contenders.add(fmt::format("{} {}", key, group));
      }
      if (group == roster.groups.size()) roster.groups.push_back(spelling.group);
      roster.groups[group] = std::min(roster.groups[group], spelling.group);
      if (index == roster.contenders.size()) roster.contenders.push_back({key, group});
      Contender& contender = roster.contenders[index];
      contender.best_rank = std::min(contender.best_rank, spelling.best_rank);
      contender_of.push_back(index);
    }
  }
  settle_spellings(notebooks, roster, varied, notes);
  return roster;
}

}  // namespace peaks::ranking
