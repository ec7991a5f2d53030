#include <nlohmann/json.hpp>

#include "io/kernel.hpp"
#include "support/support.hpp"

namespace peaks::test {
namespace {

nlohmann::json plan_of(const std::string& arguments, std::string_view input = "") {
  const Ran ran = run("peaks stagger --format json " + arguments, input);
  EXPECT_EQ(ran.status, 0) << ran;
  return nlohmann::json::parse(ran.out);
}

TEST(StaggerCommand, ShapesAndDecimalsAreExact) {
  for (const auto& [items, peak] : std::vector<std::pair<std::string, double>>{
           {"name,period,quantity\na,2,10\nb,2,10\n", 15},
           {"name;period;quantity\na;2;0,1\nb;2;0,2\n", 0.25},
           {"Name,Period,Quantity,Shape,Copies\na,4,4,fill,3\n", 9},
           {"name,period,quantity,shape,duration\na,6,5,burst,3\nb,6,7,burst,3\n", 7},
           {"name,profile\na,5 0 1\nb,1 5 0\n", 6},
           {"name,period,quantity,pinned\na,2,10,yes\nb,2,10,yes\n", 20},
           {"name,period,quantity,earliest,latest\na,4,4,0,0\nb,4,4,0,1\n", 7}}) {
    const nlohmann::json plan = plan_of("", items);
    EXPECT_EQ(plan["peak"], peak) << items;
    EXPECT_EQ(plan["optimal"], true) << items;
  }
}

TEST(StaggerCommand, ItsCsvIsReadAgain) {
  const std::string items = "name;period;quantity;copies;note\n=a;6;1,5;2;x\n\"b;c\";4;7;1;\n";
  const Ran written = run("peaks stagger --format csv", items);
  EXPECT_THAT(written.out, StartsWith("name,period,quantity,copies,note,offset\n'=a,6,1.5,1,x,"));
  const nlohmann::json again = plan_of("--evaluate", written.out);
  EXPECT_EQ(again["peak"], plan_of("", items)["peak"]);
  EXPECT_EQ(again["items"][0]["name"], "=a");
  EXPECT_EQ(again["items"][2]["name"], "b;c");
}

TEST(StaggerCommand, BadItemsAreErrorsWithTheirLine) {
  for (const auto& [row, message] : std::vector<std::pair<std::string, std::string>>{
           {"b,0,1,,,", "period: expected a whole number from 1"},
           {"b,2.5,1,,,", "period: expected a whole number from 1"},
           {"b,2,-1,,,", "quantity: expected a number from 0"},
           {"b,2,lots,,,", "quantity: expected a number from 0"},
           {"b,2,,,,", "quantity: expected a number from 0"},
           {"b,2,99999999999999999999,,,", "quantity: expected a number from 0"},
           {"b,17,999999999999999999,,,", "the quantities up to this row overflow"},
           {"b,9,1,5,4,", "the window is empty"},
           {"b,9,1,,,brust", "shape: expected drain, fill, burst or profile"},
           {"b,9,1,,,burst", "duration: expected"}}) {
    EXPECT_THAT(
        run("peaks stagger", "name,period,quantity,earliest,latest,shape\na,2,2,,,\n" + row + "\n"),
        refused_with(":3: " + message));
  }
  EXPECT_THAT(run("peaks stagger", "name,perod,quantity\na,2,2\n"), refused_with("did you mean"));
}

TEST(StaggerCommand, ARowOfTotalsIsNoItem) {
  const std::string items = "name,period,quantity\na,2,10.5\nb,2,10.5\n";
  for (const char* rows : {"Total,4,21\n", "TOTAL:,,21\n", "Subtotal,4,21\nGrand total,4,21\n"}) {
    const Ran ran = run("peaks stagger", items + rows);
    EXPECT_THAT(ran.out, HasSubstr("peak 21 -> 15.75"));
    EXPECT_THAT(ran.err, HasSubstr(":4: left out a row of totals"));
  }
  const Ran other = run("peaks stagger", items + "Total,2,7\n");
  EXPECT_THAT(other.out, HasSubstr("3 items"));
  EXPECT_THAT(other.err, HasSubstr(":4: this row is no sum"));
}

TEST(StaggerCommand, UnusedColumnsAreNamed) {
  EXPECT_THAT(run("peaks stagger", "name,period,quantity,today\na,2,2,1\n").err,
              HasSubstr("not used: \"today\"; today's offsets"));
}

TEST(StaggerCommand, ACycleThatIsTooLongNamesTheHorizon) {
  std::string items = "name,period,quantity\n";
  for (int period = 2; period <= 300; ++period) items += fmt::format("a,{0},{0}\n", period);
  EXPECT_THAT(run("peaks stagger", items), refused_with("--horizon"));
  const Ran ran = run("peaks stagger --evaluate --horizon 50", items);
  EXPECT_THAT(ran.out, HasSubstr("peak 45149"));
  EXPECT_THAT(ran.err, HasSubstr("the first 50 steps only"));
}

TEST(StaggerCommand, AllKernelsAndThreadCountsGiveTheSameBytes) {
  const std::string command = "peaks stagger $ROOT/examples/warehouse.csv";
  const Ran first = run(command + " --threads 1");
  EXPECT_THAT(first.out, HasSubstr("optimal"));
  for (const io::Kernel kernel : io::supported_kernels()) {
    EXPECT_EQ(
        run(fmt::format("PEAKS_KERNEL={} {} --threads 3", io::kernel_name(kernel), command)).out,
        first.out);
  }
}

TEST(StaggerCommand, CtrlCPrintsTheBestPlanSoFar) {
  std::string items = "name,period,quantity\n";
  for (int i = 1; i <= 80; ++i)
    items += fmt::format("a,{},{}\n", 12 * (1 + i % 5), 60 * (7 * i % 83));
  // The signal is caught only during the search.
  const Ran ran = run(R"(set -m; cat >items.csv; peaks stagger items.csv --time-limit 500 &
    until grep -qzP '(?s)Name:\speaks.*SigCgt:\s\w*[2367abef]\n' /proc/$!/status; do sleep 0.01; done
    kill -INT $!; wait $!)",
                      items);
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, HasSubstr("% lower"));
  EXPECT_THAT(ran.err, HasSubstr("interrupted"));
}

TEST(StaggerCommand, NineItemsHaveTheirKnownOptimum) {
  REQUIRE_SHARED("stagger/nine.csv");
  const nlohmann::json plan = plan_of(shared_file("stagger/nine.csv"));
  EXPECT_EQ(plan["baseline_peak"], 1035);
  EXPECT_EQ(plan["peak"], 786);
  EXPECT_EQ(plan["optimal"], true);
  EXPECT_EQ(plan_of("--horizon 220 " + shared_file("stagger/nine.csv"))["peak"], 760);
}

}  // namespace
}  // namespace peaks::test
