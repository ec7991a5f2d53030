#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace peaks {

/// Bad input, a bad argument or failed I/O. `what()` is one line, ready to show to a person.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message);

  /// `what()` is "source:line: message", or "source: message" for line 0.
  Error(std::string_view source, std::uint64_t line, std::string_view message);

  /// The line of the input at fault, from 1; 0 where no line is.
  std::uint64_t line() const noexcept { return line_; }

 private:
  std::uint64_t line_ = 0;
};

}  // namespace peaks
