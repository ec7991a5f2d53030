#include <fmt/format.h>

#include "cli/common.hpp"
#include "cli/search.hpp"
#include "report/stagger_report.hpp"

namespace peaks::cli {
namespace {

Exit run_stagger(const Arguments& arguments) {
  const std::string path = input_path(arguments, "ITEMS");
  const report::Format format = format_of(arguments);
  const std::optional<std::int64_t> horizon = arguments.number("horizon", 1, max_period);
  Results results(arguments, {&path, 1});
  io::Notes notes([&](const std::string& text) { note(arguments, text); });
  const cycles::ItemTable items =
      cycles::read_items(Source::file(path), table_options(arguments), notes);

  Plan plan;
  try {
    search(arguments, items.scale, [&](StaggerOptions options) {
      options.horizon = horizon;
      plan = stagger(items.loads, options);
    });
  } catch (const CycleTooLong& error) {
    throw Error(error.what() + std::string("; --horizon STEPS plans for just that many steps"));
  }
  if (!items.exact) {
    notes.say(
        fmt::format("the loads have no common unit within 61 bits, so each step's rate is rounded "
                    "down to {:g}, and no plan is called optimal",
                    1 / static_cast<double>(items.scale)));
  }
  if (horizon)
    notes.say(fmt::format("planned for the first {} only; later ones may be higher",
                          io::counted(*horizon, "step")));
  const report::StaggerView view{items, plan, horizon, arguments.has("evaluate")};
  if (plan.peak > plan.baseline_peak)
    notes.say("today's offsets have a lower peak, but are outside their windows");
  if (format == report::Format::csv) notes.say(report::stagger_summary(view));
  results.write(report::stagger_report(view, format), [&] { return report::stagger_plot(view); });
  return Exit::done;
}

}  // namespace

Command stagger_command() {
  return {
      .name = "stagger",
      .summary = "Offsets that give repeating loads, such as deliveries, the lowest peak",
      .details =
          "ITEMS is a table with the columns name, period (whole steps) and quantity. With offset "
          "o, an item's age at step t is (t - o) mod period.\n"
          "Optional columns: shape (drain, the default; fill; or burst, with duration), profile "
          "(the load at each age), offset (today's), earliest and latest (the allowed offsets), "
          "pinned, and copies.\n"
          "The peak is over the whole cycle. A plan is called optimal only when that is proved. "
          "Ctrl-C prints the best plan so far.",
      .examples = {"peaks stagger examples/warehouse.csv --plot warehouse.svg"},
      .operands = {file_operand("ITEMS", "The table of items")},
      .options = with_search_options(
          {{"evaluate", "", "Score the given offsets without searching"},
           {"horizon", "STEPS", "Plan for just so many steps, not the whole cycle"},
           plot_option("Draw the load before and after, with the bound"),
           delimiter_option(),
           encoding_option()}),
      .run = run_stagger,
  };
}

}  // namespace peaks::cli
