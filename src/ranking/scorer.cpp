#include "ranking/scorer.hpp"

#include <algorithm>
#include <atomic>

#include "io/threads.hpp"
#include "ranking/collector.hpp"

namespace peaks::ranking {
namespace {

/// Calls `visit(contender, entry)` for each entry of `list`.
template <class Visit>
void for_each_entry(const Roster& roster, const List& list, Visit visit) {
  for (const List::Share& share : list.shares) {
    const std::uint32_t* const contender_of = roster.contender_of[share.notebook].data();
    share.members->for_each([&](Members::Entry entry) { visit(contender_of[entry.key], entry); });
  }
}

/// Days as weeks, to the nearest, if those are counted.
std::int64_t in_unit(std::int64_t amount, const TallyOptions& options) {
  return options.count == Count::weeks ? (amount + 3) / 7 : amount;
}

/// One thread's counts over its share of the moments.
class alignas(128) Counter {
 public:
  struct Cell {
    std::int64_t count = 0;
    std::uint32_t last_list = 0;  // lists are numbered from 1 as they come
    std::uint32_t rank = 0;       // the best in that list
  };

  Counter(const Roster& roster, const TallyOptions& options)
      : roster_(roster), options_(options), cells_(roster.contenders.size()) {}

  void add(const Moment& moment) {
    const std::uint32_t before = lists_;
    for (const List* list : moment.lists) {
      const std::uint32_t number = ++lists_;
      if (options_.count == Count::lists) {
        add_list(*list, number, [](Cell&, Members::Entry) { return 1; }, nothing);
      } else if (options_.count == Count::rows) {
        const auto rows = [](Cell&, Members::Entry entry) { return entry.rows; };
        add_list(*list, number, rows, rows);
      } else if (options_.count == Count::points) {
        const auto first = [&](Cell& cell, Members::Entry entry) { return points(cell.rank = entry.rank); };
        add_list(*list, number, first, [&](Cell& cell, Members::Entry entry) {
          const std::int64_t given = points(cell.rank);
          return points(cell.rank = std::min(cell.rank, entry.rank)) - given;
        });
      } else {  // a day counts once, however many lists share it
        const auto days = [&](Cell& cell, Members::Entry) { return cell.last_list > before ? 0 : moment.days; };
        add_list(*list, number, days, nothing);
      }
    }
  }

  const std::vector<Cell>& cells() const { return cells_; }
  const Repeats& repeats() const { return repeats_; }

 private:
  static int nothing(Cell& /*cell*/, Members::Entry /*entry*/) { return 0; }

  std::int64_t points(std::uint32_t rank) const {
    return rank <= options_.points.size() ? options_.points[rank - 1] : 0;
  }

  /// `first` and `again` give what a key's first entry in the list adds, and each further one.
  template <class First, class Again>
  void add_list(const List& list, std::uint32_t number, First first, Again again) {
    Cell* const cells = cells_.data();
    for_each_entry(roster_, list, [&](std::uint32_t contender, Members::Entry entry) {
      Cell& cell = cells[contender];
      const bool is_first = cell.last_list != number;
      cell.count += is_first ? first(cell, entry) : again(cell, entry);
      cell.last_list = number;
      if (!is_first || entry.rows > 1) [[unlikely]] {
        repeats_.absorb({entry.rows - (is_first ? 1 : 0), &list, roster_.keys[roster_.contenders[contender].key]});
      }
    });
  }

  const Roster& roster_;
  const TallyOptions& options_;
  std::vector<Cell> cells_;
  std::uint32_t lists_ = 0;
  Repeats repeats_;
};

/// A spell, by indexes of moments.
struct Run {
  std::size_t first = 0;
  std::size_t last = 0;
  std::int64_t length = 0;
};

struct Career {
  std::uint32_t best_rank = unranked;
  std::size_t first = 0;
  Run current;
  Run longest;
};

Spell spell_of(Run run, const std::vector<Moment>& moments, const TallyOptions& options) {
  const Moment& first = moments[run.first];
  const Moment& last = moments[run.last];
  const bool timed = counts_time(options);
  return {timed ? table::iso_date(first.held->first) : first.lists[0]->label,
          timed ? table::iso_date(last.held->last) : last.lists[0]->label,
          in_unit(run.length, options), run.first, run.last};
}

}  // namespace

void Repeats::absorb(const Repeats& other) {
  if (other.rows == 0) return;
  if (rows == 0 || other.list < list || (other.list == list && other.key->identity < key->identity)) {
    list = other.list;
    key = other.key;
  }
  rows += other.rows;
}

std::vector<Score> count_scores(const Roster& roster, const std::vector<Moment>& moments,
                                const TallyOptions& options, Repeats& repeats) {
  constexpr std::size_t pairs_worth_threads = 1 << 22;
  const bool is_large = moments.size() * roster.contenders.size() > pairs_worth_threads;
  const std::size_t threads = is_large ? roster.contender_of.size() : 1;
  std::vector<Counter> counters(threads, Counter(roster, options));
  std::atomic<std::size_t> next = 0;
  io::run_on_threads(static_cast<unsigned>(threads), [&](unsigned worker) {
    for (std::size_t i = next++; i < moments.size(); i = next++) counters[worker].add(moments[i]);
  });

  std::vector<Score> scores;
  for (std::uint32_t contender = 0; contender < roster.contenders.size(); ++contender) {
    std::int64_t count = 0;
    bool appears = false;
    for (const Counter& counter : counters) {
      count += counter.cells()[contender].count;
      appears = appears || counter.cells()[contender].last_list != 0;
    }
    if (appears) scores.push_back({contender, in_unit(count, options)});
  }
  for (const Counter& counter : counters) repeats.absorb(counter.repeats());
  return scores;
}

void describe_careers(const Roster& roster, const std::vector<Moment>& moments,
                      const TallyOptions& options, const std::vector<Standing*>& standings) {
  std::vector<Career> careers(standings.size());
  const auto end_spell = [&](std::uint32_t contender) {
    Career& career = careers[contender];
    if (career.current.length > career.longest.length) career.longest = career.current;
    if (options.spells) standings[contender]->spells.push_back(spell_of(career.current, moments, options));
  };
  for (std::size_t i = 0; i < moments.size(); ++i) {
    for (const List* list : moments[i].lists) {
      for_each_entry(roster, *list, [&](std::uint32_t contender, Members::Entry entry) {
        if (standings[contender] == nullptr) return;
        Career& career = careers[contender];
        career.best_rank = std::min(career.best_rank, entry.rank);
        if (career.current.length == 0) {
          career.first = career.current.first = i;
        } else if (career.current.last == i) {
          return;
        } else if (career.current.last + 1 < i) {
          end_spell(contender);
          career.current = {i};
        }
        career.current.last = i;
        career.current.length += moments[i].days;
      });
    }
  }
  for (std::uint32_t contender = 0; contender < standings.size(); ++contender) {
    if (standings[contender] == nullptr) continue;
    end_spell(contender);
    if (!options.details) continue;
    const Career& career = careers[contender];
    const std::uint32_t best =
        keeps_ranks_by_list(options) ? career.best_rank : roster.contenders[contender].best_rank;
    standings[contender]->details = {best == unranked ? std::nullopt : std::optional(best),
                                     moments[career.first].lists[0]->label,
                                     moments[career.current.last].lists[0]->label,
                                     spell_of(career.longest, moments, options)};
  }
}

}  // namespace peaks::ranking
