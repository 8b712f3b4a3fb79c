// The named arrangements of matrices and feature maps, and the layouts that have them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/library/tensor_view.h"
#include "foothill/ascendc/tensor_api/layout.h"

namespace AscendC::Te {

#define FOOTHILL_PATTERN(Name)                                             \
  struct Name##LayoutPtn {                                                 \
    static constexpr lowering::Pattern kPattern = lowering::Pattern::Name; \
  };
FOOTHILL_LAYOUT_PATTERNS(FOOTHILL_PATTERN)
#undef FOOTHILL_PATTERN

inline constexpr size_t C0_SIZE = 32;

/// The elements in a row of a fractal. MX scales come in pairs.
template <class T>
inline constexpr size_t C0_ELEMENT =
    AscendC::detail::kElementType<T> == AscendC::detail::ElementType::Fp8E8M0
        ? 2
        : 8 * C0_SIZE / AscendC::detail::kElementBits<T>;

template <class T, class Width>
struct LayoutTrait {
  static constexpr Width C0_ELEMENT{};
};

template <class T = uint16_t>
using LayoutTraitDefault = LayoutTrait<Std::ignore_t, Std::Int<C0_ELEMENT<T>>>;

namespace algebra {

using lowering::Pattern;

template <class Trait, class = void>
inline constexpr bool kNamesWidth = false;
template <class Trait>
inline constexpr bool kNamesWidth<Trait, std::void_t<decltype(Trait::C0_ELEMENT)>> = true;

/// `Trait` is void, a constant, a class with C0_ELEMENT, or an element type.
template <Pattern pattern, class Trait>
constexpr size_t fractalWidth() {
  if constexpr (std::is_void_v<Trait>) {
    return pattern == Pattern::NN ? 2 : 16;
  } else if constexpr (kValue<Trait> >= 0) {
    return kValue<Trait>;
  } else if constexpr (kNamesWidth<Trait>) {
    return Trait::C0_ELEMENT;
  } else {
    static_assert(AscendC::detail::kElementType<Trait> != AscendC::detail::ElementType::Other,
                  "a layout's trait is a constant, a class with C0_ELEMENT, or an element type");
    return C0_ELEMENT<Trait>;
  }
}

/// A matrix of tiles. `within` has the strides from row to row and from column to column in a
/// tile, and `between` those from tile to tile.
template <class Rows, class Columns, class Tile, class Within, class Between>
constexpr auto tiled(const Rows& rows, const Columns& columns, const Tile& tile,
                     const Within& within, const Between& between) {
  using std::get;
  return Te::MakeLayout(MakeShape(MakeShape(get<0>(tile), pieces(rows, get<0>(tile))),
                                  MakeShape(get<1>(tile), pieces(columns, get<1>(tile)))),
                        MakeStride(MakeStride(get<0>(within), get<0>(between)),
                                   MakeStride(get<1>(within), get<1>(between))));
}

template <Pattern pattern, size_t width, class Rows, class Columns>
constexpr auto frame(const Rows& m, const Columns& n) {
  using P = Pattern;
  using C0 = Std::Int<width>;
  using Fractal = Std::Int<16 * width>;
  const auto of = [&](const auto& tile, const auto& within, const auto& down, const auto& across) {
    return tiled(m, n, tile, within, MakeStride(down, across));
  };
  if constexpr (pattern == P::ND) {
    static_cast<void>(of);
    return Te::MakeLayout(MakeShape(m, n), MakeStride(n, _1()));
  } else if constexpr (pattern == P::DN) {
    static_cast<void>(of);
    return Te::MakeLayout(MakeShape(m, n), MakeStride(_1(), m));
  } else if constexpr (pattern == P::NDExt || pattern == P::ScaleAND) {
    return of(Shape<_1, _1>(), Stride<_0, _0>(), n, _1());
  } else if constexpr (pattern == P::DNExt || pattern == P::ScaleBDN) {
    return of(Shape<_1, _1>(), Stride<_0, _0>(), _1(), m);
  } else if constexpr (pattern == P::ScaleADN) {
    return of(Shape<_1, _2>(), Stride<_0, _1>(), _2(), product(_2(), m));
  } else if constexpr (pattern == P::ScaleBND) {
    return of(Shape<_2, _1>(), Stride<_1, _0>(), product(_2(), n), _2());
  } else if constexpr (pattern == P::NZ) {
    return of(Shape<_16, C0>(), Stride<C0, _1>(), Fractal(), product(Fractal(), pieces(m, _16())));
  } else if constexpr (pattern == P::ZZ) {
    return of(Shape<_16, C0>(), Stride<C0, _1>(), product(Fractal(), pieces(n, C0())), Fractal());
  } else if constexpr (pattern == P::ZN) {
    return of(Shape<C0, _16>(), Stride<_1, C0>(), product(Fractal(), pieces(n, _16())), Fractal());
  } else {
    return of(Shape<C0, _16>(), Stride<_1, C0>(), Fractal(), product(Fractal(), pieces(m, C0())));
  }
}

template <Pattern pattern, size_t width, class Count, class Rows, class Columns>
constexpr auto frame(const Count& count, const Rows& m, const Columns& n) {
  const auto one = frame<pattern, width>(m, n);
  return Te::MakeLayout(MakeShape(count, one.Shape()), MakeStride(one.Capacity(), one.Stride()));
}

/// Writes the numbers of a shape or a stride in the order of `lowering::TensorView`. An axis that
/// the layout lacks keeps what `numbers` held. With `ofType`, they are those that the type holds.
template <bool ofType, class Parts>
constexpr void flatten(const Parts& parts, int64_t* numbers) {
  const auto number = [](const auto& value) {
    static_assert(!kIsTuple<decltype(value)>, "no copy or product takes a layout this deep");
    return ofType ? kValue<Std::remove_cvref_t<decltype(value)>> : static_cast<int64_t>(value);
  };
  const auto axis = [&](const auto& part, int64_t* levels) {
    if constexpr (kIsTuple<decltype(part)>) {
      levels[0] = number(std::get<0>(part));
      levels[1] = number(std::get<1>(part));
    } else {
      levels[1] = number(part);
    }
  };
  if constexpr (kRank<Parts> > 3) {
    std::apply([&](const auto&... part) { ((*numbers++ = number(part)), ...); }, parts);
  } else if constexpr (kRank<Parts> == 1) {
    axis(std::get<0>(parts), numbers + 3);
  } else if constexpr (kRank<Parts> == 3) {
    numbers[0] = number(std::get<0>(parts));
    axis(std::get<1>(parts), numbers + 1);
    axis(std::get<2>(parts), numbers + 3);
  } else if constexpr (!kIsTuple<std::tuple_element_t<0, Parts>> &&
                       kIsTuple<std::tuple_element_t<1, Parts>>) {
    numbers[0] = number(std::get<0>(parts));
    flatten<ofType>(std::get<1>(parts), numbers);
  } else {
    axis(std::get<0>(parts), numbers + 1);
    axis(std::get<1>(parts), numbers + 3);
  }
}

template <bool ofType, class Extents, class Steps>
constexpr lowering::Axes axesOf(const Extents& shape, const Steps& stride) {
  static_assert(kRank<Extents> <= 5, "no copy or product takes a layout of more than five axes");
  lowering::Axes axes{{1, 1, 1, 1, 1}, {}};
  flatten<ofType>(shape, axes.extents);
  flatten<ofType>(stride, axes.strides);
  return axes;
}

template <Pattern pattern>
struct TagOf {
  using type = Std::ignore_t;
};
#define FOOTHILL_PATTERN(Name)    \
  template <>                     \
  struct TagOf<Pattern::Name> {   \
    using type = Name##LayoutPtn; \
  };
FOOTHILL_LAYOUT_PATTERNS(FOOTHILL_PATTERN)
#undef FOOTHILL_PATTERN

/// Whether a shape is a matrix, or a batch of them.
template <class T>
inline constexpr bool kIsMatrix = kIsTiled<T> || (kRank<T> == 2 && kDepth<T> == 1);
template <class Count, class Rows, class Columns>
inline constexpr bool kIsMatrix<Shape<Count, Shape<Rows, Columns>>> =
    kIsTuple<Count> ? kIsTiled<Shape<Count, Shape<Rows, Columns>>>
                    : kIsMatrix<Shape<Rows, Columns>>;

template <class Extents, class Steps>
constexpr Pattern patternOfTypes() {
  if constexpr (kIsMatrix<Extents>) {
    const Pattern pattern = lowering::recognise(axesOf<true>(Extents(), Steps()));
    const bool isFlat = !kIsTiled<Extents> && kDepth<Extents> < 3;
    if (isFlat && pattern == Pattern::NDExt) return Pattern::ND;
    return isFlat && pattern == Pattern::DNExt ? Pattern::DN : pattern;
  } else {
    return Pattern::Unknown;
  }
}

}  // namespace algebra

