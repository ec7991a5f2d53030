// Grandpa is Famous: count each player's appearances, then list those with the second-highest
// count. Nearly all the time goes into reading, so input is taken in blocks, not through scanf.
#include <algorithm>
#include <cstdio>
#include <vector>

static const int max_id = 10000;

static int next_byte() {
  static char buffer[1 << 16];
  static std::size_t at = 0, size = 0;
  if (at == size) {
    size = std::fread(buffer, 1, sizeof buffer, stdin);
    at = 0;
    if (size == 0) return EOF;
  }
  return static_cast<unsigned char>(buffer[at++]);
}

// Gives 0 at the end of the input, so a missing "0 0" does no harm.
static inline int next_number() {
  int byte = next_byte();
  while (byte != EOF && (byte < '0' || byte > '9')) byte = next_byte();
  int value = 0;
  for (; byte >= '0' && byte <= '9'; byte = next_byte()) value = value * 10 + (byte - '0');
  return value;
}

int main() {
  static int score[max_id + 1];
  std::vector<int> seen, second_best;  // only the players seen are visited, so tiny cases are cheap
  for (;;) {
    const int rankings = next_number();
    const int players = next_number();
    if (rankings == 0) return 0;

    seen.clear();
    for (int left = rankings * players; left > 0; --left) {
      const int id = next_number();
      if (score[id]++ == 0) seen.push_back(id);
    }

    int best = 0, second = 0;
    for (std::size_t i = 0; i < seen.size(); ++i) {
      const int points = score[seen[i]];
      if (points != best) second = std::max(second, std::min(points, best));
      best = std::max(best, points);
    }

    second_best.clear();
    for (std::size_t i = 0; i < seen.size(); ++i) {
      if (score[seen[i]] == second) second_best.push_back(seen[i]);
      score[seen[i]] = 0;
    }
    std::sort(second_best.begin(), second_best.end());
    for (std::size_t i = 0; i < second_best.size(); ++i) std::printf("%d ", second_best[i]);
    std::putchar('\n');
  }
}
