#include "ranking/tally.hpp"

#include "ranking/dictionary.hpp"
#include "support/tables.hpp"
#include "support/tally_oracle.hpp"
#include "table/dates.hpp"

namespace peaks::test {
namespace {

table::Day day_number(int number) {
  return table::Day(std::chrono::days(number));
}

std::string history_text(const std::vector<Appearance>& appearances, std::mt19937& random) {
  std::vector<Cells> rows{{"Date", "rank", "name", "remark"}};
  for (const Appearance& row : appearances) {
    std::string date = table::iso_date(day_number(row.day));
    if (random() % 40 == 0)
      date = date.substr(8) + "." + date.substr(5, 2) + "." + date.substr(0, 4);
    std::string key = row.key;
    if (random() % 40 == 0) key = " K" + key.substr(1);
    const std::string rank =
        row.rank == 0 ? "NA" : (random() % 90 == 0 ? "#" : "") + std::to_string(row.rank);
    rows.push_back({date, rank, key, random() % 20 == 0 ? "two\nlines" : ""});
  }
  const int turn = draw(0, 3);
  for (Cells& row : rows) std::ranges::rotate(row, row.begin() + turn);
  return saved_somehow(rows);
}

void expect_plain_standings(const std::vector<Appearance>& appearances, const TallyOptions& options,
                            std::mt19937& random) {
  const auto middle = appearances.begin() + draw(0, static_cast<int>(appearances.size()));
  const std::string first = history_text({appearances.begin(), middle}, random);
  const std::string second = history_text({middle, appearances.end()}, random);
  const table::ScanOptions scan{
      draw_from(io::supported_kernels()),
      {static_cast<unsigned>(draw(1, 4)), draw_from<std::size_t>({7, 100, 5000})}};
  const Tally result =
      ranking::tally_with(scan, {Source::memory(first), Source::memory(second)}, options);
  Cells ours;
  for (const Standing& row : result.groups.at(0).rows) {
    const Career career = options.details ? *row.career : Career();
    ours.push_back(fmt::format("{} k{} {} {} {}", row.place, row.key.at(0).substr(1), row.count,
                               career.best_rank.value_or(0), career.streak.length));
  }
  Cells plain;
  for (const PlainStanding& row : plain_tally(appearances, options)) {
    plain.push_back(fmt::format("{} {} {} {} {}", row.place, row.key, row.count,
                                options.details ? row.best_rank : 0,
                                options.details ? row.streak : 0));
  }
  EXPECT_EQ(ours, plain);
}

std::vector<Appearance> draw_history(int lists, int length, int keys, std::mt19937& random) {
  const Cells endings{"", "", "", ", é", " \"q\"", " with a name too long for a slot"};
  std::vector<Appearance> rows;
  for (int day = 19000; lists-- > 0;
       day += random() % 3 == 0 ? 1 + static_cast<int>(random() % 20) : 7) {
    for (int rank = 1; rank <= length; ++rank) {
      const std::size_t key = random() % keys;
      rows.push_back({day, random() % 200 == 0 ? 0 : rank,
                      fmt::format("k{}{}", key, endings[key % endings.size()])});
    }
  }
  if (draw(0, 1) == 1) std::ranges::shuffle(rows, random);
  return rows;
}

TEST(Tally, AgreesWithThePlainOracle) {
  for_all(200, [] {
    std::mt19937 random(draw(0, 1 << 30));
    const int lists = draw(2, 12);
    const int length = draw(1, draw_from<int>({4, 30}));
    const auto rows = draw_history(lists, length, draw(1, 40), random);
    TallyOptions options{.count = static_cast<Count>(draw(0, 4)), .details = draw(0, 1) == 1};
    if (options.count == Count::points) options.points = {10, 3, 6};
    if (draw(0, 2) == 0) options.top = draw(1, 4);
    if (draw(0, 2) == 0) options.from = day_number(draw(18990, 19020));
    if (draw(0, 2) == 0) options.until = day_number(draw(19020, 19120));
    for (int left = draw(-2, 2); left > 0; --left) {
      const int first = draw(19000, 19060);
      options.exclude.push_back({day_number(first), day_number(first + draw(0, 20))});
    }
    expect_plain_standings(rows, options, random);
  });
}

TEST(Tally, LongListsAndLongHistoriesAgreeToo) {
  for_all(8, [] {
    std::mt19937 random(draw(0, 1 << 30));
    const auto [lists, length, keys] =
        draw_from<std::array<int, 3>>({{3, 2500, 3000}, {2, 3000, 3}, {270, 18, 5}});
    const auto rows = draw_history(lists, length, keys, random);
    expect_plain_standings(
        rows, {.count = draw_from<Count>({Count::lists, Count::lists, Count::rows})}, random);
  });
}

TEST(Dictionary, NumbersTextsInTheOrderTheyCome) {
  std::mt19937 random(1);
  ranking::Dictionary dictionary;
  std::map<std::string, std::size_t> plain;
  for (int batch = 0; batch < 300; ++batch) {
    std::array<std::string, ranking::Dictionary::batch_size> texts;
    std::array<ranking::Dictionary::Entry*, texts.size()> entries{};
    for (std::string& text : texts) {
      text.assign(random() % 30, '\0').reserve(64);
      if (!text.empty()) text[random() % text.size()] = static_cast<char>(random() % 8);
    }
    dictionary.add_batch(
        texts.size(), [&](std::size_t i) { return std::string_view(texts[i]); }, entries.data());
    for (std::size_t i = 0; i < texts.size(); ++i) {
      ASSERT_EQ(entries[i]->number, plain.emplace(texts[i], plain.size()).first->second);
    }
  }
}

}  // namespace
}  // namespace peaks::test
