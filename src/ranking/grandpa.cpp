// Threads turn blocks of text into numbers side by side. The numbers are then counted in order,
// since only the cases before a block tell where its own cases start.
#include "ranking/grandpa.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "io/numbers.hpp"
#include "io/threads.hpp"
#include "io/transcode.hpp"
#include "io/visible.hpp"
#include "ranking/scoreboard.hpp"

namespace peaks::ranking {
namespace {

/// More than a block, so whether a word is too long does not depend on where blocks end.
constexpr std::size_t max_word_size = 1 << 20;

constexpr bool is_player_id(std::int64_t value) {
  return value >= 1 && value <= max_player_id;
}

/// A run of whole words, and their values.
class Words {
 public:
  void scan(io::Kernel kernel, std::string_view text) {
    if (capacity_ < io::number_capacity(text.size())) {
      capacity_ = 2 * io::number_capacity(text.size());
      values_ = std::make_unique_for_overwrite<std::uint16_t[]>(capacity_);
    }
    text_ = text;
    scan_ = io::scan_numbers(kernel, text, values_.get());
  }

  std::span<const std::uint16_t> values() const { return {values_.get(), scan_.count}; }
  std::size_t newlines() const { return scan_.newlines; }
  bool all_are_ids() const { return is_player_id(scan_.least) && is_player_id(scan_.greatest); }

  /// This and `newlines_before` read the text again, which only rare words need.
  std::string_view text_of(std::size_t index) const {
    std::string_view rest = text_;
    while (index-- > 0) io::take_word(rest);
    return io::take_word(rest);
  }

  std::size_t newlines_before(std::size_t index) const {
    return std::count(text_.begin(), text_of(index).begin(), '\n');
  }

  /// Those after the last word, or all if there is none.
  std::size_t trailing_newlines() const {
    if (scan_.count == 0) return scan_.newlines;
    const auto last = std::find_if_not(text_.rbegin(), text_.rend(), io::is_ascii_space);
    return std::count(text_.rbegin(), last, '\n');
  }

 private:
  std::string_view text_;
  std::unique_ptr<std::uint16_t[]> values_;
  std::size_t capacity_ = 0;
  io::NumberScan scan_;
};

/// Follows the cases through the words of an input and writes their answers.
class CaseReader {
 public:
  CaseReader(std::string name, const Sink& out) : name_(std::move(name)), out_(out) {}

  void read(const Words& words) {
    const std::size_t count = words.values().size();
    for (std::size_t at = 0; at < count && summary_.ignored_line == 0;) {
      if (closed_) {
        summary_.ignored_line = line_ + words.newlines_before(at);
      } else if (missing_ids_ > 0) {
        at += read_ids(words, at);
      } else {
        read_size(words, at++);
      }
    }
    line_ += words.newlines();
    if (count > 0) last_word_line_ = line_ - words.trailing_newlines();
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

  std::size_t read_ids(const Words& words, std::size_t at) {
    auto ids = words.values().subspan(at);
    ids = ids.first(std::min<std::uint64_t>(ids.size(), missing_ids_));
    if (!words.all_are_ids()) {
      const auto bad = std::ranges::find_if_not(ids, is_player_id);
      if (bad != ids.end()) {
        reject(words, at + (bad - ids.begin()),
               fmt::format("a player id from 1 to {} in case {}", max_player_id,
                           summary_.cases + 1));
      }
    }
    board_.add(ids);
    missing_ids_ -= ids.size();
    if (missing_ids_ == 0) answer();
    return ids.size();
  }

  void answer() {
    for (const std::uint16_t id : board_.take_second_best()) {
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
  Scoreboard board_;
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
  const auto cases = std::make_unique<CaseReader>(input.name(), out);
  std::vector<Words> interiors(io::thread_count(options.threads));
  std::string seam;  // the word that a block's end has cut in two
  Words seam_words;

  io::for_each_block(input, options, [&](unsigned worker, io::Block& block) {
    const std::string_view bytes = block.bytes();
    const std::size_t head = std::ranges::find_if(bytes, io::is_ascii_space) - bytes.begin();
    std::size_t tail = bytes.size();
    while (tail > head && !io::is_ascii_space(bytes[tail - 1])) --tail;
    interiors[worker].scan(kernel, bytes.substr(head, tail - head));

    block.in_order([&] {
      seam += bytes.substr(0, head);
      if (seam.size() > max_word_size) {
        cases->refuse_long_word(seam);
      } else if (head < bytes.size() || block.is_last()) {
        seam_words.scan(io::Kernel::scalar, seam);
        cases->read(seam_words);
        cases->read(interiors[worker]);
        seam = bytes.substr(tail);
      }
      if (block.is_last()) cases->read_end();
      cases->flush();
      return !cases->closed() || (!input.may_wait() && cases->summary().ignored_line == 0);
    });
  });
  return cases->summary();
}

}  // namespace peaks::ranking

namespace peaks {

GrandpaSummary solve_grandpa(const Source& input, const Sink& out, const GrandpaOptions& options) {
  // Counting in order is over a quarter of the work, so further threads would only wait.
  constexpr unsigned useful_threads = 4;
  return ranking::solve_grandpa_with(
      io::active_kernel(), {std::min(io::thread_count(options.threads), useful_threads)}, input,
      out);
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
