// Makes and shrinks inputs of "Grandpa is Famous".
#include <fmt/format.h>

#include <map>
#include <numeric>

#include "judge/grandpa_rules.hpp"
#include "judge/problem.hpp"
#include "peaks/grandpa.hpp"

namespace peaks::judge {
namespace {

using Ranking = std::vector<int>;
using Case = std::vector<Ranking>;
using Cases = std::vector<Case>;

std::string text_of(const Cases& cases) {
  std::string text;
  for (const Case& rankings : cases) {
    text += fmt::format("{} {}\n", rankings.size(), rankings.empty() ? 0 : rankings[0].size());
    for (const Ranking& ranking : rankings) {
      for (const int id : ranking) text += std::to_string(id) + ' ';
      text.back() = '\n';
    }
  }
  return text + "0 0\n";
}

Cases cases_of(std::string_view valid_input) {
  Reader reader = Reader::of(valid_input);
  InputReader input(reader, Layout::loose);
  const auto next = [&] { return input.number("a number", 0, max_player_id); };
  Cases cases;
  for (int rankings = next(); rankings > 0; rankings = next()) {
    for (Ranking& ranking : cases.emplace_back(rankings, Ranking(next()))) {
      std::ranges::generate(ranking, next);
    }
  }
  return cases;
}

struct CaseShape {
  int rankings;
  int players;
  int best_score;
  int others_limit;  ///< Below `best_score`, and high enough that the ids do not run out.
  int rivals;        ///< How many players are active at once; at least `players`.
};

/// Rankings are drawn from the active players. One who reaches the limit gives way to a new one.
Case random_case(PortableRandom& random, CaseShape shape) {
  std::vector<int> fresh(max_player_id);
  std::iota(fresh.begin(), fresh.end(), 1);
  random.shuffle(fresh);
  const int best = fresh.back();
  fresh.pop_back();
  std::vector<int> active;
  std::vector<int> scores(max_player_id + 1);
  Case rankings(shape.rankings);
  for (int i = 0; i < shape.rankings; ++i) {
    for (; std::ssize(active) < shape.rivals && !fresh.empty(); fresh.pop_back()) {
      active.push_back(fresh.back());
    }
    const int others = shape.players - (i < shape.best_score ? 1 : 0);
    random.draw_front(active, others);
    rankings[i].assign(active.begin(), active.begin() + others);
    for (const int id : rankings[i]) ++scores[id];
    std::erase_if(active, [&](int id) { return scores[id] == shape.others_limit; });
    rankings[i].resize(shape.players, best);
    random.shuffle(rankings[i]);
  }
  random.shuffle(rankings);
  return rankings;
}

Cases random_cases(PortableRandom& random, int count, int max_size) {
  Cases cases;
  while (count-- > 0) {
    const int rankings = random.between(2, max_size);
    const int players = random.between(2, max_size);
    const int least_limit = 1 + rankings * players / 5000;
    const int limit = random.between(least_limit, rankings - 1);
    const int best = random.between(0, 1) == 0 ? limit + 1 : random.between(limit + 1, rankings);
    const int rivals = random.between(players, 4 * players);
    cases.push_back(random_case(random, {rankings, players, best, limit, rivals}));
  }
  return cases;
}

std::vector<TestCase> grandpa_suite(std::uint64_t seed) {
  std::vector<TestCase> suite;
  const auto add = [&](const char* name, const Cases& cases) {
    suite.push_back({name, text_of(cases)});
  };
  add("sample",
      {{{20, 33, 25, 32, 99}, {32, 86, 99, 25, 10}, {20, 99, 10, 33, 86}, {19, 33, 74, 99, 32}},
       {{2, 34, 67, 36, 79, 93}, {100, 38, 21, 76, 91, 85}, {32, 23, 85, 31, 88, 1}}});
  add("smallest", {{{1, 2}, {1, 3}}});
  add("edge-id-1-second", {{{5, 1, 7}, {1, 5, 8}, {9, 6, 5}}});
  add("edge-id-10000-second", {{{5, 10000, 7}, {10000, 5, 8}, {9, 6, 5}}});
  add("edge-id-10000-best", {{{10000, 3, 7}, {3, 10000, 8}, {9, 6, 10000}}});
  add("edge-numeric-order", {{{1000, 7, 20}, {3, 100, 7}}});
  add("edge-far-behind", {{{4, 2}, {4, 2}, {3, 4}, {5, 4}, {4, 6}}});
  add("edge-state-left-over", {{{1, 2, 10000}, {1, 2, 10000}, {1, 2, 4}, {1, 5, 6}},
                               {{7, 8}, {7, 9}},
                               {{2, 1}, {2, 10000}, {2, 1}},
                               {{7, 8}, {7, 9}}});

  PortableRandom fixed(0);
  const auto shaped = [&](CaseShape shape) { return random_case(fixed, shape); };
  add("edge-everyone-second", {shaped({20, 500, 20, 1, 500})});
  add("edge-most-rankings", {shaped({500, 2, 500, 300, 2})});
  add("edge-most-players", {shaped({2, 500, 2, 1, 500})});
  add("largest", {shaped({500, 500, 500, 499, 500}), shaped({500, 500, 60, 59, 9999}),
                  shaped({500, 500, 257, 255, 700}), shaped({500, 500, 500, 499, 3000})});

  PortableRandom random(seed);
  add("random-tiny", random_cases(random, 60, 4));
  add("random-small", random_cases(random, 30, 20));
  add("random-medium", random_cases(random, 10, 150));
  add("random-large", random_cases(random, 4, GrandpaCases::max_size));
  return suite;
}

std::string grandpa_answer(std::string_view input) {
  std::string answer;
  solve_grandpa(Source::memory(input), [&](std::string_view part) { answer += part; }, {1});
  return answer;
}

class GrandpaShrinker {
 public:
  GrandpaShrinker(Cases cases, const StillFails& still_fails)
      : cases_(std::move(cases)), still_fails_(still_fails) {}

