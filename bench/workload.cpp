// Writes a seeded benchmark input to standard output.
//   workload grandpa CASES N M
#include <cstdio>
#include <numeric>
#include <random>
#include <string>
#include <vector>

namespace {

/// Rankings of distinct ids, drawn evenly from 1 to 10000.
void write_grandpa(int cases, int rankings, int players) {
  std::mt19937_64 random(1);
  std::vector<int> ids(10000);
  std::iota(ids.begin(), ids.end(), 1);
  while (cases-- > 0) {
    std::string text = std::to_string(rankings) + ' ' + std::to_string(players) + '\n';
    for (int ranking = 0; ranking < rankings; ++ranking) {
      for (int place = 0; place < players; ++place) {
        std::swap(ids[place], ids[place + random() % (ids.size() - place)]);
        text += std::to_string(ids[place]) + (place + 1 < players ? ' ' : '\n');
      }
    }
    std::fputs(text.c_str(), stdout);
  }
  std::puts("0 0");
}

}  // namespace

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() != 4 || words[0] != "grandpa") return 2;
  write_grandpa(std::stoi(words[1]), std::stoi(words[2]), std::stoi(words[3]));
}
