#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace peaks {

/// Where input comes from. gzip, zstd and UTF-16 are recognised by content and decoded.
struct Source {
  /// The file at `path`, or standard input for "-".
  static Source file(std::string path) { return {std::move(path), std::nullopt}; }

  /// Bytes in memory, which must outlive the Source. Errors call them `name`.
  static Source memory(std::string_view bytes, std::string name = "<memory>") {
    return {std::move(name), bytes};
  }

  std::string name;
  std::optional<std::string_view> bytes;
};

/// Takes output piece by piece, in order. Calls never overlap, but may come from any thread.
using Sink = std::function<void(std::string_view)>;

}  // namespace peaks
