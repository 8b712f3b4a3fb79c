// The host framework, short of compiling a kernel.
#include <gtest/gtest.h>

#include <bit>
#include <functional>

#include "foothill/operators/operator.h"
#include "foothill/runtime/api_call.h"
#include "foothill/template_key.h"
#include "log/log.h"
#include "op_host/tiling_base.h"
#include "opdev/make_op_executor.h"
#include "register/op_def_registry.h"
#include "torch_extension/tiling_utils_math.h"
#include "util/const_util.h"
#include "util/fp16.h"
#include "util/math_util.h"
#include "util/shape_util.h"

namespace foothill::operators {
namespace {

using ge::DT_FLOAT, ge::DT_FLOAT16, ge::DT_INT32, ge::FORMAT_ND;
using testing::IsSubstring;

/// What the tiling function of `Probe` does.
std::function<ge::graphStatus(gert::TilingContext*)> onTiling;

struct CompileInfo {
  int parses;
};

struct Probe : ops::OpDef {
  explicit Probe(const char* name) : OpDef(name) {
    Input("x").DataType({DT_FLOAT, DT_FLOAT16}).FormatList({FORMAT_ND});
    Input("bias").ParamType(ops::OPTIONAL).Follow("x");
    Input("list").ParamType(ops::DYNAMIC).DataTypeList({DT_INT32, DT_FLOAT});
    Output("y").Follow("x");
    Attr("scale").AttrType(ops::OPTIONAL).Float(2.5);
    Attr("axes").AttrType(ops::OPTIONAL).ListInt({3, 4});
    Attr("mode").AttrType(ops::OPTIONAL).String("sum");
    AICore().AddConfig("ascend910b");
  }
};
OP_ADD(Probe);
IMPL_OP_OPTILING(Probe)
    .Tiling([](gert::TilingContext* context) { return onTiling(context); })
    .TilingParse<CompileInfo>([](gert::TilingParseContext* context) {
      ++context->GetCompiledInfo<CompileInfo>()->parses;
      return ge::GRAPH_SUCCESS;
    });

struct Elsewhere : ops::OpDef {
  explicit Elsewhere(const char* name) : OpDef(name) {
    Input("a").DataType({DT_FLOAT});
    Input("b").DataType({DT_FLOAT});
    Output("y").DataType({DT_FLOAT});
    SetInferShape(Ops::Base::InferShape4Broadcast).AICore().AddConfig("ascend310p");
  }
};
OP_ADD(Elsewhere);

struct Weighted : ops::OpDef {
  explicit Weighted(const char* name) : OpDef(name) {
    for (const char* input : {"a", "b", "table"}) Input(input).DataType({DT_FLOAT});
    Output("y").DataType({DT_FLOAT});
    SetInferShape([](gert::InferShapeContext* context) {
      return Ops::Base::InferShape4Broadcast(context, 2);
    });
  }
};
OP_ADD(Weighted);

struct Shaped : ops::OpDef {
  explicit Shaped(const char* name) : OpDef(name) {
    Input("dims").DataType({DT_INT32}).ValueDepend(ops::REQUIRED);
    Output("y").DataType({DT_FLOAT});
    SetInferShape([](gert::InferShapeContext* context) {
      gert::Shape& shape = *context->GetOutputShape(0);
      const bool isKnown =
          Ops::Base::GetConstIntToShape<gert::InferShapeContext>(context, 0, shape);
      return isKnown ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
    });
  }
};
OP_ADD(Shaped);

struct Ragged : ops::OpDef {
  explicit Ragged(const char* name) : OpDef(name) {
    Input("x").DataType({DT_FLOAT, DT_FLOAT16, DT_INT32});
    Output("y").DataType({DT_FLOAT, DT_FLOAT16});
  }
};
OP_ADD(Ragged);

Operand operand(ge::DataType type, std::initializer_list<int64_t> dims) {
  return {type, FORMAT_ND, {dims, dims}};
}

Invocation probeCall(ge::DataType outputType = DT_FLOAT) {
  return {{{operand(DT_FLOAT, {2, 3})}, {}, {operand(DT_INT32, {5}), operand(DT_INT32, {7})}},
          {{operand(outputType, {1})}}};
}

std::string failureOf(const std::function<void()>& body) {
  try {
    body();
  } catch (const runtime::Error& error) {
    return std::to_string(error.code) + " " + error.what();
  }
  return "no failure";
}

std::string failureOfPlan(const char* type, const Invocation& call) {
  return failureOf([&] { makePlan(*findOperator(type), call); });
}

TEST(Definition, ListsOfTypesMultiplyTheParallelOnes) {
  const Definition& probe = *findOperator("Probe");
  EXPECT_EQ(probe.inputs[0].types, (std::vector{DT_FLOAT, DT_FLOAT16, DT_FLOAT, DT_FLOAT16}));
  EXPECT_EQ(probe.inputs[2].types, (std::vector{DT_INT32, DT_INT32, DT_FLOAT, DT_FLOAT}));
  EXPECT_EQ(probe.outputs[0].types, probe.inputs[0].types);
  EXPECT_EQ(findOperator("Unknown"), nullptr);
}

TEST(Definition, ParallelListsMustAgreeInLength) {
  EXPECT_PRED_FORMAT2(IsSubstring, "'y' of operator Ragged lists 2",
                      failureOf([] { findOperator("Ragged"); }));
}

TEST(Inference, AnOutputFollowsItsInput) {
  Invocation call = probeCall();
  inferShapes(*findOperator("Probe"), call);
  EXPECT_EQ(call.outputs[0][0].shape.GetStorageShape(), (gert::Shape{2, 3}));
}

TEST(Inference, AFunctionGivesShapesOrItsReason) {
  const Definition& op = *findOperator("Elsewhere");
  Invocation call{{{operand(DT_FLOAT, {4, 1, 0})}, {operand(DT_FLOAT, {3, 1})}},
                  {{operand(DT_FLOAT, {})}}};
  inferShapes(op, call);
  EXPECT_EQ(call.outputs[0][0].shape.GetStorageShape(), (gert::Shape{4, 3, 0}));
  call.inputs[1][0] = operand(DT_FLOAT, {2});
  EXPECT_PRED_FORMAT2(IsSubstring, "561001 InferShape of operator Elsewhere failed: the shapes",
                      failureOf([&] { inferShapes(op, call); }));
}

TEST(Inference, ABroadcastMayLeaveTheLastInputsOut) {
  Invocation call{{{operand(DT_FLOAT, {4, 1})}, {operand(DT_FLOAT, {3})}, {operand(DT_FLOAT, {7})}},
                  {{operand(DT_FLOAT, {})}}};
  inferShapes(*findOperator("Weighted"), call);
  EXPECT_EQ(call.outputs[0][0].shape.GetStorageShape(), (gert::Shape{4, 3}));
}

TEST(Inference, AShapeMayBeTheValueOfAnInput) {
  const int32_t dims[] = {6, 5};
  Invocation call{{{operand(DT_INT32, {2})}}, {{operand(DT_FLOAT, {})}}};
  call.inputs[0][0].hostData = dims;
  inferShapes(*findOperator("Shaped"), call);
  EXPECT_EQ(call.outputs[0][0].shape.GetStorageShape(), (gert::Shape{6, 5}));
}

TEST(Inference, ReductionsTakeNegativeAxes) {
  const gert::Shape input{2, 3, 4};
  const int64_t axes[] = {0, -1, 3};
  gert::Shape output;
  Ops::Base::ReduceDimsWithKeepDims(&input, axes, 2, &output);
  EXPECT_EQ(output, (gert::Shape{1, 3, 1}));
  Ops::Base::ReduceDimsWithoutKeepDims(&input, axes, 2, &output);
  EXPECT_EQ(output, gert::Shape{3});
  EXPECT_EQ(Ops::Base::ReduceDimsWithKeepDims(&input, axes, 3, &output), ge::GRAPH_FAILED);
}

TEST(Tiling, SeesTensorsByPlaceAndByDeclaration) {
  onTiling = [](gert::TilingContext* context) {
    EXPECT_EQ(context->GetComputeNodeInputNum(), 3U);
    EXPECT_EQ(context->GetInputShape(1)->GetStorageShape(), gert::Shape{5});
    EXPECT_EQ(context->GetInputShape(3), nullptr);
    EXPECT_EQ(context->GetOptionalInputShape(1), nullptr);
    EXPECT_EQ(context->GetDynamicInputTensor(2, 1)->GetSize(), 28U);
    EXPECT_EQ(*context->GetAttrs()->GetFloat(0), 7);
    EXPECT_EQ(context->GetAttrs()->GetListInt(1)->GetData()[1], 4);
    EXPECT_STREQ(context->GetAttrs()->GetStr(2), "sum");
    EXPECT_EQ(context->GetCompileInfo<CompileInfo>()->parses, 1);
    OP_LOGE(context, "refused %d", 3);
    return ge::GRAPH_FAILED;
  };
  Invocation call = probeCall();
  call.attributes = {int64_t{7}};
  for (int repeat = 0; repeat < 2; ++repeat) {
    EXPECT_EQ(failureOfPlan("Probe", call), "561002 tiling of operator Probe failed: refused 3");
  }
}

TEST(Tiling, EachFailureHasItsCodeAndCause) {
  onTiling = [](gert::TilingContext* /*context*/) { return ge::GRAPH_SUCCESS; };
  EXPECT_PRED_FORMAT2(IsSubstring, "asks for no blocks", failureOfPlan("Probe", probeCall()));
  EXPECT_PRED_FORMAT2(IsSubstring, "161002 operator Probe does not declare the combination",
                      failureOfPlan("Probe", probeCall(DT_FLOAT16)));
  EXPECT_PRED_FORMAT2(IsSubstring, "takes one tensor for 'x'", failureOfPlan("Probe", {}));
  EXPECT_PRED_FORMAT2(IsSubstring, "561003 operator Elsewhere has no AddConfig(\"ascend910b\")",
                      failureOfPlan("Elsewhere", {}));
  onTiling = [](gert::TilingContext* context) { return context->SetBlockDim(65536); };
  EXPECT_PRED_FORMAT2(IsSubstring, "asks for 65536 blocks", failureOfPlan("Probe", probeCall()));
  onTiling = [](gert::TilingContext* context) { return context->SetBlockDim(1); };
  EXPECT_PRED_FORMAT2(IsSubstring, "no kernel file probe.cpp", failureOfPlan("Probe", probeCall()));
}

TEST(Tiling, SeesATensorOfThreeDimensionsAsND) {
  ge::Format seen = ge::FORMAT_NCHW;
  onTiling = [&](gert::TilingContext* context) {
    seen = context->GetInputDesc(0)->GetOriginFormat();
    return ge::GRAPH_FAILED;
  };
  Invocation call = probeCall();
  call.inputs[0][0].format = ge::FORMAT_NCL;
  failureOfPlan("Probe", call);
  EXPECT_EQ(seen, FORMAT_ND);
}

TEST(Tiling, SeesTheAttributesThatFollowTheDeclaredOnes) {
  onTiling = [](gert::TilingContext* context) {
    const gert::RuntimeAttrs& values = *context->GetAttrs();
    if (values.GetAttrNum() != 6) return ge::GRAPH_FAILED;
    FOOTHILL_LOG(Error, context, "%ld %g %s", *values.GetInt(3), *values.GetFloat(4),
                 values.GetStr(5));
    return ge::GRAPH_FAILED;
  };
  const UniqueExecutor owner;
  aclOpExecutor* executor = owner.get();
  const aclTensor* x = executor->AllocTensor(gert::Shape{2}, DT_FLOAT);
  ADD_TO_LAUNCHER_LIST_AICORE(Probe, OP_INPUT(x, nullptr, x), OP_OUTPUT(x),
                              OP_ATTR(1, nullptr, nullptr, int8_t{-2}, 0.5, "last"));
  EXPECT_PRED_FORMAT2(IsSubstring, "failed: -2 0.5 last", aclGetRecentErrMsg());
}

/// A letter for each stage that has run.
std::string stages;

/// Takes inputs of this rank and above, which is also its key.
template <size_t rank>
struct ForRank : Ops::Base::TilingBaseClass {
  using TilingBaseClass::TilingBaseClass;

