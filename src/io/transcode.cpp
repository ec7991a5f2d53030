#include "io/transcode.hpp"

#include <bit>

#include "io/decompress.hpp"
#include "io/utf8.hpp"
#include "peaks/error.hpp"

namespace peaks::io {
namespace {

class Utf16Decoder final : public Decoder {
 public:
  Utf16Decoder(Input utf16, std::endian order) : Decoder(std::move(utf16)), order_(order) {}

  std::size_t read(std::span<char> into) override {
    if (handed_ == decoded_.size()) decode_more();
    const std::size_t count = decoded_.copy(into.data(), into.size(), handed_);
    handed_ += count;
    return count;
  }

 private:
  char32_t unit_at(std::string_view bytes, std::size_t at) const {
    const char32_t first = static_cast<unsigned char>(bytes[at]);
    const char32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return order_ == std::endian::little ? second << 8 | first : first << 8 | second;
  }

  void decode_more() {
    decoded_.clear();
    handed_ = 0;
    std::string_view bytes = encoded().peek(2);
    if (bytes.size() >= 2 && unit_at(bytes, 0) >> 10 == high_surrogate) bytes = encoded().peek(4);
    std::size_t at = 0;
    for (; at + 2 <= bytes.size(); at += 2) {
      char32_t code = unit_at(bytes, at);
      if (code >> 10 == low_surrogate) break;
      if (code >> 10 == high_surrogate) {
        if (at + 4 > bytes.size() || unit_at(bytes, at + 2) >> 10 != low_surrogate) break;
        at += 2;
        code = 0x10000 + ((code & 0x3FF) << 10 | (unit_at(bytes, at) & 0x3FF));
      }
      if (code == '\n') ++line_;
      append_character(decoded_, code);
    }
    if (at == 0 && !bytes.empty()) {
      throw Error(encoded().name(), line_, "expected UTF-16, found half a character");
    }
    encoded().skip(at);
  }

  static constexpr char32_t high_surrogate = 0xD800 >> 10;
  static constexpr char32_t low_surrogate = 0xDC00 >> 10;

  std::endian order_;
  std::string decoded_;
  std::size_t handed_ = 0;
  std::uint64_t line_ = 1;
};

/// The byte order if `start` is UTF-16: it has a BOM, or a zero in every other byte.
std::optional<std::endian> utf16_order(std::string_view start) {
  if (start.starts_with("\xFF\xFE")) return std::endian::little;
  if (start.starts_with("\xFE\xFF")) return std::endian::big;
  if (start.size() < 4) return std::nullopt;
  if (start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0) return std::endian::little;
  if (start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0) return std::endian::big;
  return std::nullopt;
}

}  // namespace

Input open_text(const Source& source) {
  Input input = decompressed(Input::raw(source));
  if (const auto order = utf16_order(input.peek(4))) {
    input = decoded_by<Utf16Decoder>(std::move(input), *order);
  }
  if (input.peek(3).starts_with("\xEF\xBB\xBF")) input.skip(3);
  return input;
}

}  // namespace peaks::io
