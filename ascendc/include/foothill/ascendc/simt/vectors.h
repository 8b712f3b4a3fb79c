// The short vectors of SIMT code. They are plain structs, so the host may use them too.
#pragma once

#include "foothill/ascendc/element_names.h"
#include "foothill/isa/float16.h"
#include "foothill/isa/newer_elements.h"

#define FOOTHILL_PAIR(Name, Element)         \
  struct alignas(2 * sizeof(Element)) Name { \
    Element x, y;                            \
  };

// Three elements take the room of four. The makers are templates, so that a project's own win.
#define FOOTHILL_VECTORS(name, Element)                                                          \
  FOOTHILL_PAIR(name##2, Element)                                                                \
  struct alignas(4 * sizeof(Element)) name##3 { Element x, y, z; };                              \
  struct alignas(4 * sizeof(Element)) name##4 { Element x, y, z, w; };                           \
  template <class = void>                                                                        \
  FOOTHILL_INLINE constexpr name##2 make_##name##2(Element x, Element y) {                       \
    return {x, y};                                                                               \
  }                                                                                              \
  template <class = void>                                                                        \
  FOOTHILL_INLINE constexpr name##3 make_##name##3(Element x, Element y, Element z) {            \
    return {x, y, z};                                                                            \
  }                                                                                              \
  template <class = void>                                                                        \
  FOOTHILL_INLINE constexpr name##4 make_##name##4(Element x, Element y, Element z, Element w) { \
    return {x, y, z, w};                                                                         \
  }
FOOTHILL_VECTORS(char, signed char)
FOOTHILL_VECTORS(uchar, unsigned char)
FOOTHILL_VECTORS(short, short)
FOOTHILL_VECTORS(ushort, unsigned short)
FOOTHILL_VECTORS(int, int)
FOOTHILL_VECTORS(uint, unsigned int)
FOOTHILL_VECTORS(long, long)
FOOTHILL_VECTORS(ulong, unsigned long)
FOOTHILL_VECTORS(longlong, long long)
FOOTHILL_VECTORS(ulonglong, unsigned long long)
FOOTHILL_VECTORS(float, float)
#undef FOOTHILL_VECTORS

FOOTHILL_PAIR(float8_e4m3x2_t, foothill::isa::Fp8E4M3)
FOOTHILL_PAIR(float8_e5m2x2_t, foothill::isa::Fp8E5M2)
FOOTHILL_PAIR(hifloat8x2_t, foothill::isa::HiFloat8)
#undef FOOTHILL_PAIR

namespace foothill::isa {

/// The only short vectors that have operators, which work on each element.
template <int fractionBits>
struct alignas(4) Float16Pair {
  Float16<fractionBits> x, y;

#define FOOTHILL_PAIR_OPERATOR(op)                                                               \
  FOOTHILL_INLINE friend constexpr Float16Pair operator op(Float16Pair a, Float16Pair b) {       \
    return {a.x op b.x, a.y op b.y};                                                             \
  }                                                                                              \
  FOOTHILL_INLINE friend constexpr Float16Pair& operator op##=(Float16Pair & a, Float16Pair b) { \
    return a = a op b;                                                                           \
  }
  FOOTHILL_PAIR_OPERATOR(+)
  FOOTHILL_PAIR_OPERATOR(-)
  FOOTHILL_PAIR_OPERATOR(*)
  FOOTHILL_PAIR_OPERATOR(/)
#undef FOOTHILL_PAIR_OPERATOR

  FOOTHILL_INLINE friend constexpr Float16Pair operator-(Float16Pair a) { return {-a.x, -a.y}; }
  constexpr Float16Pair& operator++() { return *this += Float16Pair{1, 1}; }
  constexpr Float16Pair& operator--() { return *this -= Float16Pair{1, 1}; }
};

#define FOOTHILL_POSTFIX(Number, op)                                             \
  template <int fractionBits>                                                    \
  constexpr Number<fractionBits> operator op(Number<fractionBits>& value, int) { \
    const Number<fractionBits> before = value;                                   \
    op value;                                                                    \
    return before;                                                               \
  }
FOOTHILL_POSTFIX(Float16, ++)
FOOTHILL_POSTFIX(Float16, --)
FOOTHILL_POSTFIX(Float16Pair, ++)
FOOTHILL_POSTFIX(Float16Pair, --)
#undef FOOTHILL_POSTFIX

}  // namespace foothill::isa

using half2 = foothill::isa::Float16Pair<10>;
using bfloat16x2_t = foothill::isa::Float16Pair<7>;

template <class = void>
FOOTHILL_INLINE constexpr half2 make_half2(half x, half y) {
  return {x, y};
}

template <class = void>
FOOTHILL_INLINE constexpr bfloat16x2_t make_bfloat162(bfloat16_t x, bfloat16_t y) {
  return {x, y};
}
