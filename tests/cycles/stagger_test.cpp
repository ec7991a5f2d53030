#include "peaks/stagger.hpp"

#include "support/load_oracle.hpp"
#include "support/support.hpp"

namespace peaks::test {
namespace {

/// One problem in the library's terms and in the oracle's.
struct Drawn {
  std::vector<Load> loads;
  PlainProblem plain;

  void add_item(int period) {
    const std::int64_t size = draw(0, 30);
    const int duration = draw(1, period);
    const int form = draw(0, 3);
    PlainItem item;
    for (int age = 0; age < period; ++age) {
      item.values.push_back(form == 0   ? size * (period - age)
                            : form == 1 ? size * (age + 1)
                            : form == 2 ? (age < duration ? size : 0)
                                        : std::max(0, draw(-20, 40)));
    }
    Load load{form == 0   ? Profile::drain(period, size)
              : form == 1 ? Profile::fill(period, size)
              : form == 2 ? Profile::burst(period, duration, size)
                          : Profile::of(item.values)};
    load.today = draw(0, period - 1);
    const int freedom = draw(0, 5);
    const std::int64_t first = draw(-period, period);
    if (freedom == 0) load.allowed = {{load.today, load.today}};
    if (freedom == 1) load.allowed = {{first, first + draw(0, period)}};
    if (freedom == 2) load.allowed = {{first, first + 1}, {first + 3, first + draw(3, 5)}};
    for (const ShiftRange& range :
         load.allowed.empty() ? std::vector<ShiftRange>{{0, period - 1}} : load.allowed) {
      for (std::int64_t shift = range.least; shift <= range.most; ++shift)
        item.shifts.push_back(shift);
    }
    for (int copies = draw(0, 4) == 0 ? 2 : 1; copies > 0; --copies) {
      loads.push_back(load);
      plain.items.push_back(item);
    }
  }

