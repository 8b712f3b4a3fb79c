// Mistakes in an operator's definition and in its host functions.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <functional>

#include "foothill/finding_claim.h"
#include "foothill/operators/operator.h"
#include "foothill/runtime/api_call.h"
#include "register/op_def_registry.h"
#include "support/scoped_settings.h"

namespace foothill::operators {
namespace {

using ge::DT_FLOAT, ge::DT_INT64, ge::FORMAT_ND;
using testing::IsSubstring;
using Deed = std::function<void(gert::ExtendedKernelContext*)>;

/// What the tiling and inference functions of `Faulty` do. Tiling then asks for no blocks.
Deed deed;

template <class Context>
ge::graphStatus doDeed(Context* context) {
  deed(context);
  return ge::GRAPH_SUCCESS;
}

struct Faulty : ops::OpDef {
  explicit Faulty(const char* name) : OpDef(name) {
    Input("x").DataType({DT_FLOAT});
    Input("axis").DataType({DT_INT64});
    Input("hint").DataType({DT_INT64}).ValueDepend(ops::OPTIONAL);
    Output("y").DataType({DT_FLOAT});
    SetInferShape(doDeed<gert::InferShapeContext>);
    AICore().SetTiling(doDeed<gert::TilingContext>).AddConfig("ascend910b").AddConfig("ascend310b");
  }
};
OP_ADD(Faulty);

constexpr int64_t kOnDevice = 42;

Invocation call() {
  const Operand real{DT_FLOAT, FORMAT_ND, {{1}, {1}}};
  const Operand whole{DT_INT64, FORMAT_ND, {{1}, {1}}, nullptr, &kOnDevice};
  return {{{real}, {whole}, {whole}}, {{real}}};
}

struct Result {
  std::string failure;
  std::string findings;
};

Result resultOf(const std::function<void()>& body) {
  const FindingClaim claim;
  const std::optional<runtime::Error> error = runtime::errorOf(body);
  return {error ? fmt::format("{} {}", error->code, error->what()) : "", claim.text()};
}

Result tile(const Deed& chosen) {
  deed = chosen;
  return resultOf([] { makePlan(*findOperator("Faulty"), call()); });
}

/// A sanitizer would stop the read of a null pointer before it crashes.
__attribute__((no_sanitize("address", "undefined"), noinline)) int64_t load(const void* address) {
  return *static_cast<const volatile int64_t*>(address);
}

void readAbsentTensor(gert::ExtendedKernelContext* context) {
  EXPECT_NE(load(context->GetInputTensor(9)), 0);
}

int64_t recurse(int64_t depth) { return depth < 0 ? 0 : recurse(depth + 1) + 1; }

TEST(Callbacks, ACrashFailsTheCallAndNamesTheFunction) {
  const std::pair<Deed, const char*> cases[] = {
      {readAbsentTensor, "through a null pointer"},
      {[](auto*) { std::abort(); }, "aborts"},
      {[](auto*) { recurse(0); }, "overflows its stack"},
  };
  for (const auto& [crash, cause] : cases) {
    const Result result = tile(crash);
    EXPECT_PRED_FORMAT2(IsSubstring, "561002 tiling of operator Faulty", result.failure);
    EXPECT_PRED_FORMAT2(IsSubstring, cause, result.findings);
    EXPECT_PRED_FORMAT2(IsSubstring, "[crash]", result.findings);
  }
  deed = readAbsentTensor;
  Invocation invocation = call();
  EXPECT_PRED_FORMAT2(IsSubstring, "561001 InferShape of operator Faulty touches",
                      resultOf([&] { inferShapes(*findOperator("Faulty"), invocation); }).failure);
  EXPECT_EQ(tile([](auto*) {}).findings, "");
}

TEST(CallbacksDeathTest, ACrashIsTheProcessesWithSignalsOffOrAfterTheCall) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto withoutSignals = [] {
    device::settings().signals = false;
    tile([](auto*) { std::abort(); });
  };
  EXPECT_EXIT(withoutSignals(), testing::KilledBySignal(SIGABRT), "");
  const auto afterAnException = [] {
    tile([](auto*) { throw std::runtime_error("no"); });
    std::abort();
  };
  EXPECT_EXIT(afterAnException(), testing::KilledBySignal(SIGABRT), "");
}

TEST(Callbacks, DataWithoutValueDependIsNamedAndOnlyThe310BGivesIt) {
  int64_t seen = 0;
  const std::string line = fmt::format("mistakes_test.cpp:{}: ", __LINE__ + 2);
  const Deed read = [&](auto* context) {
    const auto* data = context->GetInputTensor(1)->template GetData<int64_t>();
    seen = load(data);
  };
  const std::string message = "tiling of operator Faulty asks for the data of input 'axis'";

  const Result split = tile(read);
  EXPECT_PRED_FORMAT2(IsSubstring, line + "error: " + message, split.findings);
  EXPECT_PRED_FORMAT2(IsSubstring, "Input(\"axis\").ValueDepend", split.findings);
  EXPECT_PRED_FORMAT2(IsSubstring, "561002 " + message, split.failure);

  const test::ScopedSettings settings("Ascend310B4");
  EXPECT_PRED_FORMAT2(IsSubstring, line + "warning: " + message, tile(read).findings);
  EXPECT_EQ(seen, kOnDevice);
}

TEST(Callbacks, MayAskWhetherADeclaredValueIsThere) {
  const auto ask = [](size_t input) {
    return tile([=](auto* c) { EXPECT_EQ(c->GetInputTensor(input)->GetAddr(), nullptr); }).findings;
  };
  EXPECT_EQ(ask(2), "");
  EXPECT_PRED_FORMAT2(IsSubstring, "warning: ", ask(1));
}

TEST(Callbacks, ANegativeWorkspaceIsRefused) {
  const Result result = tile([](auto* context) {
    auto* tiling = static_cast<gert::TilingContext*>(context);
    tiling->SetBlockDim(1);
    tiling->GetWorkspaceSizes(1)[0] = -8;
  });
  EXPECT_PRED_FORMAT2(IsSubstring, "asks for a workspace of -8 bytes", result.failure);
}

/// What the definition of `Chosen` says of its input.
std::function<void(ops::OpParamDef&)> declare;

struct Chosen : ops::OpDef {
  explicit Chosen(const char* name) : OpDef(name) { declare(Input("x")); }
};
OP_ADD(Chosen);

TEST(Definition, SomeCallsExcludeEachOther) {
  const std::vector types{DT_FLOAT};
  const std::vector formats{FORMAT_ND};
  const std::pair<decltype(declare), const char*> cases[] = {
      {[&](auto& x) { x.DataType(types).DataTypeList(types); }, "DataType and DataTypeList"},
      {[&](auto& x) { x.DataType(types).FormatList(formats).Format(formats); },
       "Format and FormatList"},
      {[&](auto& x) { x.DataTypeList(types).UnknownShapeFormat(formats); },
       "DataTypeList and UnknownShapeFormat"},
      {[&](auto& x) { x.DataType(types).UnknownShapeFormat(formats).FormatList(formats); },
       "FormatList and UnknownShapeFormat"},
      {[&](auto& x) { x.DataType(types).Format(formats).UnknownShapeFormat(formats); }, nullptr},
  };
  // A definition is resolved once for each chip.
  const catalog::Chip* chip = catalog::allChips().data();
  const auto find = [] { findOperator("Chosen"); };
  for (const auto& [calls, names] : cases) {
    declare = calls;
    const test::ScopedSettings settings((chip++)->name);
    device::settings().strict = true;
    const std::string failure = resultOf(find).failure;
    device::settings().strict = false;
    const Result lenient = resultOf(find);
    EXPECT_EQ(lenient.failure, "");
    if (names == nullptr) {
      EXPECT_EQ(failure + lenient.findings, "");
    } else {
      EXPECT_PRED_FORMAT2(IsSubstring, names, failure);
      EXPECT_PRED_FORMAT2(IsSubstring, names, lenient.findings);
    }
  }
}

}  // namespace
}  // namespace foothill::operators
