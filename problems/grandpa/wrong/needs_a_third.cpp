// Mistake: the second best end where a lower score begins, so nobody is printed when everyone but
// the best ties for second.
#include <algorithm>
#include <cstdio>
#include <map>
#include <vector>

int main() {
  for (int n = 0, m = 0; std::scanf("%d %d", &n, &m) == 2 && n > 0;) {
    std::map<int, int> score;
    for (int id = 0, read = 0; read < n * m && std::scanf("%d", &id) == 1; ++read) ++score[id];
    std::vector<std::pair<int, int>> order;
    order.reserve(score.size());
    for (const auto& player : score) order.emplace_back(-player.second, player.first);
    std::sort(order.begin(), order.end());
    std::size_t end = 0;
    for (std::size_t i = 2; i < order.size() && end == 0; ++i) {
      if (order[i].first != order[1].first) end = i;
    }
    for (std::size_t i = 1; i < end; ++i) std::printf("%d ", order[i].second);
    std::puts("");
  }
}
