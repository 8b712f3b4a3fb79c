// Common rules of shape inference. Operator projects compile this as C++11.
#pragma once

#include <cstdint>
#include <vector>

#include "exe_graph/runtime/infer_shape_context.h"

namespace foothill {

/// With no axes, all are reduced. A negative one counts from the end.
ge::graphStatus reduceShape(const gert::Shape& input, const std::vector<int64_t>& axes,
                            bool keepsDims, gert::Shape& output);

}  // namespace foothill

namespace Ops {
namespace Base {

/// A graph writes -1 for an unknown dimension, and the shape [-2] for an unknown rank.
bool IsUnknownRank(const gert::Shape& shape);
bool IsUnknownShape(const gert::Shape& shape);
void SetUnknownRank(gert::Shape& shape);
void SetUnknownShape(int64_t rank, gert::Shape& shape);

/// The shape [1] for a scalar.
const gert::Shape& EnsureNotScalar(const gert::Shape& shape);

bool BroadcastShape(const std::vector<const gert::Shape*>& inputs, gert::Shape* output);
inline bool BroadcastShape(const gert::Shape* first, const gert::Shape* second,
                           gert::Shape* output) {
  return BroadcastShape({first, second}, output);
}

template <class Axis>
ge::graphStatus ReduceDimsWithKeepDims(const gert::Shape* input, const Axis* axes, int32_t count,
                                       gert::Shape* output) {
  return foothill::reduceShape(*input, std::vector<int64_t>(axes, axes + count), true, *output);
}

template <class Axis>
ge::graphStatus ReduceDimsWithoutKeepDims(const gert::Shape* input, const Axis* axes, int32_t count,
                                          gert::Shape* output) {
  return foothill::reduceShape(*input, std::vector<int64_t>(axes, axes + count), false, *output);
}

ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context);
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context);
/// Of the first `inputNum` inputs.
ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputNum);
/// The second input holds the axes, and the first attribute says whether they are kept.
ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context);

}  // namespace Base
}  // namespace Ops
