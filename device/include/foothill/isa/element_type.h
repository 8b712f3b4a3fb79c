#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/catalog/types.h"
#include "foothill/isa/float16.h"
#include "foothill/isa/newer_elements.h"

namespace foothill::isa {

/// A signed 4-bit integer. Tensors pack two to a byte, the first in the low half.
struct Int4 {
  uint8_t storage;

  Int4() = default;
  constexpr Int4(int value) : storage(static_cast<uint8_t>(value & 0xF)) {}
  constexpr operator int() const { return ((storage & 0xF) ^ 8) - 8; }
};

// Kernels' names for the classes above.
#define FOOTHILL_CLASS_ELEMENT(Class, Enumerator, fractionBits, code, number, category, bits, \
                               name, KernelType)                                              \
  using KernelType = Class;
#include "foothill/catalog/types.def"

template <class T>
constexpr ElementType classifyElement() {
  // By size, since `long long` and `char` are types apart from every intN_t.
  constexpr bool isInteger = std::is_integral_v<T> && !std::is_same_v<T, bool>;
  constexpr size_t size = sizeof(std::conditional_t<isInteger, T, char>);
#define FOOTHILL_ELEMENT(Enumerator, fractionBits, code, number, category, bits, name, Type) \
  if (isInteger ? std::is_integral_v<Type> && !std::is_same_v<Type, bool> &&                 \
                      size == sizeof(Type) && std::is_signed_v<T> == std::is_signed_v<Type>  \
                : std::is_same_v<T, Type>) {                                                 \
    return ElementType::Enumerator;                                                          \
  }
#include "foothill/catalog/types.def"
  return ElementType::Other;
}

template <class T>
inline constexpr ElementType kElementType = classifyElement<std::remove_cv_t<T>>();

template <class T>
inline constexpr uint32_t kElementBits =
    kElementType<T> == ElementType::Other ? 8 * sizeof(T) : catalog::bitsOf(kElementType<T>);

/// The bits of a scalar operand, in the low end of a word.
template <class T>
FOOTHILL_INLINE uint64_t scalarBits(const T& value) {
  static_assert(sizeof(T) <= sizeof(uint64_t), "a scalar operand has at most 64 bits");
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  return bits;
}

}  // namespace foothill::isa
