// From files to standings: read, merge keys and lists, cut the timeline, count, and place.
#include "ranking/tally.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/visible.hpp"
#include "ranking/places.hpp"
#include "ranking/renames.hpp"
#include "ranking/scorer.hpp"
#include "ranking/spelling.hpp"
#include "table/text.hpp"

namespace peaks {
namespace ranking {
namespace {

void require_sound(const std::vector<Source>& sources, const TallyOptions& options) {
  constexpr std::int64_t max_points = 10'000'000'000;  // times the most lists, within 63 bits
  const auto require = [](bool holds, const char* message) {
    if (!holds) throw Error(message);
  };
  require(!sources.empty(), "there is no file to read");
  require((options.count == Count::points) != options.points.empty(),
          "--count points and --points, such as --points 25,18,15, go together");
  require(std::ranges::all_of(options.points,
                              [](auto points) { return points >= 0 && points <= max_points; }),
          "--points: expected numbers from 0, of at most ten digits");
  require(options.top != 0U && options.top.value_or(1) < unranked && options.place != 0U &&
              options.limit != 0U,
          "--top, --place and --limit start at 1");
  require(!options.from || !options.until || options.from <= options.until,
          "--from is after --until");
  require(std::ranges::all_of(options.exclude,
                              [](Period period) { return period.first <= period.last; }),
          "--exclude: the period ends before it starts");
  require(
      !options.wide || (options.key.empty() && options.rank.empty() && options.where.empty() &&
                        (options.by.empty() || table::title_key(options.by) == "year")),
      "with --wide every cell is a key, so --key, --rank, --where and --by COLUMN do not apply");
}

class Tabulator {
 public:
  Tabulator(const table::ScanOptions& scan, const std::vector<Source>& sources,
            const TallyOptions& options)
      : options_(options),
        notes_(options.on_note),
        names_(read_names(options, notes_)),
        history_(read_history(sources, options, scan, roster_, notes_)),
        lists_(merge_lists(history_, options, notes_)) {
    roster_.settle_spellings(notes_);
  }

  Tally run() {
    tally_.key_columns = history_.key_columns;
    tally_.group_column = history_.group_column;
    std::map<std::string, std::vector<const List*>, decltype(&naturally_less)> charts(
        naturally_less);
    if (!history_.groups_lists) charts[""];
    for (const List& list : lists_) charts[value_identity(list.group, options_)].push_back(&list);
    for (const auto& [identity, lists] : charts) {
      const std::vector<Moment> moments = moments_of(lists, options_);
      const std::vector<Moment> kept = filtered(moments, options_);
      tally_.lists += lists_in(kept);
      if (options_.by.empty() || !history_.group_column.empty()) {
        add_standings(kept, lists.empty() ? "" : lists[0]->group);
        continue;
      }
      tally_.group_column = "year";
      for (const int year : years_of(kept))
        add_standings(filtered(moments, options_, year), std::to_string(year));
    }
    warn();
    return std::move(tally_);
  }

 private:
  static std::size_t lists_in(const std::vector<Moment>& moments) {
    std::size_t lists = 0;
    for (const Moment& moment : moments) lists += moment.lists.size();
    return lists;
  }

  std::set<int> years_of(const std::vector<Moment>& moments) const {
    std::set<int> years;
    for (const Moment& moment : moments) {
      const table::Day date = *moment.lists[0]->date;
      const Period period = counts_time(options_) ? *moment.held : Period{date, date};
      for (int year = table::year_of(period.first); year <= table::year_of(period.last); ++year) {
        years.insert(year);
      }
    }
    return years;
  }

  /// By count, then by key. Most keys differ in their first bytes, which are taken along.
  void sort(std::vector<Score>& scores) const {
    const auto order = [](char byte) { return static_cast<std::uint8_t>(byte - part_break); };
    for (Score& score : scores) {
      score.key = &roster_.key_of(score.contender);
      const std::string_view identity = score.key->identity;
      for (std::size_t i = 0; i < sizeof score.key_start; ++i) {
        score.key_start = score.key_start << 8 | (i < identity.size() ? order(identity[i]) : 0U);
      }
    }
    std::ranges::sort(scores, [&](const Score& a, const Score& b) {
      if (a.count != b.count) return a.count > b.count;
      if (a.key_start != b.key_start) return a.key_start < b.key_start;
      return std::ranges::lexicographical_compare(a.key->identity, b.key->identity, {}, order,
                                                  order);
    });
  }

