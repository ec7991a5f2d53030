#pragma once

#include <random>
#include <string>
#include <vector>

#include "support/support.hpp"

namespace peaks::test {

/// A few cases, small and large, with ids of every length and any ASCII white space.
inline std::string draw_grandpa_input() {
  std::mt19937 random(draw(0, 1 << 30));
  const auto spaces = draw_from<std::vector<std::string>>(
      {{" "}, {" ", " ", "\n"}, {" ", "\r\n", "\t", "   ", "\v", "\f\n\n"}});
  std::string text;
  const auto add = [&](std::size_t number) {
    text += std::to_string(number) + spaces[random() % spaces.size()];
  };
  for (int cases = draw(1, 4); cases > 0; --cases) {
    const int rankings = draw(1, draw_from<int>({3, 60}));
    const int players = draw(1, draw_from<int>({3, 60}));
    const int spread = draw_from<int>({2, 12, 300, 10000});
    const int lowest = draw_from<int>({1, 10001 - spread});
    add(rankings);
    add(players);
    for (int i = 0; i < rankings * players; ++i) add(lowest + random() % spread);
  }
  return text + draw_from<std::string>({"0 0\n", "0 0", ""});
}

}  // namespace peaks::test
