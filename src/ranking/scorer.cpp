#include "ranking/scorer.hpp"

#include <algorithm>
#include <atomic>

#include "io/threads.hpp"
#include "ranking/bitmap_counter.hpp"
#include "ranking/collector.hpp"

namespace peaks::ranking {
namespace {

/// Calls `visit(contender, entry)` for each entry of `list`.
template <class Visit>
void for_each_entry(const List& list, Visit visit) {
  for (const Members* share : list.shares) {
    share->for_each([&](Members::Entry entry) { visit(entry.key, entry); });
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
      : roster_(roster),
        options_(options),
        cells_(roster.contenders().size()),
        bitmaps_(cells_.size()) {}

  void add(const Moment& moment) {
    const std::uint32_t before = lists_;
    for (const List* list : moment.lists) {
      const std::uint32_t number = ++lists_;
      if (options_.count == Count::lists && bitmaps_.suits(list->shares)) {
        const auto repeat = [&](std::uint32_t contender, std::uint32_t rows) {
          add_repeats(*list, contender, rows);
        };
        if (bitmaps_.add_list(list->shares, repeat)) finish();
      } else if (options_.count == Count::lists) {
        add_list(*list, number, [](Cell&, Members::Entry) { return 1; }, nothing);
      } else if (options_.count == Count::rows) {
        const auto rows = [](Cell&, Members::Entry entry) { return entry.rows; };
        add_list(*list, number, rows, rows);
      } else if (options_.count == Count::points) {
        const auto first = [&](Cell& cell, Members::Entry entry) {
          return points(cell.rank = entry.rank);
        };
        add_list(*list, number, first, [&](Cell& cell, Members::Entry entry) {
          const std::int64_t given = points(cell.rank);
          return points(cell.rank = std::min(cell.rank, entry.rank)) - given;
        });
      } else {  // a day counts once, however many lists share it
        const auto days = [&](Cell& cell, Members::Entry) {
          return cell.last_list > before ? 0 : moment.days;
        };
        add_list(*list, number, days, nothing);
      }
    }
  }

  /// Brings `cells` up to date.
  void finish() {
    bitmaps_.take_counts(
        [&](std::uint32_t contender, int lists) { cells_[contender].count += lists; });
  }

  const std::vector<Cell>& cells() const { return cells_; }
  const Repeats& repeats() const { return repeats_; }

 private:
  static int nothing(Cell& /*cell*/, Members::Entry /*entry*/) { return 0; }

  std::int64_t points(std::uint32_t rank) const {
    return rank <= options_.points.size() ? options_.points[rank - 1] : 0;
  }

  void add_repeats(const List& list, std::uint32_t contender, std::uint32_t rows) {
    repeats_.absorb({rows, &list, &roster_.key_of(contender)});
  }

  /// `first` and `again` give what a key's first entry in the list adds, and each further one.
  template <class First, class Again>
  void add_list(const List& list, std::uint32_t number, First first, Again again) {
    Cell* const cells = cells_.data();
    for_each_entry(list, [&](std::uint32_t contender, Members::Entry entry) {
      Cell& cell = cells[contender];
      const bool is_first = cell.last_list != number;
      cell.count += is_first ? first(cell, entry) : again(cell, entry);
      cell.last_list = number;
      if (!is_first || entry.rows > 1) [[unlikely]] {
        add_repeats(list, contender, entry.rows - (is_first ? 1 : 0));
      }
    });
  }

  const Roster& roster_;
  const TallyOptions& options_;
  std::vector<Cell> cells_;
  BitmapCounter bitmaps_;
  std::uint32_t lists_ = 0;
  Repeats repeats_;
};

/// A spell, by indexes of moments.
struct Run {
  std::size_t first = 0;
  std::size_t last = 0;
  std::int64_t length = 0;
};

struct Track {
  std::uint32_t best_rank = unranked;
  std::size_t first = 0;
  Run current;
  Run longest;
  std::vector<Spell> spells;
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
  if (rows == 0 || other.list < list ||
      (other.list == list && other.key->identity < key->identity)) {
    list = other.list;
    key = other.key;
  }
  rows += other.rows;
}

std::vector<Score> count_scores(const Roster& roster, const std::vector<Moment>& moments,
                                const TallyOptions& options, Repeats& repeats) {
  constexpr std::size_t pairs_worth_threads = 1 << 22;
  const bool is_large = moments.size() * roster.contenders().size() > pairs_worth_threads;
  const std::size_t threads =
      is_large ? std::min(io::thread_count(options.threads), max_tally_threads) : 1;
  std::vector<Counter> counters(threads, Counter(roster, options));
  std::atomic<std::size_t> next = 0;
  io::run_on_threads(static_cast<unsigned>(threads), [&](unsigned worker) {
    for (std::size_t i = next++; i < moments.size(); i = next++) counters[worker].add(moments[i]);
    counters[worker].finish();
  });

  std::vector<Score> scores;
  for (std::uint32_t contender = 0; contender < roster.contenders().size(); ++contender) {
    std::int64_t count = 0;
    bool appears = false;
    for (const Counter& counter : counters) {
      count += counter.cells()[contender].count;
      appears = appears || counter.cells()[contender].last_list != 0;
    }
    if (appears || count > 0) scores.push_back({contender, in_unit(count, options)});
  }
  for (const Counter& counter : counters) repeats.absorb(counter.repeats());
  return scores;
}

void describe_careers(const Roster& roster, const std::vector<Moment>& moments,
                      const TallyOptions& options, const std::vector<Standing*>& standings) {
  std::vector<Track> tracks(standings.size());
  const auto end_spell = [&](std::uint32_t contender) {
    Track& track = tracks[contender];
    if (track.current.length > track.longest.length) track.longest = track.current;
    if (options.spells) track.spells.push_back(spell_of(track.current, moments, options));
  };
  for (std::size_t i = 0; i < moments.size(); ++i) {
    for (const List* list : moments[i].lists) {
      for_each_entry(*list, [&](std::uint32_t contender, Members::Entry entry) {
        if (standings[contender] == nullptr) return;
        Track& track = tracks[contender];
        track.best_rank = std::min(track.best_rank, entry.rank);
        if (track.current.length == 0) {
          track.first = track.current.first = i;
        } else if (track.current.last == i) {
          return;
        } else if (track.current.last + 1 < i) {
          end_spell(contender);
          track.current = {i};
        }
        track.current.last = i;
        track.current.length += moments[i].days;
      });
    }
  }
  for (std::uint32_t contender = 0; contender < standings.size(); ++contender) {
    if (standings[contender] == nullptr) continue;
    end_spell(contender);
    Track& track = tracks[contender];
    const std::uint32_t best =
        keeps_ranks_by_list(options) ? track.best_rank : roster.contenders()[contender].best_rank;
    standings[contender]->career = std::make_shared<Career>(
        Career{best == unranked || !options.details ? std::nullopt : std::optional(best),
               moments[track.first].lists[0]->label, moments[track.current.last].lists[0]->label,
               spell_of(track.longest, moments, options), std::move(track.spells)});
  }
}

}  // namespace peaks::ranking
