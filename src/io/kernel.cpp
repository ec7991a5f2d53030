#include "io/kernel.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "io/visible.hpp"
#include "peaks/error.hpp"

namespace peaks::io {
namespace {

Kernel choose_kernel() {
  const std::vector<Kernel> kernels = supported_kernels();
  const char* wanted = std::getenv("PEAKS_KERNEL");
  if (wanted == nullptr || *wanted == 0) return kernels.back();
  std::vector<std::string_view> names;
  for (const Kernel kernel : kernels) {
    if (kernel_name(kernel) == wanted) return kernel;
    names.push_back(kernel_name(kernel));
  }
  throw Error(fmt::format("PEAKS_KERNEL: expected a kernel that this CPU runs ({}), found {}",
                          fmt::join(names, ", "), excerpt(wanted)));
}

}  // namespace

std::string_view kernel_name(Kernel kernel) {
  constexpr std::array names{"scalar", "ssse3", "avx2", "avx512", "neon"};
  return names[static_cast<std::size_t>(kernel)];
}

std::vector<Kernel> supported_kernels() {
  std::vector kernels{Kernel::scalar};
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("ssse3")) return kernels;
  kernels.push_back(Kernel::ssse3);
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") ||
      !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma")) {
    return kernels;
  }
  kernels.push_back(Kernel::avx2);
  if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi") &&
      __builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512bitalg") &&
      __builtin_cpu_supports("avx512vpopcntdq")) {
    kernels.push_back(Kernel::avx512);
  }
#elif defined(__aarch64__)
  kernels.push_back(Kernel::neon);
#endif
  return kernels;
}

Kernel active_kernel() {
  static const Kernel kernel = choose_kernel();
  return kernel;
}

}  // namespace peaks::io
