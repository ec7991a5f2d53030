// Mistake: only the scores of the two top places are cleared between cases.
#include <algorithm>
#include <cstdio>

int main() {
  static int score[10001];
  for (int n = 0, m = 0; std::scanf("%d %d", &n, &m) == 2 && n > 0;) {
    int id = 0, total = n * m;
    while (total-- > 0 && std::scanf("%d", &id) == 1) ++score[id];
    *std::max_element(score, score + 10001) = 0;
    const int second = *std::max_element(score, score + 10001);
    for (id = 1; id <= 10000; ++id) {
      if (score[id] != second) continue;
      std::printf("%d ", id);
      score[id] = 0;
    }
    std::puts("");
  }
}
