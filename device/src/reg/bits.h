// A bit for each byte of a register.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "foothill/isa/registers.h"

namespace foothill::device::reg {

using isa::reg::kBytes;

struct Bits {
  std::array<uint64_t, 4> words{};

  static Bits of(const uint64_t (&stored)[4]) { return {std::to_array(stored)}; }
  void storeIn(uint64_t (&stored)[4]) const { std::memcpy(stored, words.data(), sizeof(stored)); }

  /// The first bit of each group of `step`, which is 1, 2, 4 or 8.
  static Bits everyNth(uint32_t step) {
    constexpr uint64_t kAll = UINT64_MAX;
    constexpr uint64_t kWords[] = {kAll, kAll / 3, kAll / 15, kAll / 255};
    const uint64_t word = kWords[std::countr_zero(step)];
    return {{word, word, word, word}};
  }
  static Bits below(uint32_t end) {
    return made([=](size_t at) {
      if (end >= 64 * (at + 1)) return UINT64_MAX;
      return end <= 64 * at ? 0 : (uint64_t{1} << (end % 64)) - 1;
    });
  }
  /// From bit `plane` of each of a register's bytes.
  static Bits ofBytes(const uint8_t* bytes, uint32_t plane = 0) {
    Bits bits;
    for (size_t group = 0; group < kBytes / 8; ++group) {
      uint64_t eight = 0;
      std::memcpy(&eight, bytes + (8 * group), 8);
      const uint64_t gathered =
          (((eight >> plane) & (UINT64_MAX / 255)) * 0x0102040810204080) >> 56;
      bits.words[group / 8] |= gathered << (8 * (group % 8));
    }
    return bits;
  }
  template <class Make>
  static Bits made(Make make) {
    return {{make(0), make(1), make(2), make(3)}};
  }

  bool operator==(const Bits&) const = default;
  Bits operator&(const Bits& other) const {
    return made([&](size_t at) { return words[at] & other.words[at]; });
  }
  Bits operator|(const Bits& other) const {
    return made([&](size_t at) { return words[at] | other.words[at]; });
  }
  Bits operator^(const Bits& other) const {
    return made([&](size_t at) { return words[at] ^ other.words[at]; });
  }
  Bits operator~() const {
    return made([&](size_t at) { return ~words[at]; });
  }

  bool any() const { return (words[0] | words[1] | words[2] | words[3]) != 0; }
  bool all() const { return (words[0] & words[1] & words[2] & words[3]) == UINT64_MAX; }
  bool has(uint32_t bit) const { return ((words[bit / 64] >> (bit % 64)) & 1) != 0; }
  void set(uint32_t bit) { words[bit / 64] |= uint64_t{1} << (bit % 64); }
  /// One past the highest bit.
  uint32_t extent() const {
    for (uint32_t at = 4; at-- > 0;) {
      if (words[at] != 0) return (64 * at) + static_cast<uint32_t>(std::bit_width(words[at]));
    }
    return 0;
  }
  /// The first bit from `start` on that is set, or else kBytes.
  uint32_t next(uint32_t start) const {
    for (; start < kBytes; start = (start | 63) + 1) {
      const uint64_t rest = words[start / 64] >> (start % 64);
      if (rest != 0) return start + std::countr_zero(rest);
    }
    return kBytes;
  }
  /// Each group of `step` bits becomes copies of its bit number `chosen`.
  Bits filled(uint32_t step, uint32_t chosen = 0) const {
    const uint64_t firsts = everyNth(step).words[0];
    return made([&](size_t at) { return ((words[at] >> chosen) & firsts) * ((1U << step) - 1); });
  }
  /// Eight of the bits, as bytes of all ones or all zeros.
  uint64_t byteMask(size_t group) const {
    const uint64_t eight = (words[group / 8] >> (8 * (group % 8))) & 0xFF;
    const uint64_t apart = (eight * (UINT64_MAX / 255)) & 0x8040201008040201;
    return (((apart + (UINT64_MAX / 255 * 0x7F)) >> 7) & (UINT64_MAX / 255)) * 0xFF;
  }
  /// Adds `value` to the bytes whose bits are set, as more bits.
  void mark(uint8_t* bytes, uint8_t value) const {
    for (size_t group = 0; group < kBytes / 8; ++group) {
      uint64_t eight = 0;
      std::memcpy(&eight, bytes + (8 * group), 8);
      eight |= byteMask(group) & (UINT64_MAX / 255 * value);
      std::memcpy(bytes + (8 * group), &eight, 8);
    }
  }
};

}  // namespace foothill::device::reg
