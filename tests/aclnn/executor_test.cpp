// aclnn's objects, executors and l0op functions, as a hand-written aclnn function uses them.
#include <gtest/gtest.h>

#include <cmath>
#include <complex>
#include <functional>
#include <sstream>
#include <vector>

#include "aclnn_kernels/arithmetic.h"
#include "aclnn_kernels/common/op_error_check.h"
#include "aclnn_kernels/rearrange.h"
#include "calls.h"
#include "foothill/finding_claim.h"
#include "support/scoped_settings.h"

namespace foothill::test {
namespace {

TEST(Types, PromoteAsTheTableSays) {
  using namespace ge;
  const DataType types[] = {DT_BOOL,      DT_UINT8,     DT_INT8,      DT_INT16, DT_INT32,
                            DT_INT64,     DT_FLOAT16,   DT_BF16,      DT_FLOAT, DT_DOUBLE,
                            DT_COMPLEX32, DT_COMPLEX64, DT_COMPLEX128};
  // The upper triangle, as hexadecimal indices.
  std::istringstream table(
      "0123456789abc 133456789abc 23456789abc 3456789abc 456789abc 56789abc 6889abc 789bbc 89bbc "
      "9ccc abc bc c");
  for (size_t row = 0; row < std::size(types); ++row) {
    std::string cells;
    table >> cells;
    for (size_t k = 0; k < cells.size(); ++k) {
      const DataType expected = types[std::stoi(cells.substr(k, 1), nullptr, 16)];
      EXPECT_EQ(op::PromoteType(types[row], types[row + k]), expected) << row << " " << row + k;
      EXPECT_EQ(op::PromoteType(types[row + k], types[row]), expected) << row << " " << row + k;
    }
    EXPECT_EQ(op::PromoteType(types[row], DT_UINT32), DT_UNDEFINED);
  }
  EXPECT_TRUE(op::CanCast(DT_DOUBLE, DT_FLOAT16) && op::CanCast(DT_INT64, DT_UINT8));
  EXPECT_FALSE(op::CanCast(DT_FLOAT, DT_INT64) || op::CanCast(DT_INT8, DT_BOOL) ||
               op::CanCast(DT_COMPLEX64, DT_DOUBLE));
}

TEST(Types, ScalarsConvertAndKnowTheirRange) {
  double value = 70000.9;
  const aclScalar* scalar = aclCreateScalar(&value, ACL_DOUBLE);
  EXPECT_EQ(scalar->ToInt32(), 70000);
  EXPECT_TRUE(scalar->CheckOverflows<op::fp16_t>() && scalar->CheckOverflows<uint16_t>());
  EXPECT_FALSE(scalar->CheckOverflows<op::bfloat16>() || scalar->CheckOverflows<int32_t>());
  EXPECT_OK(aclDestroyScalar(scalar));
}

TEST(Descriptors, GiveBackWhatTheyWereGiven) {
  const Dims dims = {3, 5};
  const aclTensorDesc* desc = aclCreateTensorDesc(ACL_FLOAT16, 2, dims.data(), ACL_FORMAT_NC);
  EXPECT_EQ(aclGetTensorDescSize(desc), 30U);
  EXPECT_EQ(aclGetTensorDescElementCount(desc), 15U);
  EXPECT_EQ(aclGetTensorDescFormat(desc), ACL_FORMAT_NC);
  EXPECT_EQ(aclGetTensorDescDim(desc, 1), 5);
  EXPECT_EQ(aclGetTensorDescDim(desc, 2), -1);
  aclDestroyTensorDesc(desc);
  EXPECT_EQ(aclGetTensorDescType(desc), ACL_DT_UNDEFINED);

  int word = 0;
  aclDataBuffer* buffer = aclCreateDataBuffer(nullptr, 0);
  EXPECT_OK(aclUpdateDataBuffer(buffer, &word, sizeof word));
  EXPECT_EQ(aclGetDataBufferAddr(buffer), &word);
  EXPECT_OK(aclDestroyDataBuffer(buffer));
  EXPECT_TRUE(failed(aclDestroyDataBuffer(buffer), ACL_ERROR_RT_INVALID_HANDLE, "was destroyed"));
}

TEST_F(Aclnn, ATemporaryAndItsSlackCountAsWritten) {
  aclTensor* out = tensor(Floats(3), {3});
  EXPECT_OK(prepare(tensor(Floats(3), {3}), out, [](auto* x, auto* executor) {
    return doubled(doubled(x, executor), executor);
  }));
  ASSERT_GT(bytes_, 3 * sizeof(float));
  void* workspace = fresh(bytes_);
  EXPECT_OK(CommonOpExecutorRun(workspace, bytes_, executor_, nullptr));
  EXPECT_OK(aclrtSynchronizeDevice());
  const FindingClaim claim;
  std::vector<char> copy(bytes_);
  EXPECT_OK(aclrtMemcpy(copy.data(), bytes_, workspace, bytes_, ACL_MEMCPY_DEVICE_TO_HOST));
  EXPECT_STREQ(claim.text(), "");
}

TEST_F(Aclnn, TensorsDescribeThemselves) {
  const aclTensor* x = tensor(Floats(9), {2, 3}, ACL_FLOAT, {1, 2}, 3);
  int64_t* strides = nullptr;
  uint64_t count = 0;
  int64_t offset = 0;
  EXPECT_OK(aclGetViewStrides(x, &strides, &count));
  EXPECT_EQ(Dims(strides, strides + count), (Dims{1, 2}));
  delete[] strides;
  EXPECT_OK(aclGetViewOffset(x, &offset));
  EXPECT_EQ(offset, 3);
  for (const Dims& shape : {Dims{2, -1}, Dims(26, 1), Dims{1L << 40, 1L << 40}}) {
    EXPECT_EQ(tensor(Floats(1), shape), nullptr);
    EXPECT_NE(recentText(), "");
  }
}

TEST_F(Aclnn, AViewIsValidWhileItStaysInItsStorage) {
  aclTensor* x = tensor(Floats(6), {2, 3});
  EXPECT_TRUE(op::Validate(x));
  x->SetViewOffset(1);
  EXPECT_FALSE(op::Validate(x));
  EXPECT_FALSE(op::Validate(nullptr));
}

TEST_F(Aclnn, DeadAndForeignHandlesGiveAStatus) {
  aclTensor* x = tensor(Floats(2), {2});
  aclTensor* member = tensor(Floats(2), {2});
  EXPECT_OK(aclDestroyTensorList(aclCreateTensorList(&member, 1)));
  EXPECT_TRUE(failed(aclDestroyTensor(member), 161002, "was destroyed"));
  EXPECT_TRUE(failed(prepare(member, x, doubled), 161002, "aclnnProbeGetWorkspaceSize: aclTensor"));
  EXPECT_TRUE(failed(prepare(reinterpret_cast<aclTensor*>(64), x, doubled), 161002, "no live"));
  EXPECT_TRUE(failed(plan(x, x, doubled, nullptr, &executor_), 161001, "workspaceSize is null"));
  EXPECT_TRUE(failed(run(), 161001, "is null"));
  executor_ = reinterpret_cast<aclOpExecutor*>(x);
  EXPECT_TRUE(failed(run(), 161002, "is an aclTensor, not an aclOpExecutor"));
  EXPECT_EQ(aclSetAclOpExecutorRepeatable(nullptr), 561103);
}

TEST_F(Aclnn, AnExecutorRunsOnceAndOutlivesItsTensorsAndARefusal) {
  aclTensor* x = tensor({1, 2}, {2});
  aclTensor* out = tensor({0, 9, 0}, {2}, ACL_FLOAT, {2});
  EXPECT_OK(prepare(x, out, doubled));
  EXPECT_OK(aclDestroyTensor(x));
  EXPECT_TRUE(failed(CommonOpExecutorRun(nullptr, bytes_, executor_, nullptr), 161001,
                     "workspace is null"));
  EXPECT_TRUE(
      failed(CommonOpExecutorRun(nullptr, 0, executor_, nullptr), 161002, "needs a workspace of"));
  EXPECT_OK(run());
  EXPECT_EQ(read(out, 3), (Floats{2, 9, 4}));
  aclOpExecutor* used = executor_;
  EXPECT_OK(prepare(out, out, doubled));
  executor_ = used;
  EXPECT_TRUE(failed(run(), 161002, "runs only once"));
}

TEST_F(Aclnn, ARepeatableExecutorFollowsNewAddresses) {
  aclTensor* x = tensor({1, 2}, {2});
  aclTensor* out = tensor({0, 0}, {2});
  EXPECT_OK(prepare(x, out, doubled));
  EXPECT_EQ(bytes_, 0U) << "the sum goes straight to the output";
  EXPECT_OK(aclSetAclOpExecutorRepeatable(executor_));
  EXPECT_OK(run());
  EXPECT_EQ(read(out, 2), (Floats{2, 4}));
  EXPECT_OK(aclSetInputTensorAddr(executor_, 0, x, tensor({5, 6}, {2})->GetData()));
  EXPECT_OK(aclSetTensorAddr(executor_, 1, out, tensor({0, 0}, {2})->GetData()));
  EXPECT_EQ(aclSetOutputTensorAddr(executor_, 1, out, nullptr), 161002);
  EXPECT_OK(run());
  EXPECT_EQ(read(out, 2), (Floats{10, 12}));
  EXPECT_OK(aclDestroyAclOpExecutor(executor_));
  EXPECT_TRUE(failed(run(), 161002, "was destroyed"));
}

TEST_F(Aclnn, CallsThatTheDocumentsRefuseWarnAndFailWhenStrict) {
  aclTensor* x = tensor(Floats(16), {2});
  auto* data = static_cast<char*>(x->GetData());
  const int64_t length = 2;
  const auto create = [&](void* address) {
    const aclTensor* made =
        aclCreateTensor(&length, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, address);
    return made == nullptr ? 161002 : aclDestroyTensor(made);
  };
  const auto move = [&](bool repeatable, void* address) {
    EXPECT_OK(prepare(x, x, doubled));
    if (repeatable) aclSetAclOpExecutorRepeatable(executor_);
    return aclSetInputTensorAddr(executor_, 0, x, address);
  };
  const auto finalise = [](bool twice) {
    EXPECT_OK(aclnnInit(nullptr));
    if (twice) aclnnFinalize();
    return aclnnFinalize();
  };
  const std::pair<std::function<aclnnStatus(bool)>, const char*> cases[] = {
      {[&](bool wrong) { return create(data + (wrong ? 4 : 32)); }, "4 bytes past a multiple"},
      {[&](bool wrong) { return aclSetRawTensorAddr(x, data + (wrong ? 8 : 32)); }, "8 bytes past"},
      {[&](bool wrong) { return move(true, data + (wrong ? 16 : 32)); }, "16 bytes past"},
      {[&](bool wrong) { return move(!wrong, data); }, "not repeatable"},
      {finalise, "called already"},
  };
  for (const auto& [call, reason] : cases) {
    const ScopedSettings settings(device::processChip().name);
    const FindingClaim claim("refused-call");
    EXPECT_OK(call(true));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, reason, claim.text());
    device::settings().strict = true;
    EXPECT_OK(call(false));
    EXPECT_TRUE(failed(call(true), 161002, reason));
  }
}

TEST_F(Aclnn, AViewPastItsAllocationIsRefusedBeforeAnythingRuns) {
  aclTensor* out = tensor({7, 7}, {2});
  EXPECT_OK(prepare(tensor({1, 2}, {2}, ACL_FLOAT, {1000}), out, doubled));
  EXPECT_TRUE(failed(run(), 161002, "overrun an allocation"));
  EXPECT_EQ(read(out, 2), (Floats{7, 7}));
}

TEST_F(Aclnn, CastsWrapIntegersAndTruncateReals) {
  using Bytes = std::vector<int8_t>;
  EXPECT_EQ((cast<int8_t, int32_t>({300, -129}, ACL_INT32, ACL_INT8)), (Bytes{44, 127}));
  EXPECT_EQ((cast<int8_t, uint64_t>({300, ~0UL}, ACL_UINT64, ACL_INT8)), (Bytes{44, -1}));
  EXPECT_EQ((cast<int8_t, float>({-1.9F, 1e9F, NAN}, ACL_FLOAT, ACL_INT8)), (Bytes{-1, 127, 0}));
  EXPECT_EQ((cast<int8_t, double>({-1.9, 1e9, NAN}, ACL_DOUBLE, ACL_INT8)), (Bytes{-1, 127, 0}));
  EXPECT_EQ((cast<int8_t, float>({0.25F, -0.0F}, ACL_FLOAT, ACL_BOOL)), (Bytes{1, 0}));
  EXPECT_EQ((cast<float, int8_t>({2, 0}, ACL_BOOL, ACL_FLOAT)), (Floats{1, 0}));
  EXPECT_EQ((cast<float, std::complex<double>>({{3, 4}}, ACL_COMPLEX128, ACL_FLOAT)), Floats{3});
}

TEST_F(Aclnn, RearrangesElements) {
  struct Case {
    Body body;
    Dims shape;
    Floats expected;
  };
  using namespace l0op;
  // x is {{0, 1, 2}, {3, 4, 5}}, stored by columns.
  const Case cases[] = {
      {Contiguous, {2, 3}, {0, 1, 2, 3, 4, 5}},
      {[](auto* x, auto* e) { return Reshape(x, ints(e, {-1, 2}), e); },
       {3, 2},
       {0, 1, 2, 3, 4, 5}},
      {[](auto* x, auto* e) { return Transpose(x, ints(e, {-1, 0}), e); },
       {3, 2},
       {0, 3, 1, 4, 2, 5}},
      {[](auto* x, auto* e) { return Slice(x, ints(e, {1, 1}), ints(e, {1, -1}), e); },
       {1, 2},
       {4, 5}},
      {[](auto* x, auto* e) { return SqueezeNd(UnsqueezeNd(x, ints(e, {0, -1}), e), -1, e); },
       {1, 2, 3},
       {0, 1, 2, 3, 4, 5}},
      {[](auto* x, auto* e) { return BroadcastTo(UnsqueezeNd(x, 1, e), ints(e, {2, 2, 3}), e); },
       {2, 2, 3},
       {0, 1, 2, 0, 1, 2, 3, 4, 5, 3, 4, 5}},
      {[](auto*, auto* e) {
         return Fill(nullptr, e->ConvertToTensor(e->AllocScalar(7), ge::DT_FLOAT), ints(e, {3}), e);
       },
       {3},
       {7, 7, 7}},
      {[](auto* x, auto* e) {
         const aclTensor* firstColumn = Slice(x, ints(e, {0, 0}), ints(e, {2, 1}), e);
         return Cast(ReduceAny(LogicalAnd(x, firstColumn, e), ints(e, {1}), false, e), ge::DT_FLOAT,
                     e);
       },
       {2},
       {0, 1}},
  };
  for (const Case& row : cases) {
    aclTensor* out = tensor(Floats(row.expected.size(), -1), row.shape);
    const aclTensor* x = tensor({0, 3, 1, 4, 2, 5}, {2, 3}, ACL_FLOAT, {1, 2});
    EXPECT_OK(prepare(x, out, [&](auto* input, auto* executor) {
      const aclTensor* result = row.body(input, executor);
      EXPECT_TRUE(result != nullptr && op::ToShapeVector(result->GetViewShape()) == row.shape);
      return result;
    }));
    EXPECT_OK(run());
    EXPECT_EQ(read(out, row.expected.size()), row.expected) << &row - cases;
  }
}

TEST_F(Aclnn, DividesRealsAndRefusesIntegers) {
  aclTensor* x = tensor({1, -6}, {2});
  const auto overFour = [](auto* in, auto* e) {
    return l0op::RealDiv(in, e->ConvertToTensor(e->AllocScalar(4), in->GetDataType()), e);
  };
  EXPECT_OK(prepare(x, x, overFour));
  EXPECT_OK(run());
  EXPECT_EQ(read(x, 2), (Floats{0.25, -1.5}));
  x->SetDataType(ge::DT_INT32);
  EXPECT_TRUE(failed(prepare(x, x, overFour), 561103, "RealDiv for DT_INT32"));
}

TEST_F(Aclnn, CastsABlockedTensorWithItsPadding) {
  const auto blocked = [](aclTensor* plain) {
    plain->SetStorageFormat(ge::FORMAT_FRACTAL_NZ);
    plain->SetStorageShape({1, 1, 2, 2});
    return plain;
  };
  const auto toFloat = [](auto* in, auto* e) { return l0op::Cast(in, ge::DT_FLOAT, e); };
  const aclTensor* x = blocked(tensor<int32_t>({1, 0, 3, 0}, {2, 1}, ACL_INT32));
  aclTensor* out = tensor(Floats(4, -1), {2, 1});
  EXPECT_TRUE(failed(prepare(x, out, toFloat), 561103, "FRACTAL_NZ into ND"));
  EXPECT_OK(prepare(x, blocked(out), toFloat));
  EXPECT_OK(run());
  EXPECT_EQ(read(out, 4), (Floats{1, 0, 3, 0}));
}

TEST_F(Aclnn, TransposesInPlace) {
  aclTensor* x = tensor({1, 2, 3, 4}, {2, 2});
  EXPECT_OK(
      prepare(x, x, [](auto* in, auto* e) { return l0op::Transpose(in, ints(e, {1, 0}), e); }));
  EXPECT_OK(run());
  EXPECT_EQ(read(x, 4), (Floats{1, 3, 2, 4}));
}

TEST_F(Aclnn, AFailedStepNamesItsCause) {
  aclTensor* x = tensor({1, 2}, {2});
  const std::pair<Body, const char*> cases[] = {
      {[](auto* in, auto* e) { return l0op::Reshape(in, op::Shape{3}, e); }, "differ in size"},
      {[](auto* in, auto* e) { return l0op::BroadcastTo(in, ints(e, {3}), e); }, "not broadcast"},
      {[](auto* in, auto* e) { return l0op::Cast(in, ge::DT_INT4, e); }, "DT_INT4"},
      {[](auto* in, auto* executor) {
         return ADD_TO_LAUNCHER_LIST_AICORE(Absent, OP_INPUT(in), OP_OUTPUT(in)) == 0 ? in
                                                                                      : nullptr;
       },
       "defines the operator Absent"},
      {[](auto* in, auto* executor) {
         const op::internal::AicpuTaskSpace space("Erf");
         return ADD_TO_LAUNCHER_LIST_AICPU(Erf, OP_INPUT(in), OP_OUTPUT(in)) == 0 ? in : nullptr;
       },
       "no AI CPU kernel Erf"},
  };
  for (const auto& [body, cause] : cases) EXPECT_TRUE(failed(prepare(x, x, body), 561103, cause));
}

}  // namespace
}  // namespace foothill::test