  /// Adds one table, or one for each group of entries.
  void add_standings(const std::vector<Moment>& moments, const std::string& group) {
    const bool groups_entries = !history_.group_column.empty() && !history_.groups_lists;
    std::vector<std::vector<Score>> scores(groups_entries ? roster_.groups().size() : 1);
    for (const Score& score : count_scores(roster_, moments, options_, repeats_)) {
      scores[roster_.contenders()[score.contender].group].push_back(score);
    }
    const std::size_t first_added = tally_.groups.size();
    std::vector<Standing*> standings(roster_.contenders().size());
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (scores[i].empty() && !options_.by.empty()) continue;
      Standings& table = tally_.groups.emplace_back(Standings{
          groups_entries ? roster_.groups()[i] : group, lists_in(moments), scores[i].size()});
      place(scores[i], table.rows);
      for (std::size_t row = 0; row < table.rows.size(); ++row) {
        standings[scores[i][row].contender] = &table.rows[row];
      }
      for (std::size_t step = 0; options_.spells && step < moments.size(); ++step) {
        table.steps.push_back({moments[step].lists[0]->label, moments[step].held});
      }
    }
    if (options_.details || options_.spells)
      describe_careers(roster_, moments, options_, standings);
    std::ranges::sort(std::span(tally_.groups).subspan(first_added), naturally_less,
                      &Standings::group);
  }

  /// Cuts `scores` down to those asked for, puts them in order, and gives each its row.
  void place(std::vector<Score>& scores, std::vector<Standing>& rows) {
    const std::size_t depth = options_.place.value_or(options_.limit.value_or(SIZE_MAX));
    // Places are cheap to add in any order while they are few, and otherwise from the top down.
    const bool sorts_first = depth > 1000;
    if (sorts_first) sort(scores);
    Places places(depth);
    for (const Score& score : scores) places.add(score.count);
    const auto lowest = places.score_at(depth);
    std::erase_if(scores, [&](const Score& score) {
      return options_.place ? score.count != lowest : score.count < lowest;
    });
    if (!sorts_first) sort(scores);
    if (options_.limit && *options_.limit < scores.size()) {
      const std::int64_t least = scores[*options_.limit - 1].count;
      std::erase_if(scores, [&](const Score& score) { return score.count < least; });
    }
    rows.reserve(scores.size());
    for (const Score& score : scores) {
      // In this order keys lie all over memory: each is fetched some rows ahead, then its text.
      if (rows.size() + 16 < scores.size()) {
        __builtin_prefetch((&score)[16].key);
        __builtin_prefetch((&score)[8].key->shown.data());
      }
      Standing& row = rows.emplace_back(
          Standing{places.place_of(score.count), parts_of(score.key->shown), "", score.count});
      if (!options_.names) continue;
      const auto name = names_.find(std::string(table::trimmed(row.key[0])));
      if (name != names_.end()) row.name = name->second;
      if (name == names_.end() && unnamed_++ == 0) first_unnamed_ = row.key[0];
    }
  }

  void warn() const {
    if (repeats_.rows > 0 && options_.count != Count::rows) {
      notes_.warn(fmt::format(
          "{} repeated a key within a list, such as {} in {}; a key counts once in a list, at its "
          "best rank (--count rows counts each)",
          io::counted(repeats_.rows, "row"), quoted_key(repeats_.key->shown),
          io::visible(repeats_.list->label, 40)));
    }
    if (unnamed_ > 0) {
      notes_.warn(fmt::format("--names has no name for {}, such as {}", io::counted(unnamed_, "id"),
                              io::excerpt(first_unnamed_)));
    }
    const std::size_t unmatched = std::ranges::count(lists_, false, &List::matches);
    const bool needs_sequence = counts_time(options_) || options_.details || options_.spells;
    if (!options_.where.empty() && needs_sequence && unmatched > 0 && unmatched < lists_.size()) {
      notes_.warn(
          fmt::format("no row of {} passes --where, which ends any spell; if those lists are "
                      "another chart's, add the column to --list",
                      io::counted(unmatched, "list")));
    }
    if (tally_.lists == 0)
      notes_.warn(lists_.empty() ? "found no rows" : "no list is within the dates");
  }

  const TallyOptions& options_;
  io::Notes notes_;
  std::unordered_map<std::string, std::string> names_;
  Roster roster_;
  HistoryFiles history_;
  std::vector<List> lists_;

  Tally tally_;
  Repeats repeats_;
  std::size_t unnamed_ = 0;
  std::string first_unnamed_;
};

}  // namespace

Tally tally_with(const table::ScanOptions& scan, const std::vector<Source>& sources,
                 const TallyOptions& options) {
  require_sound(sources, options);
  return Tabulator(scan, sources, options).run();
}

}  // namespace ranking

Tally tally(const std::vector<Source>& sources, const TallyOptions& options) {
  return ranking::tally_with({.blocks = {.threads = options.threads}}, sources, options);
}

}  // namespace peaks
