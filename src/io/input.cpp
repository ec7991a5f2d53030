#include "io/input.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "peaks/error.hpp"

namespace peaks::io {

std::string_view Input::peek(std::size_t count) {
  while (peeked_.size() - peeked_start_ < count) {
    peeked_.erase(0, peeked_start_);
    peeked_start_ = 0;
    const std::size_t held = peeked_.size();
    peeked_.resize(held + (consumed_ + held == 0 ? 4096 : 65536));  // small inputs start quickly
    const std::size_t got = stream_->read(std::span(peeked_).subspan(held));
    peeked_.resize(held + got);
    if (got == 0) break;
  }
  return std::string_view(peeked_).substr(peeked_start_);
}

void Input::skip(std::size_t count) {
  peeked_start_ += count;
  consumed_ += count;
}

std::size_t Input::read(std::span<char> into) {
  const std::size_t held = peeked_.copy(into.data(), into.size(), peeked_start_);
  peeked_start_ += held;
  const std::size_t got = held > 0 ? held : stream_->read(into);
  consumed_ += got;
  return got;
}

std::string Input::read_all(std::size_t limit) {
  if (remaining().value_or(0) > limit || peek(limit + 1).size() > limit) {
    throw Error(name_, 0, fmt::format("longer than the limit of {} bytes", limit));
  }
  std::string all(peek(0));
  skip(all.size());
  return all;
}

std::optional<std::uint64_t> Input::remaining() const {
  const auto size = stream_->size();
  if (!size) return std::nullopt;
  return *size - consumed_;
}

}  // namespace peaks::io
