#pragma once

#include <functional>
#include <optional>
#include <string>

namespace peaks {

/// How to read delimited text. What is left unset is found from each file.
struct TableOptions {
  std::optional<char> delimiter;
  /// Such as "utf-8", "utf-16le", "windows-1252", or any other name that iconv knows.
  std::string encoding;
};

/// Takes each remark meant for a person: a choice that was made, or, led by "warning: ", a doubt.
using NoteSink = std::function<void(const std::string&)>;

}  // namespace peaks
