// What the vector unit reports, and its raw intrinsics.
#include "foothill/ascendc/basic/cast.h"
#include "foothill/ascendc/basic/copy.h"
#include "foothill/ascendc/basic/gather.h"
#include "foothill/ascendc/basic/pipe.h"
#include "foothill/ascendc/basic/queue.h"
#include "foothill/ascendc/basic/reduce.h"
#include "foothill/ascendc/basic/tensor_operators.h"
#include "foothill/ascendc/basic/vector_intrinsics.h"
#include "vector/random_call.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using Values = std::vector<double>;

TEST(Overlap, IsReportedWhereADeviceMayComputeSomethingElse) {
  const auto x = tile<float>(0);
  const auto y = tile<float>(1);
  const auto reports = [](const std::function<void()>& kernel, const char* phrase) {
    return found(tryKernel(kernel), "operand-overlap", {phrase});
  };
  EXPECT_TRUE(reports([&] { Abs(x[64], x, 128); }, "an earlier repeat"));
  EXPECT_TRUE(reports([&] { Abs(x, x[8], 64); }, "the same repeat"));
  EXPECT_TRUE(reports([&] { Add(x, x, y, 64, 2, {1, 1, 1, 0, 0, 8}); }, "'src0'"));
  EXPECT_TRUE(reports([&] { Div(x, y, x, 64, 2, {1, 1, 1, 0, 8, 0}); }, "'src1'"));
  EXPECT_TRUE(reports([&] { Cast(x, tile<half>(0), RoundMode::CAST_NONE, 128); }, "an earlier"));
  EXPECT_TRUE(reports([&] { Copy(x[64], x, 64, 2, {1, 1, 8, 8}); }, "an earlier repeat"));
  EXPECT_TRUE(reports([&] { Brcb(x, x, 2, {}); }, "an earlier repeat"));
  EXPECT_TRUE(reports([&] { Gather(x, x, tile<uint32_t>(1), 0, 8); }, "cannot work in place"));
}

TEST(Strides, OfZeroDoNotLetAHugeCountRunOn) {
  const auto x = tile<float>(0);
  const Outcome outcome = tryKernel([&] {
    SetMaskCount();
    Duplicate(x, 1.0F, INT32_MAX, 1, 0, 0);
  });
  EXPECT_TRUE(found(outcome, "bad-parameter", {"more than 64 MiB"}));
}

TEST(Overlap, IsSilentWhereEachByteIsReadFirst) {
  runKernel([] {
    const auto x = countingTile<float>(0);
    Cast(tile<half>(0), x, RoundMode::CAST_NONE, 1024);
    EXPECT_EQ(firstOf(tile<half>(0)[1022], 2), (Values{1022, 1023}));
    Cast(x, tile<half>(0)[1024], RoundMode::CAST_NONE, 1024);

    countingTile<float>(0);
    Add(x, x, x[64], 512);
    EXPECT_EQ(firstOf(x[510], 3), (Values{510 + 574, 511 + 575, 512}));
    Adds(x, x, 1, 64, 2, {2, 2, 1, 1});
    Add(x, x, x[8], 8, 4, {1, 1, 1, 2, 2, 2});
    WholeReduceSum(x, x, 64, 16, 1, 1, 8);
    ReduceMax(x, x, x, 1024, true);
    uint64_t kept = 0;
    GatherMask(x, x, 1, false, 0, {1, 16, 8, 0}, kept);
  });
}

TEST(MaskMode, MustBeRestoredBeforeTheKernelEnds) {
  EXPECT_TRUE(found(tryKernel([] { SetMaskCount(); }), "mode-not-restored",
                    {"rules_test.cpp:" + std::to_string(__LINE__ - 1), "SetMaskNorm"}));
  runKernel([] {
    SetMaskCount();
    Duplicate(tile<float>(0), 0, 8);
  });
}

Outcome selectWithBuffersOf(uint32_t bytes, SELMODE mode, const char* chip = "Ascend910B1") {
  return tryKernel(
      [=] {
        TPipe pipe;
        TBuf<> buffer;
        pipe.InitBuffer(buffer, bytes);
        const auto x = buffer.Get<float>();
        Duplicate(x, 1, 64);
        Duplicate(x[x.GetSize() - 8], 1, 8);
        Select(x, x.ReinterpretCast<uint8_t>(), x, x, mode, 64);
      },
      {.chip = chip});
}

