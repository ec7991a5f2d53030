#include "peaks/error.hpp"

#include "io/visible.hpp"

namespace peaks {

Error::Error(const std::string& message) : std::runtime_error(message) {}

Error::Error(std::string_view source, std::uint64_t line, std::string_view message)
    : std::runtime_error(io::visible(source) + (line == 0 ? "" : ":" + std::to_string(line)) +
                         ": " + std::string(message)),
      line_(line) {}

}  // namespace peaks
