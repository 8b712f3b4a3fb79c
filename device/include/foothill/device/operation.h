// The catalogue of device calls: which chips have each one, and for which element types.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "foothill/device/align.h"
#include "foothill/device/chip.h"
#include "foothill/isa/element_type.h"

namespace foothill::device {

using isa::ElementType;

std::string_view nameOf(ElementType type);

inline constexpr uint8_t kBitsByType[] = {8, 4, 8, 8, 16, 16, 32, 32, 64, 64, 16, 16, 32, 64, 0};

/// Zero for `Other`, whose size only the caller knows.
constexpr uint32_t bitsOf(ElementType type) { return kBitsByType[static_cast<size_t>(type)]; }

constexpr uint32_t elementsPerBlock(ElementType type) { return 8 * kBlockBytes / bitsOf(type); }
/// A row of a fractal is one block.
constexpr uint32_t fractalColumns(ElementType type) { return elementsPerBlock(type); }

struct TypeSet {
  uint32_t members = 0;

  constexpr bool has(ElementType type) const {
    return ((members >> static_cast<uint32_t>(type)) & 1) != 0;
  }
  constexpr TypeSet operator|(TypeSet other) const { return {members | other.members}; }
  constexpr bool operator==(const TypeSet&) const = default;
};

constexpr TypeSet only(ElementType type) { return {1U << static_cast<uint32_t>(type)}; }

inline constexpr TypeSet kNoType;
inline constexpr TypeSet kAnyType{(only(ElementType::Other).members << 1) - 1};
inline constexpr TypeSet kInt4 = only(ElementType::Int4);
inline constexpr TypeSet kInt8 = only(ElementType::Int8);
inline constexpr TypeSet kUInt8 = only(ElementType::UInt8);
inline constexpr TypeSet kInt16 = only(ElementType::Int16);
inline constexpr TypeSet kUInt16 = only(ElementType::UInt16);
inline constexpr TypeSet kInt32 = only(ElementType::Int32);
inline constexpr TypeSet kUInt32 = only(ElementType::UInt32);
inline constexpr TypeSet kInt64 = only(ElementType::Int64);
inline constexpr TypeSet kUInt64 = only(ElementType::UInt64);
inline constexpr TypeSet kHalf = only(ElementType::Half);
inline constexpr TypeSet kBFloat16 = only(ElementType::BFloat16);
inline constexpr TypeSet kFloat = only(ElementType::Float);
inline constexpr TypeSet kReal = kHalf | kFloat;
inline constexpr TypeSet kInteger8 = kInt8 | kUInt8;
inline constexpr TypeSet kInteger16 = kInt16 | kUInt16;
inline constexpr TypeSet kInteger32 = kInt32 | kUInt32;
inline constexpr TypeSet kArithmetic = kReal | kInt16 | kInt32;
inline constexpr TypeSet kAny16Or32 = kReal | kBFloat16 | kInteger16 | kInteger32;

/// "half, float", in a fixed order.
std::string namesOf(TypeSet types);

/// The element types of a call on each family. An empty set means that the family lacks the call.
struct Support {
  TypeSet on910;
  TypeSet on310P;
  TypeSet on310B;
  TypeSet on910B;

  constexpr TypeSet anywhere() const { return on910 | on310P | on310B | on910B; }

  /// The 950 is not modelled in detail, and gets whatever an older family has.
  constexpr TypeSet on(Arch arch) const {
    switch (arch) {
      case Arch::Dav1001: return on910;
      case Arch::Dav2002: return on310P;
      case Arch::Dav3002: return on310B;
      case Arch::Dav2201: return on910B;
      default: return anywhere();
    }
  }
};

// For a call that takes the same types on each family that has it.
constexpr Support everywhere(TypeSet types = kAnyType) { return {types, types, types, types}; }
constexpr Support except910(TypeSet types = kAnyType) { return {kNoType, types, types, types}; }
constexpr Support except310B(TypeSet types = kAnyType) { return {types, types, kNoType, types}; }
constexpr Support only910B(TypeSet types = kAnyType) { return {.on910B = types}; }
constexpr Support on310PAnd910B(TypeSet types = kAnyType) {
  return {.on310P = types, .on910B = types};
}
constexpr Support on310BAnd910B(TypeSet types = kAnyType) {
  return {.on310B = types, .on910B = types};
}

/// One device call. Define each at namespace scope, beside its implementation: it adds itself to
/// `allOperations`, from which the support table is generated.
struct Operation {
  Operation(std::string_view apiName, Support supported = everywhere());
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;

  std::string_view name;
  Support support;
};

std::span<const Operation* const> allOperations();

}  // namespace foothill::device
