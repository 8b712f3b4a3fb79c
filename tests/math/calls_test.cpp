// Axpy, the sequences, and the rules that every high-level call follows.
#include <algorithm>
#include <utility>

#include "foothill/ascendc/basic/copy.h"
#include "foothill/ascendc/basic/pipe.h"
#include "foothill/ascendc/basic/queue.h"
#include "foothill/ascendc/highlevel/axpy.h"
#include "foothill/ascendc/highlevel/math.h"
#include "foothill/ascendc/highlevel/sequences.h"
#include "math/tensors.h"
#include "tiling/math_tiling.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using Sizes = std::pair<uint32_t, uint32_t>;

constexpr Launching kWithoutAutoSync{.autoSync = false};

Sizes axpySizes(const std::vector<int64_t>& dims, uint32_t typeSize) {
  Sizes sizes{1, 1};
  GetAxpyMaxMinTmpSize(ge::Shape(dims), typeSize, false, sizes.first, sizes.second);
  return sizes;
}

template <class T, class U>
void checkAxpy(uint32_t count, uint32_t scratchBytes) {
  SCOPED_TRACE(testing::Message() << count << " elements, " << scratchBytes << " bytes");
  constexpr Real kScalar = 1 + 0x1p-10L;
  const auto kernel = [&] {
    const LocalTensor<T> dst = randomSlot<T>(0, count + 1);
    const LocalTensor<U> src = randomSlot<U>(1, count);
    const std::vector<Real> before = numbersIn(dst, count + 1);
    const std::vector<Real> x = numbersIn(src, count);
    Axpy(dst, src, static_cast<float>(kScalar), scratchOf(scratchBytes), count);
    const std::vector<Real> after = numbersIn(dst, count + 1);
    for (uint32_t i = 0; i <= count; ++i) {
      const auto product = i < count ? static_cast<float>(x[i] * kScalar) : 0.0F;
      const Real sum = roundTo(isa::kElementType<T>, product + static_cast<float>(before[i]));
      ASSERT_EQ(ulpError(isa::kElementType<T>, after[i], sum), 0) << "element " << i;
    }
  };
  runKernel(kernel, kWithoutAutoSync);
}

TEST(HighLevelAxpy, WorksInFloatWithAnyAllowedScratchSpace) {
  for (const uint32_t count : {1U, 128U, 129U, 1001U}) {
    const auto [most, least] = axpySizes({count}, sizeof(half));
    for (const uint32_t bytes : {least, least + 200, most}) {
      checkAxpy<half, half>(count, bytes);
      checkAxpy<float, half>(count, bytes);
    }
    checkAxpy<float, float>(count, 0);
  }
}

TEST(HighLevelAxpy, HasTheDocumentedScratchSizes) {
  EXPECT_EQ(axpySizes({128}, 4), Sizes(0, 0));
  EXPECT_EQ(axpySizes({2, 128}, 2), Sizes(2048, 1024));
  EXPECT_EQ(axpySizes({32}, 2), Sizes(1024, 1024));
  EXPECT_EQ(axpySizes({}, 2), Sizes(1, 1));
  Sizes factor;
  GetAxpyTmpBufferFactorSize(2, factor.first, factor.second);
  EXPECT_EQ(factor, Sizes(4, 0));
  GetAxpyTmpBufferFactorSize(4, factor.first, factor.second);
  EXPECT_EQ(factor, Sizes(1, 0));
}

template <class T, const CumSumConfig& config>
void checkCumSum() {
  constexpr uint32_t kRows = 5;
  constexpr uint32_t kColumns = 48;
  constexpr size_t kCount = size_t{kRows} * kColumns;
  std::vector<Real> sums(kCount);
  // Floats hold these sums exactly, and halves do not.
  for (size_t i = 0; i < kCount; ++i) sums[i] = static_cast<Real>(i * 37 % 2001) - 300;
  uint32_t most = 0;
  uint32_t least = 0;
  GetCumSumMaxMinTmpSize(ge::Shape({kRows, kColumns}), sizeof(T), config.isLastAxis, false, most,
                         least);
  runKernel([&] {
    const LocalTensor<T> src = slotWith<T>(1, sums);
    auditFootprints([&] {
      CumSum<T, config>(slot<T>(0), slot<T>(2), src, scratchOf(least), {kRows, kColumns});
    });
    for (size_t i = 0; i < kCount; ++i) {
      if (config.isLastAxis && i % kColumns != 0) sums[i] += sums[i - 1];
      if (!config.isLastAxis && i >= kColumns) sums[i] += sums[i - kColumns];
    }
    for (Real& sum : sums) sum = roundTo(isa::kElementType<T>, sum);
    EXPECT_EQ(numbersIn(slot<T>(0), kCount), sums);
    const std::vector<Real> lastRow(sums.end() - kColumns, sums.end());
    EXPECT_EQ(numbersIn(slot<T>(2), kColumns) == lastRow, config.outputLastRow);
  });
}