  static ge::graphStatus note(char stage) {
    stages += stage;
    return ge::GRAPH_SUCCESS;
  }
  ge::graphStatus GetPlatformInfo() override { return note('p'); }
  ge::graphStatus GetShapeAttrsInfo() override { return note('s'); }
  bool IsCapable() override {
    return TilingUtils::GetDimNum(context_->GetInputShape(0)->GetStorageShape()) >= rank;
  }
  ge::graphStatus DoOpTiling() override { return note('o'); }
  ge::graphStatus DoLibApiTiling() override { return note('l'); }
  ge::graphStatus GetWorkspaceSize() override { return note('w'); }
  ge::graphStatus PostTiling() override { return note('t'); }
  uint64_t GetTilingKey() const override { return rank; }
};
REGISTER_OPS_TILING_TEMPLATE(Probe, ForRank<1>, 30);
REGISTER_OPS_TILING_TEMPLATE(Probe, ForRank<3>, 10);
REGISTER_OPS_TILING_TEMPLATE(Probe, ForRank<2>, 20);

TEST(Tiling, TheFirstCapableClassRunsEveryStage) {
  onTiling = [](gert::TilingContext* context) {
    stages.clear();
    const auto status = Ops::Math::OpTiling::TilingRegistry::GetInstance().DoTilingImpl(context);
    stages += std::to_string(context->GetTilingKey());
    return status;
  };
  Invocation call = probeCall();
  EXPECT_PRED_FORMAT2(IsSubstring, "asks for no blocks", failureOfPlan("Probe", call));
  EXPECT_EQ(stages, "pspsolwt2");
  call.inputs[0][0] = operand(DT_FLOAT, {});
  EXPECT_PRED_FORMAT2(IsSubstring, "no registered tiling class", failureOfPlan("Probe", call));
  EXPECT_EQ(stages, "pspsps0");
}

TEST(Tiling, NothingRunsForEmptyOutputs) {
  Invocation call = probeCall();
  call.outputs[0][0] = operand(DT_FLOAT, {3, 0});
  EXPECT_EQ(makePlan(*findOperator("Probe"), call).blocks, 0U);
}

TEST(Tiling, DivisionRoundsAsNamed) {
  EXPECT_EQ(Ops::Base::CeilDiv(7, 2), 4);
  EXPECT_EQ(Ops::Base::CeilDiv(-7, 2), -3);
  EXPECT_EQ(Ops::Base::CeilDiv(7, 0), 7);
  EXPECT_EQ(Ops::Base::CeilAlign(33U, 32U), 64U);
  EXPECT_EQ(Ops::Base::FloorAlign(33, 0), 0);
}

TEST(Tiling, NamesAFormat) { EXPECT_STREQ(ge::GetFormatName(ge::FORMAT_NHWC), "NHWC"); }

TEST(Tiling, ReadsTheBitsOfSixteenBitReals) {
  EXPECT_EQ(static_cast<float>(std::bit_cast<Ops::Base::fp16_t>(uint16_t{0x3E00})), 1.5F);
  EXPECT_EQ(static_cast<float>(std::bit_cast<Ops::Base::bfloat16>(uint16_t{0x3FC0})), 1.5F);
}

ASCENDC_TPL_ARGS_DECL(Probe,
                      ASCENDC_TPL_DATATYPE_DECL(T, C_DT_FLOAT, C_DT_BF16, ASCENDC_TPL_INPUT(0)),
                      ASCENDC_TPL_UINT_DECL(N, 4, ASCENDC_TPL_UI_MIX, 2, 0, 2, 4, 5, 12, 9),
                      ASCENDC_TPL_BOOL_DECL(B, 0, 1), );
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_DATATYPE_SEL(T, C_DT_BF16),
                                     ASCENDC_TPL_UINT_SEL(N, ASCENDC_TPL_UI_LIST, 9, 4),
                                     ASCENDC_TPL_BOOL_SEL(B, 0, 1),
                                     ASCENDC_TPL_KERNEL_TYPE_SEL(ASCENDC_TPL_MIX_AIC_1_2)), );

