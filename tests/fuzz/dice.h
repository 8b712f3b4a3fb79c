// Seeded arguments: mostly what a program would pass, and now and then an extreme.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <iterator>

namespace foothill::fuzz {

class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) {}

  /// SplitMix64, which unlike the standard engines costs nothing to seed.
  uint64_t bits() {
    uint64_t word = state_ += 0x9E3779B97F4A7C15;
    word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
    word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
    return word ^ (word >> 31);
  }
  uint32_t in(uint32_t least, uint32_t most) { return least + (bits() % (most - least + 1)); }
  bool oneIn(uint32_t chances) { return bits() % chances == 0; }
  bool flag() { return oneIn(2); }
  template <class T>
  T among(std::initializer_list<T> choices) {
    return choices.begin()[bits() % choices.size()];
  }
  template <class Choices>
  auto& of(Choices& choices) {
    return choices[bits() % std::size(choices)];
  }
  /// An enumerator from the first to `last`.
  template <class Enum>
  Enum upTo(Enum last) {
    return static_cast<Enum>(in(0, static_cast<uint32_t>(last)));
  }

  /// Chooses how often the arguments of the next call are extreme.
  void startCall() {
    chances_ = among({0U, 24U, 12U, 6U, 3U});
    favourite_ = uint64_t{1} << among({8, 12, 15, 16, 24, 27, 30, 31});
  }
  bool strays() { return chances_ != 0 && oneIn(chances_); }

  /// `usual`, unless this argument strays: to a neighbour, or to an edge of some width.
  template <class T>
  T near(uint64_t usual) {
    if (!strays()) return static_cast<T>(usual);
    const uint64_t power = flag() ? favourite_ : uint64_t{1} << in(0, (8 * sizeof(T)) - 1);
    const uint64_t top = uint64_t{1} << ((8 * sizeof(T)) - 1);
    return static_cast<T>(
        among<uint64_t>({0, 0, 1, usual - 1, usual + 1, power, power, power - 1, power + usual,
                         0 - power, top, top - 1, top + usual, UINT64_MAX, bits() % power}));
  }
  uint8_t u8(uint64_t usual) { return near<uint8_t>(usual); }
  uint16_t u16(uint64_t usual) { return near<uint16_t>(usual); }
  uint32_t u32(uint64_t usual) { return near<uint32_t>(usual); }
  uint64_t u64(uint64_t usual) { return near<uint64_t>(usual); }
  int32_t i32(uint64_t usual) { return near<int32_t>(usual); }
  int64_t i64(uint64_t usual) { return near<int64_t>(usual); }
  uint8_t u8(uint32_t least, uint32_t most) { return u8(in(least, most)); }
  uint16_t u16(uint32_t least, uint32_t most) { return u16(in(least, most)); }
  uint32_t u32(uint32_t least, uint32_t most) { return u32(in(least, most)); }
  uint64_t u64(uint32_t least, uint32_t most) { return u64(in(least, most)); }
  int32_t i32(uint32_t least, uint32_t most) { return i32(in(least, most)); }
  int64_t i64(uint32_t least, uint32_t most) { return i64(in(least, most)); }
  /// As `upTo`, for a parameter to which a kernel can cast any number.
  template <class Enum>
  Enum mode(Enum last) {
    return static_cast<Enum>(u8(0, static_cast<uint32_t>(last)));
  }
  /// Any bits at all, if it strays.
  float real() {
    if (!strays()) return static_cast<float>(in(1, 64)) / 64;
    return __builtin_bit_cast(float, u32(static_cast<uint32_t>(bits())));
  }

 private:
  uint64_t state_;
  uint32_t chances_ = 0;
  uint64_t favourite_ = 1;  ///< shared by the arguments of a call, so that their products overflow
};

}  // namespace foothill::fuzz
