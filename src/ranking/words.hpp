#pragma once

#include <algorithm>
#include <memory>
#include <span>
#include <string_view>

#include "io/numbers.hpp"
#include "io/utf8.hpp"
#include "ranking/scoreboard.hpp"

namespace peaks::ranking {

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

}  // namespace peaks::ranking
