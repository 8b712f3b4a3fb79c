#include <algorithm>

#include "log/log.h"
#include "util/shape_util.h"

ge::graphStatus foothill::reduceShape(const gert::Shape& input, const std::vector<int64_t>& axes,
                                      bool keepsDims, gert::Shape& output) {
  const auto rank = static_cast<int64_t>(input.GetDimNum());
  const int64_t limit = std::max<int64_t>(rank, 1);
  for (const int64_t axis : axes) {
    OP_CHECK_IF(axis < -limit || axis >= limit,
                OP_LOGE("reduction", "axis %" PRId64 " is outside rank %" PRId64, axis, rank),
                return ge::GRAPH_FAILED);
  }
  gert::Shape result;
  for (int64_t i = 0; i < rank; ++i) {
    const bool reduced =
        axes.empty() || std::ranges::count(axes, i) + std::ranges::count(axes, i - rank) > 0;
    if (!reduced || keepsDims) result.AppendDim(reduced ? 1 : input[i]);
  }
  output = result;
  return ge::GRAPH_SUCCESS;
}

namespace Ops::Base {
namespace {

constexpr int64_t kUnknownDim = -1;
constexpr int64_t kUnknownRank = -2;

}  // namespace

bool IsUnknownRank(const gert::Shape& shape) { return shape == gert::Shape{kUnknownRank}; }

bool IsUnknownShape(const gert::Shape& shape) {
  const int64_t* dims = &shape[0];
  return std::count(dims, dims + shape.GetDimNum(), kUnknownDim) > 0;
}

void SetUnknownRank(gert::Shape& shape) { shape = {kUnknownRank}; }

void SetUnknownShape(int64_t rank, gert::Shape& shape) {
  shape.SetDimNum(rank);
  std::fill_n(&shape[0], shape.GetDimNum(), kUnknownDim);
}

const gert::Shape& EnsureNotScalar(const gert::Shape& shape) {
  static const gert::Shape kOne{1};
  return shape.IsScalar() ? kOne : shape;
}

bool BroadcastShape(const std::vector<const gert::Shape*>& inputs, gert::Shape* output) {
  if (output == nullptr || std::ranges::count(inputs, nullptr) > 0) return false;
  gert::Shape result;
  for (const gert::Shape* input : inputs) {
    while (result.GetDimNum() < input->GetDimNum()) result.AppendDim(1);
  }
  for (const gert::Shape* input : inputs) {
    const size_t skipped = result.GetDimNum() - input->GetDimNum();
    for (size_t i = 0; i < input->GetDimNum(); ++i) {
      int64_t& dim = result[skipped + i];
      if (dim == 1) dim = (*input)[i];
      if ((*input)[i] != 1 && (*input)[i] != dim) return false;
    }
  }
  *output = result;
  return true;
}

ge::graphStatus InferShape4Elewise(gert::InferShapeContext* context) {
  OP_CHECK_NULL_WITH_CONTEXT(context, context->GetInputShape(0));
  for (size_t i = 0; i < context->GetComputeNodeOutputNum(); ++i) {
    *context->GetOutputShape(i) = *context->GetInputShape(0);
  }
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context) {
  return InferShape4Broadcast(context, context->GetComputeNodeInputNum());
}

ge::graphStatus InferShape4Broadcast(gert::InferShapeContext* context, size_t inputNum) {
  OP_CHECK_IF(inputNum > context->GetComputeNodeInputNum(),
              OP_LOGE(context, "the operator has fewer than %zu inputs", inputNum),
              return ge::GRAPH_FAILED);
  std::vector<const gert::Shape*> inputs(inputNum);
  for (size_t i = 0; i < inputs.size(); ++i) inputs[i] = context->GetInputShape(i);
  OP_CHECK_IF(!BroadcastShape(inputs, context->GetOutputShape(0)),
              OP_LOGE(context, "the shapes of the inputs do not broadcast"),
              return ge::GRAPH_FAILED);
  return ge::GRAPH_SUCCESS;
}

ge::graphStatus InferShape4Reduce(gert::InferShapeContext* context) {
  const gert::Tensor* axes = context->GetInputTensor(1);
  OP_CHECK_NULL_WITH_CONTEXT(context, axes);
  OP_CHECK_NULL_WITH_CONTEXT(context, context->GetOutputShape(0));
  std::vector<int64_t> list(axes->GetShapeSize());
  for (size_t i = 0; i < list.size(); ++i) {
    OP_CHECK_NULL_WITH_CONTEXT(context, axes->GetAddr());
    list[i] = axes->GetDataType() == ge::DT_INT32 ? axes->GetData<int32_t>()[i]
                                                  : axes->GetData<int64_t>()[i];
  }
  const bool* keepsDims = context->GetAttrs()->GetBool(0);
  return foothill::reduceShape(*context->GetInputShape(0), list, keepsDims != nullptr && *keepsDims,
                               *context->GetOutputShape(0));
}

}  // namespace Ops::Base
