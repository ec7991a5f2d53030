#include "cycles/items.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "cycles/loads.hpp"
#include "cycles/scaling.hpp"
#include "io/numbers.hpp"
#include "io/suggest.hpp"
#include "io/visible.hpp"
#include "table/decimal.hpp"
#include "table/table_file.hpp"
#include "table/text.hpp"

namespace peaks::cycles {
namespace {

using table::Decimal;

enum class Field {
  name,
  period,
  quantity,
  shape,
  duration,
  profile,
  offset,
  earliest,
  latest,
  pinned,
  copies
};
const std::vector<std::string> field_titles{"name",     "period",  "quantity", "shape",
                                            "duration", "profile", "offset",   "earliest",
                                            "latest",   "pinned",  "copies"};

class ItemReader {
 public:
  ItemReader(const Source& source, const TableOptions& options, io::Notes& notes)
      : file_(source, options, table::Shape::titled, field_titles, notes), notes_(notes) {
    for (const std::string& title : field_titles) columns_.push_back(file_.find_column(title));
    if (!column(Field::profile)) {
      for (const Field field : {Field::period, Field::quantity})
        file_.column(title(field), "a table of items needs name, period and quantity");
    }
    tell_of_unused_columns();
    table_ = {file_.titles(), column(Field::offset), column(Field::copies)};
  }

  ItemTable read() {
    file_.for_each_row([&](std::uint64_t line, std::vector<std::string>& cells) {
      if (entries_.size() == max_items)
        throw Error(file_.name(), line, "more than the limit of 1,000,000 items");
      entries_.push_back({line});
      table_.rows.push_back({cells});
    });
    if (entries_.empty())
      throw Error(file_.name(), 0, "expected items below the header, found none");
    settle_decimal_mark();
    drop_totals();
    std::size_t items = 0;
    for (row_ = 0; row_ < entries_.size(); ++row_) {
      read_row();
      items += table_.rows[row_].copies;
      if (items > max_items || pieces_ > 10 * max_items)
        fail("more than the limit of 1,000,000 items, or of 10,000,000 profile values");
    }
    add_scaled_loads(file_.name(), entries_, table_);
    return std::move(table_);
  }

 private:
  static const std::string& title(Field field) {
    return field_titles[static_cast<std::size_t>(field)];
  }
  std::optional<std::size_t> column(Field field) const {
    return columns_[static_cast<std::size_t>(field)];
  }

  std::string_view cell(Field field) const {
    return column(field) ? table::trimmed(table_.rows[row_].cells[*column(field)]) : "";
  }

  [[noreturn]] void fail(const std::string& message) const {
    throw Error(file_.name(), entries_[row_].line, message);
  }

  [[noreturn]] void refuse(Field field, std::string_view expected, std::string_view found) const {
    fail(io::bad_value(title(field), expected, found));
  }

  void tell_of_unused_columns() const {
    std::vector<std::string> unused;
    for (std::size_t other = column(Field::name) ? 0 : 1; other < file_.titles().size(); ++other) {
      const std::string& text = file_.titles()[other];
      if (std::ranges::count(columns_, other) > 0 || text.empty()) continue;
      const std::string hint = io::did_you_mean(text, field_titles);
      if (!hint.empty()) notes_.warn("the column " + io::excerpt(text) + " is not used" + hint);
      if (hint.empty() && unused.size() < 10) unused.push_back(io::excerpt(text));
    }
    if (unused.empty()) return;
    notes_.say(fmt::format(
        "columns not used: {}{}", fmt::join(unused, ", "),
        column(Field::offset) ? "" : "; today's offsets would go in one called offset"));
  }

  std::vector<std::string_view> amount_words() const {
    std::string_view rest = cell(Field::profile);
    if (rest.empty()) return {cell(Field::quantity)};
    std::vector<std::string_view> words;
    for (auto word = io::take_word(rest); !word.empty(); word = io::take_word(rest))
      words.push_back(word);
    return words;
  }

