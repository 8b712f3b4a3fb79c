// The calls of the device API: which families have each one, for which element types, and what it
// costs. The tables are in calls/. This header is internal.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "foothill/catalog/families.h"
#include "foothill/catalog/type_set.h"

namespace foothill::catalog {

/// The element types of a call, or of one of its forms, on each family.
struct Support : PerFamily<TypeSet> {
  using PerFamily::PerFamily;
  constexpr Support(const PerFamily& columns) : PerFamily(columns) {}

  constexpr TypeSet on(const Family& family) const { return (*this)[family.column]; }
  /// The types that Foothill can execute the call for.
  constexpr TypeSet anywhere() const {
    TypeSet all;
    for (const TypeSet types : *this) all = all | types;
    return all;
  }
};

/// How long a call keeps pipe V busy. analysis/src/timeline/rates.cpp has the cycles of each class.
enum class Cost : uint8_t {
  None,  ///< it never runs on that pipe
  Simple,
  Double,
  Slow,
  ThreeSteps,
  ReduceBlock,
  ReduceRepeat,
  ReduceAll,
  Gather,
  GatherBlocks,
  Sort,
  Library,  ///< a high-level call of many instructions
};

/// One device call. Forms that differ in their support are separate operations with one name.
struct Operation {
  std::string_view name;
  Cost cost;
  Support support;
};

std::span<const Operation* const> allOperations();

/// A bit for each `isa::RoundMode`, and above those a bit for each one that is `unlisted`.
using RoundModes = uint16_t;

struct CastPair {
  ElementType from;
  ElementType to;
  PerFamily<RoundModes> modes;
};

namespace casts {

inline constexpr RoundModes kNo = 0;
inline constexpr RoundModes kDefault = 1 << 0;  ///< CAST_NONE
inline constexpr RoundModes kRint = 1 << 1;
inline constexpr RoundModes kDirected = 0b1111 << 2;  ///< floor, ceil, round and trunc
inline constexpr RoundModes kRound = 1 << 4;
inline constexpr RoundModes kTrunc = 1 << 5;
inline constexpr RoundModes kOdd = 1 << 6;
inline constexpr RoundModes kHybrid = 1 << 7;
inline constexpr RoundModes kNamed = kRint | kDirected;
inline constexpr RoundModes kAll = kDefault | kNamed | kOdd;

/// As for types.
constexpr RoundModes unlisted(RoundModes modes) { return modes << 8; }

inline constexpr CastPair kPairs[] = {
#define CAST(from, to, ...) {ElementType::from, ElementType::to, {__VA_ARGS__}},
#include "foothill/catalog/calls/casts.def"
#undef CAST
};

/// The types at one end of the pairs in a family's column that start from one of `sources`.
constexpr TypeSet typesAt(ElementType CastPair::* end, size_t column, TypeSet sources = kAnyType) {
  TypeSet types;
  for (const CastPair& pair : kPairs) {
    if (pair.modes[column] != kNo && sources.has(pair.from)) types = types | only(pair.*end);
  }
  return types;
}

}  // namespace casts

namespace calls {

#define CALL(Id, name, cost, ...) inline constexpr Operation k##Id{name, Cost::cost, {__VA_ARGS__}};
#include "foothill/catalog/calls/basic.def"
#include "foothill/catalog/calls/high_level.def"
#undef CALL

inline constexpr Operation kCast{"Cast", Cost::Simple, Support::made([](size_t column) {
                                   return casts::typesAt(&CastPair::from, column);
                                 })};

// Each is in the order of its opcodes.
inline constexpr Operation kElementwise[] = {
#define ELEMENTWISE(name, form, lane, cost, rule, ...) {#name, Cost::cost, {__VA_ARGS__}},
#include "foothill/catalog/calls/elementwise.def"
#undef ELEMENTWISE
};
inline constexpr Operation kCompound[] = {
#define COMPOUND(name, form, first, second, addend, relu, result, cost, rule, ...) \
  {#name, Cost::cost, {__VA_ARGS__}},
#include "foothill/catalog/calls/compound.def"
#undef COMPOUND
};
inline constexpr Operation kMath[] = {
#define MATH(name, form, loop, need, sourceUse, host, cost, ...) {#name, Cost::cost, {__VA_ARGS__}},
#include "foothill/catalog/calls/math.def"
#undef MATH
};

}  // namespace calls

namespace forms {

#define FORM(Id, ...) inline constexpr Support k##Id{__VA_ARGS__};
#include "foothill/catalog/calls/forms.def"
#undef FORM

}  // namespace forms
}  // namespace foothill::catalog
