// The classes of the real types of at most 8 bits, and of the complex ones.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/catalog/narrow_reals.h"
#include "foothill/isa/float16.h"

namespace foothill::isa {

// A type of 4 bits has two elements in a byte, and stands for the one in the low half.
#define FOOTHILL_NARROW_REAL(Name)                                                            \
  struct Name {                                                                               \
    uint8_t val;                                                                              \
                                                                                              \
    Name() = default;                                                                         \
    template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0>                    \
    constexpr Name(T value)                                                                   \
        : val(catalog::nearestNarrowCode(ElementType::Name, static_cast<double>(value))) {}   \
    template <int fractionBits>                                                               \
    constexpr explicit Name(Float16<fractionBits> value) : Name(static_cast<float>(value)) {} \
                                                                                              \
    constexpr operator float() const { return catalog::narrowValue(ElementType::Name, val); } \
    constexpr float ToFloat() const { return *this; }                                         \
  };
FOOTHILL_NARROW_REAL(Fp8E4M3)
FOOTHILL_NARROW_REAL(Fp8E5M2)
FOOTHILL_NARROW_REAL(Fp8E8M0)
FOOTHILL_NARROW_REAL(HiFloat8)
FOOTHILL_NARROW_REAL(Fp4E2M1)
FOOTHILL_NARROW_REAL(Fp4E1M2)
#undef FOOTHILL_NARROW_REAL

/// Two signed 4-bit integers as one element, the first in the low half.
struct Int4Pair {
  uint8_t val;
};

template <class T>
struct Complex {
  using EleType = T;

  T real;
  T imag;

  Complex() = default;
  template <class Real, class Imaginary = int,
            std::enable_if_t<std::is_constructible_v<float, Real>, int> = 0>
  constexpr Complex(Real realPart, Imaginary imaginaryPart = 0)
      : real(static_cast<T>(realPart)), imag(static_cast<T>(imaginaryPart)) {}

  friend constexpr bool operator==(const Complex& a, const Complex& b) {
    return a.real == b.real && a.imag == b.imag;
  }
  friend constexpr bool operator!=(const Complex& a, const Complex& b) { return !(a == b); }
};

}  // namespace foothill::isa
