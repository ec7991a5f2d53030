// Baseline: a digit loop over a mapped file, with no validation.
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "baseline.hpp"

int main(int count, char** words) {
  const int file = count == 2 ? open(words[1], O_RDONLY) : -1;
  struct stat status{};
  if (file < 0 || fstat(file, &status) != 0) return 2;
  const void* mapped =
      mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, file, 0);
  if (mapped == MAP_FAILED) return 2;
  solve_cases([next = static_cast<const char*>(mapped)]() mutable {
    while (*next < '0') ++next;
    int value = 0;
    while (*next >= '0') value = value * 10 + (*next++ - '0');
    return value;
  });
}
