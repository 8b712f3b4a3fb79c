// Gathers, transposes and sorts.
#include <array>
#include <numeric>
#include <tuple>

#include "foothill/ascendc/basic/gather.h"
#include "foothill/ascendc/basic/resample.h"
#include "foothill/ascendc/basic/sort.h"
#include "foothill/ascendc/basic/transpose.h"
#include "vector/random_call.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using Values = std::vector<double>;

TEST(Gather, AndScatterFollowTheirOffsets) {
  const auto check = [](std::mt19937_64& random) {
    const ElementType type = std::array{ElementType::Half, ElementType::UInt32}[random() % 2];
    const auto size = static_cast<uint32_t>(sizeOf(type));
    const bool gathers = random() % 2 == 0;
    RandomCall call({type, type, type}, random);
    const size_t inOrder = gathers ? 0 : 1;
    call.setStrides(inOrder,
                    {1, static_cast<uint8_t>(call.lanes.form == LaneChoice::Form::Count ? 8 : 9)});
    const std::span offsets(elementsOf(tile<uint32_t>(2)), 512);
    for (uint32_t at = 0; at < offsets.size(); ++at) offsets[at] = at * size;
    std::ranges::shuffle(offsets, random);
    call.run([&](const isa::Lanes& lanes) {
      (gathers ? isa::runGather : isa::runScatter)(
          {type, lanes, call.operand(inOrder), call.operand(1 - inOrder).tensor,
           call.operand(2).tensor, 12},
          {});
    });
    for (const Lane lane : call.lanes.activeLanes()) {
      std::byte* indexed = call.wanted(1 - inOrder) + 12 +
                           offsets[(lane.repeat * call.lanes.lanesPerRepeat) + lane.index];
      std::byte* plain = call.wanted(inOrder, lane);
      std::memcpy(gathers ? plain : indexed, gathers ? indexed : plain, size);
    }
    ASSERT_TRUE(call.matches());
  };
  sweep(12, check, "Ascend310B4");
}

TEST(Gather, StopsAtABadOffset) {
  const auto gather = [](uint32_t offset) {
    return tryKernel(
        [=] { Gather(tile<float>(0), tile<float>(1), tileOf<uint32_t>(2, {0, offset}), 0, 2); });
  };
  EXPECT_TRUE(found(gather(3), "misaligned", {"entry 1 of 'srcOffset'"}));
  EXPECT_TRUE(found(gather(kReach), "local-out-of-bounds"));
}

TEST(GatherMask, KeepsTheElementsWhoseBitsAreSet) {
  sweep(20, [](std::mt19937_64& random) {
    RandomCall call({ElementType::Float, ElementType::Float, ElementType::Float}, random);
    const auto fixed = static_cast<uint8_t>(random() % 2 == 0 ? 0 : 1 + (random() % 7));
    const bool counted = random() % 2 == 0;
    const uint32_t width = counted ? 1 + (random() % 100) : 64;
    const auto params = std::make_from_tuple<GatherMaskParams>(
        std::tuple{random() % 3, random() % 4, random() % 12, random() % 3});
    call.setStrides(1, {params.src0BlockStride, static_cast<uint8_t>(params.src0RepeatStride)});
    uint64_t kept = 0;
    call.run([&](const isa::Lanes&) {
      if (fixed != 0)
        return GatherMask(tile<float>(0), tile<float>(1), fixed, counted, width, params, kept);
      GatherMask(tile<float>(0), tile<float>(1), tile<uint32_t>(2), counted, width, params, kept);
    });
    uint64_t wanted = 0;
    for (uint32_t repeat = 0; repeat < params.repeatTimes; ++repeat) {
      const std::byte* bits = call.wanted(2) + (size_t{32} * repeat * params.src1RepeatStride);
      for (uint32_t lane = 0; lane < width; ++lane) {
        bool chosen = ((std::to_integer<int>(bits[lane / 8]) >> (lane % 8)) & 1) != 0;
        if (fixed != 0)
          chosen = fixed == 7 || (fixed < 3 ? lane % 2 == fixed - 1U : lane % 4 == fixed - 3U);
        if (chosen) std::memcpy(call.wanted(0) + (4 * wanted++), call.wanted(1, {repeat, lane}), 4);
      }
    }
    ASSERT_EQ(kept, wanted);
    ASSERT_TRUE(call.matches());
  });
}

TEST(GatherMask, CountsAllRepeatsTogetherOnThe310P) {
  runKernel(
      [] {
        uint64_t kept = 0;
        GatherMask(tile<float>(0), countingTile<float>(1), 3, true, 70, {1, 9, 16, 0}, kept);
        EXPECT_EQ(kept, 18);
        EXPECT_EQ(firstOf(tile<float>(0)[15], 4), (Values{60, 128, 132, 0}));
      },
      {.chip = "Ascend310P3"});
}

