// Layouts, which map coordinates to indices, and tensor types that carry one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/ascendc/basic/std.h"
#include "foothill/ascendc/basic/types.h"

namespace AscendC {

template <class... Extents>
using Shape = Std::tuple<Extents...>;
template <class... Steps>
using Stride = Std::tuple<Steps...>;
template <class... Indices>
using Coord = Std::tuple<Indices...>;

template <class... Extents>
constexpr Shape<Extents...> MakeShape(const Extents&... extents) {
  return {extents...};
}
template <class... Steps>
constexpr Stride<Steps...> MakeStride(const Steps&... steps) {
  return {steps...};
}
template <class... Indices>
constexpr Coord<Indices...> MakeCoord(const Indices&... indices) {
  return {indices...};
}

namespace detail {

template <class Shape>
constexpr size_t volumeOf(const Shape& shape) {
  if constexpr (Std::is_tuple_v<Shape>) {
    return std::apply([](const auto&... part) { return (volumeOf(part) * ... * size_t{1}); },
                      shape);
  } else {
    return shape;
  }
}

/// A plain number for a nested shape counts through it, the first axis fastest.
template <size_t axis = 0, class Coord, class Shape, class Stride>
constexpr size_t indexAt(const Coord& coord, const Shape& shape, const Stride& stride) {
  if constexpr (!Std::is_tuple_v<Shape>) {
    return static_cast<size_t>(coord) * static_cast<size_t>(stride);
  } else if constexpr (axis == std::tuple_size_v<Shape>) {
    return 0;
  } else if constexpr (Std::is_tuple_v<Coord>) {
    return indexAt(std::get<axis>(coord), std::get<axis>(shape), std::get<axis>(stride)) +
           indexAt<axis + 1>(coord, shape, stride);
  } else if constexpr (axis + 1 == std::tuple_size_v<Shape>) {
    return indexAt(coord, std::get<axis>(shape), std::get<axis>(stride));
  } else {
    const size_t extent = volumeOf(std::get<axis>(shape));
    return indexAt(coord % extent, std::get<axis>(shape), std::get<axis>(stride)) +
           indexAt<axis + 1>(coord / extent, shape, stride);
  }
}

/// Whether a type holds nothing but Std::Int constants.
template <class T>
inline constexpr bool kIsConstant = std::is_empty_v<T>;
template <class... Parts>
inline constexpr bool kIsConstant<std::tuple<Parts...>> =
    std::conjunction_v<std::bool_constant<kIsConstant<Parts>>...>;

}  // namespace detail

/// The index is a Std::Int if all the arguments are.
template <class CoordType, class ShapeType, class StrideType>
constexpr auto Crd2Idx(const CoordType& coord, const ShapeType& shape, const StrideType& stride) {
  if constexpr (detail::kIsConstant<std::tuple<CoordType, ShapeType, StrideType>>) {
    return Std::Int<detail::indexAt(CoordType(), ShapeType(), StrideType())>();
  } else {
    return detail::indexAt(coord, shape, stride);
  }
}

template <class ShapeType, class StrideType>
class Layout {
 public:
  constexpr Layout(const ShapeType& shape = {}, const StrideType& stride = {})
      : shape_(shape), stride_(stride) {}

  constexpr Layout& layout() { return *this; }
  constexpr const Layout& layout() const { return *this; }
  constexpr ShapeType& GetShape() { return shape_; }
  constexpr const ShapeType& GetShape() const { return shape_; }
  constexpr StrideType& GetStride() { return stride_; }
  constexpr const StrideType& GetStride() const { return stride_; }

  template <class CoordType>
  constexpr auto operator()(const CoordType& coord) const {
    return Crd2Idx(coord, shape_, stride_);
  }

 private:
  ShapeType shape_;
  StrideType stride_;
};

template <class ShapeType, class StrideType>
constexpr Layout<ShapeType, StrideType> MakeLayout(const ShapeType& shape,
                                                   const StrideType& stride) {
  return {shape, stride};
}

template <class CoordType, class ShapeType, class StrideType>
constexpr auto Crd2Idx(const CoordType& coord, const Layout<ShapeType, StrideType>& layout) {
  return layout(coord);
}

template <class T>
struct is_layout : std::false_type {};
template <class ShapeType, class StrideType>
struct is_layout<Layout<ShapeType, StrideType>> : std::true_type {};

/// As a tensor's template argument, it stands for the element type T.
template <class T, TPosition position = TPosition::GM, class LayoutType = Layout<Shape<>, Stride<>>>
class TensorTrait {
 public:
  using LiteType = T;
  using LiteLayoutType = LayoutType;
  static constexpr TPosition tPos = position;

  constexpr TensorTrait(const LayoutType& layout = {}) : layout_(layout) {}

  constexpr LayoutType& GetLayout() { return layout_; }
  constexpr const LayoutType& GetLayout() const { return layout_; }
  constexpr void SetLayout(const LayoutType& layout) { layout_ = layout; }
  constexpr const auto& GetShape() const { return layout_.GetShape(); }
  constexpr const auto& GetStride() const { return layout_.GetStride(); }

 private:
  LayoutType layout_;
};

template <class T, TPosition position, class LayoutType>
constexpr TensorTrait<T, position, LayoutType> MakeTensorTrait(const LayoutType& layout) {
  return layout;
}

template <class T>
struct is_tensorTrait : std::false_type {};
template <class T, TPosition position, class LayoutType>
struct is_tensorTrait<TensorTrait<T, position, LayoutType>> : std::true_type {};

namespace detail {

template <class T, TPosition position, class LayoutType>
struct Primitive<TensorTrait<T, position, LayoutType>> {
  using Type = T;

  static constexpr uint32_t elements() {
    static_assert(kIsConstant<Std::remove_cvref_t<decltype(LayoutType().GetShape())>>,
                  "a tensor takes its size only from a shape of Std::Int constants");
    return static_cast<uint32_t>(volumeOf(LayoutType().GetShape()));
  }
};

}  // namespace detail
}  // namespace AscendC