TEST(LibraryScratch, IsReportedWhenABufferReachesIt) {
  constexpr uint32_t kLimit = 184 * 1024;
  constexpr SELMODE kTensors = SELMODE::VSEL_TENSOR_TENSOR_MODE;
  EXPECT_TRUE(found(selectWithBuffersOf(kLimit + 32, kTensors), "buffer-overflow",
                    {"'Select'", "184 KiB"}));
  EXPECT_EQ(selectWithBuffersOf(kLimit, kTensors).text, "");
  EXPECT_EQ(selectWithBuffersOf(kLimit + 32, SELMODE::VSEL_CMPMASK_SPR).text, "");
  EXPECT_EQ(selectWithBuffersOf(248 * 1024, kTensors, "Ascend310B4").text, "");
}

TEST(LibraryScratch, IsReallyOverwritten) {
  runKernel([] {
    const auto top = tileOf<float>(184 * 1024 / kReach, {1});
    Select(tile<float>(0), tile<uint8_t>(1), tile<float>(0), 0, SELMODE::VSEL_TENSOR_SCALAR_MODE,
           8);
    EXPECT_NE(elementsOf(top)[0], 1);
  });
}

TEST(Intrinsics, ComputeOnRawPointersUnderTheMaskRegister) {
  runKernel([] {
    float* out = elementsOf(tile<float>(0));
    float* counting = elementsOf(countingTile<float>(1));
    float* twos = elementsOf(tile<float>(2));
    half* halves = elementsOf(tile<half>(3));
    const auto step = [](const Values& wanted) {
      EXPECT_EQ(firstOf(tile<float>(0), wanted.size()), wanted);
    };
    set_mask_count();
    set_vector_mask(0, 4);
    vector_dup(twos, 2, 1, 1, 1, 8, 8);
    vmul(out, counting, twos, 1, 1, 1, 1, 8, 8, 8);
    step({0, 2, 4, 6, 0});
    vadds(out, out, 0.5F, 1, 1, 1, 8, 8);
    vconv_f322f16r(halves, out, 1, 1, 1, 4, 8);
    vaxpy(out, halves, 1, 1, 1, 1, 8, 4);
    vconv_f322f32z(out, out, 1, 1, 1, 8, 8);
    step({1, 5, 9, 13});
    vcadd(out, out, 1, 1, 1, 8, true);
    EXPECT_EQ(get_acc_val(), isa::scalarBits(28.0F));
    vcadd(nullptr, twos, 1, 1, 1, 8, true);
    EXPECT_EQ(get_acc_val(), isa::scalarBits(8.0F));
    set_mask_norm();
    set_vector_mask(0, 0b1111);

    vcmp_lt(counting, twos, 1, 1, 1, 1, 8, 8, 8);
    vsel(out, counting, twos, 1, 1, 1, 1, 8, 8, 8, 0);
    step({0, 1, 2, 2});
    vcmpvs_ge(halves, counting, 3, 1, 1, 1, 8, 8);
    vreducev2(out, counting, halves, 1, 1, 0, 8, 0);
    step({3, 4, 5});
    EXPECT_EQ(get_rsvd_cnt(), 61);
    vcmax(out, counting, 2, 1, 1, 8, ONLY_VALUE);
    step({3, 67});
    const auto base = static_cast<uint32_t>(reinterpret_cast<uintptr_t>(counting));
    vgather(out, elementsOf(tileOf<uint32_t>(4, {40, 4, 0, 8})), base, 8, 1);
    step({10, 1, 0, 2});
  });
}

TEST(Intrinsics, TransposeThroughAddressRegisters) {
  runKernel([] {
    countingTile<half>(1);
    uint64_t rows[32];
    for (uint32_t row = 0; row < 32; ++row)
      rows[row] = tile<half>(row / 16).GetPhyAddr(row % 16 * 16);
    for (const ub_addr8_t target : {VA0, VA1, VA2, VA3})
      set_va_reg_sb(target, &rows[size_t{8} * target]);
    scatter_vnchwconv_b16(VA0, VA2, 1, 0, 0);
    EXPECT_EQ(firstOf(tile<half>(0)[15], 3), (Values{240, 1, 17}));
  });
}

}  // namespace
}  // namespace foothill::test
