// Too slow: each entry's score is counted by a pass over all entries, (N * M)^2 steps a case.
#include <algorithm>
#include <cstdio>
#include <map>
#include <set>
#include <vector>

int main() {
  for (int n = 0, m = 0; std::scanf("%d %d", &n, &m) == 2 && n > 0;) {
    std::vector<int> entries;
    for (int id = 0, left = n * m; left > 0 && std::scanf("%d", &id) == 1; --left) {
      entries.push_back(id);
    }
    std::map<long, std::set<int>> by_score;
    for (const int id : entries)
      by_score[std::count(entries.begin(), entries.end(), id)].insert(id);
    for (const int id : std::next(by_score.rbegin())->second) std::printf("%d ", id);
    std::puts("");
  }
}
