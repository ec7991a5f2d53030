#include "ranking/ranks.hpp"
#include "support/support.hpp"
#include "table/dates.hpp"
#include "table/decimal.hpp"
#include "table/text.hpp"

namespace peaks::test {
namespace {

std::string both_readings(const table::DateReading& date) {
  const auto shown = [](std::optional<table::Day> day) {
    return day ? table::iso_date(*day) : "-";
  };
  return shown(date.day_first) + " " + shown(date.month_first);
}

TEST(Dates, EveryFormIsRead) {
  for (const char* text :
       {"2024-02-01", "20240201", "2024/2/1", "1.2.2024", "01. 02. 24", "1 Feb 2024", "1-FEB-24",
        "February 1st, 2024", "Thu, 01 Feb 2024 09:30:00 GMT", "2024-02-01T23:59:59.5-08:00",
        "2024-02-01 9:30 pm", "2024-02", "Feb 2024"}) {
    EXPECT_EQ(both_readings(table::read_date(text)), "2024-02-01 2024-02-01") << text;
  }
  EXPECT_EQ(both_readings(table::read_date("1/2/2024")), "2024-02-01 2024-01-02");
  EXPECT_EQ(both_readings(table::read_date("8/14/58")), "- 1958-08-14");
  EXPECT_EQ(both_readings(table::read_date("1.2.2024", true)), "2024-02-01 2024-01-02");
  for (const char* text : {"", "2023-02-29", "2024-13-01", "2024-257-01", "24-02-01", "12345678",
                           "45292", "Week 3", "May", "2024-02-01 x", "9:30", "1/2-2024"}) {
    EXPECT_FALSE(table::read_date(text)) << text;
  }
  EXPECT_EQ(both_readings(table::find_date("top10_2024_02_01-v2.csv")), "2024-02-01 2024-02-01");
  EXPECT_FALSE(table::find_date("week12.csv"));
}

TEST(Ranks, EveryFormIsRead) {
  for (const char* text : {"3", " 03 ", "3.", "3.0", "3,0", "#3", "No. 3", "T3", "t-3", "=3",
                           "3=", "3rd", "3-5", "3e0", "３"}) {
    EXPECT_EQ(ranking::read_rank(text), 3) << text;
  }
  EXPECT_EQ(ranking::read_rank("1,234"), 1234);
  for (const char* text : {"", " ", "NA", "n/a", "DNF", "-"})
    EXPECT_EQ(ranking::read_rank(text), ranking::unranked);
  for (const char* text : {"0", "-3", "2.5", "1.000", "third", "3 4", "4294967299"}) {
    EXPECT_EQ(ranking::read_rank(text), std::nullopt) << text;
  }
}

TEST(Decimals, AreExact) {
  const auto read = [](const char* text, char mark = '.') {
    const auto number = table::read_decimal(text, mark);
    return number ? table::decimal_text(number->units, number->decimals) : "none";
  };
  EXPECT_EQ(read("1,234.50"), "1234.5");
  EXPECT_EQ(read("1.234,05", ','), "1234.05");
  EXPECT_EQ(read("1\u00a0234"), "1234");
  EXPECT_EQ(read(".5e-2"), "0.005");
  EXPECT_EQ(read("2.5E+3"), "2500");
  EXPECT_EQ(read("0.00"), "0");
  for (const char* text :
       {"", ".", "-1", "1,5", "0,123", "1,2345", "1.2.3", "1e", "nan", "1e18", "12 kg"}) {
    EXPECT_EQ(read(text), "none") << text;
  }
}

TEST(Folding, JoinsSpellingsAndNothingElse) {
  for (const char* text :
       {"L'ÉTÉ  Straße", " l’e\u0301te\u0301\u00a0STRASSE ", "l'\u200bété\tstrasse\u00ad"}) {
    EXPECT_EQ(table::folded(text), "l'été strasse");
  }
  EXPECT_NE(table::folded("ete"), table::folded("été"));
  EXPECT_NE(table::folded("a b"), table::folded("ab"));
}

}  // namespace
}  // namespace peaks::test
