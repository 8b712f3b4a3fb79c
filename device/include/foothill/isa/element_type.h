#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/isa/float16.h"

namespace foothill::isa {

/// A signed 4-bit integer. Tensors pack two to a byte, the first in the low half.
struct Int4 {
  uint8_t storage;

  Int4() = default;
  constexpr Int4(int value) : storage(static_cast<uint8_t>(value & 0xF)) {}
  constexpr operator int() const { return ((storage & 0xF) ^ 8) - 8; }
};

// GCC takes a scoped enumerator for a shadow of the name outside.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
enum class ElementType : uint8_t {
  Bool,
  Int4,
  Int8,
  UInt8,
  Int16,
  UInt16,
  Int32,
  UInt32,
  Int64,
  UInt64,
  Half,
  BFloat16,
  Float,
  Double,
  Other,  ///< a struct or the like, which can only be moved
};
#pragma GCC diagnostic pop

template <class T>
constexpr ElementType classifyElement() {
  if constexpr (std::is_same_v<T, bool>) {
    return ElementType::Bool;
  } else if constexpr (std::is_integral_v<T>) {
    const int widthStep = __builtin_ctz(sizeof(T));
    return static_cast<ElementType>(static_cast<int>(ElementType::Int8) + (2 * widthStep) +
                                    (std::is_unsigned_v<T> ? 1 : 0));
  } else {
    if (std::is_same_v<T, Int4>) return ElementType::Int4;
    if (std::is_same_v<T, Half>) return ElementType::Half;
    if (std::is_same_v<T, BFloat16>) return ElementType::BFloat16;
    if (std::is_same_v<T, float>) return ElementType::Float;
    return std::is_same_v<T, double> ? ElementType::Double : ElementType::Other;
  }
}

template <class T>
inline constexpr ElementType kElementType = classifyElement<std::remove_cv_t<T>>();

template <class T>
inline constexpr uint32_t kElementBits = kElementType<T> == ElementType::Int4 ? 4 : 8 * sizeof(T);

/// The bits of a scalar operand, in the low end of a word.
template <class T>
FOOTHILL_INLINE uint64_t scalarBits(const T& value) {
  static_assert(sizeof(T) <= sizeof(uint64_t), "a scalar operand has at most 64 bits");
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return bits;
}

}  // namespace foothill::isa
