// The operator's definition, from which aclnnNewOperator is generated, and its tiling.
#include "log/log.h"
#include "new_operator_tiling_data.h"
#include "register/op_def_registry.h"
#include "tiling/platform/platform_ascendc.h"
#include "util/math_util.h"

namespace optiling {

static ge::graphStatus Tiling(gert::TilingContext* context) {
  const gert::Shape& shape = context->GetOutputShape(0)->GetStorageShape();
  OP_CHECK_IF(context->GetInputShape(0)->GetStorageShape() != shape ||
                  context->GetInputShape(1)->GetStorageShape() != shape,
              OP_LOGE(context, "x, y and z must have one shape"), return ge::GRAPH_FAILED);

  auto* plan = context->GetTilingData<NewOperatorTilingData>();
  plan->length = shape.GetShapeSize();
  plan->tileLength = 4096;
  plan->scale = *context->GetAttrs()->GetFloat(0);

  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  const auto tiles = Ops::Base::CeilDiv<uint64_t>(plan->length, plan->tileLength);
  return context->SetBlockDim(std::min<uint64_t>(tiles, platform.GetCoreNumAiv()));
}

}  // namespace optiling

namespace ops {

class NewOperator : public OpDef {
 public:
  explicit NewOperator(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT, ge::DT_FLOAT16}).FormatList({ge::FORMAT_ND});
    Input("y").Follow("x");
    Output("z").Follow("x");
    Attr("scale").AttrType(OPTIONAL).Float(1);
    AICore().SetTiling(optiling::Tiling);
    AICore().AddConfig("ascend910b").AddConfig("ascend310b").AddConfig("ascend950");
  }
};

OP_ADD(NewOperator);

}  // namespace ops
