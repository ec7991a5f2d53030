#include "ranking/history_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <filesystem>
#include <set>

#include "io/descriptor.hpp"
#include "io/suggest.hpp"
#include "io/threads.hpp"
#include "io/visible.hpp"
#include "ranking/collector.hpp"
#include "ranking/spelling.hpp"
#include "ranking/wide_lines.hpp"
#include "table/text.hpp"

namespace peaks::ranking {
namespace {

namespace fs = std::filesystem;

bool has_table_name(fs::path path) {
  const auto extension = [&] { return table::folded(path.extension().string()); };
  if (extension() == ".gz" || extension() == ".zst") path = path.stem();
  return std::set<std::string>{".csv", ".tsv", ".txt", ".tab", ".psv"}.contains(extension());
}

std::vector<std::string> tables_in(const std::string& folder, const io::Notes& notes) {
  std::vector<std::string> paths;
  std::vector<std::string> others;
  try {
    for (fs::recursive_directory_iterator entry(folder); entry != decltype(entry)(); ++entry) {
      if (entry->path().filename().string().starts_with('.')) {
        entry.disable_recursion_pending();
      } else if (!entry->is_directory() || entry->is_symlink()) {
        (has_table_name(entry->path()) ? paths : others).push_back(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw io::system_failure(folder, "read the directory", error.code().value());
  }
  if (paths.empty()) throw Error(folder, 0, "this directory holds no .csv, .tsv or .txt file");
  if (!others.empty()) {
    notes.say(fmt::format("left out {} not named .csv, .tsv or .txt, such as {}",
                          io::counted(others.size(), "file"),
                          io::visible(std::ranges::min(others))));
  }
  std::ranges::sort(paths, naturally_less);
  return paths;
}

class HistoryReader {
 public:
  HistoryReader(const TallyOptions& options, table::ScanOptions scan, Roster& roster,
                io::Notes& notes)
      : options_(options), scan_(std::move(scan)), notes_(notes), aliases_(options, notes) {
    scan_.blocks.threads = std::min(io::thread_count(scan_.blocks.threads), max_tally_threads);
    while (collectors_.size() < scan_.blocks.threads)
      collectors_.emplace_back(options, aliases_, roster);
    scan_.on_block = [this](std::size_t bytes) {
      if (options_.on_progress) options_.on_progress(bytes_read_ += bytes);
    };
  }

  void read_long(const Source& source, bool is_alone) {
    table::TableFile table(source, options_.table,
                           options_.header ? table::Shape::titled : table::Shape::untitled,
                           known_titles(options_), notes_);
    const OpenFile file{table, history_.names.size(),
                        choose_columns(table, options_, is_alone, notes_)};
    const Columns& columns = file.columns;
    const auto group = columns.list_group ? columns.list_group : columns.entry_group;
    if (file.index == 0) {
      for (const std::size_t column : columns.key)
        history_.key_columns.push_back(table.titles()[column]);
      history_.group_column = group ? table.titles()[*group] : "";
      history_.groups_lists = columns.list_group.has_value();
      history_.lists_are_files = columns.list.empty();
    } else if (history_.group_column.empty() == group.has_value() ||
               history_.groups_lists != columns.list_group.has_value() ||
               history_.lists_are_files != columns.list.empty()) {
      throw Error(table.name(), 0,
                  fmt::format("the columns {} do not fit those of {}; give --list",
                              table.listed_titles(), io::visible(history_.names[0])));
    }
    history_.names.push_back(table.name());

    table::ScanOptions scan = scan_;
    if (!columns.rank && needs_ranks(options_)) scan.blocks.threads = 1;
    if (columns.list.empty()) {
      ListSpelling list = spell_file_list(table.name(), options_);
      list.position.file = file.index;
      for (Collector& collector : collectors_) collector.add_file_list(list);
    }
    table.for_each_run(scan, [&](unsigned worker, const table::Rows& rows) {
      collectors_[worker].add_rows(file, rows);
    });
  }

  void read_wide(const Source& source) {
    table::TableFile table(source, options_.table, table::Shape::ragged, {}, notes_);
    const std::size_t file = history_.names.size();
    history_.names.push_back(table.name());
    history_.key_columns = {"key"};
    read_wide_lines(table, file, options_, collectors_[0], unnamed_lists_, notes_);
  }

  HistoryFiles finish() {
    notes_.finish();
    for (Collector& collector : collectors_) history_.notebooks.push_back(collector.finish());
    warn(&Notebook::without_key, "left out", "with no key");
    warn(&Notebook::without_list, "left out", "with no list");
    warn(&Notebook::without_rank, "found", "with a blank or NA rank, which is in no --top");
    warn(&Notebook::unreadable_rank, "counted", "with a rank that cannot be read");
    warn_of_unmet_conditions();
    return std::move(history_);
  }

 private:
  void warn(Flaws Notebook::* kind, const char* verb, const char* flaw) const {
    Flaws all;
    for (const Notebook& notebook : history_.notebooks) all.absorb(notebook.*kind);
    if (all.rows == 0) return;
    notes_.warn(fmt::format("{} {} {}; the first is {}:{}: {}", verb, io::counted(all.rows, "row"),
                            flaw, io::visible(history_.names[all.first.file]), all.first.line,
                            all.first_text));
  }

  void warn_of_unmet_conditions() const {
    std::set<std::string> seen;
    for (const Collector& collector : collectors_) {
      seen.insert(collector.values_seen().begin(), collector.values_seen().end());
    }
    const auto is_met = [](const Notebook& notebook) {
      return std::ranges::count(notebook.matches, 1) > 0;
    };
    if (options_.where.empty() || std::ranges::any_of(history_.notebooks, is_met)) return;
    notes_.warn("no row passes --where" + io::did_you_mean(options_.where.back().value,
                                                           std::vector(seen.begin(), seen.end())));
  }

  const TallyOptions& options_;
  table::ScanOptions scan_;
  io::Notes& notes_;
  Aliases aliases_;
  std::deque<Collector> collectors_;
  HistoryFiles history_;
  std::uint64_t bytes_read_ = 0;
  std::uint64_t unnamed_lists_ = 0;
};

}  // namespace

std::vector<Source> files_within(const std::vector<Source>& sources, const io::Notes& notes) {
  std::vector<Source> files;
  std::set<fs::path> seen;
  for (const Source& source : sources) {
    std::error_code unknown;
    if (source.bytes) {
      files.push_back(source);
      continue;
    }
    const bool is_folder = source.name != "-" && fs::is_directory(source.name, unknown);
    for (const std::string& path :
         is_folder ? tables_in(source.name, notes) : std::vector{source.name}) {
      const fs::path real = fs::canonical(path, unknown);
      if (seen.insert(unknown ? fs::path(path) : real).second) {
        files.push_back(Source::file(path));
      } else {
        notes.warn(io::visible(path) + " is named twice, and read once");
      }
    }
  }
  return files;
}

HistoryFiles read_history(const std::vector<Source>& sources, const TallyOptions& options,
                          table::ScanOptions scan, Roster& roster, io::Notes& notes) {
  HistoryReader reader(options, std::move(scan), roster, notes);
  const std::vector<Source> files = files_within(sources, notes);
  for (const Source& file : files) {
    if (options.wide) {
      reader.read_wide(file);
    } else {
      reader.read_long(file, files.size() == 1);
    }
  }
  return reader.finish();
}

}  // namespace peaks::ranking
