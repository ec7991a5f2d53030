// What a "# peaks:" comment says about the job below it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace peaks::cron {

inline constexpr int minutes_a_day = 1440;
inline constexpr int max_duration = 31 * minutes_a_day;
/// A weight of 1 is so many units.
inline constexpr std::int64_t weight_scale = 1000;

struct Traits {
  int duration = 1;  ///< In minutes.
  std::int64_t weight = weight_scale;
  std::optional<int> window;
  bool pinned = false;
  std::string name;
  std::vector<std::string> after;
};

/// What follows "peaks:" if `comment`, the text after a #, is meant for us. Throws Error for one
/// that lacks only the colon.
std::optional<std::string_view> words_for_peaks(std::string_view comment);

/// Throws Error for an unknown or repeated word, or a bad value.
Traits read_traits(std::string_view words);

/// In whole minutes, rounded down so that no move exceeds it. Errors start with `label`.
int read_window(std::string_view label, std::string_view text);

}  // namespace peaks::cron
