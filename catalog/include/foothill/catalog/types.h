// The rows of types.def as data.
#pragma once

#include <cstddef>
#include <cstdint>

namespace foothill::isa {

// GCC takes a scoped enumerator for a shadow of the name outside.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
enum class ElementType : uint8_t {
#define FOOTHILL_ELEMENT(Enumerator, ...) Enumerator,
#include "foothill/catalog/types.def"
  Other,  ///< a struct or the like, which can only be moved
};
#pragma GCC diagnostic pop

}  // namespace foothill::isa

namespace foothill::catalog {

inline constexpr size_t kElementCount = static_cast<size_t>(isa::ElementType::Other);

/// `Opaque` is for a type that Foothill only stores, and `Narrow` for a real one of at most 8 bits,
/// which is converted but not computed with.
enum class Category : uint8_t { Bool, Signed, Unsigned, Real, Complex, Opaque, Narrow };

struct TypeInfo {
  const char* code;  ///< such as DT_FLOAT16
  int number;
  Category category;
  uint32_t bits;
  const char* name;
  const char* kernelName;
  uint32_t fractionBits = 0;  ///< of a real element

  constexpr bool isInteger() const {
    return category == Category::Signed || category == Category::Unsigned;
  }
  /// Of a real element's exponent.
  constexpr int bias() const { return (1 << (bits - fractionBits - 2)) - 1; }
};

inline constexpr TypeInfo kTypes[] = {
#define FOOTHILL_TYPE(code, number, category, bits, name, Type) \
  {"DT_" #code, number, Category::category, bits, name, #Type},
#define FOOTHILL_ELEMENT(Enumerator, fractionBits, code, number, category, bits, name, Type) \
  {"DT_" #code, number, Category::category, bits, name, #Type, fractionBits},
#include "foothill/catalog/types.def"
};

/// The number of DT_UNDEFINED.
inline constexpr int kUndefinedNumber = 28;

/// By `ElementType`.
inline constexpr TypeInfo kElements[] = {
#define FOOTHILL_ELEMENT(Enumerator, fractionBits, code, number, category, bits, name, Type) \
  {"DT_" #code, number, Category::category, bits, name, #Type, fractionBits},
#include "foothill/catalog/types.def"
    {"DT_UNDEFINED", kUndefinedNumber, Category::Opaque, 0, "", "a class type"},
};

constexpr const TypeInfo& infoOf(isa::ElementType type) {
  return kElements[static_cast<size_t>(type)];
}

/// Zero for `Other`, whose size only the caller knows.
constexpr uint32_t bitsOf(isa::ElementType type) { return infoOf(type).bits; }

/// Null if no type has this number.
constexpr const TypeInfo* findType(int number) {
  for (const TypeInfo& type : kTypes) {
    if (type.number == number) return &type;
  }
  return nullptr;
}

}  // namespace foothill::catalog
