#include "register/op_impl_registry.h"

namespace {

ge::graphStatus inferShape(gert::InferShapeContext* context) {
  *context->GetOutputShape(0) = *context->GetInputShape(0);
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_INFERSHAPE(Addcdiv).InferShape(inferShape);

}  // namespace