template <class T>
struct GetPattern {
  using type = Std::ignore_t;
};
template <class Extents, class Steps, class Tag, class Trait>
struct GetPattern<Layout<Extents, Steps, std::tuple<Tag, Trait>>> {
  using type = Tag;
};
template <class Extents, class Steps>
struct GetPattern<Layout<Extents, Steps>>
    : algebra::TagOf<algebra::patternOfTypes<Extents, Steps>()> {};

template <class T>
using GetLayoutPattern = typename GetPattern<Std::remove_cvref_t<T>>::type;

template <class Tag, class Trait, class Extents, class Steps>
constexpr auto MakePatternLayout(const Extents& shape, const Steps& stride) {
  return algebra::layoutWith<std::tuple<Tag, Trait>>(shape, stride);
}

/// The sizes are (rows, columns), (count, rows, columns), or the axes of a feature map.
template <class Tag, class Trait = void, class... Sizes>
constexpr auto MakeFrameLayout(const Sizes&... sizes) {
  constexpr lowering::Pattern pattern = Tag::kPattern;
  constexpr size_t width = algebra::fractalWidth<pattern, Trait>();
  using Width = LayoutTrait<Std::ignore_t, Std::Int<width>>;
  if constexpr (lowering::isImage(pattern)) {
    static_assert(sizeof...(sizes) == (pattern == lowering::Pattern::NC1HWC0 ? 5 : 4),
                  "a feature map's layout takes one size for each axis in its name");
    const auto dense = Te::MakeLayout(MakeShape(sizes...));
    return MakePatternLayout<Tag, Width>(dense.Shape(), dense.Stride());
  } else {
    static_assert(sizeof...(sizes) == 2 || sizeof...(sizes) == 3,
                  "a matrix's layout takes (rows, columns) or (batch, rows, columns)");
    const auto dense = algebra::frame<pattern, width>(sizes...);
    return MakePatternLayout<Tag, Width>(dense.Shape(), dense.Stride());
  }
}

template <class Tag, size_t width, class... Sizes>
constexpr auto MakeFrameLayout(const Sizes&... sizes) {
  return MakeFrameLayout<Tag, Std::Int<width>>(sizes...);
}

}  // namespace AscendC::Te
