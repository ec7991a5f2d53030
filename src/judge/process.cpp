#include "judge/process.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <vector>

#include "io/visible.hpp"

namespace peaks::judge {
namespace {

constexpr std::array stop_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
volatile std::sig_atomic_t running_child = 0;

/// The child may have left the group that it leads.
void kill_with_group(pid_t child) {
  ::kill(-child, SIGKILL);
  ::kill(child, SIGKILL);
}

/// The terminal does not reach the child's group, so its end is left to us.
extern "C" void kill_child_and_stop(int signal) {
  if (running_child != 0) kill_with_group(running_child);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw io::system_failure("pipe", "open");
    reading = io::Descriptor(ends[0]);
    writing = io::Descriptor(ends[1]);
  }

  /// Appends what is waiting. False if nothing is, or at the end, where it closes the pipe.
  bool drain_into(std::string& text) {
    std::array<char, 1 << 16> buffer;
    pollfd request{reading.get(), POLLIN, 0};
    if (::poll(&request, 1, 0) <= 0) return false;
    const ssize_t count = ::read(reading.get(), buffer.data(), buffer.size());
    if (count == 0) reading = {};
    if (count > 0) text.append(buffer.data(), count);
    return count > 0;
  }

  io::Descriptor reading;
  io::Descriptor writing;
};

class Child {
 public:
  Child(std::span<const std::string> command, std::array<int, 3> streams) {
    std::vector<char*> words;
    for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
    words.push_back(nullptr);
    Pipe failure;
    sigset_t stops;
    sigset_t before;
    ::sigemptyset(&stops);
    for (const int signal : stop_signals) {
      ::sigaddset(&stops, signal);
      if (std::signal(signal, kill_child_and_stop) == SIG_IGN && signal == SIGHUP) {
        std::signal(signal, SIG_IGN);  // under nohup
      }
    }
    std::signal(SIGCHLD, SIG_DFL);
#ifdef __GLIBC__
    ::malloc_trim(0);  // a child's peak memory starts at what we hold when it is forked
#endif
    ::sigprocmask(SIG_BLOCK, &stops, &before);
    id_ = ::fork();
    if (id_ == 0) become(words, streams, before, failure.writing.get());
    int code = id_ < 0 ? errno : 0;
    failure.writing = {};
    // This returns once the child has its group and its program.
    if (id_ > 0 && ::read(failure.reading.get(), &code, sizeof code) <= 0) running_child = id_;
    ::sigprocmask(SIG_SETMASK, &before, nullptr);
    if (code == 0) return;
    if (id_ > 0) ::waitpid(id_, nullptr, 0);
    const bool is_here = code == ENOENT && command[0].find('/') == std::string::npos &&
                         ::access(words[0], X_OK) == 0;
    const std::string name = io::visible(command[0]);
    throw Error(io::system_failure(name, "run", code).what() +
                (is_here ? "; did you mean \"./" + name + "\"?" : ""));
  }

  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() {
    if (running_child != 0) end(nullptr);
  }

  /// Leaves it unreaped, so that the number of its group cannot pass to another.
  bool has_exited() const {
    siginfo_t info{};
    return ::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
  }

  /// Kills what is left of the group, and returns the child's wait status.
  int end(rusage* usage) const {
    kill_with_group(id_);
    running_child = 0;
    int status = 0;
    while (::wait4(id_, &status, 0, usage) < 0 && errno == EINTR) {
    }
    return status;
  }

 private:
  [[noreturn]] static void become(const std::vector<char*>& words, std::array<int, 3> streams,
                                  const sigset_t& mask, int failure) {
    ::setpgid(0, 0);
    // Moved aside first, in case one of them already has the number of another.
    for (int& stream : streams) stream = ::fcntl(stream, F_DUPFD_CLOEXEC, 3);
    for (int number = 0; number < 3; ++number) ::dup2(streams[number], number);
    std::signal(SIGPIPE, SIG_DFL);
    std::signal(SIGXFSZ, SIG_DFL);
    const rlimit no_core_files{0, 0};
    ::setrlimit(RLIMIT_CORE, &no_core_files);
    ::sigprocmask(SIG_SETMASK, &mask, nullptr);
    ::execvp(words[0], words.data());
    const int code = errno;
    [[maybe_unused]] const ssize_t sent = ::write(failure, &code, sizeof code);
    ::_exit(127);
  }

  pid_t id_;
};

}  // namespace

InputFile::InputFile(std::string_view bytes) : size_(bytes.size()) {
  const std::string folder = std::filesystem::temp_directory_path();
  std::string path = folder + "/peaks-XXXXXX";
  const io::Descriptor writable(::mkstemp(path.data()));
  if (!writable) throw io::system_failure(folder, "make a file");
  file_ = io::Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  ::unlink(path.c_str());
  while (!bytes.empty()) {
    const ssize_t written = ::write(writable.get(), bytes.data(), bytes.size());
    if (written < 0 || !file_) throw io::system_failure(folder, "write");
    bytes.remove_prefix(written);
  }
}

std::string InputFile::bytes() const {
  std::string text(size_, '\0');
  if (::pread(file_.get(), text.data(), size_, 0) != std::ssize(text)) {
    throw Error("the program changed its input file");
  }
  return text;
}

Execution execute(std::span<const std::string> command, const InputFile& input, double time_limit) {
  constexpr std::size_t errors_kept = 2000;
  Pipe output;
  Pipe errors;
  ::lseek(input.descriptor(), 0, SEEK_SET);
  Child child(command, {input.descriptor(), output.writing.get(), errors.writing.get()});
  const auto start = std::chrono::steady_clock::now();
  output.writing = {};
  errors.writing = {};

  Execution run;
  const auto drain = [&] {
    const bool more_output = output.drain_into(run.output);
    const bool more_errors = errors.drain_into(run.last_errors);
    run.last_errors.erase(0,
                          run.last_errors.size() - std::min(run.last_errors.size(), errors_kept));
    run.wrote_too_much = run.output.size() > max_output_size;
    return more_output || more_errors;
  };
  for (bool exited = false; !exited && !run.timed_out && !run.wrote_too_much;) {
    // A grandchild may hold the pipes open, so their end is no sign of the child's.
    std::array<pollfd, 2> pipes{{{output.reading.get(), POLLIN}, {errors.reading.get(), POLLIN}}};
    const timespec patience{0, 500'000};
    if (!drain()) ::ppoll(pipes.data(), pipes.size(), &patience, nullptr);
    exited = child.has_exited();
    run.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    run.timed_out = run.seconds > time_limit;
  }
  rusage usage{};
  const int status = child.end(&usage);
  constexpr int reads_to_empty_a_pipe = 64;
  for (int left = reads_to_empty_a_pipe; left > 0 && drain(); --left) {
  }
  run.exit_status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  run.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  run.memory_bytes = static_cast<std::uint64_t>(usage.ru_maxrss) * 1024;
  return run;
}

}  // namespace peaks::judge