constexpr auto kSklansky = CumSumAlgorithm::CUMSUM_ALGORITHM_SKLANSKY;
constexpr CumSumConfig kDown{false, false, true};
constexpr CumSumConfig kDownByHalves{false, false, false, kSklansky};
constexpr CumSumConfig kAlongByHalves{true, false, true, kSklansky};

TEST(Sequences, CumSumAddsInFloatAlongEitherAxis) {
  checkCumSum<half, defaultCumSumConfig>();
  checkCumSum<float, kDown>();
  checkCumSum<half, kDownByHalves>();
  checkCumSum<float, kAlongByHalves>();
}

TEST(Sequences, CumSumKeepsTheOrderOfItsAlgorithm) {
  runKernel([] {
    // Adding 1 to 2^24 changes nothing, but adding 2 does.
    const LocalTensor<float> src = slotWith<float>(1, {0x1p24, 0, 1, 1, 0, 0, 0, 0});
    CumSum(slot<float>(0), slot<float>(2), src, scratchOf(32), {1, 8});
    EXPECT_EQ(numbersIn(slot<float>(0), 8).back(), 0x1p24);
    CumSum<float, kAlongByHalves>(slot<float>(0), slot<float>(2), src, scratchOf(32), {1, 8});
    EXPECT_EQ(numbersIn(slot<float>(0), 8).back(), 0x1p24 + 2);
  });
}

template <class T>
void checkProgression(Real first, Real step) {
  constexpr int32_t kCount = 301;
  runKernel([&] {
    std::vector<Real> expected(kCount + 1);
    for (int32_t i = 0; i < kCount; ++i)
      expected[i] = roundTo(isa::kElementType<T>, first + (i * step));
    const LocalTensor<T> values = slotWith<T>(1, {first, step});
    const LocalTensor<T> dst = slotWith<T>(0, std::vector<Real>(kCount + 1));
    Arange(dst, elementsOf(values)[0], elementsOf(values)[1], kCount);
    EXPECT_EQ(numbersIn(dst, kCount + 1), expected);
    ArithProgression<T>(slot<T>(2), elementsOf(values)[0], elementsOf(values)[1], kCount);
    EXPECT_EQ(numbersIn(slot<T>(2), kCount), numbersIn(dst, kCount));
  });
}

TEST(Sequences, ArangeRoundsEachElementOnce) {
  checkProgression<float>(-7, 0.1F);
  checkProgression<half>(1000, 0.375);
  checkProgression<int16_t>(32000, 5);
  checkProgression<int32_t>(16777217, -3);
}