  /// 1,5 and 1,234.5 show the mark. 1,234 does not, and then only a comma-delimited file, in which
  /// a decimal comma is rare, may have a point that parts three digits.
  void settle_decimal_mark() {
    std::optional<std::size_t> doubt;
    for (row_ = 0; row_ < entries_.size(); ++row_) {
      for (const std::string_view word : amount_words()) {
        const auto with_point = table::read_decimal(word, '.');
        const auto with_comma = table::read_decimal(word, ',');
        if (with_point.has_value() != with_comma.has_value())
          return static_cast<void>(mark_ = with_point ? '.' : ',');
        const bool is_plain = word.find(',') == word.npos && file_.delimiter() != ';';
        if (with_point != with_comma && !is_plain && !doubt) doubt = row_;
      }
    }
    if (!doubt) return;
    row_ = *doubt;
    const std::string_view found =
        cell(cell(Field::profile).empty() ? Field::quantity : Field::profile);
    fail("cannot tell decimals from thousands in " + io::excerpt(found) +
         "; write it without a thousands mark, or with a fourth decimal");
  }

  /// A row is one of totals if it is named so, and has the sum of all quantities above it or of
  /// those since the last such row.
  void drop_totals() {
    const std::array names{"total", "totals", "subtotal", "grand total", "sum"};
    double all = 0;
    double recent = 0;
    std::size_t kept = 0;
    for (row_ = 0; row_ < entries_.size(); ++row_) {
      const Decimal amount = table::read_decimal(cell(Field::quantity), mark_).value_or(Decimal{});
      const double quantity = static_cast<double>(amount.units) / std::pow(10, amount.decimals);
      const auto is_sum = [&](double sum) { return std::abs(quantity - sum) < 1e-9 * sum; };
      std::string name = table::folded(table_.rows[row_].cells[column(Field::name).value_or(0)]);
      if (name.ends_with(':')) name.pop_back();
      if (std::ranges::count(names, name) > 0) {
        const bool adds_up = is_sum(all) || is_sum(recent);
        notes_.warn(
            fmt::format("{}:{}: {}", io::visible(file_.name()), entries_[row_].line,
                        adds_up ? "left out a row of totals"
                                : "this row is no sum of those above, so it is taken for an item"));
        if (adds_up) {
          recent = 0;
          continue;
        }
      }
      all += quantity;
      recent += quantity;
      std::swap(entries_[kept], entries_[row_]);
      std::swap(table_.rows[kept++], table_.rows[row_]);
    }
    entries_.resize(kept);
    table_.rows.resize(kept);
  }

  std::optional<std::int64_t> whole(Field field, std::int64_t least, std::int64_t most) const {
    std::string_view text = cell(field);
    if (text.empty()) return std::nullopt;
    const bool negative = text.starts_with('-');
    if (negative) text.remove_prefix(1);
    auto number = table::read_decimal(text, mark_);
    const auto otherwise = table::read_decimal(text, mark_ == '.' ? ',' : '.');
    if (!number) number = otherwise;
    const bool in_doubt =
        otherwise && otherwise != number && otherwise->decimals == 0 && file_.delimiter() == ';';
    const std::int64_t value = number ? (negative ? -number->units : number->units) : 0;
    if (!number || in_doubt || number->decimals > 0 || value < least || value > most) {
      refuse(field, fmt::format("a whole number from {} to {}", least, most), cell(field));
    }
    return value;
  }

  void read_row() {
    Entry& entry = entries_[row_];
    ItemTable::Row& row = table_.rows[row_];
    row.name = column(Field::name) ? std::string(cell(Field::name))
                                   : std::string(table::trimmed(row.cells[0]));
    if (!column(Field::name) && std::ranges::count(columns_, 0) > 0)
      row.name = std::to_string(row_ + 1);
    // peaks itself puts this apostrophe in front of a formula.
    if (row.name.starts_with('\'') && io::looks_like_formula(row.name.substr(1)))
      row.name.erase(0, 1);
    row.copies = whole(Field::copies, 1, max_items).value_or(1);
    read_form(entry);
    read_offsets(entry.load);
    pieces_ += row.copies * entry.amounts.size();
    const Field field = entry.form == Form::profile ? Field::profile : Field::quantity;
    if (mark_ != ',' && cell(field).find(',') == std::string::npos) return;
    std::vector<std::string> plain;
    plain.reserve(entry.amounts.size());
    for (const Decimal& amount : entry.amounts)
      plain.push_back(table::decimal_text(amount.units, amount.decimals));
    row.cells[*column(field)] = fmt::format("{}", fmt::join(plain, " "));
  }

