// From the bytes of a field to its text, and from text to the form in which spellings are compared.
#pragma once

#include <string>
#include <string_view>

namespace peaks::table {

/// A field without its quotes. One with text after its closing quote is taken as it stands.
std::string unquoted(std::string_view field);

bool is_utf8(std::string_view bytes);
std::string from_windows_1252(std::string_view bytes);

/// Without white space, byte order marks and NULs at either end.
std::string_view trimmed(std::string_view text);

/// UTF-8 `text` trimmed and in Unicode's composed form (NFC).
std::string tidied(std::string_view text);

/// The same for all spellings of UTF-8 `text` that differ only in Unicode form, letter case,
/// spacing, invisible characters or curly quotes.
std::string folded(std::string_view text);

/// Whether `text` is words of ASCII with single spaces between them, as most is. Then it is tidy,
/// and `result` is set to it folded, which only takes small letters.
bool fold_plain(std::string_view text, std::string& result);

/// A column's title as it is matched: folded, with underscores for spaces and hyphens.
std::string title_key(std::string_view title);

}  // namespace peaks::table
