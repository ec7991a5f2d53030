#include <fmt/format.h>

#include <csignal>
#include <new>

#include "cli/common.hpp"
#include "cli/help.hpp"
#include "cli/parse.hpp"
#include "io/kernel.hpp"
#include "io/output.hpp"

namespace peaks::cli {
namespace {

Exit dispatch(std::span<const std::string> words) {
  const Command root = root_command();
  const Invocation call = parse(root, words);
  if (call.arguments.has("help")) {
    io::write_file("-", help_text(*call.command, call.path));
  } else if (call.arguments.has("version")) {
    io::write_file("-", fmt::format("peaks {} (kernel: {})\n", PEAKS_VERSION,
                                    io::kernel_name(io::active_kernel())));
  } else if (call.command->run != nullptr) {
    return call.command->run(call.arguments);
  } else {
    tell(help_text(*call.command, call.path));
    return Exit::failure;
  }
  return Exit::done;
}

}  // namespace
}  // namespace peaks::cli

int main(int count, char** words) {
  using peaks::cli::Exit;
  using peaks::cli::tell;
  // As errors rather than signals, these two let us clean up and say what happened.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return static_cast<int>(
        peaks::cli::dispatch(std::vector<std::string>(words + 1, words + count)));
  } catch (const peaks::io::ClosedPipe&) {
    return static_cast<int>(Exit::done);
  } catch (const std::bad_alloc&) {
    tell("peaks: out of memory\n");
  } catch (const std::exception& error) {
    tell("peaks: ");
    tell(error.what());
    tell("\n");
  }
  return static_cast<int>(Exit::failure);
}
