// The vector version of scan_separators. It takes each quote to open or close a quoted stretch,
// which holds while quotes stand only at the edges of fields. Any other text goes to the scalar
// twin.
#include <array>
#include <bit>

#include "io/dispatch.hpp"
#include "table/separators.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "table/separators_kernel.cpp"
#include <hwy/foreach_target.h>

#include "io/bitmask-inl.hpp"

#if PEAKS_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace peaks::table::HWY_NAMESPACE {
namespace {

using namespace io::HWY_NAMESPACE;

/// Bit i becomes the parity of the bits 0 to i.
HWY_INLINE std::uint64_t running_parity(std::uint64_t bits) {
#pragma GCC unroll 6
  for (int shift = 1; shift < 64; shift *= 2) bits ^= bits << shift;
  return bits;
}

/// The places of the set bits in each byte.
constexpr auto bit_places = [] {
  std::array<std::array<std::uint8_t, 8>, 256> places{};
  for (unsigned byte = 0; byte < places.size(); ++byte) {
    for (unsigned bits = byte, next = 0; bits != 0; bits &= bits - 1)
      places[byte][next++] = static_cast<std::uint8_t>(std::countr_zero(bits));
  }
  return places;
}();

/// Stores `base` plus the place of each set bit, in whole vectors whose surplus is overwritten.
HWY_INLINE void store_offsets(std::uint64_t bits, std::uint32_t base, std::uint32_t* offsets) {
#if HWY_TARGET == HWY_AVX3_DL
  const hn::ScalableTag<std::uint32_t> words;
  const hn::Rebind<std::uint8_t, decltype(words)> narrow;
  const auto places = hn::Compress(
      hn::Iota(Bytes(), 0), hn::LoadMaskBits(Bytes(), reinterpret_cast<std::uint8_t*>(&bits)));
  hn::StoreU(hn::PromoteTo(words, hn::LowerHalf(hn::LowerHalf(places))) + hn::Set(words, base),
             words, offsets);
  if (HWY_LIKELY(std::popcount(bits) <= static_cast<int>(hn::Lanes(narrow)))) return;
#endif
  const hn::CappedTag<std::uint32_t, 8> eight;
  const hn::Rebind<std::uint8_t, decltype(eight)> eight_bytes;
  auto start = hn::Set(eight, base);
#pragma GCC unroll 8
  for (int byte = 0; byte < 8; ++byte, bits >>= 8) {
#pragma GCC unroll 2
    for (std::size_t lane = 0; lane < 8; lane += hn::MaxLanes(eight)) {
      const auto within = hn::LoadU(eight_bytes, &bit_places[bits & 0xFF][lane]);
      hn::StoreU(hn::PromoteTo(eight, within) + start, eight, offsets + lane);
    }
    start = start + hn::Set(eight, 8);
    offsets += std::popcount(bits & 0xFF);
  }
}

SeparatorScan scan_vectors(std::string_view text, Syntax syntax, std::uint32_t* ends) {
  SeparatorScan scan;
  // Of the window before: whether it ended within quotes (all bits), and after a line end, after a
  // separator or quote, or after a closing quote (bit 0).
  std::uint64_t was_inside = 0;
  std::uint64_t after_line_end = 1;
  std::uint64_t after_edge = 1;
  std::uint64_t after_closing = 0;
  std::uint64_t earlier_ends = 0;
  std::array<char, window_size> padded{};
  for (std::size_t at = 0; at < text.size(); at += window_size) {
    const char* window = &text[at];
    std::uint64_t within_text = ~std::uint64_t{0};
    if (HWY_UNLIKELY(at + window_size > text.size())) {
      within_text >>= window_size - text.copy(padded.data(), window_size, at);
      window = padded.data();
    }
    std::uint64_t quotes = 0;
    std::uint64_t delimiters = 0;
    std::uint64_t feeds = 0;
    std::uint64_t returns = 0;
#pragma GCC unroll 4
    for (std::size_t lane = 0; lane < window_size; lane += byte_lanes) {
      const auto bytes = load_bytes(window + lane);
      quotes |= bits_of(equal_to(bytes, '"')) << lane;
      delimiters |= bits_of(equal_to(bytes, syntax.delimiter)) << lane;
      feeds |= bits_of(equal_to(bytes, '\n')) << lane;
      returns |= bits_of(equal_to(bytes, '\r')) << lane;
    }
    scan.newlines += std::popcount(syntax.newline == '\n' ? feeds : returns);
    const std::uint64_t line_ends = feeds | returns;
    const std::uint64_t edges = quotes | delimiters | line_ends;

    std::uint64_t inside = 0;  // from an opening quote up to, not including, its closing one
    if ((quotes | was_inside | after_closing) != 0) {
      inside = running_parity(quotes) ^ was_inside;
      const std::uint64_t closing = quotes & ~inside;
      const std::uint64_t opens_within_field = quotes & inside & ~(edges << 1 | after_edge);
      const std::uint64_t closes_within_field = (closing << 1 | after_closing) & ~edges;
      if (((opens_within_field | closes_within_field) & within_text) != 0) {
        return scan_separators_plainly(text, syntax, ends);
      }
      was_inside = 0 - (inside >> 63);
      after_closing = closing >> 63;
    }
    const std::uint64_t record_ends = line_ends & ~(line_ends << 1 | after_line_end) & ~inside;
    const std::uint64_t field_ends =
        (delimiters & ~line_ends & ~inside & within_text) | record_ends;
    after_line_end = line_ends >> 63;
    after_edge = edges >> 63;

    // A window late, so that where to store is long known: no load need wait for that.
    store_offsets(earlier_ends, static_cast<std::uint32_t>(at - window_size), ends + scan.fields);
    scan.fields += std::popcount(earlier_ends);
    scan.records += std::popcount(record_ends);
    earlier_ends = field_ends;
  }
  const auto last_window =
      static_cast<std::uint32_t>((text.size() - 1) / window_size * window_size);
  store_offsets(earlier_ends, last_window, ends + scan.fields);
  scan.fields += std::popcount(earlier_ends);
  while (scan.fields > 0 && !is_line_end(text[ends[scan.fields - 1]])) --scan.fields;
  return scan;
}

}  // namespace
}  // namespace peaks::table::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace peaks::table {

SeparatorScan scan_separators(io::Kernel kernel, std::string_view text, Syntax syntax,
                              std::uint32_t* ends) {
  return PEAKS_PICK_KERNEL(kernel, scan_vectors, scan_separators_plainly)(text, syntax, ends);
}

}  // namespace peaks::table
#endif
