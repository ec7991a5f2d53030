// Threads turn blocks of text into numbers side by side. Only the cases before a block tell
// where its own cases start, so they are followed in order. The ids of a case that goes on past the
// block are again counted side by side, which for large cases is nearly all of them.
#include "ranking/grandpa.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <mutex>

#include "io/numbers.hpp"
#include "io/threads.hpp"
#include "io/transcode.hpp"
#include "io/visible.hpp"
#include "ranking/scoreboard.hpp"
#include "ranking/words.hpp"

namespace peaks::ranking {
namespace {

/// More than a block, so whether a word is too long does not depend on where blocks end.
constexpr std::size_t max_word_size = 1 << 20;

/// What one thread works with. A case's ids are spread over the boards of the threads that met
/// them.
struct Worker {
  Words words;
  Scoreboard board;
  std::mutex counting;  // held while ids are added outside the thread's turn
};

/// Follows the cases through the words of an input and writes their answers.
class CaseReader {
 public:
  CaseReader(std::string name, const Sink& out) : name_(std::move(name)), out_(out) {}

  /// Returns the ids at the end of `words` whose case goes on. The caller adds them to the board of
  /// `worker`, and holds its mutex if another thread may read further meanwhile.
  std::span<const std::uint16_t> read(const Words& words, Worker& worker) {
    std::span<const std::uint16_t> ids;
    const std::size_t count = words.values().size();
    for (std::size_t at = 0; at < count && summary_.ignored_line == 0;) {
      if (closed_) {
        summary_.ignored_line = line_ + words.newlines_before(at);
      } else if (missing_ids_ > 0) {
        ids = read_ids(words, at);
        at += ids.size();
        if (missing_ids_ == 0) answer(std::exchange(ids, {}), worker);
      } else {
        read_size(words, at++);
      }
    }
    line_ += words.newlines();
    if (count > 0) last_word_line_ = line_ - words.trailing_newlines();
    if (!ids.empty() && std::ranges::count(holders_, &worker) == 0) holders_.push_back(&worker);
    return ids;
  }

  void read_end() {
    if (closed_) return;
    if (missing_ids_ > 0) {
      fail(last_word_line_,
           fmt::format("case {} is cut short: expected {} x {} = {} ids, found {}",
                       summary_.cases + 1, *rankings_, players_, *rankings_ * players_,
                       *rankings_ * players_ - missing_ids_));
    }
    if (rankings_) {
      fail(last_word_line_, "expected M, the number of players in a ranking, found the end");
    }
    if (summary_.cases == 0) fail(1, "expected a case, starting with N and M, found no input");
  }

  void refuse_long_word(std::string_view word) {
    if (!closed_) fail(line_, "expected a number, found the endless word " + io::excerpt(word));
    summary_.ignored_line = line_;
  }

  void flush() {
    if (!answers_.empty()) out_(answers_);
    answers_.clear();
  }

  bool closed() const { return closed_; }
  const GrandpaSummary& summary() const { return summary_; }

 private:
  void read_size(const Words& words, std::size_t at) {
    std::optional<std::uint64_t> size = words.values()[at];
    if (size == io::odd_word) size = io::whole_number(words.text_of(at));
    if (!size || size > Scoreboard::max_appearances) {
      reject(words, at,
             rankings_ ? "M, the number of players in a ranking"
                       : "N, the number of rankings, or the closing 0 0");
    }
    if (!rankings_) {
      rankings_ = size;
      return;
    }
    players_ = *size;
    missing_ids_ = *rankings_ * players_;
    closed_ = rankings_ == 0U && players_ == 0;
    if (!closed_ && (missing_ids_ == 0 || missing_ids_ > Scoreboard::max_appearances)) {
      fail(line_ + words.newlines_before(at),
           fmt::format("expected N x M from 1 to {} or the closing 0 0, found {} {}",
                       Scoreboard::max_appearances, *rankings_, players_));
    }
  }

  std::span<const std::uint16_t> read_ids(const Words& words, std::size_t at) {
    auto ids = words.values().subspan(at);
    ids = ids.first(std::min<std::uint64_t>(ids.size(), missing_ids_));
    if (!words.all_are_ids()) {
      const auto bad = std::ranges::find_if_not(ids, is_player_id);
      if (bad != ids.end()) {
        reject(
            words, at + (bad - ids.begin()),
            fmt::format("a player id from 1 to {} in case {}", max_player_id, summary_.cases + 1));
      }
    }
    missing_ids_ -= ids.size();
    return ids;
  }