  std::vector<std::int64_t> today() const {
    std::vector<std::int64_t> shifts(loads.size());
    std::ranges::transform(loads, shifts.begin(), &Load::today);
    return shifts;
  }
};

Drawn draw_small_problem() {
  Drawn drawn;
  for (const std::size_t count = draw(1, 4); drawn.loads.size() < count;) {
    drawn.add_item(draw_from<int>({1, 2, 3, 4, 4, 5, 6, 6, 8, 9, 10}));
  }
  if (draw(0, 3) == 0) drawn.plain.horizon = draw(1, 25);
  const int last = static_cast<int>(drawn.loads.size()) - 1;
  for (int links = last == 0 ? 0 : draw(-2, 2); links > 0; --links) {
    const std::size_t first = draw(0, last);
    const std::int64_t least = draw(-6, 3);
    drawn.plain.links.push_back(
        {first, (first + draw(1, last)) % (last + 1), {least, least + draw(0, 8)}});
  }
  return drawn;
}

TEST(Stagger, BoundAndPeakEncloseTheBruteForceOptimum) {
  int proved = 0;
  for_all(500, [&] {
    const Drawn drawn = draw_small_problem();
    const PlainProblem& plain = drawn.plain;
    const bool is_starved = draw(0, 2) == 0;  // so that the search ends before its proof does
    const StaggerOptions options{.horizon = plain.horizon,
                                 .links = plain.links,
                                 .least_change = draw(0, 3) == 0,
                                 .effort = is_starved ? 1e-7 : 0.002,
                                 .seed = static_cast<std::uint64_t>(draw(0, 99))};
    const std::int64_t optimum = plain.least_peak();
    if (optimum == INT64_MAX) {
      EXPECT_THROW(stagger(drawn.loads, options), LinksUnmet);
      return;
    }
    const Plan plan = stagger(drawn.loads, options);
    EXPECT_TRUE(plain.allows(plan.shifts));
    EXPECT_EQ(plan.peak, plain.peak(plan.shifts));
    EXPECT_EQ(plan.baseline_peak, plain.peak(drawn.today()));
    EXPECT_LE(plan.lower_bound, optimum);
    EXPECT_EQ(plan.optimal, plan.lower_bound == plan.peak);
    EXPECT_TRUE(is_starved || plan.peak == optimum);
    if (plain.allows(drawn.today())) {
      EXPECT_TRUE(plan.peak < plan.baseline_peak || plan.shifts == drawn.today());
    }
    proved += plan.optimal ? 1 : 0;
  });
  EXPECT_GT(proved, 250);
}

TEST(Stagger, FillItemsGiveSnatchsFormula) {
  for_all(40, [] {
    const std::int64_t n = draw(1, 9);
    const std::int64_t m = draw(1, 12);
    std::vector<Load> loads(n, {Profile::fill(m, 1)});
    if (draw(0, 1) == 0) loads[0].allowed = {{0, 0}};  // the search, not the closed form
    const Plan plan = stagger(loads, {.effort = 0.002});
    EXPECT_EQ(plan.peak, (n * m + n + m - std::gcd(n, m)) / 2);
  });
  const Plan large = stagger(std::vector<Load>(20000, {Profile::drain(19998, 1)}));
  EXPECT_EQ(large.peak, (20000LL * 19998 + 20000 + 19998 - 2) / 2);
  EXPECT_TRUE(large.optimal);
}

TEST(Stagger, ALongCycleInPartsEqualsItsWalk) {
  for_all(6, [] {
    Drawn drawn;
    for (const int period : {16, 18, 10, 21, 22, 26}) drawn.add_item(period);  // 720720 steps
    const Plan plan = stagger(drawn.loads, {.effort = 0.002});
    EXPECT_EQ(plan.peak, drawn.plain.peak(plan.shifts));
  });
}

TEST(Stagger, PeriodsFrom2To30AreEvaluatedExactly) {
  // All are full at the one step in 2.3e12 that is 123456789012 modulo each period.
  std::vector<Load> loads;
  std::vector<std::int64_t> shifts;
  for (std::int64_t period = 2; period <= 30; ++period) {
    loads.push_back({Profile::drain(period, 1)});
    shifts.push_back(123456789012 % period);
  }
  EXPECT_EQ(peak_of(loads, shifts), 464);
  const Plan plan = stagger(loads, {.effort = 0.01});
  EXPECT_LT(plan.peak, 464);
  EXPECT_GE(plan.peak, peak_of(loads, plan.shifts, 100'000));
}

TEST(Stagger, LeastChangeMovesNoMoreThanItMust) {
  std::vector<Load> loads(5, {Profile::burst(60, 5, 1), {{-30, 29}}});
  for (std::size_t i = 2; i < loads.size(); ++i)
    loads[i].today = -6 * static_cast<std::int64_t>(i - 1);
  const Plan plan = stagger(loads, {.least_change = true, .effort = 0.02});
  EXPECT_EQ(plan.peak, 1);
  EXPECT_THAT(plan.shifts, testing::UnorderedElementsAre(0, 5, -6, -12, -18));
}

TEST(Stagger, StopsWhenAskedWithAValidPlan) {
  std::vector<Load> loads(60);
  for (std::int64_t i = 0; i < 60; ++i) loads[i].profile = Profile::drain(12 * (1 + i % 5), 1 + i);
  const Plan plan = stagger(loads, {.seconds = 1e6, .should_stop = [] { return true; }});
  EXPECT_EQ(plan.peak, peak_of(loads, plan.shifts));
  EXPECT_LE(plan.peak, plan.baseline_peak);
}

TEST(Stagger, RefusesLoadsThatBreakTheRules) {
  const auto error_for = [](const std::vector<Load>& loads) {
    return error_of([&] { stagger(loads); });
  };
  EXPECT_THAT(error_for({{Profile::fill(0, 1)}}), HasSubstr("periods from 1"));
  EXPECT_THAT(error_for({{Profile::fill(5, -1)}}), HasSubstr("not negative"));
  EXPECT_THAT(error_for({{Profile::fill(5, 1), {{3, 2}}}}), HasSubstr("in order"));
  EXPECT_THAT(error_for({2, {Profile::burst(5, 1, max_total_load)}}), HasSubstr("overflow"));
  EXPECT_EQ(stagger({}).peak, 0);
}

}  // namespace
}  // namespace peaks::test
