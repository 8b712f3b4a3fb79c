// Shapes and strides, as hand-written aclnn functions see them.
#pragma once

#include <cstdint>
#include <type_traits>
#include <vector>

#include "exe_graph/runtime/shape.h"
#include "opdev/data_type_utils.h"

namespace foothill::aclnn {

struct Flag {
  bool value;

  Flag(bool initial = false) : value(initial) {}
  operator bool() const { return value; }
};

/// Unlike std::vector<bool>, it has an array of bool to give out.
struct FlagVector : std::vector<Flag> {
  using vector::vector;

  bool* data() { return reinterpret_cast<bool*>(vector::data()); }
  const bool* data() const { return reinterpret_cast<const bool*>(vector::data()); }
};

}  // namespace foothill::aclnn

namespace op {

inline constexpr uint64_t MAX_DIM_NUM = gert::Shape::kMaxDimNum;

template <class T, size_t inlineCapacity = 0>
using FVector =
    std::conditional_t<std::is_same_v<T, bool>, foothill::aclnn::FlagVector, std::vector<T>>;

using Shape = gert::Shape;
using ShapeVector = FVector<int64_t>;
using Strides = FVector<int64_t>;

ShapeVector ToShapeVector(const Shape& shape);
void ToShape(const int64_t* dims, uint64_t dimNum, Shape& shape);
inline void ToShape(const ShapeVector& dims, Shape& shape) {
  ToShape(dims.data(), dims.size(), shape);
}
void ToContiguousStrides(const Shape& shape, Strides& strides);

/// False, with `broadcastShape` untouched, if NumPy would not broadcast the two.
bool BroadcastInferShape(const Shape& self, const Shape& other, Shape& broadcastShape);
bool CheckBroadcastShape(const Shape& self, const Shape& other);

foothill::aclnn::Text ToString(const Shape& shape);
foothill::aclnn::Text ToString(const Strides& strides);

}  // namespace op
