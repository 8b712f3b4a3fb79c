// Layouts, which map coordinates to indices, and the functions that measure them or take them
// apart.
#pragma once

#include <cstddef>

#include "foothill/ascendc/tensor_api/tuples.h"

namespace AscendC::Te {

/// `Info` is a tuple of a pattern and a trait, if the layout was made with them.
template <class Extents, class Steps, class Info = Std::ignore_t>
class Layout {
 public:
  static constexpr size_t depth = algebra::kDepth<Extents>;
  static constexpr size_t rank = algebra::kRank<Extents>;

  constexpr Layout(const Extents& shape = {}, const Steps& stride = {}) : parts_(shape, stride) {}

  constexpr Layout& layout() { return *this; }
  constexpr const Layout& layout() const { return *this; }

  template <size_t... axes>
  constexpr decltype(auto) Shape() {
    return algebra::pick<axes...>(std::get<0>(parts_));
  }
  template <size_t... axes>
  constexpr decltype(auto) Shape() const {
    return algebra::pick<axes...>(std::get<0>(parts_));
  }
  template <size_t... axes>
  constexpr decltype(auto) Stride() {
    return algebra::pick<axes...>(std::get<1>(parts_));
  }
  template <size_t... axes>
  constexpr decltype(auto) Stride() const {
    return algebra::pick<axes...>(std::get<1>(parts_));
  }
  /// The first index is 0 for the shape, and 1 for the stride.
  template <size_t... path>
  constexpr auto& Get() {
    return algebra::descend(parts_, std::index_sequence<path...>());
  }
  template <size_t... path>
  constexpr const auto& Get() const {
    return algebra::descend(parts_, std::index_sequence<path...>());
  }

  template <class Place>
  constexpr auto operator()(const Place& coord) const {
    return AscendC::Crd2Idx(coord, Shape(), Stride());
  }

  template <size_t... indices>
  constexpr size_t Rank() const {
    return algebra::kRank<decltype(algebra::partOf<indices...>(Shape()))>;
  }
  template <size_t... indices>
  constexpr auto Size() const {
    return algebra::volume(algebra::partOf<indices...>(Shape()));
  }
  template <size_t... axes>
  constexpr auto Capacity() const {
    return algebra::capacity(Shape<axes...>(), Stride<axes...>());
  }

 private:
  std::tuple<Extents, Steps> parts_;
};

namespace algebra {

template <class T>
inline constexpr bool kIsLayout = false;
template <class Extents, class Steps, class Info>
inline constexpr bool kIsLayout<Layout<Extents, Steps, Info>> = true;

template <class Info, class Extents, class Steps>
constexpr Layout<Extents, Steps, Info> layoutWith(const Extents& shape, const Steps& stride) {
  return {shape, stride};
}

/// `wanted` is a shape, or a layout of which only the shape counts.
template <class Start, class Extents, class Steps, class Info, class Wanted>
constexpr auto slicedLayout(const Start& start, const Layout<Extents, Steps, Info>& layout,
                            const Wanted& wanted) {
  if constexpr (kIsLayout<Wanted>) {
    return slicedLayout(start, layout, wanted.Shape());
  } else {
    return layoutWith<Info>(slicedShape(start, layout.Shape(), wanted), layout.Stride());
  }
}

}  // namespace algebra

template <class Extents, class Steps>
constexpr Layout<Extents, Steps> MakeLayout(const Extents& shape, const Steps& stride) {
  return {shape, stride};
}

template <class Extents>
constexpr auto MakeLayout(const Extents& shape) {
  return Te::MakeLayout(shape, algebra::denseStride(shape, _1()));
}

template <class Place, class Extents, class Steps, class Info>
constexpr auto Crd2Idx(const Place& coord, const Layout<Extents, Steps, Info>& layout) {
  return layout(coord);
}

#define FOOTHILL_LAYOUT_FUNCTION(name, ...)                            \
  template <size_t... indices, class Extents, class Steps, class Info> \
  constexpr auto name(const Layout<Extents, Steps, Info>& layout) {    \
    return __VA_ARGS__;                                                \
  }
FOOTHILL_LAYOUT_FUNCTION(GetShape, layout.template Shape<indices...>())
FOOTHILL_LAYOUT_FUNCTION(GetStride, layout.template Stride<indices...>())
FOOTHILL_LAYOUT_FUNCTION(Rank, layout.template Rank<indices...>())
FOOTHILL_LAYOUT_FUNCTION(Size, layout.template Size<indices...>())
FOOTHILL_LAYOUT_FUNCTION(Capacity, layout.template Capacity<indices...>())
FOOTHILL_LAYOUT_FUNCTION(Coshape,
                         algebra::sum(algebra::lastIndex(Te::GetShape<indices...>(layout),
                                                         Te::GetStride<indices...>(layout)),
                                      _1()))
FOOTHILL_LAYOUT_FUNCTION(Cosize, Te::Coshape<indices...>(layout))
FOOTHILL_LAYOUT_FUNCTION(Get, Te::MakeLayout(layout.template Get<0, indices...>(),
                                             layout.template Get<1, indices...>()))
FOOTHILL_LAYOUT_FUNCTION(Select, Te::MakeLayout(MakeShape(layout.template Shape<indices>()...),
                                                MakeStride(layout.template Stride<indices>()...)))
#undef FOOTHILL_LAYOUT_FUNCTION

/// Drops the axes that `Marks` marks with `_1`, unless they are known to have more than one
/// element.
template <class Marks, class Extents, class Steps, class Info>
constexpr auto Squeeze(const Layout<Extents, Steps, Info>& layout, const Marks& /*pattern*/) {
  return algebra::layoutWith<Info>(algebra::squeezed<Extents, Marks>(layout.Shape()),
                                   algebra::squeezed<Extents, Marks>(layout.Stride()));
}

template <size_t... axes, class Extents, class Steps, class Info>
constexpr auto Squeeze(const Layout<Extents, Steps, Info>& layout) {
  constexpr size_t rank = algebra::kRank<Extents>;
  static_assert(sizeof...(axes) > 0 && ((axes < rank) && ...), "Squeeze needs axes of the shape");
  return Te::Squeeze(layout, algebra::marksOf<axes...>(std::make_index_sequence<rank>()));
}

}  // namespace AscendC::Te
