#include "fuzz/targets.hpp"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "cron/planner.hpp"
#include "cycles/items.hpp"
#include "io/numbers.hpp"
#include "judge/problem.hpp"
#include "peaks/snatch.hpp"
#include "ranking/grandpa.hpp"
#include "ranking/ranks.hpp"
#include "ranking/tally.hpp"
#include "table/dates.hpp"
#include "table/decimal.hpp"

namespace peaks::test {
namespace {

void claim(bool holds, const char* what) {
  if (!holds) throw std::logic_error(std::string("it does not hold that ") + what);
}

/// What `action` writes, followed by the message of any Error.
template <class Action>
std::string transcript(Action action) {
  std::string text;
  try {
    action(text);
  } catch (const Error& error) {
    text += error.what();
  }
  return text;
}

/// Blocks so small that their seams fall everywhere.
io::BlockOptions small_blocks(std::string_view bytes) {
  return {1, 16 + bytes.size() % 97};
}

void fuzz_integers(std::string_view bytes) {
  const auto scanned = [&](io::Kernel kernel) {
    std::vector<std::uint16_t> values(io::number_capacity(bytes.size()));
    const io::NumberScan scan = io::scan_numbers(kernel, bytes, values.data());
    values.resize(scan.count);
    return std::pair(scan, values);
  };
  for (const io::Kernel kernel : io::supported_kernels())
    claim(scanned(kernel) == scanned(io::Kernel::scalar), "kernels agree");
  const auto solved = [&](io::Kernel kernel, io::BlockOptions blocks) {
    return transcript([&](std::string& text) {
      ranking::solve_grandpa_with(kernel, blocks, Source::memory(bytes),
                                  [&](std::string_view part) { text += part; });
    });
  };
  const bool is_text = std::ranges::all_of(
      bytes.substr(0, 4), [](char byte) { return byte > 0 && byte != 0x1F && byte != 0x28; });
  const bool agree =
      solved(io::active_kernel(), small_blocks(bytes)) == solved(io::Kernel::scalar, {1, 4096});
  claim(agree || !is_text,
        "seams change nothing");  // damage in an archive may show before a bad word
  transcript([&](std::string&) {
    claim(least_peak(read_lock(Source::memory(bytes))) > 0, "a lock has a peak");
  });
}

void fuzz_table(std::string_view bytes) {
  const auto scanned = [&](io::Kernel kernel) {
    std::vector<std::uint32_t> ends(table::separator_capacity(bytes.size()));
    const table::SeparatorScan scan = table::scan_separators(kernel, bytes, {}, ends.data());
    ends.resize(scan.fields);
    return std::pair(scan, ends);
  };
  for (const io::Kernel kernel : io::supported_kernels())
    claim(scanned(kernel) == scanned(io::Kernel::scalar), "kernels agree");

  TallyOptions options{.wide = bytes.size() % 7 == 0,
                       .count = bytes.size() % 3 == 0 ? Count::days : Count::lists,
                       .details = bytes.size() % 2 == 0};
  const auto tallied = [&](io::Kernel kernel, io::BlockOptions blocks) {
    std::string text;
    try {
      for (const Standings& group :
           ranking::tally_with({kernel, blocks}, {Source::memory(bytes)}, options).groups) {
        for (const Standing& row : group.rows)
          text += row.key[0] + ' ' + std::to_string(row.count) + '\n';
      }
    } catch (const Error&) {
      return std::string("refused");
    }
    return text;
  };
  claim(tallied(io::active_kernel(), small_blocks(bytes)) == tallied(io::Kernel::scalar, {1, 4096}),
        "seams change nothing");

  std::vector<Load> loads;
  io::Notes notes({});
  transcript(
      [&](std::string&) { loads = cycles::read_items(Source::memory(bytes), {}, notes).loads; });
  if (loads.size() > 8 ||
      std::ranges::any_of(loads, [](const Load& load) { return load.profile.period > 16; }))
    return;
  const Plan plan = stagger(loads, {.effort = 1e-6, .threads = 1});
  claim(plan.lower_bound <= plan.peak, "items that are read can be planned");
}

void fuzz_dates(std::string_view bytes) {
  for (const bool dots_in_doubt : {false, true}) {
    for (const table::DateReading& reading :
         {table::read_date(bytes, dots_in_doubt), table::find_date(bytes, dots_in_doubt)}) {
      if (!reading) continue;
      const table::DateReading again = table::read_date(table::iso_date(reading.likeliest()));
      claim(again && !again.ambiguous() && again.likeliest() == reading.likeliest(),
            "a date comes back");
    }
  }
  for (const char mark : {'.', ','}) {
    const auto number = table::read_decimal(bytes, mark);
    claim(!number ||
              table::read_decimal(table::decimal_text(number->units, number->decimals)) == number,
          "a number comes back");
  }
  const auto rank = ranking::read_rank(bytes);
  claim(!rank || *rank <= ranking::unranked, "a rank is in range");
}

void fuzz_crontab(std::string_view bytes) {
  io::Notes notes({});
  const bool has_users = bytes.size() % 5 == 0;
  cron::Crontab crontab;
  if (!transcript([&](std::string&) {
         crontab = cron::read_crontab(Source::memory(bytes), has_users, notes);
       }).empty())
    return;
  std::vector<std::int64_t> shifts(crontab.jobs.size());
  claim(crontab.rewritten(shifts) == crontab.text, "no move changes no byte");
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    if (!cron::obstacle_for(crontab.jobs[i], cron::Days().set(), {.move_hours = true}).empty())
      continue;
    const std::vector<ShiftRange> allowed =
        cron::allowed_shifts(crontab.jobs[i], cron::Days().set(), {.move_hours = true});
    const ShiftRange range = allowed[bytes.size() % allowed.size()];
    shifts[i] = bytes.size() % 2 == 0 ? range.least : range.most;
  }
  const std::string text = crontab.rewritten(shifts);
  const cron::Crontab again = cron::read_crontab(Source::memory(text), has_users, notes);
  claim(again.jobs.size() == crontab.jobs.size(), "all jobs come back");
  for (std::size_t i = 0; i < shifts.size(); ++i) {
    std::vector<int> starts = crontab.jobs[i].schedule.starts();
    for (int& start : starts) start += static_cast<int>(shifts[i]);
    claim(again.jobs[i].schedule.starts() == starts &&
              again.jobs[i].command == crontab.jobs[i].command,
          "runs shift alike");
    claim(
        again.jobs[i].schedule.follows_the_clock() == crontab.jobs[i].schedule.follows_the_clock(),
        "a job keeps its class");
  }
  if (bytes.size() % 16 != 1 || shifts.size() > 4) return;  // planning is a hundred times slower
  transcript(
      [&](std::string&) { cron::plan_crontab(crontab, {}, {.effort = 1e-6, .threads = 1}); });
}

/// The bytes are an input, a bar, and an output.
void fuzz_checker(std::string_view bytes) {
  const std::string_view input = bytes.substr(0, bytes.find('|'));
  const std::string_view output = bytes.substr(std::min(input.size() + 1, bytes.size()));
  for (const judge::Problem* problem : {&judge::grandpa_problem, &judge::snatch_problem}) {
    const auto accepts = [&](std::string_view answer, judge::Layout layout) {
      judge::Reader given = judge::Reader::of(input);
      judge::Reader written = judge::Reader::of(answer);
      return problem->check(given, written, layout).right;
    };
    try {
      claim(accepts(output, judge::Layout::loose) || !accepts(output, judge::Layout::exact),
            "strict accepts less");
      judge::Reader given = judge::Reader::of(input);
      problem->validate(given);
    } catch (const judge::Breach&) {
      continue;
    }
    claim(accepts(problem->answer(input), judge::Layout::exact), "our answer is accepted");
  }
}

}  // namespace

const std::map<std::string, FuzzTarget>& fuzz_targets() {
  static const std::map<std::string, FuzzTarget> targets{{"integers", fuzz_integers},
                                                         {"table", fuzz_table},
                                                         {"dates", fuzz_dates},
                                                         {"crontab", fuzz_crontab},
                                                         {"checker", fuzz_checker}};
  return targets;
}

}  // namespace peaks::test
