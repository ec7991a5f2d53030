#include "peaks/snatch.hpp"

#include <fmt/format.h>

#include <numeric>

#include "cli/common.hpp"
#include "io/output.hpp"

namespace peaks::cli {
namespace {

std::string half_of(std::int64_t twice) {
  return fmt::format("{}{}", twice / 2, twice % 2 == 0 ? "" : ".5");
}

std::string explanation(Lock lock) {
  const auto [n, m] = lock;
  const std::int64_t gcd = std::gcd(n, m);
  return fmt::format(
      "The peak is {peak}, and no code has a lower one.\n"
      "Over a full turn, the sums of any code average N(M+1)/2 = {mean}.\n"
      "Each step adds N modulo M, so the sums fall evenly into M/gcd = {classes} residue "
      "class{plural} modulo {m}, {gcd} apart.\n"
      "The greatest sum therefore exceeds the average by at least (M-gcd)/2 = {excess}, and "
      "{mean} + {excess} = {peak}.\n",
      fmt::arg("peak", least_peak(lock)), fmt::arg("mean", half_of(n * (m + 1))),
      fmt::arg("classes", m / gcd), fmt::arg("plural", m == gcd ? "" : "es"), fmt::arg("m", m),
      fmt::arg("gcd", gcd), fmt::arg("excess", half_of(m - gcd)));
}

Exit run_snatch(const Arguments& arguments) {
  const std::string path = input_path(arguments, "FILE");
  io::Output output(output_path(arguments), {&path, 1});
  const Lock lock = read_lock(Source::file(path));
  write_best_code(lock, output.sink());
  output.commit();
  if (arguments.has("explain")) tell(explanation(lock));
  return Exit::done;
}

}  // namespace

Command snatch_command() {
  return {
      .name = "snatch",
      .summary = "Solve \"Snatch!\": the code of a lock whose greatest sum is least",
      .details =
          "The input is N and M, each from 1 to 1000000000: a lock has N cylinders with the "
          "numbers 1 to M, which all turn together. The output is a code, starting with 1, for "
          "which the greatest sum of the visible numbers over a full turn is least.",
      .examples = {"echo 3 4 | peaks snatch --explain"},
      .operands = {file_operand("FILE", "N and M")},
      .options = {{"explain", "", "Say on standard error what the peak is and why none is lower"},
                  output_option()},
      .run = run_snatch,
  };
}

}  // namespace peaks::cli
