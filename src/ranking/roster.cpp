#include "ranking/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/visible.hpp"
#include "ranking/spelling.hpp"

namespace peaks::ranking {
namespace {

struct Use {
  std::uint64_t rows = 0;
  const SpellingBook::Spelling* spelling = nullptr;
};
using RowsBySpelling = std::map<std::string_view, Use>;

/// Of equally common spellings, one in mixed case and without invisible characters reads best.
const SpellingBook::Spelling* commonest(const RowsBySpelling& spellings) {
  const auto merit = [](const RowsBySpelling::value_type& spelling) {
    const auto has = [&](char least, char most) {
      return std::ranges::any_of(spelling.first,
                                 [&](char byte) { return byte >= least && byte <= most; });
    };
    return std::tuple(spelling.second.rows, has('a', 'z') && has('A', 'Z'),
                      -std::ssize(spelling.first));
  };
  return std::ranges::max_element(spellings, {}, merit)->second.spelling;
}

std::string merge_example(std::string_view kept, const RowsBySpelling& spellings) {
  std::vector<std::string> others;
  for (const auto& [shown, use] : spellings) {
    if (shown != kept && others.size() < 3) others.push_back(quoted_key(shown));
  }
  if (others.empty()) others.emplace_back("other spacing or Unicode forms");
  return fmt::format("{} into {}", fmt::join(others, ", "), quoted_key(kept));
}

}  // namespace

void SpellingBook::add(std::string_view shown, std::string_view identity, bool untidy) {
  const std::size_t size = std::max(identity.size() + shown.size(), Dictionary::load_size);
  char* const text = static_cast<char*>(texts->allocate(size, 1));
  char* const second = text + identity.copy(text, identity.size());
  shown.copy(second, shown.size());
  spellings.push_back({{{second, shown.size()}, {text, identity.size()}}, untidy});
  rows.push_back(0);
  best_ranks.push_back(unranked);
}

void Roster::enrol(std::span<SpellingBook::Spelling> spellings, std::span<const Group> groups) {
  std::array<Dictionary::Entry*, Dictionary::batch_size> keys;
  const std::lock_guard lock(mutex_);
  key_numbers_.add_batch(
      spellings.size(), [&](std::size_t i) { return spellings[i].text.identity; }, keys.data());
  for (std::size_t i = 0; i < spellings.size(); ++i) {
    Contender found{keys[i]->number};
    std::uint32_t& contender = spellings[i].contender = found.key;
    if (!groups.empty()) {
      found.group = group_numbers_.add(groups[i].identity).number;
      if (found.group == groups_.size()) groups_.push_back(groups[i].shown);
      groups_[found.group] = std::min(groups_[found.group], groups[i].shown);
      contender = contender_numbers_.add(fmt::format("{} {}", found.key, found.group)).number;
    }
    if (contender == contenders_.size()) contenders_.push_back(found);
  }
}

void Roster::adopt(SpellingBook book) {
  for (std::size_t i = 0; i < book.spellings.size(); ++i) {
    std::uint32_t& best = contenders_[book.spellings[i].contender].best_rank;
    best = std::min(best, book.best_ranks[i]);
  }
  books_.push_back(std::move(book));
}

void Roster::settle_spellings(const io::Notes& notes) {
  constexpr std::size_t examples_shown = 3;
  keys_.resize(key_numbers_.size());
  std::map<std::uint32_t, RowsBySpelling> varied;
  for (const SpellingBook& book : books_) {
    for (const SpellingBook::Spelling& spelling : book.spellings) {
      const std::uint32_t key = contenders_[spelling.contender].key;
      const SpellingBook::Spelling* const first = keys_[key];
      if (first == nullptr) {
        keys_[key] = &spelling;
      } else if (first->untidy != spelling.untidy || first->text.shown != spelling.text.shown) {
        varied[key];
      }
    }
  }
  if (varied.empty()) return;
  for (const SpellingBook& book : books_) {
    for (std::size_t i = 0; i < book.spellings.size(); ++i) {
      const auto found = varied.find(contenders_[book.spellings[i].contender].key);
      if (found == varied.end()) continue;
      Use& use = found->second[book.spellings[i].text.shown];
      use = {use.rows + book.rows[i], &book.spellings[i]};
    }
  }
  std::vector<std::string> examples;
  for (const auto& [key, rows] : varied) {
    keys_[key] = commonest(rows);
    const KeyText& text = keys_[key]->text;
    if (!is_blank_key(text.identity)) examples.push_back(merge_example(text.shown, rows));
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
