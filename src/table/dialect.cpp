#include "table/dialect.hpp"

#include <algorithm>
#include <map>

#include "table/rows.hpp"
#include "table/text.hpp"

namespace peaks::table {
namespace {

constexpr std::size_t records_sampled = 60;

struct SampleRecord {
  std::string_view text;
  std::vector<std::string_view> fields;
  std::size_t filled = 0;
};

/// The sample as one delimiter would have it.
struct Reading {
  char delimiter;
  std::vector<SampleRecord> records;  // without the blank ones
  std::size_t top = 0;                // the record at which the table starts
  std::size_t known_titles = 0;       // in that record
  std::size_t agreeing = 0;           // records as wide as it

  std::size_t width() const { return records.empty() ? 0 : records[top].fields.size(); }
};

std::vector<SampleRecord> sample_records(std::string_view sample, Syntax syntax) {
  Records scanned;
  scanned.scan(io::active_kernel(), sample, syntax);
  std::vector<SampleRecord> records;
  for (const Rows& rows : scanned.runs()) {
    for (std::size_t row = 0; row < rows.size() && records.size() < records_sampled; ++row) {
      SampleRecord record{rows.text(row)};
      for (std::size_t column = 0; column < rows.width(); ++column) {
        record.fields.push_back(rows.field(row, column));
        if (!trimmed(unquoted(record.fields.back())).empty()) ++record.filled;
      }
      if (record.filled > 0) records.push_back(std::move(record));
    }
  }
  return records;
}

/// Moves the top to the record with most known titles, unless the rows above it look like data.
void find_known_header(Reading& reading, const std::vector<std::string>& known_titles) {
  std::map<std::size_t, std::size_t> full_rows;  // so far, by width
  for (std::size_t i = 0; i < reading.records.size(); ++i) {
    const SampleRecord& record = reading.records[i];
    const std::size_t above = full_rows[record.fields.size()];
    if (record.filled == record.fields.size()) ++full_rows[record.fields.size()];
    if (above > 3) continue;
    const std::size_t known = std::ranges::count_if(record.fields, [&](std::string_view field) {
      return std::ranges::count(known_titles, title_key(unquoted(field))) > 0;
    });
    const bool wider = known == reading.known_titles && record.fields.size() > reading.width();
    if (known > (above > 0 ? 1 : 0) && (known > reading.known_titles || wider)) {
      reading.top = i;
      reading.known_titles = known;
    }
  }
}

Reading read_with(std::string_view sample, Syntax syntax, Shape shape,
                  const std::vector<std::string>& known_titles) {
  Reading reading{syntax.delimiter, sample_records(sample, syntax)};
  const auto& records = reading.records;
  if (shape == Shape::ragged) {
    reading.agreeing = std::ranges::count_if(records, [](auto& one) { return one.filled > 1; });
    return reading;
  }
  if (shape == Shape::titled) find_known_header(reading, known_titles);
  if (reading.known_titles == 0) {
    // Titles are lone cells, and do not outnumber the rows.
    const auto wide = std::ranges::find_if(records, [](auto& one) { return one.filled > 1; });
    const auto lone = std::ranges::count_if(records, [](auto& one) { return one.filled == 1; });
    if (wide != records.end() && 2 * lone <= std::ssize(records))
      reading.top = wide - records.begin();
  }
  reading.agreeing = std::ranges::count(records, reading.width(),
                                        [](const SampleRecord& one) { return one.fields.size(); });
  return reading;
}

/// Takes a first line such as `sep=;`, which spreadsheets write and obey.
std::optional<char> take_declared_delimiter(std::string_view& sample) {
  const std::size_t start = sample.starts_with('"') ? 1 : 0;
  if (sample.size() < start + 6 || folded(sample.substr(start, 4)) != "sep=") return std::nullopt;
  const char declared = sample[start + 4];
  if (is_line_end(declared) || declared == '"') return std::nullopt;
  sample.remove_prefix(sample.find_first_of("\r\n"));
  return declared;
}

}  // namespace

Dialect find_dialect(std::string_view sample, Shape shape, std::optional<char> delimiter,
                     const std::vector<std::string>& known_titles) {
  const char* const file_start = sample.data();
  const bool old_mac = sample.substr(0, sample.size() - 1).find('\n') == sample.npos &&
                       sample.find('\r') != sample.npos;
  const char newline = old_mac ? '\r' : '\n';
  const std::optional<char> declared = take_declared_delimiter(sample);
  if (!delimiter) delimiter = declared;

  // On a tie the first wins: a comma is the likeliest of these to be mere text.
  std::optional<Reading> best;
  const auto merit = [&](const Reading& reading) {
    const bool splits = shape == Shape::ragged ? reading.agreeing > 0 : reading.width() > 1;
    return std::tuple(reading.known_titles, splits, reading.agreeing, reading.width());
  };
  for (const char candidate : delimiter ? std::string(1, *delimiter) : "\t;|,") {
    Reading reading = read_with(sample, {candidate, newline}, shape, known_titles);
    if (!best || merit(reading) > merit(*best)) best = std::move(reading);
  }
  if (!delimiter && !std::get<1>(merit(*best))) {
    best = read_with(sample, {no_delimiter, newline}, shape, known_titles);
  }

  Dialect dialect{{best->delimiter, newline}, static_cast<std::size_t>(sample.data() - file_start)};
  std::span<const SampleRecord> records = best->records;
  if (records.empty()) return dialect;
  for (const SampleRecord& record : records.first(best->top))
    dialect.preamble.emplace_back(record.text);
  records = records.subspan(best->top);
  dialect.body_start = records[0].text.data() - file_start;
  if (shape == Shape::titled) {
    dialect.header.assign(records[0].fields.begin(), records[0].fields.end());
    dialect.body_start += records[0].text.size();
    records = records.subspan(1);
  }
  if (!records.empty())
    dialect.first_row.assign(records[0].fields.begin(), records[0].fields.end());
  return dialect;
}

}  // namespace peaks::table
