#include "cron/crontab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "io/decompress.hpp"
#include "io/suggest.hpp"
#include "io/visible.hpp"
#include "peaks/error.hpp"
#include "table/text.hpp"

namespace peaks::cron {
namespace {

/// Takes a quoted string without its quotes, or else what comes before any of `ends`.
std::optional<std::string_view> take_quotable(std::string_view& rest, std::string_view ends) {
  const bool is_quoted = rest.starts_with('"') || rest.starts_with('\'');
  const std::size_t end =
      is_quoted ? rest.find(rest[0], 1) : std::min(rest.find_first_of(ends), rest.size());
  if (end == std::string_view::npos) return std::nullopt;
  const std::string_view text = is_quoted ? rest.substr(1, end - 1) : rest.substr(0, end);
  rest.remove_prefix(end + (is_quoted ? 1 : 0));
  return text;
}

bool is_disabled_job(std::string_view comment) {
  comment.remove_prefix(std::min(comment.find_first_not_of("# \t"), comment.size()));
  try {
    Schedule::take(comment);
    return true;
  } catch (const Error&) {
    return false;
  }
}

class CrontabReader {
 public:
  CrontabReader(Crontab& crontab, bool has_users, io::Notes& notes)
      : crontab_(crontab), has_users_(has_users), notes_(notes) {}

  void read() {
    for (std::string_view rest = crontab_.text; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      const bool is_ended = line.size() < rest.size();
      rest.remove_prefix(line.size() + (is_ended ? 1 : 0));
      ++line_;
      try {
        read_line(line, is_ended);
        if (rest.empty()) require_no_traits();
      } catch (const Error& error) {
        throw Error(crontab_.name, line_, error.what());
      }
    }
    for (Job& job : crontab_.jobs) find_forerunners(job);
  }

 private:
  void warn_once(const std::string& text) {
    notes_.once(text, fmt::format("warning: {}:{}: {}", io::visible(crontab_.name), line_, text));
  }

  void read_line(std::string_view line, bool is_ended) {
    if (line.find('\0') != std::string_view::npos)
      throw Error(
          "expected a crontab in plain text, found a NUL byte, as in UTF-16 or a binary file");
    if (line.starts_with("\xEF\xBB\xBF"))
      throw Error("found a byte order mark, which cron does not read; save the file without it");
    skip_blanks(line);
    if (line == "\r")
      throw Error(
          "found a Windows line end (CRLF), which cron rejects here; save the file with LF");
    if (line.starts_with('#')) return read_comment(line);
    if (line.empty()) return require_no_traits();
    if (!is_ended) warn_once("cron wants a newline at the end of the last line");
    if (line.ends_with('\r'))
      warn_once("cron takes the CR of a Windows line end as part of the line");
    if (!read_variable(line)) return read_job(line);
    require_no_traits();
  }

  void read_comment(std::string_view comment) {
    if (const auto words = words_for_peaks(comment)) {
      constexpr std::size_t longest = 10'000;
      if (traits_text_.append(" ").append(*words).size() > longest)
        throw Error("expected at most 10000 characters of \"# peaks:\" for a job");
      traits_ = read_traits(traits_text_);
      traits_line_ = line_;
    } else if (traits_ && is_disabled_job(comment)) {
      take_traits();
    } else {
      require_no_traits();
    }
  }

  Traits take_traits() {
    traits_text_.clear();
    return std::exchange(traits_, std::nullopt).value_or(Traits());
  }

  void require_no_traits() {
    if (!traits_) return;
    line_ = traits_line_;
    throw Error("expected a job on the line below \"# peaks:\"");
  }

  bool read_variable(std::string_view line) {
    const auto name = take_quotable(line, " \t=");
    skip_blanks(line);
    if (!name || !line.starts_with('=')) return false;
    line = table::trimmed(line.substr(1));
    if (line.empty()) warn_once("Debian's cron rejects a variable with no value, and wants \"\"");
    const auto value = take_quotable(line, "");
    if (!value || !line.empty())
      throw Error("expected the value of " + io::excerpt(*name) + " to end with its closing quote");
    if (name == "CRON_TZ") zone_ = *value;
    return true;
  }

  void read_job(std::string_view line) {
    if (line.starts_with('-')) {
      warn_once("only cronie takes a leading minus, for no log; Debian's cron rejects it");
      line.remove_prefix(1);
    }
    const std::size_t position = line.data() - crontab_.text.data();
    std::optional<Schedule> schedule = Schedule::take(line);
    const std::string_view user = has_users_ ? take_field(line) : "";
    skip_blanks(line);
    if (line.empty())
      throw Error(has_users_ ? "expected a user and a command after the schedule"
                             : "expected a command after the schedule");
    if (schedule && !schedule->text().starts_with('@') &&
        (has_users_ ? user : line).starts_with('*')) {
      throw Error("expected five time fields, found a sixth");
    }
    if (line.find("# peaks:") != std::string_view::npos)
      warn_once("\"# peaks:\" counts only on a line of its own, above the job");
    Traits traits = take_traits();
    if (!schedule) return;
    if (crontab_.jobs.size() == max_jobs) throw Error("more than the limit of 10,000 jobs");
    if (!traits.name.empty() && !named_.emplace(traits.name, crontab_.jobs.size()).second) {
      throw Error(fmt::format("the name {} is that of line {} too", io::excerpt(traits.name),
                              crontab_.jobs[named_.at(traits.name)].line));
    }
    crontab_.jobs.push_back({line_, position, std::move(*schedule), std::move(traits),
                             std::string(user), std::string(line), zone_});
  }

  void find_forerunners(Job& job) const {
    for (const std::string& name : job.traits.after) {
      if (name == job.traits.name)
        throw Error(crontab_.name, job.line - 1, "after: a job cannot follow itself");
      if (named_.contains(name)) {
        job.after.push_back(named_.at(name));
        continue;
      }
      std::vector<std::string> names;
      names.reserve(named_.size());
      for (const auto& [known, index] : named_) names.push_back(known);
      throw Error(crontab_.name, job.line - 1,
                  "after: no job with a time has the name " + io::excerpt(name) +
                      io::did_you_mean(name, names));
    }
  }

  Crontab& crontab_;
  bool has_users_;
  io::Notes& notes_;
  std::size_t line_ = 0;
  std::string zone_;
  std::map<std::string, std::size_t> named_;
  // From the "# peaks:" lines that wait for their job.
  std::optional<Traits> traits_;
  std::string traits_text_;
  std::size_t traits_line_ = 0;
};

}  // namespace

std::string Crontab::rewritten(std::span<const std::int64_t> shifts) const {
  std::string result;
  std::size_t copied = 0;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    result.append(text, copied, jobs[i].position - copied)
        .append(jobs[i].schedule.shifted(static_cast<int>(shifts[i])));
    copied = jobs[i].position + jobs[i].schedule.text().size();
  }
  return result.append(text, copied);
}

Crontab read_crontab(const Source& source, bool has_users, io::Notes& notes) {
  io::Input input = io::decompressed(io::Input::raw(source));
  Crontab crontab{input.name(), input.read_all(max_crontab_size)};
  CrontabReader(crontab, has_users, notes).read();
  return crontab;
}

}  // namespace peaks::cron
