// Hands its kernel a number for each kind of parameter.
#include <cstring>

#include "../op_kernel/every_tiling.h"
#include "register/op_def_registry.h"

namespace {

template <class List>
float sumOf(const List* list) {
  float sum = 0;
  for (size_t at = 0; at < list->GetSize(); ++at) sum += static_cast<float>(list->GetData()[at]);
  return sum;
}

ge::graphStatus tiling(gert::TilingContext* context) {
  const auto* attributes = context->GetAttrs();
  const auto sizeOfPart = [&](size_t index) {
    return context->GetDynamicInputShape(0, index)->GetStorageShape().GetShapeSize();
  };
  *context->GetTilingData<EveryTiling>() = {{
      static_cast<float>(sizeOfPart(0) + sizeOfPart(1)),
      context->GetOptionalInputShape(1) == nullptr ? 0.0F : 1.0F,
      0,
      sumOf(attributes->GetListInt(0)),
      sumOf(attributes->GetListFloat(1)),
      sumOf(attributes->GetAttrPointer<gert::TypedContinuousVector<bool>>(2)),
      static_cast<float>(std::strlen(attributes->GetStr(3))),
      static_cast<float>(*attributes->GetInt(4)),
  }};
  return context->SetBlockDim(1);
}

}  // namespace

namespace ops {

class Every : public OpDef {
 public:
  explicit Every(const char* name) : OpDef(name) {
    Input("parts").ParamType(DYNAMIC).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Input("bias").ParamType(OPTIONAL).DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Input("factor").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND}).Scalar();
    Output("seen").DataType({ge::DT_FLOAT}).Format({ge::FORMAT_ND});
    Attr("integers").ListInt();
    Attr("reals").ListFloat();
    Attr("flags").ListBool();
    Attr("text").String();
    Attr("from").Int();
    AICore().SetTiling(tiling).AddConfig("ascend910b");
  }
};

OP_ADD(Every);

}  // namespace ops
