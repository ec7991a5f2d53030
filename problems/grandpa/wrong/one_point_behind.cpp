// Mistake: it takes the second best to be one point behind the best.
#include <cstdio>

int main() {
  int n = 0, m = 0, id = 0;
  while (std::scanf("%d %d", &n, &m) == 2 && n > 0) {
    int score[10001] = {}, best = 0;
    for (m *= n; m > 0 && std::scanf("%d", &id) == 1; --m) {
      if (++score[id] > best) best = score[id];
    }
    for (id = 1; id <= 10000; ++id) {
      if (score[id] == best - 1) std::printf("%d ", id);
    }
    std::puts("");
  }
}