  void read_form(Entry& entry) const {
    const std::vector<std::string> forms{"drain", "fill", "burst", "profile"};
    const bool has_profile = !cell(Field::profile).empty();
    std::string form = table::folded(cell(Field::shape));
    if (form.empty()) form = has_profile ? "profile" : "drain";
    entry.form = static_cast<Form>(std::ranges::find(forms, form) - forms.begin());
    if (entry.form > Form::profile)
      fail("shape: expected drain, fill, burst or profile, found " + io::excerpt(form) +
           io::did_you_mean(form, forms));
    if (has_profile != (entry.form == Form::profile)) {
      refuse(Field::profile,
             has_profile ? "nothing beside the shape " + form : "the load at each age",
             cell(Field::profile));
    }
    const Field field = has_profile ? Field::profile : Field::quantity;
    for (const std::string_view word : amount_words()) {
      const auto amount = table::read_decimal(word, mark_);
      if (!amount)
        refuse(field, fmt::format("a number from 0 such as 12{}5, of at most 18 digits", mark_),
               word);
      entry.amounts.push_back(*amount);
    }
    const auto period = whole(Field::period, 1, max_period);
    if (!period && !has_profile) refuse(Field::period, "a whole number of steps", "");
    entry.load.profile.period = period.value_or(std::ssize(entry.amounts));
    if (has_profile && entry.load.profile.period != std::ssize(entry.amounts)) {
      refuse(field, fmt::format("{} loads, one for each step of the period", *period), cell(field));
    }
    if (entry.form == Form::burst) {
      entry.duration = whole(Field::duration, 1, entry.load.profile.period).value_or(0);
      if (entry.duration == 0) refuse(Field::duration, "the steps that a burst lasts", "");
    } else if (cell(Field::shape).empty() && !has_profile && !cell(Field::duration).empty()) {
      notes_.once(
          "duration",
          "warning: a duration counts only with the shape burst; the default shape is drain");
    }
  }

  void read_offsets(Load& load) const {
    constexpr std::int64_t most = 1'000'000'000;
    const std::int64_t period = load.profile.period;
    const std::int64_t today = whole(Field::offset, -most, most).value_or(0);
    const auto earliest = whole(Field::earliest, -most, most);
    const auto latest = whole(Field::latest, -most, most);
    const ShiftRange window{earliest.value_or(0), latest.value_or(period - 1)};
    if (window.least > window.most) {
      fail(fmt::format("the window is empty: earliest is {} and latest is {}", window.least,
                       window.most));
    }
    load.today = window.least + wrapped(today - window.least, period);
    if (window.least != 0 || window.most < period - 1)
      load.allowed = {{window.least, std::min(window.most, window.least + period - 1)}};

    const std::string pinned = table::folded(cell(Field::pinned));
    const auto is_among = [&](std::initializer_list<const char*> words) {
      return std::ranges::count(words, pinned) > 0;
    };
    if (is_among({"", "0", "0.0", "no", "n", "false", "f"})) return;
    if (!is_among({"1", "1.0", "yes", "y", "true", "t", "x", "pin", "pinned"}))
      refuse(Field::pinned, "yes or no", pinned);
    if (load.today > window.most)
      fail(fmt::format("the pinned offset {} is outside its window, {} to {}", today, window.least,
                       window.most));
    load.today = today;
    load.allowed = {{today, today}};
  }

  table::TableFile file_;
  io::Notes& notes_;
  std::vector<std::optional<std::size_t>> columns_;  // by field
  ItemTable table_;
  std::vector<Entry> entries_;
  std::size_t row_ = 0;
  std::size_t pieces_ = 0;
  char mark_ = '.';
};

}  // namespace

ItemTable read_items(const Source& source, const TableOptions& options, io::Notes& notes) {
  return ItemReader(source, options, notes).read();
}

}  // namespace peaks::cycles
