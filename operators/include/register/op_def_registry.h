// An operator's definition. Operator projects compile this as C++11.
#pragma once

#include <vector>

#include "foothill/graph_operator.h"
#include "graph/ascend_string.h"
#include "register/op_impl_registry.h"
#include "register/op_param_def.h"

namespace ops {

enum class FormatCheckOption : uint32_t { DEFAULT, STRICT };
enum class CommentSection : uint32_t {
  CATEGORY,
  BRIEF,
  CONSTRAINTS,
  RESTRICTIONS,
  SEE,
  THIRDPARTYFWKCOMPAT
};

/// What differs on one family of chips.
class OpAICoreConfig {
 public:
  OpAICoreConfig();
  explicit OpAICoreConfig(const char* soc);
  OpAICoreConfig(const OpAICoreConfig&);
  OpAICoreConfig& operator=(const OpAICoreConfig&);
  ~OpAICoreConfig();

  /// Replaces the parameter of that name.
  OpParamDef& Input(const char* name);
  OpParamDef& Output(const char* name);
  /// `opFile.value` names the kernel's file, and `opInterface.value` its function.
  OpAICoreConfig& ExtendCfgInfo(const char* key, const char* value);

  // Only a graph reads these.
  OpAICoreConfig& DynamicCompileStaticFlag(bool /*flag*/) { return *this; }
  OpAICoreConfig& DynamicFormatFlag(bool /*flag*/) { return *this; }
  OpAICoreConfig& DynamicRankSupportFlag(bool /*flag*/) { return *this; }
  OpAICoreConfig& DynamicShapeSupportFlag(bool /*flag*/) { return *this; }
  OpAICoreConfig& NeedCheckSupportFlag(bool /*flag*/) { return *this; }
  OpAICoreConfig& PrecisionReduceFlag(bool /*flag*/) { return *this; }

  const char* computeUnit = "";
  const char* kernelFile = "";
  const char* kernelName = "";
  std::vector<OpParamDef> inputs;
  std::vector<OpParamDef> outputs;
};

class OpAICoreDef {
 public:
  OpAICoreDef& SetTiling(gert::OpImplRegisterV2::TilingKernelFunc function);
  OpAICoreDef& AddConfig(const char* soc, const OpAICoreConfig& config = OpAICoreConfig());
  OpAICoreDef& LaunchWithZeroEleOutputTensors(bool launches);

  // Only a graph calls these.
  using Query = ge::graphStatus (*)(const ge::Operator& op, ge::AscendString& result);
  OpAICoreDef& SetCheckSupport(Query /*function*/) { return *this; }
  Query GetCheckSupport() const { return nullptr; }
  OpAICoreDef& SetOpSelectFormat(Query /*function*/) { return *this; }
  OpAICoreDef& SetOpSupportInfo(Query /*function*/) { return *this; }
  OpAICoreDef& SetOpSpecInfo(Query /*function*/) { return *this; }

  gert::OpImplRegisterV2::TilingKernelFunc tiling = nullptr;
  std::vector<OpAICoreConfig> configs;
  bool launchesWhenEmpty = false;
};

}  // namespace ops

namespace foothill {

struct DeclaredOperator {
  const char* type = "";
  std::vector<ops::OpParamDef> inputs;
  std::vector<ops::OpParamDef> outputs;
  std::vector<ops::OpAttrDef> attributes;
  ops::OpAICoreDef core;
  gert::OpImplRegisterV2::InferShapeKernelFunc inferShape = nullptr;
  bool strictFormats = false;
};

}  // namespace foothill

namespace ops {

class OpDef {
 public:
  explicit OpDef(const char* type);
  OpDef(const OpDef&);
  OpDef& operator=(const OpDef&);
  ~OpDef();

  OpParamDef& Input(const char* name);
  OpParamDef& Output(const char* name);
  OpAttrDef& Attr(const char* name);
  OpAICoreDef& AICore() { return foothillDeclared.core; }
  OpDef& SetInferShape(gert::OpImplRegisterV2::InferShapeKernelFunc function);
  OpDef& FormatMatchMode(FormatCheckOption option);

  // Only a graph uses these.
  OpDef& SetInferDataType(gert::OpImplRegisterV2::InferDataTypeKernelFunc /*function*/) {
    return *this;
  }
  OpDef& SetInferShapeRange(gert::OpImplRegisterV2::InferShapeRangeKernelFunc /*function*/) {
    return *this;
  }
  OpDef& EnableFallBack() { return *this; }
  OpDef& Comment(CommentSection /*section*/, const char* /*text*/) { return *this; }

  /// The prefix avoids a clash with members of the user's class.
  foothill::DeclaredOperator foothillDeclared;
};

}  // namespace ops

namespace foothill {

// `type` must be a literal: its address identifies the library that registers it. The functions
/// run on first use.
bool addOperator(const char* type, ops::OpDef (*define)(const char* type));
bool addOperatorConfig(const char* type, const char* soc, ops::OpAICoreConfig (*configure)());

}  // namespace foothill

#define FUNC_CHECK_SUPPORTED "check_supported"

namespace optiling {

/// Registers a query apart from OP_ADD. Only a graph would call it.
struct OpCheckFuncHelper {
  OpCheckFuncHelper(const char* /*purpose*/, const char* /*type*/, ops::OpAICoreDef::Query) {}
};

}  // namespace optiling

#define OP_ADD(Type, ...) \
  FOOTHILL_AT_LOAD(       \
      ::foothill::addOperator(#Type, [](const char* type) -> ::ops::OpDef { return Type(type); }))

#define REGISTER_OP_AICORE_CONFIG(Type, soc, ...) \
  FOOTHILL_AT_LOAD(::foothill::addOperatorConfig(#Type, #soc, __VA_ARGS__))
