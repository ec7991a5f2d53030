// The vector version of scan_numbers. It finds the ends of numbers as a bitmask, and converts the
// last four digits of each without a branch. Longer numbers are then put right one by one, and a
// text with anything but digits and ASCII white space goes to the scalar twin.
#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "io/dispatch.hpp"
#include "io/numbers.hpp"
#include "io/utf8.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/numbers_kernel.cpp"
#include <hwy/foreach_target.h>

#include "io/bitmask-inl.hpp"

#if PEAKS_VECTOR_TARGET
HWY_BEFORE_NAMESPACE();
namespace peaks::io::HWY_NAMESPACE {
namespace {

/// Text is handled in batches whose numbers stay in the level 1 cache between the passes.
constexpr std::size_t batch_size = 64 * window_size;
/// How far conversion looks back from the end of a number.
constexpr std::size_t look_back = 4;

using Halves = hn::ScalableTag<std::uint16_t>;

/// A factor that the compiler cannot see, or it would turn one multiplication into up to five
/// steps.
HWY_INLINE hn::Vec<Halves> factor(std::uint16_t value) {
  asm("" : "+r"(value));
  return hn::Set(Halves(), value);
}

#if HWY_TARGET == HWY_AVX3_DL

/// With a byte compress instruction: converts at all 64 positions and keeps those at the ends.
class Converter {
 public:
  HWY_INLINE void add(const char* window, std::uint64_t ends, std::uint64_t three_digits,
                      std::uint16_t* values, std::size_t at) {
    const auto keep = mask_of(ends);
    const auto units = hn::Compress(pairs_before(window), keep);
    const auto hundreds =
        hn::Compress(hn::IfThenElseZero(mask_of(three_digits), pairs_before(window - 2)), keep);
    hn::StoreU(widen(units) + widen(hundreds) * factor(100), Halves(), values + at);
  }

  HWY_INLINE void finish(std::uint16_t* /*values*/, std::size_t /*count*/) {}

 private:
  static HWY_INLINE hn::Mask<Bytes> mask_of(std::uint64_t bits) {
    return hn::LoadMaskBits(Bytes(), reinterpret_cast<const std::uint8_t*>(&bits));
  }

  /// In each lane, the two bytes before it as a number. White space is below '0', so it gives 0.
  static HWY_INLINE hn::Vec<Bytes> pairs_before(const char* window) {
    const auto zero = hn::Set(Bytes(), '0');
    const auto tens = hn::BitCast(Halves(), hn::SaturatedSub(load_bytes(window - 2), zero));
    return hn::SaturatedSub(load_bytes(window - 1), zero) + hn::BitCast(Bytes(), tens * factor(10));
  }

  /// A window holds at most 32 numbers.
  static HWY_INLINE hn::Vec<Halves> widen(hn::Vec<Bytes> bytes) {
    return hn::PromoteTo(Halves(), hn::LowerHalf(bytes));
  }
};

#else

/// Without one: collects the four bytes before each end, and converts a batch of them at once.
class Converter {
 public:
  HWY_INLINE void add(const char* window, std::uint64_t ends, std::uint64_t /*three_digits*/,
                      std::uint16_t* /*values*/, std::size_t at) {
    // Most windows hold 13 or 14 ids. A fixed count is predicted right; surplus is overwritten.
    constexpr int per_round = 14;
    std::uint32_t* tail = &tails_[at];
    do {
#pragma GCC unroll 14
      for (int i = 0; i < per_round; ++i) {
        std::memcpy(tail++, window + std::countr_zero(ends) - look_back, look_back);
        ends &= ends - 1;
      }
    } while (ends != 0);
  }

  HWY_INLINE void finish(std::uint16_t* values, std::size_t count) {
    const hn::ScalableTag<std::int32_t> words;
    const hn::Rebind<std::uint16_t, decltype(words)> narrow;
    const hn::ScalableTag<std::int16_t> halves;
    const auto weights = hn::BitCast(halves, hn::Set(words, 0x00010064));
    for (std::size_t at = 0; at < count; at += hn::Lanes(words)) {
      const auto bytes = load_bytes(reinterpret_cast<const char*>(&tails_[at]));
      // A byte counts only if no white space follows it among the four.
      auto dropped = hn::BitCast(
          words, hn::VecFromMask(Bytes(), hn::Eq(hn::Min(bytes, hn::Set(Bytes(), ' ')), bytes)));
      dropped = dropped | shift_down<8>(dropped);
      dropped = dropped | shift_down<16>(dropped);
      const auto digits = hn::BitCast(
          Halves(), hn::AndNot(dropped, hn::BitCast(words, bytes) & hn::Set(words, 0x0F0F0F0F)));
      // Times 0x0A01, the high byte of each half is ten times its first digit plus its second.
      const auto pairs = hn::ShiftRight<8>(digits * factor(0x0A01));
      auto odd = hn::Zero(words);
      const auto even = hn::ReorderWidenMulAccumulate(words, hn::BitCast(halves, pairs), weights,
                                                      hn::Zero(words), odd);
      hn::StoreU(hn::DemoteTo(narrow, hn::RearrangeToOddPlusEven(even, odd)), narrow, values + at);
    }
  }

 private:
  template <int bits, class Words>
  static HWY_INLINE Words shift_down(Words words) {
    const hn::RebindToUnsigned<hn::DFromV<Words>> plain;
    return hn::BitCast(hn::DFromV<Words>(), hn::ShiftRight<bits>(hn::BitCast(plain, words)));
  }

  std::array<std::uint32_t, number_capacity(batch_size)> tails_{};
};

#endif

class NumberScanner {
 public:
  NumberScanner(std::string_view text, std::uint16_t* values) : text_(text), values_(values) {}

