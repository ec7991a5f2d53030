#pragma once

#include "io/input.hpp"

namespace peaks::io {

/// An encoding's name in small letters and digits alone: "utf16le".
std::string encoding_key(std::string_view name);

/// Opens `source` as text: unpacked, turned from `encoding` into UTF-8, and without its BOM. With
/// no encoding, UTF-16 is recognised and any other bytes are passed on as they are.
Input open_text(const Source& source, const std::string& encoding = "");

}  // namespace peaks::io
