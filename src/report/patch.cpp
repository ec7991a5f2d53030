#include "report/patch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace peaks::report {
namespace {

std::vector<std::string_view> ended_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size())) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size()) + 1));
  }
  return lines;
}

}  // namespace

std::string patch(std::string_view name, std::string_view before, std::string_view after) {
  constexpr std::size_t context = 3;
  if (before == after) return "";
  const std::vector<std::string_view> old_lines = ended_lines(before);
  const std::vector<std::string_view> new_lines = ended_lines(after);
  std::vector<bool> shown(old_lines.size() + 1);
  for (std::size_t i = 0; i < old_lines.size(); ++i) {
    if (old_lines[i] == new_lines[i]) continue;
    for (std::size_t near = i - std::min(i, context);
         near <= i + context && near < old_lines.size(); ++near)
      shown[near] = true;
  }
  // A tab ends a name that has spaces.
  std::string text = fmt::format("--- {0}{1}\n+++ {0}{1}\n", name,
                                 name.find(' ') == std::string_view::npos ? "" : "\t");
  const auto add = [&](char mark, std::string_view line) {
    text.append(1, mark).append(line).append(
        line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  };
  for (std::size_t i = 0; i < old_lines.size(); ++i) {
    if (!shown[i]) continue;
    if (i == 0 || !shown[i - 1]) {
      const auto first = shown.begin() + static_cast<std::ptrdiff_t>(i);
      text += fmt::format("@@ -{0},{1} +{0},{1} @@\n", i + 1,
                          std::find(first, shown.end(), false) - first);
    }
    const bool differs = old_lines[i] != new_lines[i];
    add(differs ? '-' : ' ', old_lines[i]);
    if (differs) add('+', new_lines[i]);
  }
  return text;
}

}  // namespace peaks::report