TEST(CreateVecIndex, GivesEachLaneItsPosition) {
  sweep(8, [](std::mt19937_64& random) {
    using enum ElementType;
    const ElementType type = std::array{Half, Float, Int16, Int32}[random() % 4];
    uint64_t first = 0;
    storeNumber(type, -7, &first);
    RandomCall call({type}, random);
    call.run([&](const isa::Lanes& lanes) {
      isa::runCreateIndex(type, lanes, call.operand(0), first, {});
    });
    for (const Lane lane : call.lanes.activeLanes()) {
      call.expect(lane, (lane.repeat * call.lanes.lanesPerRepeat) + lane.index - 7.0L);
    }
    ASSERT_TRUE(call.matches());
  });
}

TEST(Blocks, AreBroadcastAndGathered) {
  runKernel([] {
    const auto elements = countingTile<float>(1, 1);
    auditFootprints([&] { Brcb(tile<float>(0), elements, 2, {2, 1}); });
    EXPECT_EQ(firstOf(tile<float>(0)[7], 10), (Values{1, 9, 9, 9, 9, 9, 9, 9, 9, 2}));
    const auto offsets = tileOf<uint32_t>(2, {64, 0, 0, 0, 0, 0, 0, 32});
    auditFootprints([&] { Gatherb(tile<uint32_t>(3), tile<uint32_t>(1), offsets, 1, {1, 8}); });
    EXPECT_EQ(firstOf(tile<float>(3)[7], 2), (Values{24, 1}));
    EXPECT_EQ(tile<float>(3).GetValue(56), 9);
  });
}

TEST(Transpose, SwapsAxes) {
  runKernel([] {
    const auto square = countingTile<int16_t>(0);
    auditFootprints([&] { Transpose(square, square); });
    for (int at = 0; at < 256; ++at) EXPECT_EQ(square.GetValue(at), (at % 16 * 16) + (at / 16));

    const auto planes = countingTile<float>(0);
    const auto work = tile<uint8_t>(3);
    auditFootprints([&] {
      Transpose(tile<float>(1), planes, work, {2, 3, 2, 4, TransposeType::TRANSPOSE_NCHW2NHWC});
    });
    EXPECT_EQ(firstOf(tile<float>(1)[21], 7), (Values{7, 15, 23, 24, 32, 40, 25}));
    Transpose(tile<float>(2), tile<float>(1), work,
              {2, 3, 2, 4, TransposeType::TRANSPOSE_NHWC2NCHW});
    EXPECT_EQ(firstOf(tile<float>(2), 48), firstOf(planes, 48));
  });
}

template <class T>
void checkBlockTranspose() {
  static constexpr uint32_t kWidth = 32 / sizeof(T);
  runKernel([] {
    LocalTensor<T> dst[16];
    LocalTensor<T> src[16];
    countingTile<T>(1);
    for (uint32_t row = 0; row < 16; ++row) {
      dst[row] = tile<T>(0)[row * kWidth];
      src[row] = tile<T>(1)[row * 3 * kWidth];
    }
    auditFootprints([&] { TransDataTo5HD(dst, src, {false, true, 2, 16, 1}); });
    // Column c of the sources becomes row c of 16 elements; a row of bytes fills half a block.
    constexpr uint32_t kColumns = std::min(kWidth, 16U);
    for (uint32_t column = 0; column < 2 * kColumns; ++column) {
      const uint32_t from =
          (column / kColumns * kWidth) + (column % kColumns) + (kWidth - kColumns);
      for (uint32_t row = 0; row < 16; ++row) {
        ASSERT_EQ(tile<T>(0).GetValue((column * std::max(kWidth, 16U)) + row),
                  src[row].GetValue(from));
      }
    }
  });
}

TEST(TransDataTo5HD, TransposesBlocksOfEveryWidth) {
  checkBlockTranspose<uint8_t>();
  checkBlockTranspose<int16_t>();
  checkBlockTranspose<float>();
}

TEST(TransDataTo5HD, StartsASingleRepeatOneStrideIn) {
  runKernel([] {
    const auto lists = tile<uint64_t>(2);
    countingTile<half>(1);
    for (uint32_t row = 0; row < 16; ++row) {
      lists.SetValue(row, tile<half>(0).GetPhyAddr(16 * row));
      lists.SetValue(16 + row, tile<half>(1).GetPhyAddr(16 * row));
    }
    TransDataTo5HD<half>(lists, lists[16], {false, false, 1, 0, 1});
    EXPECT_EQ(firstOf(tile<half>(0), 2), (Values{16, 32}));
  });
}

