#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace peaks::ranking {

/// Of an entry that appears without a rank. It is worse than any rank.
inline constexpr std::uint32_t unranked = INT32_MAX;

/// Reads 3, 3., 3.0, #3, T3, =3, 3rd, 3-4 and their kin. Gives `unranked` for a blank, NA, DNF and
/// the like, and nothing for any other text.
std::optional<std::uint32_t> read_rank(std::string_view text);

}  // namespace peaks::ranking
