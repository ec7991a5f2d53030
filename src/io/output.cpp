#include "io/output.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/stat.h>

#include <filesystem>

namespace peaks::io {
namespace {

void refuse_if_input(const std::string& name, const struct stat& output,
                     std::span<const std::string> inputs) {
  for (const std::string& path : inputs) {
    struct stat input{};
    const int status = path == "-" ? ::fstat(STDIN_FILENO, &input) : ::stat(path.c_str(), &input);
    if (status == 0 && S_ISREG(input.st_mode) && input.st_dev == output.st_dev &&
        input.st_ino == output.st_ino) {
      throw Error(name, 0, "this output is also an input; write to another file");
    }
  }
}

/// Where `path` leads, so that a symbolic link stays one, even if it dangles.
std::string without_links(std::filesystem::path path) {
  constexpr int longest_chain = 40;
  for (int links = 0; links < longest_chain; ++links) {
    std::error_code no_link;
    const auto next = std::filesystem::read_symlink(path, no_link);
    if (no_link) break;
    path = path.parent_path() / next;
  }
  return std::filesystem::absolute(path);
}

std::string draft_beside(const std::string& target) {
  return std::filesystem::path(target).replace_filename(
      fmt::format(".peaks-{}-{:x}", ::getpid(), std::hash<std::string>()(target)));
}

}  // namespace

Output::Output(std::string path, std::span<const std::string> inputs) : name_(std::move(path)) {
  struct stat status{};
  if (name_ == "-" || name_ == "/dev/stdout") {
    name_ = "<stdout>";
    file_ = Descriptor(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3));
    if (!file_ || ::fstat(file_.get(), &status) != 0) throw system_failure(name_, "write");
    refuse_if_input(name_, status, inputs);
    return;
  }
  if (name_.empty()) throw Error("expected the name of an output file, found nothing");
  const bool exists = ::stat(name_.c_str(), &status) == 0;
  if (exists) refuse_if_input(name_, status, inputs);
  if (exists && !S_ISREG(status.st_mode)) {  // a device or a pipe cannot be replaced
    file_ = Descriptor(::open(name_.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file_) throw system_failure(name_, "write");
    return;
  }
  if (exists && ::access(name_.c_str(), W_OK) != 0) throw system_failure(name_, "write");
  target_ = without_links(name_);
  open_draft();
  if (exists) ::fchmod(file_.get(), status.st_mode & 0777);
}

void Output::open_draft() {
#ifdef O_TMPFILE
  // A draft without a name leaves nothing behind, even if the process is killed.
  if (::access("/proc/self/fd", X_OK) == 0) {
    const auto folder = std::filesystem::path(target_).parent_path();
    file_ = Descriptor(::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
    if (file_) return;
  }
#endif
  const std::string draft = draft_beside(target_);
  file_ = Descriptor(::open(draft.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666));
  if (!file_) throw system_failure(name_, "write");
  draft_ = draft;
}

Output::~Output() {
  if (!draft_.empty()) ::unlink(draft_.c_str());
}

void Output::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(file_.get(), bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (errno == EPIPE) {
      throw ClosedPipe();
    } else if (errno == EAGAIN) {
      pollfd request{file_.get(), POLLOUT, 0};
      ::poll(&request, 1, -1);
    } else if (errno != EINTR) {
      throw system_failure(name_, "write");
    }
  }
}

void Output::commit() {
  if (target_.empty()) return;
  // Some file systems report a full disk only here.
  if (::fsync(file_.get()) != 0 && errno != EINVAL) throw system_failure(name_, "write");
  if (draft_.empty()) {
    const std::string unnamed = fmt::format("/proc/self/fd/{}", file_.get());
    const std::string draft = draft_beside(target_);
    if (::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, draft.c_str(), AT_SYMLINK_FOLLOW) != 0) {
      throw system_failure(name_, "write");
    }
    draft_ = draft;
  }
  if (::rename(draft_.c_str(), target_.c_str()) != 0) throw system_failure(name_, "write");
  draft_.clear();
  target_.clear();
}

void write_file(const std::string& path, std::string_view bytes) {
  Output output(path);
  output.write(bytes);
  output.commit();
}

}  // namespace peaks::io
