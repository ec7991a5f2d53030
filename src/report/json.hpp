#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "table/decimal.hpp"

namespace peaks::report {

using Json = nlohmann::ordered_json;

/// `units` / 10^`decimals`; an integer if it is one.
inline Json json_number(std::int64_t units, int decimals) {
  return decimals == 0 ? Json(units) : Json::parse(table::decimal_text(units, decimals));
}

/// Bytes that are no UTF-8, which JSON cannot hold, become U+FFFD.
inline std::string json_text(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace peaks::report
