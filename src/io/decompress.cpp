#include "io/decompress.hpp"

#define ZLIB_CONST
#include <fmt/format.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <array>
#include <new>

#include "peaks/error.hpp"

namespace peaks::io {
namespace {

/// The loop and the checks that gzip and zstd share. Both allow several frames in a row.
class Unpacker : public Decoder {
 public:
  using Decoder::Decoder;

  std::size_t read(std::span<char> into) final {
    for (;;) {
      const std::string_view packed = encoded().peek(1);
      if (packed.empty() && between_frames_) return 0;
      const Step step = unpack(packed, into);
      encoded().skip(step.consumed);
      between_frames_ = step.frame_ended;
      check_ratio(step);
      if (step.produced > 0) return step.produced;
      if (packed.empty() && !between_frames_) fail("it is cut short");
    }
  }

 protected:
  struct Step {
    std::size_t consumed;
    std::size_t produced;
    bool frame_ended;
  };

  virtual Step unpack(std::string_view packed, std::span<char> into) = 0;

  [[noreturn]] void fail(std::string_view reason) {
    throw Error(encoded().name(), 0, fmt::format("cannot unpack the file: {}", reason));
  }

 private:
  /// Real text packs some 3 to 30 times, so a small file cannot keep us busy for long.
  void check_ratio(const Step& step) {
    constexpr std::uint64_t always_allowed = 256 << 20;
    constexpr std::uint64_t max_ratio = 200;
    consumed_ += step.consumed;
    produced_ += step.produced;
    if (produced_ > always_allowed && produced_ / max_ratio > consumed_) {
      fail("it grows more than 200 times; if that is right, unpack it into a pipe");
    }
  }

  bool between_frames_ = false;
  std::uint64_t consumed_ = 0;
  std::uint64_t produced_ = 0;
};

class GzipUnpacker final : public Unpacker {
 public:
  explicit GzipUnpacker(Input packed) : Unpacker(std::move(packed)) {
    constexpr int gzip_wrapper = 16;
    if (inflateInit2(&state_, MAX_WBITS + gzip_wrapper) != Z_OK) throw std::bad_alloc();
  }
  ~GzipUnpacker() override { inflateEnd(&state_); }

 private:
  Step unpack(std::string_view packed, std::span<char> into) override {
    state_.next_in = reinterpret_cast<const Bytef*>(packed.data());
    state_.avail_in = static_cast<uInt>(packed.size());
    state_.next_out = reinterpret_cast<Bytef*>(into.data());
    state_.avail_out = static_cast<uInt>(into.size());
    const int status = inflate(&state_, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      fail(state_.msg != nullptr ? state_.msg : zError(status));
    }
    if (status == Z_STREAM_END) inflateReset(&state_);
    return {packed.size() - state_.avail_in, into.size() - state_.avail_out,
            status == Z_STREAM_END};
  }

  z_stream state_{};
};

class ZstdUnpacker final : public Unpacker {
 public:
  explicit ZstdUnpacker(Input packed) : Unpacker(std::move(packed)) {
    if (!state_) throw std::bad_alloc();
  }

 private:
  Step unpack(std::string_view packed, std::span<char> into) override {
    ZSTD_inBuffer in{packed.data(), packed.size(), 0};
    ZSTD_outBuffer out{into.data(), into.size(), 0};
    const std::size_t status = ZSTD_decompressStream(state_.get(), &out, &in);
    if (ZSTD_isError(status) != 0) fail(ZSTD_getErrorName(status));
    return {in.pos, out.pos, status == 0};
  }

  std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> state_{ZSTD_createDCtx(), ZSTD_freeDCtx};
};

struct Signature {
  std::string_view magic;
  std::string_view complaint;
};

constexpr std::array unreadable_formats{
    Signature{"PK\x03\x04", "this is a workbook or a zip archive; save it as CSV, or unpack it"},
    Signature{"\xD0\xCF\x11\xE0", "this is an Excel workbook; save it as CSV"},
    Signature{"\xFD\x37zX", "this is packed with xz; unpack it into a pipe with xzcat"},
    Signature{"BZh9", "this is packed with bzip2; unpack it into a pipe with bzcat"},
    Signature{"%PDF", "this is a PDF document; expected plain text"},
};

}  // namespace

Input decompressed(Input input) {
  const std::string_view start = input.peek(4);
  if (start.starts_with("\x1F\x8B")) return decoded_by<GzipUnpacker>(std::move(input));
  // pzstd starts its files with a skippable frame.
  if (start.starts_with("\x28\xB5\x2F\xFD") || start.starts_with("\x50\x2A\x4D\x18")) {
    return decoded_by<ZstdUnpacker>(std::move(input));
  }
  for (const Signature& format : unreadable_formats) {
    if (start.starts_with(format.magic)) throw Error(input.name(), 0, format.complaint);
  }
  return input;
}

}  // namespace peaks::io
