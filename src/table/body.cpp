// Blocks are cut at any byte, so a thread cannot know whether its block starts within quotes. It
// guesses that the first line end closes a record, and scans from there. The ordered step then
// joins the record cut by the seam; only if that proves the guess wrong is the block scanned again.
#include "table/body.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/threads.hpp"
#include "io/visible.hpp"
#include "table/text.hpp"

namespace peaks::table {
namespace {

class BodyReader {
 public:
  BodyReader(const TableFile& file, const BodyLayout& layout, const ScanOptions& options)
      : file_(file),
        layout_(layout),
        options_(options),
        workers_(io::thread_count(options.blocks.threads)),
        line_(layout.first_line) {}

  void read(unsigned index, io::Block& block,
            const std::function<void(unsigned, const Rows&)>& visit) {
    Worker& worker = workers_[index];
    const std::string_view bytes = block.is_last() ? "\n" : block.bytes();
    const std::size_t head = std::min<std::size_t>(
        std::ranges::find_if(bytes, is_line_end) - bytes.begin() + 1, bytes.size());
    worker.inner.scan(options_.kernel, bytes.substr(head), layout_.syntax);
    worker.rows.clear();
    std::exception_ptr fault;  // held back until the rows before it are visited
    block.in_order([&] {
      try {
        join(worker, bytes, head);
        if (block.is_last() && !carried_.empty()) fail(unclosed_quote_message);
      } catch (const Error&) {
        fault = std::current_exception();
      }
      if (options_.on_block) options_.on_block(block.bytes().size());
      return !fault;
    });
    for (const Rows& rows : worker.rows) visit(index, rows);
    if (fault) std::rethrow_exception(fault);
  }

  const std::optional<Footer>& footer() const { return footer_; }

 private:
  struct Worker {
    std::string joined;
    Records seam;
    Records inner;
    std::vector<Rows> rows;
  };

  void join(Worker& worker, std::string_view bytes, std::size_t head) {
    if (!is_line_end(bytes[head - 1])) return carry(bytes);
    const auto scan_seam = [&](std::string_view more) {
      worker.joined.assign(carried_).append(more).append(io::block_padding, ' ');
      worker.seam.scan(options_.kernel, {worker.joined.data(), carried_.size() + more.size()},
                       layout_.syntax);
    };
    scan_seam(bytes.substr(0, head));
    const bool guessed_right = worker.seam.rest().empty();
    if (!guessed_right) scan_seam(bytes);
    accept(worker.seam, worker.rows);
    if (guessed_right) accept(worker.inner, worker.rows);
  }

  void accept(Records& records, std::vector<Rows>& accepted) {
    records.set_first_line(line_);
    for (const Rows& rows : records.runs()) {
      if (layout_.width == 0 || (rows.width() == layout_.width && !footer_)) {
        accepted.push_back(rows);
        continue;
      }
      for (std::size_t row = 0; row < rows.size(); ++row) set_aside(rows, row);
    }
    line_ = records.rest_line();
    if (records.has_runaway_quote()) fail(unclosed_quote_message);
    carried_.clear();
    carry(records.rest());
  }

  void carry(std::string_view bytes) {
    carried_ += bytes;
    if (carried_.size() > max_record_size) fail(overlong_record_message);
  }

  /// A record that is no row of the table must be blank, or a remark with no row after it.
  void set_aside(const Rows& rows, std::size_t row) {
    const std::size_t filled = file_.filled_cells(rows, row);
    if (filled == 0) return;
    const Footer here{rows.line(row), io::excerpt(rows.text(row)), rows.width()};
    if (!footer_) footer_ = here;
    ++footer_->records;
    const std::string first = folded(unquoted(rows.field(row, 0)));
    const bool labelled = first.find(':') != first.npos || first.starts_with("©");
    const bool is_remark = filled == 1 || (labelled && rows.width() != layout_.width);
    if (is_remark && (first.empty() || !io::is_digit(first[0]))) return;
    const Footer& culprit = rows.width() == layout_.width ? *footer_ : here;
    throw Error(file_.name(), culprit.line,
                fmt::format("expected {}, found {} in {}{}", io::counted(layout_.width, "field"),
                            culprit.width, culprit.start,
                            culprit.width > layout_.width
                                ? "; text that holds the delimiter needs quotes around it"
                                : ""));
  }

  [[noreturn]] void fail(const char* message) const { throw Error(file_.name(), line_, message); }

  const TableFile& file_;
  const BodyLayout& layout_;
  const ScanOptions& options_;
  std::vector<Worker> workers_;

  // Touched only in the ordered step.
  std::string carried_;  // the start of a record
  std::uint64_t line_;   // on which that starts
  std::optional<Footer> footer_;
};

}  // namespace

std::optional<Footer> read_body(const TableFile& file, io::Input& input, const BodyLayout& layout,
                                const ScanOptions& options,
                                const std::function<void(unsigned, const Rows&)>& visit) {
  BodyReader reader(file, layout, options);
  io::for_each_block(input, options.blocks,
                     [&](unsigned worker, io::Block& block) { reader.read(worker, block, visit); });
  return reader.footer();
}

}  // namespace peaks::table
