// The functions on integers of SIMT code. All are templates, so that a project's own win.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/arithmetic.h"
#include "foothill/isa/site.h"

namespace foothill::isa::simt_math {

/// The unsigned type of 32 or 64 bits that an integer is counted in.
template <class T>
using WordOf = std::make_unsigned_t<decltype(+T())>;

FOOTHILL_INLINE constexpr int64_t low24Signed(int x) {
  return ((x & 0xFFFFFF) ^ 0x800000) - 0x800000;
}

template <class T>
FOOTHILL_INLINE constexpr unsigned int distance(T x, T y) {
  return x < y ? static_cast<unsigned int>(y) - x : static_cast<unsigned int>(x) - y;
}

}  // namespace foothill::isa::simt_math

#define FOOTHILL_BINARY(name, Result, Operand, ...)             \
  template <class = void>                                       \
  FOOTHILL_INLINE constexpr Result name(Operand x, Operand y) { \
    return static_cast<Result>(__VA_ARGS__);                    \
  }
// clang-format off
FOOTHILL_BINARY(__mulhi,        int,                int,                (int64_t{x} * y) >> 32)
FOOTHILL_BINARY(__umulhi,       unsigned int,       unsigned int,       (uint64_t{x} * y) >> 32)
FOOTHILL_BINARY(__mul64hi,      long long,          long long,          (__int128_t{x} * y) >> 64)
FOOTHILL_BINARY(__umul64hi,     unsigned long long, unsigned long long, (__uint128_t{x} * y) >> 64)
FOOTHILL_BINARY(__mul_i32toi64, long long,          int,                int64_t{x} * y)
FOOTHILL_BINARY(__mul_i32toi64, unsigned long long, unsigned int,       uint64_t{x} * y)
FOOTHILL_BINARY(__umul24,       unsigned int,       unsigned int,       (x & 0xFFFFFF) * (y & 0xFFFFFF))
FOOTHILL_BINARY(__mul24,        int,                int,                foothill::isa::simt_math::low24Signed(x) *
                                                                        foothill::isa::simt_math::low24Signed(y))
FOOTHILL_BINARY(__rhadd,        int,                int,                (int64_t{x} + y + 1) >> 1)
FOOTHILL_BINARY(__uhadd,        unsigned int,       unsigned int,       (uint64_t{x} + y) >> 1)
FOOTHILL_BINARY(__urhadd,       unsigned int,       unsigned int,       (uint64_t{x} + y + 1) >> 1)
FOOTHILL_BINARY(umax,           unsigned int,       unsigned int,       x < y ? y : x)
FOOTHILL_BINARY(umin,           unsigned int,       unsigned int,       y < x ? y : x)
FOOTHILL_BINARY(llmax,          long long,          long long,          x < y ? y : x)
FOOTHILL_BINARY(llmin,          long long,          long long,          y < x ? y : x)
FOOTHILL_BINARY(ullmax,         unsigned long long, unsigned long long, x < y ? y : x)
FOOTHILL_BINARY(ullmin,         unsigned long long, unsigned long long, y < x ? y : x)
// clang-format on
#undef FOOTHILL_BINARY

/// The mean, rounded down. With a half or a bfloat16_t, this name is a sum.
template <class X, class Y, std::enable_if_t<!std::is_class_v<X> && !std::is_class_v<Y>, int> = 0>
FOOTHILL_INLINE constexpr int __hadd(X x, Y y) {
  return static_cast<int>((int64_t{static_cast<int>(x)} + static_cast<int>(y)) >> 1);
}

template <class = void>
FOOTHILL_INLINE constexpr unsigned int __sad(int x, int y, unsigned int z) {
  return foothill::isa::simt_math::distance(x, y) + z;
}

template <class = void>
FOOTHILL_INLINE constexpr unsigned int __usad(unsigned int x, unsigned int y, unsigned int z) {
  return foothill::isa::simt_math::distance(x, y) + z;
}

template <class T, class Word = foothill::isa::simt_math::WordOf<T>>
FOOTHILL_INLINE constexpr int __popc(T x) {
  return __builtin_popcountll(static_cast<Word>(x));
}

template <class T, class Word = foothill::isa::simt_math::WordOf<T>>
FOOTHILL_INLINE constexpr int __clz(T x) {
  constexpr int kBits = 8 * sizeof(Word);
  return x == 0 ? kBits : __builtin_clzll(static_cast<Word>(x)) - (64 - kBits);
}

/// The place of the lowest set bit, counted from 1, or 0 if there is none.
template <class T, class Word = foothill::isa::simt_math::WordOf<T>>
FOOTHILL_INLINE constexpr int __ffs(T x) {
  return x == 0 ? 0 : __builtin_ctzll(static_cast<Word>(x)) + 1;
}

template <class T, class Word = foothill::isa::simt_math::WordOf<T>>
FOOTHILL_INLINE constexpr Word __brev(T x) {
  uint64_t bits = __builtin_bswap64(static_cast<Word>(x));
  bits = ((bits >> 4) & 0x0F0F0F0F0F0F0F0F) | ((bits & 0x0F0F0F0F0F0F0F0F) << 4);
  bits = ((bits >> 2) & 0x3333333333333333) | ((bits & 0x3333333333333333) << 2);
  bits = ((bits >> 1) & 0x5555555555555555) | ((bits & 0x5555555555555555) << 1);
  return static_cast<Word>(bits >> (64 - (8 * sizeof(Word))));
}

/// Each of the four low digits of `selector`, in hexadecimal, picks one of the bytes of x and y.
template <class = void>
FOOTHILL_INLINE constexpr unsigned int __byte_perm(unsigned int x, unsigned int y,
                                                   unsigned int selector) {
  const uint64_t bytes = (uint64_t{y} << 32) | x;
  uint64_t result = 0;
  for (int at = 0; at < 4; ++at)
    result |= ((bytes >> (8 * ((selector >> (4 * at)) & 7))) & 0xFF) << (8 * at);
  return static_cast<unsigned int>(result);
}