TEST(HighLevelCall, RefusesBadArgumentsByName) {
  const struct {
    void (*kernel)();
    const char* kind;
    const char* phrase;
    const char* chip = "Ascend910B1";
  } cases[] = {
      {[] { Sin(slot<float>(0), slot<float>(1), scratchOf(224), 64); }, "bad-parameter",
       "'Sin' needs at least 256 bytes in 'sharedTmpBuffer', but it has 224"},
      {[] { Axpy(slot<half>(0), slot<half>(1), 2, scratchOf(992), 64); }, "bad-parameter",
       "'Axpy' needs at least 1024 bytes"},
      {[] { Axpy(slot<half>(0), slot<float>(1), 2, scratchOf(1024), 64); }, "unsupported-on-soc",
       "a float source to a half destination"},
      {[] { Axpy(slot<half>(0), slot<half>(4), 2, scratchOf(1024), 64); }, "operand-overlap",
       "as scratch space, but it is part of 'src'"},
      {[] { Tanh(slot<float>(4), slot<float>(1), scratchOf(256), 64); }, "operand-overlap",
       "as scratch space, but it is part of 'dst'"},
      {[] { Tanh(slot<float>(0)[8], slot<float>(0), scratchOf(256), 64); }, "operand-overlap",
       "cannot work in place"},
      {[] { Silu(slot<float>(0), slot<float>(0), 64); }, "operand-overlap", "cannot work in place"},
      {[] { Erf(slot<float>(0, 8), slot<float>(1), scratchOf(256), 9); }, "local-out-of-bounds",
       "'Erf' writes 'dst'"},
      {[] { Erf(slot<float>(0), slot<float>(1)[1], scratchOf(256), 9); }, "misaligned", "'src'"},
      {[] { Floor(slot<int32_t>(0), slot<int32_t>(1), 8); }, "unsupported-on-soc", "int32_t"},
      {[] { Log(slot<float>(0), slot<float>(1), 8); }, "unsupported-on-soc",
       "'Log' does not exist on Ascend310B4", "Ascend310B4"},
      {[] { CumSum(slot<half>(0), slot<half>(2), slot<half>(1), {2, 8}); }, "bad-parameter",
       "multiple of 32 bytes"},
      {[] { Arange(slot<float>(0), 0, 1, -1); }, "bad-parameter", "count = -1"},
  };
  for (const auto& [kernel, kind, phrase, chip] : cases) {
    EXPECT_TRUE(found(tryKernel(kernel, {.chip = chip}), kind, {phrase, "calls_test.cpp"}));
  }
}

TEST(HighLevelCall, WorksInPlaceAndOrdersItselfWithinThePipe) {
  const auto kernel = [] {
    const LocalTensor<float> values = slot<float>(0);
    Duplicate(values, 0, 8);
    Sigmoid(values, values, scratchOf(256), 8);
    Adds(values, values, 1, 8);
    EXPECT_EQ(numbersIn(values, 8), std::vector<Real>(8, 1.5));
  };
  runKernel(kernel, kWithoutAutoSync);
}

TEST(HighLevelCall, OverwritesNoMoreScratchSpaceThanTheHostSays) {
  uint32_t most = 0;
  uint32_t least = 0;
  GetSinMaxMinTmpSize(SinConfig{}, ge::Shape({200}), sizeof(float), false, most, least);
  runKernel([&] {
    const LocalTensor<uint8_t> scratch = slotWith<uint8_t>(4, std::vector<Real>(4096, 7));
    Sin(slot<float>(0), slot<float>(1), scratch, 200);
    EXPECT_EQ(std::ranges::count(numbersIn(scratch, 4096), 7), 4096 - most);
  });
}

TEST(HighLevelCall, LeavesScratchSpaceAndAReusedSourceUndefined) {
  std::vector<float> out(64);
  for (const uint32_t spoiled : {1U, 4U}) {
    const Outcome outcome = tryKernel([&] {
      for (const uint32_t index : {1U, 4U}) Duplicate(slot<float>(index), 1, 64);
      Sin<float, true>(slot<float>(0), slot<float>(1), scratchOf(256), 64);
      PipeBarrier<PIPE_ALL>();
      DataCopy(globalOf(out), slot<float>(spoiled), 64);
    });
    EXPECT_TRUE(found(outcome, "uninitialized-read", {"'Sin'"}));
    EXPECT_NE(out[0], 1);
  }
}

TEST(HighLevelCall, BorrowsTheFreeRestOfUb) {
  const auto leaving = [](uint32_t freeBytes) {
    return tryKernel([&] {
      TPipe pipe;
      TBuf<TPosition::VECCALC> buffer;
      pipe.InitBuffer(buffer, (192 * 1024) - freeBytes);
      const LocalTensor<float> all = buffer.Get<float>();
      Duplicate(all, 0, static_cast<int32_t>(all.GetSize()));
      Cos(all, all, 512);
      EXPECT_EQ(std::count(elementsOf(all), elementsOf(all) + all.GetSize(), 0.0F),
                all.GetSize() - 512);
    });
  };
  EXPECT_EQ(leaving(256).text, "");
  EXPECT_TRUE(found(leaving(224), "buffer-overflow", {"'Cos'", "256"}));
}

}  // namespace
}  // namespace foothill::test
