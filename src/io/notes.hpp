#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "peaks/table.hpp"

namespace peaks::io {

/// "1 row", "1,504 rows".
inline std::string counted(std::uint64_t count, std::string_view noun) {
  std::string text = std::to_string(count);
  for (std::size_t at = text.size(); at > 3;) text.insert(at -= 3, ",");
  return text.append(" ").append(noun).append(count == 1 ? "" : "s");
}

/// Passes remarks on, so that a thousand files do not bring a thousand of a kind.
class Notes {
 public:
  explicit Notes(NoteSink sink) : sink_(std::move(sink)) {}

  void say(const std::string& text) const {
    if (sink_) sink_(text);
  }
  void warn(const std::string& text) const { say("warning: " + text); }

  /// Says only the first text of each `topic`.
  void once(const std::string& topic, const std::string& text) {
    if (said_.insert(topic).second) say(text);
  }

  /// The same for what a file has, such as "a footer". `finish` tells how many more had it.
  void about_file(const std::string& topic, const std::string& text) {
    if (files_[topic]++ == 0) say(text);
  }

  void finish() {
    for (const auto& [topic, files] : std::exchange(files_, {})) {
      if (files > 1) say("also left out: " + topic + " in " + counted(files - 1, "more file"));
    }
  }

 private:
  NoteSink sink_;
  std::set<std::string> said_;
  std::map<std::string, std::uint64_t> files_;
};

}  // namespace peaks::io
