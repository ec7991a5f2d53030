// A checker with testlib's calling convention. Exit 0 accepts, 1 rejects, and 3 blames the jury.
//   checker INPUT OUTPUT ANSWER
#include <cstdio>
#include <exception>

#include "judge/snatch_rules.hpp"

namespace {

using peaks::judge::Reader;

Reader reader_of(const char* path) {
  std::FILE* const file = std::fopen(path, "rb");
  if (file == nullptr) throw std::runtime_error(std::string("cannot read ") + path);
  return Reader(file);
}

peaks::judge::Ruling check(const char* input_path, const char* output_path) {
  Reader input = reader_of(input_path);
  Reader output = reader_of(output_path);
  return check_snatch(input, output, peaks::judge::Layout::loose);
}

}  // namespace

int main(int count, char** arguments) {
  try {
    if (count < 4) throw std::runtime_error("usage: checker INPUT OUTPUT ANSWER");
    const auto jury = check(arguments[1], arguments[3]);
    if (!jury.right) throw std::runtime_error("the jury's answer is wrong: " + jury.remark);
    const auto ruling = check(arguments[1], arguments[2]);
    std::fprintf(stderr, "%s %s\n", ruling.right ? "ok" : "wrong answer",
                 ruling.right ? "the code has the least peak" : ruling.remark.c_str());
    return ruling.right ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "FAIL %s\n", error.what());
    return 3;
  }
}
