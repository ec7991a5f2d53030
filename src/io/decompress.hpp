#pragma once

#include "io/input.hpp"

namespace peaks::io {

/// `input` unpacked if it is gzip or zstd, else as it is.
/// Throws Error, naming the cure, for a workbook or another kind of archive.
Input decompressed(Input input);

}  // namespace peaks::io
