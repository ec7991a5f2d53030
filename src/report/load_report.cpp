#include "report/load_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/svg.hpp"

namespace peaks::report {
namespace {

/// At most `count` values: the greatest of each stretch, so that no peak is lost.
std::vector<std::int64_t> thinned(std::span<const std::int64_t> loads, std::size_t count) {
  count = std::min(count, loads.size());
  std::vector<std::int64_t> peaks(count);
  for (std::size_t step = 0; step < loads.size(); ++step) {
    std::int64_t& peak = peaks[step * count / loads.size()];
    peak = std::max(peak, loads[step]);
  }
  return peaks;
}

double ratio(std::int64_t a, std::int64_t b) {
  return b == 0 ? 0 : static_cast<double>(a) / static_cast<double>(b);
}

class LoadPanels {
 public:
  LoadPanels(const LoadChart& chart, const Outcome& outcome)
      : chart_(chart),
        outcome_(outcome),
        svg_(chart.title, chart.subtitle),
        highest_(std::max(
            ratio(std::max(outcome.plan.baseline_peak, outcome.plan.peak), outcome.scale), 1e-9)) {}

  std::string draw() {
    const Plan& plan = outcome_.plan;
    panel(chart_.after.empty() ? "As it is" : "Before", chart_.before, plan.baseline_peak,
          colour::faded);
    if (!chart_.after.empty()) panel("After", chart_.after, plan.peak, colour::main);
    const double y = y_of(ratio(plan.lower_bound, outcome_.scale));
    svg_.line(left, y, right, y, colour::accent, true);
    svg_.text(right, bottom_ - height - 10,
              "- - lower bound " + amount_text(plan.lower_bound, outcome_.scale, 2),
              {12, colour::accent, "end"});
    const auto steps = static_cast<double>(chart_.before.size());
    const auto stride =
        static_cast<std::size_t>(chart_.by_the_clock ? 180 : round_step(std::max(steps / 10, 1.0)));
    for (std::size_t step = 0; step <= chart_.before.size(); step += stride) {
      const double x = left + (right - left) * static_cast<double>(step) / steps;
      svg_.line(x, bottom_, x, bottom_ + 4, colour::muted);
      svg_.text(x, bottom_ + 18,
                chart_.by_the_clock ? fmt::format("{:02}:00", step / 60) : std::to_string(step),
                {11, colour::muted, "middle"});
    }
    return svg_.finish(bottom_ + 36);
  }

 private:
  static constexpr double left = Svg::margin + 52;
  static constexpr double right = Svg::width - Svg::margin - 12;
  static constexpr double height = 150;

  double y_of(double load) const { return bottom_ - height * load / highest_; }

  void panel(const char* name, std::span<const std::int64_t> loads, std::int64_t peak,
             const char* fill) {
    bottom_ += height + 40;
    svg_.text(left, bottom_ - height - 10,
              fmt::format("{}: peak {}", name, amount_text(peak, outcome_.scale, 2)),
              {.size = 13, .bold = true});
    const double stride = std::max(round_step(highest_ / 4), ratio(1, outcome_.scale));
    for (int line = 0; line * stride <= highest_; ++line) {
      const double y = y_of(line * stride);
      svg_.line(left, y, right, y, colour::grid);
      svg_.text(left - 8, y + 4, fmt::format("{:.7g}", line * stride), {11, colour::muted, "end"});
    }
    const std::vector<std::int64_t> peaks = thinned(loads, 720);
    std::string path = fmt::format("M{} {}", left, bottom_);
    for (std::size_t i = 0; i < peaks.size(); ++i) {
      if (i + 1 < peaks.size() && peaks[i + 1] == peaks[i]) continue;
      path += fmt::format(
          "V{:.1f}H{:.1f}", y_of(ratio(peaks[i], outcome_.scale)),
          left + (right - left) * static_cast<double>(i + 1) / static_cast<double>(peaks.size()));
    }
    svg_.shape(path + fmt::format("V{}Z", bottom_), fill);
  }

  const LoadChart& chart_;
  const Outcome& outcome_;
  Svg svg_;
  double highest_;
  double bottom_ = Svg::top - 12;
};

}  // namespace

std::string amount_text(std::int64_t units, std::int64_t scale, int decimals) {
  std::int64_t tens = 1;
  for (int i = 0; i < decimals; ++i) tens *= 10;
  const auto fraction = static_cast<std::int64_t>(
      (__extension__ static_cast<__int128>(units % scale) * tens + scale / 2) / scale);
  const std::string rest = table::decimal_text(fraction % tens, decimals).substr(1);
  if (units > 0 && units < scale / 1000 && decimals < table::max_decimals)
    return fmt::format("{:.6g}", ratio(units, scale));
  return std::to_string(units / scale + fraction / tens) + rest;
}

Json amount_json(std::int64_t units, std::int64_t scale) {
  return Json::parse(amount_text(units, scale, table::max_decimals));
}

Json outcome_json(const Outcome& outcome) {
  return {{"peak", amount_json(outcome.plan.peak, outcome.scale)},
          {"baseline_peak", amount_json(outcome.plan.baseline_peak, outcome.scale)},
          {"lower_bound", amount_json(outcome.plan.lower_bound, outcome.scale)},
          {"optimal", outcome.optimal}};
}

std::string outcome_text(const Outcome& outcome) {
  const Plan& plan = outcome.plan;
  std::string text = "peak " + amount_text(plan.baseline_peak, outcome.scale);
  if (plan.peak != plan.baseline_peak) {
    text += fmt::format(" -> {} ({:.1f}% {})", amount_text(plan.peak, outcome.scale),
                        100 * std::abs(1 - ratio(plan.peak, plan.baseline_peak)),
                        plan.peak < plan.baseline_peak ? "lower" : "higher");
  }
  // Rounded up, so that a gap is never shown as none.
  const double gap = std::ceil(1e4 * ratio(plan.peak - plan.lower_bound, plan.peak)) / 100;
  return text + fmt::format("; lower bound {}, gap {:g}%{}",
                            amount_text(plan.lower_bound, outcome.scale), gap,
                            outcome.optimal ? ": optimal" : "");
}

std::string sparkline(std::span<const std::int64_t> loads, std::int64_t low, std::int64_t high) {
  constexpr std::array cells{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  std::string line;
  for (const std::int64_t load : thinned(loads, 60))
    line += cells[std::lround(7 * ratio(load - low, high - low))];
  return line;
}

std::string load_plot(const LoadChart& chart, const Outcome& outcome) {
  return LoadPanels(chart, outcome).draw();
}

}  // namespace peaks::report