  void answer(std::span<const std::uint16_t> last_ids, Worker& worker) {
    worker.board.add(last_ids);
    for (Worker* holder : holders_) {
      if (holder == &worker) continue;
      const std::lock_guard counted(holder->counting);
      worker.board.absorb(holder->board);
    }
    holders_.clear();
    for (const std::uint16_t id : worker.board.take_second_best()) {
      std::array<char, 8> text{};
      char* end = std::to_chars(text.begin(), text.end() - 1, id).ptr;
      *end++ = ' ';
      answers_.append(text.data(), end - text.data());
    }
    answers_ += '\n';
    rankings_.reset();
    ++summary_.cases;
  }

  [[noreturn]] void reject(const Words& words, std::size_t at, std::string_view expected) {
    const std::string_view word = words.text_of(at);
    const bool huge = io::whole_number(word) > Scoreboard::max_appearances;
    fail(line_ + words.newlines_before(at),
         fmt::format("expected {}, found {}{}", expected, io::excerpt(word),
                     huge ? ", which is too large" : ""));
  }

  [[noreturn]] void fail(std::uint64_t line, std::string_view message) {
    flush();
    throw Error(name_, line, message);
  }

  std::string name_;
  const Sink& out_;
  std::vector<Worker*> holders_;  // whose boards hold a part of the current case
  std::string answers_;
  GrandpaSummary summary_;
  std::optional<std::uint64_t> rankings_;  // N, once it is read
  std::uint64_t players_ = 0;              // M
  std::uint64_t missing_ids_ = 0;
  bool closed_ = false;
  std::uint64_t line_ = 1;  // where the next words start
  std::uint64_t last_word_line_ = 1;
};

}  // namespace

GrandpaSummary solve_grandpa_with(io::Kernel kernel, const io::BlockOptions& options,
                                  const Source& source, const Sink& out) {
  io::Input input = io::open_text(source);
  CaseReader cases(input.name(), out);
  std::vector<std::unique_ptr<Worker>> workers(io::thread_count(options.threads));
  std::string seam;  // the word that a block's end has cut in two
  Words seam_words;

  io::for_each_block(input, options, [&](unsigned index, io::Block& block) {
    if (!workers[index]) workers[index] = std::make_unique<Worker>();
    Worker& worker = *workers[index];
    const std::string_view bytes = block.bytes();
    const std::size_t head = std::ranges::find_if(bytes, io::is_ascii_space) - bytes.begin();
    std::size_t tail = bytes.size();
    while (tail > head && !io::is_ascii_space(bytes[tail - 1])) --tail;
    worker.words.scan(kernel, bytes.substr(head, tail - head));

    std::span<const std::uint16_t> open_ids;
    std::unique_lock counting(worker.counting, std::defer_lock);
    block.in_order([&] {
      seam += bytes.substr(0, head);
      if (seam.size() > max_word_size) {
        cases.refuse_long_word(seam);
      } else if (head < bytes.size() || block.is_last()) {
        seam_words.scan(io::Kernel::scalar, seam);
        worker.board.add(cases.read(seam_words, worker));
        open_ids = cases.read(worker.words, worker);
        counting.lock();
        seam = bytes.substr(tail);
      }
      if (block.is_last()) cases.read_end();
      cases.flush();
      return !cases.closed() || (!input.may_wait() && cases.summary().ignored_line == 0);
    });
    if (!open_ids.empty()) worker.board.add(open_ids);
  });
  return cases.summary();
}

}  // namespace peaks::ranking

namespace peaks {

GrandpaSummary solve_grandpa(const Source& input, const Sink& out, const GrandpaOptions& options) {
  // A tenth of the work is done in order, so further threads would only wait.
  constexpr unsigned useful_threads = 8;
  return ranking::solve_grandpa_with(io::active_kernel(),
                                     {std::min(io::thread_count(options.threads), useful_threads)},
                                     input, out);
}

std::vector<int> second_best(const std::vector<std::vector<int>>& rankings) {
  const auto board = std::make_unique<ranking::Scoreboard>();
  std::vector<std::uint16_t> ids;
  for (const std::vector<int>& list : rankings) {
    ids.clear();
    for (const int id : list) {
      if (!ranking::is_player_id(id)) {
        throw Error(fmt::format("expected a player id from 1 to {}, found {}", max_player_id, id));
      }
      ids.push_back(static_cast<std::uint16_t>(id));
    }
    board->add(ids);
  }
  const auto second = board->take_second_best();
  return {second.begin(), second.end()};
}

}  // namespace peaks
