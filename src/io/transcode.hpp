#pragma once

#include "io/input.hpp"

namespace peaks::io {

/// Opens `source` as text: unpacked, turned from UTF-16 into UTF-8, and without its BOM.
Input open_text(const Source& source);

}  // namespace peaks::io