  void run() {
    for (Cases before; before != cases_;) {
      before = cases_;
      drop_parts([&] { return cases_.size(); },
                 [](Cases& cases, std::size_t from, std::size_t to) { cut(cases, from, to); });
      for (std::size_t i = 0; i < cases_.size(); ++i) shrink_case(i);
      keep_if_failing(renumbered(cases_));
    }
  }

 private:
  /// Most cuts of a large case are tried only to be found invalid, which no run accounts for.
  static constexpr std::size_t max_bytes_tried = 200'000'000;

  template <class Item>
  static void cut(std::vector<Item>& items, std::size_t from, std::size_t to) {
    items.erase(items.begin() + std::ptrdiff_t(from), items.begin() + std::ptrdiff_t(to));
  }

  void shrink_case(std::size_t i) {
    drop_parts([&] { return cases_[i].size(); },
               [&](Cases& cases, std::size_t from, std::size_t to) { cut(cases[i], from, to); });
    // With the high scorers in the first columns, cutting columns spares them.
    Cases aligned = cases_;
    std::vector<int> scores(max_player_id + 1);
    for (const Ranking& ranking : aligned[i]) {
      for (const int id : ranking) ++scores[id];
    }
    for (Ranking& ranking : aligned[i]) {
      std::ranges::stable_sort(ranking, std::greater(), [&](int id) { return scores[id]; });
    }
    keep_if_failing(std::move(aligned));
    drop_parts([&] { return cases_[i][0].size(); },
               [&](Cases& cases, std::size_t from, std::size_t to) {
                 for (Ranking& ranking : cases[i]) cut(ranking, from, to);
               });
  }

  /// Tries to drop halves, then quarters, and so on down to single parts.
  template <class Count, class Drop>
  void drop_parts(Count count, Drop drop) {
    for (std::size_t length = count() / 2; length > 0; length /= 2) {
      for (std::size_t from = 0; from + length <= count() && bytes_tried_ < max_bytes_tried;) {
        Cases smaller = cases_;
        drop(smaller, from, from + length);
        if (!keep_if_failing(std::move(smaller))) from += length;
      }
    }
  }

  /// The same cases with the ids 1, 2, 3 and so on, in the same order.
  static Cases renumbered(Cases cases) {
    std::map<int, std::vector<int*>> places;
    for (Case& rankings : cases) {
      for (Ranking& ranking : rankings) {
        for (int& id : ranking) places[id].push_back(&id);
      }
    }
    int next = 0;
    for (const auto& [id, uses] : places) {
      ++next;
      for (int* use : uses) *use = next;
    }
    return cases;
  }

  bool keep_if_failing(Cases candidate) {
    if (candidate == cases_) return false;
    const std::string text = text_of(candidate);
    bytes_tried_ += text.size();
    try {
      Reader reader = Reader::of(text);
      validate_grandpa(reader);
    } catch (const Breach&) {
      return false;
    }
    if (!still_fails_(text)) return false;
    cases_ = std::move(candidate);
    return true;
  }

  Cases cases_;
  const StillFails& still_fails_;
  std::size_t bytes_tried_ = 0;
};

void shrink_grandpa(std::string_view input, const StillFails& still_fails) {
  GrandpaShrinker(cases_of(input), still_fails).run();
}

}  // namespace

const Problem grandpa_problem{validate_grandpa, check_grandpa, grandpa_suite, grandpa_answer,
                              shrink_grandpa};

}  // namespace peaks::judge
