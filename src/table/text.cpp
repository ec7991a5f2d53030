#include "table/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdint>
#include <vector>

#include "io/utf8.hpp"
#include "table/separators.hpp"

namespace peaks::table {
namespace {

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
}

bool is_padding(char32_t code) {
  return io::is_space(code) || code == io::byte_order_mark || code == 0;
}

std::string composed(std::string_view text, int options) {
  const auto flags = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE | options);
  std::vector<utf8proc_int32_t> codes;
  utf8proc_ssize_t size = 2 * std::ssize(text);  // a guess, which spares a pass to measure
  while (size >= std::ssize(codes)) {
    codes.resize(size + 1);
    size = utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                              std::ssize(text), codes.data(), size, flags);
  }
  if (size >= 0) size = utf8proc_reencode(codes.data(), size, flags);
  return size < 0 ? std::string(text) : std::string(reinterpret_cast<char*>(codes.data()), size);
}

/// ASCII for curly quotes and for the full-width forms of East Asian keyboards.
char32_t straightened(char32_t code) {
  if (code >= 0xFF01 && code <= 0xFF5E) return code - 0xFF01 + '!';
  if ((code >= 0x2018 && code <= 0x201B) || code == 0x02BC) return '\'';
  return code >= 0x201C && code <= 0x201F ? '"' : code;
}

}  // namespace

std::string unquoted(std::string_view field) {
  const std::size_t open = field.find_first_not_of(' ');
  if (open == field.npos || field[open] != '"') return std::string(field);
  const std::size_t close = closing_quote(field, open);
  if (close != field.find_last_not_of(' ')) return std::string(field);
  std::string text;
  for (std::size_t at = open + 1; at < close; at += field[at] == '"' ? 2 : 1) text += field[at];
  return text;
}

bool is_utf8(std::string_view bytes) {
  if (is_ascii(bytes)) return true;
  while (!bytes.empty()) {
    const std::size_t length = io::first_character(bytes).length;
    if (length == 0) return false;
    bytes.remove_prefix(length);
  }
  return true;
}

std::string from_windows_1252(std::string_view bytes) {
  // The bytes 0x80 to 0x9F. All others are their own code points.
  constexpr std::u32string_view special = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  static_assert(special.size() == 32);
  std::string text;
  for (const char byte : bytes) {
    const char32_t code = static_cast<unsigned char>(byte);
    io::append_character(text, code >= 0x80 && code < 0xA0 ? special[code - 0x80] : code);
  }
  return text;
}

std::string_view trimmed(std::string_view text) {
  const auto padding_at = [&](std::size_t at) {
    const io::Character found = io::first_character(text.substr(at));
    return is_padding(found.code) ? found.length : 0;
  };
  while (!text.empty() && padding_at(0) > 0) text.remove_prefix(padding_at(0));
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && (text[last] & 0xC0) == 0x80) --last;
    if (last + padding_at(last) != text.size()) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string tidied(std::string_view text) {
  text = trimmed(text);
  // No character below U+0300, whose first byte is 0xCC, combines with another.
  const auto is_simple = [](char byte) { return static_cast<std::uint8_t>(byte) < 0xCC; };
  return std::ranges::all_of(text, is_simple) ? std::string(text) : composed(text, 0);
}

bool fold_plain(std::string_view text, std::string& result) {
  result.resize(text.size());
  char* next = result.data();
  unsigned odd = text.ends_with(' ') ? 1 : 0;
  char before = ' ';
  for (const char byte : text) {  // without a branch, since names are short and vary
    odd |= static_cast<signed char>(byte) < ' ' + (before == ' ' ? 1 : 0) ? 1 : 0;
    before = byte;
    *next++ =
        static_cast<char>(byte + (static_cast<std::uint8_t>(byte - 'A') < 26 ? 'a' - 'A' : 0));
  }
  return odd == 0;
}

std::string folded(std::string_view text) {
  std::string lowered;
  if (fold_plain(text, lowered)) return lowered;
  if (!is_ascii(text)) text = lowered = composed(text, UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
  std::string result;
  bool spaced = false;
  while (!text.empty()) {
    const io::Character next = io::first_character(text);
    text.remove_prefix(std::max<std::size_t>(next.length, 1));
    if (is_padding(next.code)) {
      spaced = !result.empty();
      continue;
    }
    if (spaced) result += ' ';
    spaced = false;
    const bool capital = next.code >= 'A' && next.code <= 'Z';
    io::append_character(result, capital ? next.code - 'A' + 'a' : straightened(next.code));
  }
  return result;
}

std::string title_key(std::string_view title) {
  std::string key = folded(title);
  std::ranges::replace_if(key, [](char byte) { return byte == ' ' || byte == '-'; }, '_');
  return key;
}

}  // namespace peaks::table
