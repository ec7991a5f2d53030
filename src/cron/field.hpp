// One of the five time fields of a job.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace peaks::cron {

enum class Unit { minute, hour, day_of_month, month, day_of_week };

class Field {
 public:
  /// Throws Error for what neither Debian's cron nor cronie accepts.
  Field(Unit unit, std::string_view text);

  const std::string& text() const { return text_; }
  /// Cron gives a field that starts with a star a meaning of its own, whatever its values.
  bool is_starred() const { return text_.starts_with('*'); }
  /// Sunday is 0 alone.
  bool has(int value) const { return (bits_ >> value & 1) != 0; }
  /// Rising.
  std::vector<int> values() const;
  /// Why crons may differ on its values; empty if they agree.
  const std::string& doubt() const { return doubt_; }

  /// The field with `amount` added to each value, in its own style, and starred only for 0.
  /// All values must stay within the unit's range.
  std::string shifted(int amount) const;

 private:
  struct Term {
    int first = 0;
    int last = 0;
    int step = 1;
    bool is_padded = false;  ///< As in 05.
  };

  Term take_term(std::string_view& rest);
  int take_value(std::string_view& rest) const;
  [[noreturn]] void refuse(std::string_view expected) const;

  Unit unit_;
  std::string text_;
  std::vector<Term> terms_;
  std::uint64_t bits_ = 0;
  std::string doubt_;
};

}  // namespace peaks::cron
