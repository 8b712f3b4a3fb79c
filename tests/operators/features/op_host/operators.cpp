// Two operators that use the framework's rarer parts.
#include "../op_kernel/pick_key.h"
#include "register/op_def_registry.h"
#include "register/tilingdata_base.h"
#include "tiling/tiling_api.h"

namespace optiling {

BEGIN_TILING_DATA_DEF(Inner)
TILING_DATA_FIELD_DEF(uint8_t, small);
TILING_DATA_FIELD_DEF_ARR(int16_t, 3, triple);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(InnerOp, Inner)

BEGIN_TILING_DATA_DEF(Outer)
TILING_DATA_FIELD_DEF(uint8_t, first);
TILING_DATA_FIELD_DEF_STRUCT(Inner, inner);
TILING_DATA_FIELD_DEF(float, scale);
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, cube);
TILING_DATA_FIELD_DEF(int64_t, last);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(Echo, Outer)

static ge::graphStatus tileEcho(gert::TilingContext* context) {
  Outer data;
  const int16_t triple[] = {2, 3, -4};
  data.set_first(1);
  data.inner.set_triple(triple);
  data.set_scale(*context->GetAttrs()->GetFloat(0));
  data.cube.set_Kb(6);
  data.set_last(context->GetOptionalInputTensor(2)->GetData<int64_t>()[1]);
  gert::TilingData* raw = context->GetRawTilingData();
  data.SaveToBuffer(raw->GetData(), raw->GetCapacity());
  raw->SetDataSize(data.GetDataSize());
  context->GetWorkspaceSizes(1)[0] =
      platform_ascendc::PlatformAscendC(context->GetPlatformInfo()).GetLibApiWorkSpaceSize() + 64;
  context->SetTilingKey(7);
  context->SetNeedAtomic(true);
  return context->SetBlockDim(1);
}

static ge::graphStatus tilePick(gert::TilingContext* context) {
  const int64_t mode = *context->GetAttrs()->GetInt(0);
  context->GetTilingData<Narrow>()->value = 11;
  if (mode == 30) context->GetTilingData<Wide>()->wider = 12;
  ASCENDC_TPL_SEL_PARAM(context, context->GetInputDesc(0)->GetDataType(), mode);
  return context->SetBlockDim(1);
}

}  // namespace optiling

namespace ops {

struct Echo : OpDef {
  explicit Echo(const char* name) : OpDef(name) {
    Input("list").ParamType(DYNAMIC).DataType({ge::DT_FLOAT});
    Input("absent").ParamType(OPTIONAL).DataType({ge::DT_FLOAT16});
    Input("known").DataType({ge::DT_INT64}).ValueDepend(REQUIRED);
    Output("y").DataType({ge::DT_FLOAT}).InitValue({ScalarType::FLOAT32, -1});
    Attr("scale").Float();
    AICore().SetTiling(optiling::tileEcho).AddConfig("ascend910b");
  }
};
OP_ADD(Echo);

struct Pick : OpDef {
  explicit Pick(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT});
    Output("y").DataType({ge::DT_FLOAT}).OutputShapeDependOnCompute();
    Attr("mode").Int();
    Attr("later").AttrType(OPTIONAL).Int(1).Version(1);
    AICore().SetTiling(optiling::tilePick).AddConfig("ascend910b");
  }
};
OP_ADD(Pick);

}  // namespace ops