template <class T>
void checkSortAndMerge(std::mt19937_64& random) {
  constexpr uint32_t kRecord = 8 / sizeof(T);
  std::vector<T> scores(256);
  for (T& score : scores) score = static_cast<int>(random() % 41) - 20;
  const auto runs = tile<T>(2);
  const auto source = tileOf(0, scores);
  const auto indices = countingTile<uint32_t>(1);
  const uint16_t lengths[] = {32, 32, 32, 32};
  auditFootprints([&] {
    Sort32(runs, source, indices, 8);
    MrgSort<T>(tile<T>(3), {runs, runs[32 * kRecord], runs[64 * kRecord], runs[96 * kRecord]},
               {lengths, false, 15, 2});
  });
  std::vector<uint32_t> order(256);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](uint32_t at) {
    return std::tuple(at / 128, -static_cast<float>(scores[at]), at);
  });
  for (uint32_t at = 0; at < order.size(); ++at) {
    ASSERT_EQ(tile<T>(3).GetValue(at * kRecord), scores[order[at]]);
    ASSERT_EQ(tile<uint32_t>(3).GetValue((2 * at) + 1), order[at]);
  }
}

TEST(Sort, MatchesAStableSort) {
  sweep(1, checkSortAndMerge<half>);
  sweep(1, checkSortAndMerge<float>);
}

TEST(Sort, AMergeCanStopWhenAListEnds) {
  runKernel([] {
    const auto lists = tileOf<float>(1, {9, 0, 5, 0, 7, 0, 4, 0, 3, 0});
    const uint16_t lengths[] = {2, 3, 0, 0};
    MrgSort<float>(tile<float>(0), {lists, lists[4], {}, {}}, {lengths, true, 3, 1});
    EXPECT_EQ(firstOf(tile<float>(0), 7), (Values{9, 0, 7, 0, 5, 0, 0}));
    uint16_t taken[4];
    GetMrgSortResult(taken[0], taken[1], taken[2], taken[3]);
    EXPECT_EQ(Values(taken, taken + 4), (Values{2, 1, 0, 0}));
  });
}

TEST(Sort, ProposalsCarryTheirFields) {
  runKernel(
      [] {
        const auto sorted = tile<half>(2);
        ProposalConcat(tile<half>(1), countingTile<half>(0), 2, 4);
        Concat(tile<half>(1), countingTile<half>(0, 100), 2, 1);  // its older name
        RpSort16(sorted, tile<half>(1), 2);
        const uint16_t lengths[] = {16, 16, 0, 0};
        MrgSort4<half>(tile<half>(3), {sorted, sorted[128], sorted, sorted},
                       {lengths, false, 3, 1});
        ProposalExtract(tile<half>(0), tile<half>(3), 2, 1);
        for (int at = 0; at < 32; ++at) EXPECT_EQ(tile<half>(0).GetValue(at), 131 - at);
      },
      {.chip = "Ascend310P3"});
}

TEST(Resample, InterpolatesGatheredBlocks) {
  runKernel([] {
    std::vector<uint32_t> offsets(32);
    for (uint32_t at = 0; at < offsets.size(); ++at) offsets[at] = 32 * at;
    const auto interpolate = [&](bool weightPerBlock) {
      BilinearInterpolation(tile<half>(0), countingTile<half>(1, 1), tileOf(2, offsets),
                            countingTile<half>(3, 2), 128, 2, weightPerBlock, 1, 128, 2,
                            tile<uint8_t>(4));
      return Values{tile<half>(0).GetValue(0), tile<half>(0).GetValue(16),
                    tile<half>(0).GetValue(255)};
    };
    EXPECT_EQ(interpolate(false),
              (Values{2 + (129 * 3), (17 * 2) + (145 * 3), (384 * 4) + (512 * 5)}));
    EXPECT_EQ(interpolate(true),
              (Values{2 + (129 * 10), (17 * 3) + (145 * 11), (384 * 25) + (512 * 33)}));
  });
}

TEST(Resample, PadsEachBlockFromItsEdge) {
  runKernel(
      [] {
        const auto pad = [](uint8_t mode, bool rightSide) {
          VectorPadding(tile<float>(0), countingTile<float>(1, 1), mode, rightSide, 9);
          return firstOf(tile<float>(0), 9);
        };
        EXPECT_EQ(pad(0, true), (Values{8, 8, 8, 8, 8, 8, 8, 8, 16}));
        EXPECT_EQ(pad(1, false), (Values{8, 7, 6, 5, 4, 3, 2, 1, 16}));
        EXPECT_EQ(pad(2, false), (Values{0, 8, 7, 6, 5, 4, 3, 2, 0}));
        EXPECT_EQ(pad(2, true), (Values{7, 6, 5, 4, 3, 2, 1, 0, 15}));
      },
      {.chip = "Ascend310P3"});
}

}  // namespace
}  // namespace foothill::test
