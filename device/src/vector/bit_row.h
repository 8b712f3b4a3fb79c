// The bits that a comparison gives and a selection takes.
#pragma once

#include <algorithm>

#include "foothill/device/simd/pairwise.h"
#include "foothill/device/vector/registers.h"

namespace foothill::device {

inline constexpr uint64_t kWordLanes = simd::PairwiseLoops::kWordLanes;
inline constexpr uint16_t kRegisterBytes = sizeof(LaneBits);

/// A bit for each of some lanes, all clear at first.
class BitRow {
 public:
  BitRow(const Call& call, uint64_t lanes)
      : words_(call.scratch<uint64_t>(divideUp(lanes, 2 * kWordLanes) * 2)) {
    std::ranges::fill(words_, 0);
  }

  uint64_t* words() const { return words_.data(); }
  std::byte* bytes() const { return std::as_writable_bytes(words_).data(); }
  bool get(uint64_t lane) const { return ((words_[lane / 64] >> (lane % 64)) & 1) != 0; }
  void add(uint64_t lane, bool value) const { words_[lane / 64] |= uint64_t{value} << (lane % 64); }
  void invert() const {
    for (uint64_t& word : words_) word = ~word;
  }

 private:
  std::span<uint64_t> words_;
};

/// `count` elements, in a place where their last word can be read whole.
inline const std::byte* inWholeWords(const Call& call, const std::byte* elements, uint64_t count,
                                     uint32_t size) {
  if (elements == nullptr || count % kWordLanes == 0) return elements;
  const std::span<std::byte> padded = call.scratch(alignUp(count, kWordLanes) * size);
  std::fill(std::copy_n(elements, count * size, padded.begin()), padded.end(), std::byte{});
  return padded.data();
}

}  // namespace foothill::device
