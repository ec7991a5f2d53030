#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace peaks::report {

using Json = nlohmann::ordered_json;

/// Bytes that are no UTF-8, which JSON cannot hold, become U+FFFD.
inline std::string json_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace peaks::report
