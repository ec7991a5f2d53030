#include <iostream>
#include <peaks/grandpa.hpp>
#include <peaks/snatch.hpp>
#include <peaks/stagger.hpp>
#include <peaks/tally.hpp>

int main() {
  const auto history = peaks::Source::memory("date,name\n2024-01-01,Elk\n2024-01-08,Elk\n");
  const std::vector<peaks::Load> loads{{peaks::Profile::drain(2, 5)},
                                       {peaks::Profile::drain(4, 1)}};
  std::cout << peaks::second_best({{1, 2, 3}, {1, 2, 4}, {1, 5, 6}})[0] << ' '
            << peaks::least_peak({3, 4}) << ' ' << peaks::tally({history}).groups[0].rows[0].count
            << ' ' << peaks::stagger(loads).peak << '\n';
}
