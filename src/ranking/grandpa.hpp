#pragma once

#include "io/blocks.hpp"
#include "io/kernel.hpp"
#include "peaks/grandpa.hpp"

namespace peaks::ranking {

/// `solve_grandpa` with the choices laid open that never change its result.
GrandpaSummary solve_grandpa_with(io::Kernel kernel, const io::BlockOptions& options,
                                  const Source& source, const Sink& out);

}  // namespace peaks::ranking
