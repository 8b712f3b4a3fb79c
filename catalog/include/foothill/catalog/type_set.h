// Sets of element types. This header is internal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "foothill/catalog/types.h"

namespace foothill::catalog {

using isa::ElementType;

/// As kernels spell it.
std::string_view nameOf(ElementType type);

struct TypeSet {
  uint64_t members = 0;
  uint64_t undocumented = 0;  ///< those of the members that `unlisted` gave

  constexpr bool has(ElementType type) const {
    return ((members >> static_cast<uint32_t>(type)) & 1) != 0;
  }
  constexpr bool empty() const { return (members << (63 - kElementCount)) == 0; }
  constexpr TypeSet documented() const { return {members & ~undocumented}; }
  constexpr TypeSet operator|(TypeSet other) const {
    const uint64_t all = members | other.members;
    return {all, all & ~documented().members & ~other.documented().members};
  }
  constexpr bool operator==(const TypeSet&) const = default;
};

constexpr TypeSet only(ElementType type) { return {uint64_t{1} << static_cast<uint32_t>(type)}; }

/// Types that a family's documents omit, though they are not known to fail there. They draw a
/// warning when they run, and none from the compiler.
constexpr TypeSet unlisted(TypeSet types) { return {types.members, types.members}; }

/// "half, float", in a fixed order.
std::string namesOf(TypeSet types);

/// The family lacks the call. That is an error, after which it runs as on a family that has it.
inline constexpr TypeSet kNoType;
/// Also empty: the family lacks the very memory or unit that the call needs, so it cannot run.
inline constexpr TypeSet kNoHardware{uint64_t{1} << 62};
/// Also empty: the family has the call, but Foothill does not know how it behaves there.
inline constexpr TypeSet kNotModelled{uint64_t{1} << 63};
inline constexpr TypeSet kAnyNumber{only(ElementType::Other).members - 1};
inline constexpr TypeSet kAnyType = kAnyNumber | only(ElementType::Other);

#define FOOTHILL_ELEMENT(Name, ...) inline constexpr TypeSet k##Name = only(ElementType::Name);
#include "foothill/catalog/types.def"

inline constexpr TypeSet kReal = kHalf | kFloat;
inline constexpr TypeSet kInteger8 = kInt8 | kUInt8;
inline constexpr TypeSet kInteger16 = kInt16 | kUInt16;
inline constexpr TypeSet kInteger32 = kInt32 | kUInt32;
inline constexpr TypeSet kInteger64 = kInt64 | kUInt64;
inline constexpr TypeSet kArithmetic = kReal | kInt16 | kInt32;
inline constexpr TypeSet kAny16Or32 = kReal | kBFloat16 | kInteger16 | kInteger32;
inline constexpr TypeSet kAny8To64 = kAny16Or32 | kInteger8 | kInteger64;
inline constexpr TypeSet kFp8 = kFp8E4M3 | kFp8E5M2;
inline constexpr TypeSet kFp4 = kFp4E2M1 | kFp4E1M2;
inline constexpr TypeSet kNarrow = kFp8 | kFp8E8M0 | kHiFloat8 | kFp4;
inline constexpr TypeSet kComplex = kComplex32 | kComplex64;

}  // namespace foothill::catalog
