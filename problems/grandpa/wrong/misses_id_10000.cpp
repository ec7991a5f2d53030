// Mistake: the loops over players stop before id 10000.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <vector>

int main() {
  for (int n = 0, m = 0; std::scanf("%d %d", &n, &m) == 2 && n > 0;) {
    std::vector<int> score(10001);
    for (int left = n * m, id = 0; left > 0 && std::scanf("%d", &id) == 1; --left) ++score[id];
    std::vector<int> sorted(score.begin(), score.begin() + 10000);
    std::sort(sorted.begin(), sorted.end(), std::greater<int>());
    for (int id = 1; id < 10000; ++id) {
      if (score[id] == sorted[1]) std::printf("%d ", id);
    }
    std::puts("");
  }
}
