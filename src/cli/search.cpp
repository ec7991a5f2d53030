#include "cli/search.hpp"

#include <atomic>

#include "cli/common.hpp"
#include "report/amounts.hpp"

namespace peaks::cli {
namespace {

std::atomic<bool> interrupted = false;

extern "C" void note_interrupt(int signal) {
  interrupted = true;
  std::signal(signal, SIG_DFL);
}

}  // namespace

std::vector<Option> with_search_options(std::vector<Option> own) {
  own.insert(own.end(),
             {{"time-limit", "SECONDS", "Search for this long (default: a fixed amount of work)"},
              seed_option(),
              format_option(),
              output_option(),
              threads_option(),
              quiet_option()});
  return own;
}

void search(const Arguments& arguments, std::int64_t scale,
            const std::function<void(StaggerOptions)>& solve) {
  Progress progress(arguments);
  StaggerOptions options{.seconds = time_limit(arguments),
                         .effort = arguments.has("evaluate") ? 0.0 : 1.0,
                         .seed = seed(arguments),
                         .threads = threads(arguments)};
  options.should_stop = [] { return interrupted.load(); };
  options.on_progress = [&](std::int64_t peak, std::int64_t bound) {
    progress.update([&] {
      return "peak " + report::amount_text(peak, scale) + ", lower bound " +
             report::amount_text(bound, scale);
    });
  };
  const auto before = std::signal(SIGINT, note_interrupt);
  solve(std::move(options));
  std::signal(SIGINT, before);
  progress.clear();
  if (interrupted) note(arguments, "interrupted; this is the best plan so far");
}

}  // namespace peaks::cli