TEST(TemplateKey, PacksValuesAndPlacesFromBitZero) {
  // The values of N are 0, 1, 2, 4, 5, 12 and 9.
  constexpr uint64_t kKey = 27 | 6 << 8 | 1 << 12;
  EXPECT_EQ(GET_TPL_TILING_KEY(ge::DT_BF16, 9, true), kKey);
  EXPECT_EQ(GET_TPL_TILING_KEY(ge::DT_BF16, 4, false), 27U | 3U << 8);
  EXPECT_EQ(template_key::decode(kFoothillKeyFields, kKey).values[1], 9U);
  EXPECT_EQ(template_key::kernelTypeOf(kFoothillKeyFields, kFoothillKeySelections, kKey), 5U);
  EXPECT_FALSE(
      template_key::isSelected(kFoothillKeyFields, kFoothillKeySelections, kKey | 1 << 13));
}

TEST(TemplateKey, AnInstanceThatIsNotSelectedHasNone) {
  EXPECT_EQ(GET_TPL_TILING_KEY(DT_FLOAT, 9, true), UINT64_MAX);
  EXPECT_EQ(GET_TPL_TILING_KEY(ge::DT_BF16, 3, true), UINT64_MAX);
  EXPECT_EQ(GET_TPL_TILING_KEY(ge::DT_BF16, 9), UINT64_MAX);
}

}  // namespace
}  // namespace foothill::operators
