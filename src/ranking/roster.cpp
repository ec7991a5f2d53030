#include "ranking/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/visible.hpp"
#include "ranking/spelling.hpp"

namespace peaks::ranking {
namespace {

using RowsBySpelling = std::map<std::string, std::uint64_t>;

/// Of equally common spellings, one in mixed case and without invisible characters reads best.
const std::string& commonest(const RowsBySpelling& spellings) {
  const auto merit = [](const RowsBySpelling::value_type& spelling) {
    const auto has = [&](char least, char most) {
      return std::ranges::any_of(spelling.first,
                                 [&](char byte) { return byte >= least && byte <= most; });
    };
    return std::tuple(spelling.second, has('a', 'z') && has('A', 'Z'), -std::ssize(spelling.first));
  };
  return std::ranges::max_element(spellings, {}, merit)->first;
}

std::string merge_example(const std::string& kept, const RowsBySpelling& spellings) {
  std::vector<std::string> others;
  for (const auto& [shown, rows] : spellings) {
    if (shown != kept && others.size() < 3) others.push_back(quoted_key(shown));
  }
  if (others.empty()) others.emplace_back("other spacing or Unicode forms");
  return fmt::format("{} into {}", fmt::join(others, ", "), quoted_key(kept));
}

}  // namespace

void Roster::enrol(std::span<Applicant> applicants, std::vector<Enrolled>& enrolled) {
  const std::lock_guard lock(mutex_);
  for (const Applicant& applicant : applicants) {
    spelling_numbers_.prefetch(applicant.key.shown);
    key_numbers_.prefetch(applicant.key.identity);
  }
  for (Applicant& applicant : applicants) {
    KeySpelling& text = applicant.key;
    Dictionary::Entry& spelling = text.untidy ? spelling_numbers_.add(text.shown + '\xFE')
                                              : spelling_numbers_.add(text.shown);
    if (spelling.meaning == Dictionary::no_meaning) spelling.meaning = add_spelling(text);
    const std::uint32_t key = spelling.meaning;
    const std::uint32_t group = grouped_ ? group_numbers_.add(applicant.group_identity).number : 0;
    const std::uint32_t contender =
        grouped_ ? contender_numbers_.add(fmt::format("{} {}", key, group)).number : key;
    if (group == groups_.size()) groups_.push_back(applicant.group);
    if (applicant.group < groups_[group]) groups_[group] = applicant.group;
    if (contender == contenders_.size()) contenders_.push_back({key, group});
    enrolled.push_back({contender, spelling.number});
  }
}

/// Returns its key.
std::uint32_t Roster::add_spelling(KeySpelling& text) {
  const std::uint32_t key = key_numbers_.add(text.identity).number;
  (key == key_spellings_.size() ? key_spellings_ : variants_)
      .push_back(static_cast<std::uint32_t>(spellings_.size()));
  spellings_.push_back({std::move(text), key});
  return key;
}

void Roster::credit(Enrolled enrolled, std::uint64_t rows, std::uint32_t best_rank) {
  if (!variants_.empty()) spellings_[enrolled.spelling].rows += rows;
  std::uint32_t& best = contenders_[enrolled.contender].best_rank;
  best = std::min(best, best_rank);
}

void Roster::settle_spellings(const io::Notes& notes) {
  constexpr std::size_t examples_shown = 3;
  std::map<std::uint32_t, RowsBySpelling> varied;
  for (const std::uint32_t variant : variants_) {
    const Spelling& spelling = spellings_[variant];
    const Spelling& first = spellings_[key_spellings_[spelling.key]];
    RowsBySpelling& rows = varied[spelling.key];
    if (rows.empty()) rows[first.text.shown] = first.rows;
    rows[spelling.text.shown] += spelling.rows;
  }
  std::vector<std::string> examples;
  for (const auto& [key, rows] : varied) {
    KeySpelling& text = spellings_[key_spellings_[key]].text;
    text.shown = commonest(rows);
    if (!is_blank_key(text)) examples.push_back(merge_example(text.shown, rows));
  }
  if (examples.empty()) return;
  std::ranges::sort(examples);
  notes.say(fmt::format(
      "merged the spellings of {}: {}{}; --exact keeps them apart",
      io::counted(examples.size(), "key"),
      fmt::join(std::span(examples).first(std::min(examples.size(), examples_shown)), "; "),
      examples.size() > examples_shown ? "; and more" : ""));
}

std::string quoted_key(std::string_view joined) {
  return io::excerpt(fmt::format("{}", fmt::join(parts_of(joined), ", ")));
}

}  // namespace peaks::ranking