  NumberScan run() {
    // One window more than whole ones fit, so that a number at the very end is ended.
    for (std::size_t start = 0; start <= text_.size(); start += batch_size) {
      const bool inside = start > 0 && start + batch_size < text_.size();
      if (!(inside ? scan_batch(&text_[start], start, batch_size) : scan_edge(start))) {
        return scan_numbers_plainly(text_, values_);
      }
    }
    return scan_;
  }

 private:
  struct LongNumber {
    std::size_t index;
    std::size_t end;
  };

  /// Scans a copy padded with spaces, as loads would reach outside the text.
  bool scan_edge(std::size_t start) {
    const std::size_t size = std::min(batch_size, text_.size() - start + 1);
    const std::size_t back = std::min(start, look_back);
    std::array<char, look_back + batch_size> padded;
    std::memset(padded.data(), ' ', std::min(padded.size(), look_back + size + window_size));
    text_.copy(&padded[look_back - back], back + size, start - back);
    return scan_batch(&padded[look_back], start, size);
  }

  /// False if the batch holds a byte that is neither a digit nor white space.
  bool scan_batch(const char* bytes, std::size_t start, std::size_t size) {
    std::uint16_t* const values = values_ + scan_.count;
    std::size_t count = 0;
    std::size_t long_count = 0;
    std::size_t newlines = 0;
    std::uint64_t earlier = earlier_digits_;
    auto strangers = hn::Zero(Bytes());
    for (std::size_t at = 0; at < size; at += window_size) {
      std::uint64_t digits = 0;
#pragma GCC unroll 4
      for (std::size_t lane = 0; lane < window_size; lane += byte_lanes) {
        const auto part = load_bytes(bytes + at + lane);
        if (lane == 0) __builtin_prefetch(bytes + at + 8 * window_size);
        digits |= bits_of(hn::RebindMask(
                      Bytes(), hn::Gt(hn::BitCast(Signed(), part), hn::Set(Signed(), ' '))))
                  << lane;
        newlines += hn::CountTrue(Bytes(), equal_to(part, '\n'));
        strangers = strangers | strangeness(part);
      }
      // Bit i of back(k) says that the byte k places before byte i is a digit.
      const auto back = [&](int k) { return digits << k | earlier >> (64 - k); };
      const std::uint64_t ends = back(1) & ~digits;  // the byte after each number
      const std::uint64_t three_digits = ends & back(2) & back(3);
      for (auto longer = three_digits & back(4) & back(5); HWY_UNLIKELY(longer != 0);
           longer &= longer - 1) {
        const std::uint64_t below = ~longer & (longer - 1);
        long_numbers_[long_count++] = {count + std::popcount(ends & below),
                                       start + at + std::popcount(below)};
      }
      converter_.add(bytes + at, ends, three_digits, values, count);
      count += std::popcount(ends);
      earlier = digits;
    }
    if (!hn::AllTrue(Bytes(), equal_to(strangers, 0))) return false;

    converter_.finish(values, count);
    for (std::size_t i = 0; i < long_count; ++i) {
      values[long_numbers_[i].index] = value_ending_at(long_numbers_[i].end);
    }
    widen_range(values, count);
    earlier_digits_ = earlier;
    scan_.count += count;
    scan_.newlines += newlines;
    return true;
  }

  /// Zero in the lanes of digits and of white space.
  static HWY_INLINE hn::Vec<Bytes> strangeness(hn::Vec<Bytes> bytes) {
    // White space is the only byte that finds itself here by its low four bits.
    alignas(16) static constexpr std::uint8_t spaces[16] = {
        ' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', '\n', '\v', '\f', '\r', 0, 0};
    const auto unlike_space =
        bytes ^ hn::TableLookupBytes(hn::LoadDup128(Bytes(), spaces), bytes & hn::Set(Bytes(), 15));
    const auto unlike_digit = hn::SaturatedSub(bytes - hn::Set(Bytes(), '0'), hn::Set(Bytes(), 9));
    return hn::Min(unlike_space, unlike_digit);
  }

  std::uint16_t value_ending_at(std::size_t end) const {
    std::size_t start = end;
    while (start > 0 && is_digit(text_[start - 1])) --start;
    return word_value(text_.substr(start, end - start));
  }

  void widen_range(const std::uint16_t* values, std::size_t count) {
    auto least = hn::Set(Halves(), scan_.least);
    auto greatest = hn::Set(Halves(), scan_.greatest);
    const std::size_t lanes = hn::Lanes(Halves());
    for (std::size_t at = 0; at < count; at += lanes) {
      auto part = hn::LoadU(Halves(), values + at);
      if (at + lanes > count) {
        part = hn::IfThenElse(hn::FirstN(Halves(), count - at), part, hn::Set(Halves(), values[0]));
      }
      least = hn::Min(least, part);
      greatest = hn::Max(greatest, part);
    }
    scan_.least = hn::GetLane(hn::MinOfLanes(Halves(), least));
    scan_.greatest = hn::GetLane(hn::MaxOfLanes(Halves(), greatest));
  }

  using Signed = hn::ScalableTag<std::int8_t>;

  std::string_view text_;
  std::uint16_t* values_;
  NumberScan scan_;
  std::uint64_t earlier_digits_ = 0;
  Converter converter_;
  std::array<LongNumber, batch_size / 6 + 1> long_numbers_;  // each takes six bytes or more
};

NumberScan scan_vectors(std::string_view text, std::uint16_t* values) {
  return NumberScanner(text, values).run();
}

}  // namespace
}  // namespace peaks::io::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace peaks::io {

NumberScan scan_numbers(Kernel kernel, std::string_view text, std::uint16_t* values) {
  return PEAKS_PICK_KERNEL(kernel, scan_vectors, scan_numbers_plainly)(text, values);
}

}  // namespace peaks::io
#endif
