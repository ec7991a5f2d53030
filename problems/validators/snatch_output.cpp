// The output validator of an ICPC problem package. Exit 42 accepts and 43 rejects.
//   validator INPUT ANSWER FEEDBACK_DIR < OUTPUT
#include <cstdio>
#include <fstream>

#include "judge/snatch_rules.hpp"

int main(int count, char** arguments) {
  using namespace peaks::judge;
  std::FILE* const file = count >= 4 ? std::fopen(arguments[1], "rb") : nullptr;
  if (file == nullptr) {
    std::fputs("usage: validator INPUT ANSWER FEEDBACK_DIR < OUTPUT\n", stderr);
    return 1;
  }
  std::ofstream message(std::string(arguments[3]) + "/judgemessage.txt");
  try {
    Reader input(file);
    Reader output(stdin);
    const Ruling ruling = check_snatch(input, output, Layout::loose);
    message << (ruling.right ? "the code has the least peak" : ruling.remark) << '\n';
    return ruling.right ? 42 : 43;
  } catch (const Breach& breach) {
    message << "bad input: " << breach.what() << '\n';
    return 1;
  }
}
