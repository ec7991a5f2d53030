// Which instruction set the vector kernels use.
#pragma once

#include <string_view>
#include <vector>

namespace peaks::io {

enum class Kernel { scalar, ssse3, avx2, avx512, neon };

std::string_view kernel_name(Kernel kernel);

/// The kernels that this CPU can run, from the slowest, which is the scalar one, to the fastest.
std::vector<Kernel> supported_kernels();

/// The one that PEAKS_KERNEL names, else the fastest. Throws Error if it names none of them.
Kernel active_kernel();

}  // namespace peaks::io
