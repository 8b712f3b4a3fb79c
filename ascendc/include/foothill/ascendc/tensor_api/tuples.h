// Nested tuples of numbers, each of which is a Std::Int or is known only at run time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>
#include <type_traits>
#include <utility>

#include "foothill/ascendc/basic/layout.h"

namespace AscendC::Std {

using ignore_t = remove_cvref_t<decltype(std::ignore)>;

}  // namespace AscendC::Std

namespace AscendC::Te {

// The same entities as the basic API's, so that a kernel may use both namespaces.
using AscendC::Coord, AscendC::Shape, AscendC::Stride;
using AscendC::Crd2Idx, AscendC::MakeCoord, AscendC::MakeShape, AscendC::MakeStride;

// clang-format off
using _0 = Std::Int<0>; using _1 = Std::Int<1>; using _2 = Std::Int<2>; using _3 = Std::Int<3>;
using _4 = Std::Int<4>; using _5 = Std::Int<5>; using _6 = Std::Int<6>; using _7 = Std::Int<7>;
using _8 = Std::Int<8>; using _16 = Std::Int<16>; using _32 = Std::Int<32>;
using _64 = Std::Int<64>; using _128 = Std::Int<128>; using _256 = Std::Int<256>;
using _512 = Std::Int<512>; using _1024 = Std::Int<1024>; using _2048 = Std::Int<2048>;
using _4096 = Std::Int<4096>;
// clang-format on

struct Underscore {};
/// In a pattern for Squeeze, an axis that stays.
inline constexpr Underscore _;

/// Not `detail`, which would be ambiguous in a kernel that uses AscendC and AscendC::Te.
namespace algebra {

template <class T>
inline constexpr bool kIsTuple = Std::is_tuple_v<T>;

/// The number that a type holds, or -1 if its values vary.
template <class T>
inline constexpr int64_t kValue = -1;
template <class Integer, Integer value>
inline constexpr int64_t kValue<std::integral_constant<Integer, value>> = value;

template <class T>
inline constexpr size_t kRank = 1;
template <class... Parts>
inline constexpr size_t kRank<std::tuple<Parts...>> = sizeof...(Parts);

template <class T>
constexpr size_t depthOf(const T* /*type*/) {
  return 0;
}
template <class... Parts>
constexpr size_t depthOf(const std::tuple<Parts...>* /*type*/) {
  size_t deepest = 0;
  ((deepest = Std::max(deepest, algebra::depthOf(static_cast<const Parts*>(nullptr)))), ...);
  return deepest + 1;
}
template <class T>
inline constexpr size_t kDepth = depthOf(static_cast<const T*>(nullptr));

// The result of each is a Std::Int if both operands are and it is not negative, or else an int64_t.
#define FOOTHILL_NUMBER_FUNCTION(name, expression)                        \
  constexpr int64_t name##Of(int64_t a, int64_t b) { return expression; } \
  template <class A, class B>                                             \
  constexpr auto name(const A& a, const B& b) {                           \
    if constexpr (kValue<A> < 0 || kValue<B> < 0) {                       \
      return name##Of(static_cast<int64_t>(a), static_cast<int64_t>(b));  \
    } else if constexpr (name##Of(kValue<A>, kValue<B>) < 0) {            \
      return name##Of(kValue<A>, kValue<B>);                              \
    } else {                                                              \
      return Std::Int<name##Of(kValue<A>, kValue<B>)>();                  \
    }                                                                     \
  }
FOOTHILL_NUMBER_FUNCTION(sum, a + b)
FOOTHILL_NUMBER_FUNCTION(difference, a - b)
FOOTHILL_NUMBER_FUNCTION(product, (a * b))
FOOTHILL_NUMBER_FUNCTION(larger, a > b ? a : b)
FOOTHILL_NUMBER_FUNCTION(smaller, a < b ? a : b)
// Rounds away from zero, so that a negative extent stays negative and a copy can report it.
FOOTHILL_NUMBER_FUNCTION(pieces, b == 0 ? 0 : (a + (a < 0 ? 1 - b : b - 1)) / b)
#undef FOOTHILL_NUMBER_FUNCTION

template <class A, class B>
constexpr auto roundedUp(const A& a, const B& b) {
  return product(pieces(a, b), b);
}

/// The number of elements in the axes from `first` on.
template <size_t first = 0, class Extents>
constexpr auto volume(const Extents& shape) {
  if constexpr (!kIsTuple<Extents>) {
    return shape;
  } else if constexpr (first == kRank<Extents>) {
    return _1();
  } else {
    return product(volume(std::get<first>(shape)), volume<first + 1>(shape));
  }
}

/// The largest product of an extent and its stride.
template <size_t first = 0, class Extents, class Steps>
constexpr auto capacity(const Extents& shape, const Steps& stride) {
  if constexpr (!kIsTuple<Extents>) {
    return product(shape, stride);
  } else if constexpr (first == kRank<Extents>) {
    return _0();
  } else {
    return larger(capacity(std::get<first>(shape), std::get<first>(stride)),
                  capacity<first + 1>(shape, stride));
  }
}

/// The index of the last element.
template <size_t first = 0, class Extents, class Steps>
constexpr auto lastIndex(const Extents& shape, const Steps& stride) {
  if constexpr (!kIsTuple<Extents>) {
    return product(difference(shape, _1()), stride);
  } else if constexpr (first == kRank<Extents>) {
    return _0();
  } else {
    return sum(lastIndex(std::get<first>(shape), std::get<first>(stride)),
               lastIndex<first + 1>(shape, stride));
  }
}

/// Each index goes one level deeper.
template <class T>
constexpr T& descend(T& whole, std::index_sequence<> /*path*/) {
  return whole;  // NOLINT(bugprone-return-const-ref-from-parameter): callers pass no temporary
}
template <class T, size_t first, size_t... rest>
constexpr auto& descend(T& whole, std::index_sequence<first, rest...> /*path*/) {
  return algebra::descend(std::get<first>(whole), std::index_sequence<rest...>());
}

template <class T, size_t... path>
inline constexpr bool kHasPath = sizeof...(path) == 0;
template <class... Parts, size_t first, size_t... rest>
inline constexpr bool kHasPath<std::tuple<Parts...>, first, rest...> =
    kHasPath<std::tuple_element_t<first, std::tuple<Parts...>>, rest...>;

/// All of `whole`, one of its axes, or a tuple of several.
template <size_t... axes, class T>
constexpr decltype(auto) pick(T& whole) {
  if constexpr (sizeof...(axes) <= 1) {
    return descend(whole, std::index_sequence<axes...>());
  } else {
    return std::make_tuple(std::get<axes>(whole)...);
  }
}

/// The part that the indices lead down to, or else the axes that they name.
template <size_t... indices, class T>
constexpr auto partOf(const T& whole) {
  if constexpr (kHasPath<T, indices...>) {
    return descend(whole, std::index_sequence<indices...>());
  } else {
    return pick<indices...>(whole);
  }
}

/// Whether a shape is a matrix of smaller matrices.
template <class T>
inline constexpr bool kIsTiled = false;
template <class R0, class R1, class C0, class C1>
inline constexpr bool kIsTiled<Shape<Shape<R0, R1>, Shape<C0, C1>>> =
    kDepth<Shape<R0, R1, C0, C1>> == 1;

template <class Extents, class Unit>
constexpr auto denseStride(const Extents& shape, const Unit& unit);

template <class Extents, class Unit, size_t... axes>
constexpr auto rowMajorStride(const Extents& shape, const Unit& unit,
                              std::index_sequence<axes...> /*all*/) {
  return MakeStride(denseStride(std::get<axes>(shape), product(unit, volume<axes + 1>(shape)))...);
}

/// Strides that leave no gap: NZ for a tiled matrix, and otherwise the last axis fastest.
template <class Extents, class Unit>
constexpr auto denseStride(const Extents& shape, const Unit& unit) {
  if constexpr (!kIsTuple<Extents>) {
    return unit;
  } else if constexpr (kIsTiled<Extents>) {
    const auto& rows = std::get<0>(shape);
    const auto row = product(std::get<0>(std::get<1>(shape)), unit);
    return MakeStride(MakeStride(row, product(row, std::get<0>(rows))),
                      MakeStride(unit, product(row, volume(rows))));
  } else {
    return rowMajorStride(shape, unit, std::make_index_sequence<kRank<Extents>>());
  }
}

template <class Start, class Extents, class Wanted>
constexpr auto slicedShape(const Start& start, const Extents& shape, const Wanted& wanted);

template <class Start, class Extents, class Wanted, size_t... axes>
constexpr auto slicedAxes(const Start& start, const Extents& shape, const Wanted& wanted,
                          std::index_sequence<axes...> /*all*/) {
  return MakeShape(
      slicedShape(std::get<axes>(start), std::get<axes>(shape), std::get<axes>(wanted))...);
}

/// As much of `wanted` as `shape` has from `start` on. An axis of tiles keeps whole tiles.
template <class Start, class Extents, class Wanted>
constexpr auto slicedShape(const Start& start, const Extents& shape, const Wanted& wanted) {
  if constexpr (!kIsTuple<Extents>) {
    return smaller(difference(shape, start), volume(wanted));
  } else if constexpr (kIsTuple<Start> && kIsTuple<Wanted>) {
    static_assert(kRank<Start> == kRank<Extents> && kRank<Wanted> == kRank<Extents>,
                  "a slice's coordinate and shape need as many axes as the tensor has");
    return slicedAxes(start, shape, wanted, std::make_index_sequence<kRank<Extents>>());
  } else {
    static_assert(kRank<Extents> == 2, "one number can slice only an axis of two levels");
    const auto tile = std::get<0>(shape);
    const auto first = Crd2Idx(start, shape, MakeStride(_1(), tile));
    return MakeShape(tile, pieces(smaller(difference(volume(shape), first), volume(wanted)), tile));
  }
}

template <class Extents, class Parts, class Marks, size_t... axes>
constexpr auto squeezedAxes(const Parts& parts, const Marks* marks, std::index_sequence<axes...>);

/// A tuple of what stays of one axis: nothing, or its part of the shape or of the stride.
template <class Extents, class Marks, class Parts>
constexpr auto squeezedAxis(const Parts& parts) {
  if constexpr (kIsTuple<Extents> && kIsTuple<Marks>) {
    static_assert(kRank<Marks> == kRank<Extents>, "Squeeze needs a pattern like the shape");
    const auto kept = squeezedAxes<Extents>(parts, static_cast<const Marks*>(nullptr),
                                            std::make_index_sequence<kRank<Extents>>());
    using Kept = std::remove_const_t<decltype(kept)>;
    if constexpr (kRank<Kept> == 0 || (kRank<Kept> == 1 && kDepth<Kept> > 1)) {
      return kept;
    } else {
      return std::tuple<Kept>(kept);
    }
  } else if constexpr (!kIsTuple<Extents> && kValue<Marks> == 1 &&
                       (kValue<Extents> == 1 || kValue<Extents> < 0)) {
    return std::tuple<>();
  } else {
    return std::tuple<Parts>(parts);
  }
}

template <class Extents, class Parts, class Marks, size_t... axes>
constexpr auto squeezedAxes(const Parts& parts, const Marks* /*marks*/,
                            std::index_sequence<axes...> /*all*/) {
  return std::tuple_cat(
      squeezedAxis<std::tuple_element_t<axes, Extents>, std::tuple_element_t<axes, Marks>>(
          std::get<axes>(parts))...);
}

/// `parts`, a shape or its stride, without the axes of one element that `Marks` marks with `_1`.
template <class Extents, class Marks, class Parts>
constexpr auto squeezed(const Parts& parts) {
  const auto kept = squeezedAxis<Extents, Marks>(parts);
  if constexpr (std::tuple_size_v<decltype(kept)> == 0) {
    return kept;
  } else {
    return std::get<0>(kept);
  }
}

template <size_t axis, size_t... marked>
using Mark = std::conditional_t<((axis == marked) || ...), _1, Underscore>;

template <size_t... marked, size_t... axes>
constexpr Coord<Mark<axes, marked...>...> marksOf(std::index_sequence<axes...> /*all*/) {
  return {};
}

}  // namespace algebra

template <class T>
inline constexpr size_t NestingDepthV = algebra::kDepth<Std::remove_cvref_t<T>>;

template <size_t... path, class Tuple, std::enable_if_t<Std::is_tuple_v<Tuple>, int> = 0>
constexpr auto Get(const Tuple& tuple) {
  return algebra::descend(tuple, std::index_sequence<path...>());
}

}  // namespace AscendC::Te

namespace AscendC::Std {

template <class A, class B>
constexpr auto ceil_division(const A& value, const B& divisor) {
  return Te::algebra::pieces(value, divisor);
}

template <class A, class B>
constexpr auto ceil_align(const A& value, const B& multiple) {
  return Te::algebra::roundedUp(value, multiple);
}

}  // namespace AscendC::Std
