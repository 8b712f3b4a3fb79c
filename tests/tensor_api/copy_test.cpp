// The tensor API's copies and products. layout_test.cpp holds the layouts to the reference, so
// here they say where an element belongs.
#include "foothill/ascendc/tensor_api/copy.h"

#include <gtest/gtest.h>

#include <cmath>
#include <cstring>
#include <vector>

#include "foothill/ascendc/basic/cross_core.h"
#include "foothill/ascendc/basic/identity.h"
#include "foothill/ascendc/basic/sync.h"
#include "foothill/ascendc/tensor_api/mmad.h"
#include "support/kernels.h"

namespace {

using namespace AscendC::Te;
using namespace foothill::test;
using foothill::device::Space;

template <class Where, class T, class Frame>
auto at(uint64_t offset, const Frame& layout) {
  return MakeTensor(MakeMemPtr<Where, T>(offset), layout);
}

template <class T, class Frame>
auto over(std::vector<T>& values, const Frame& layout) {
  return MakeTensor(MakeMemPtr(values.data()), layout);
}

void settle() { AscendC::PipeBarrier<PIPE_ALL>(); }

/// Small whole numbers, whose products are exact.
template <class T>
std::vector<T> numbers(size_t count, int seed) {
  std::vector<T> values;
  for (size_t index = 0; index < count; ++index) {
    values.push_back(
        static_cast<T>(static_cast<int>(((index * index * 7) + (index * seed)) % 13) - 6));
  }
  return values;
}

std::vector<uint8_t> noise(size_t bytes) {
  std::vector<uint8_t> values(bytes);
  uint32_t state = 1;
  for (uint8_t& value : values) value = (state = (state * 1664525) + 1013904223) >> 24;
  return values;
}

uint64_t bitsAt(const void* memory, size_t index, size_t bits) {
  uint64_t word = 0;
  std::memcpy(&word, static_cast<const char*>(memory) + (index * bits / 8), (bits + 7) / 8);
  return bits == 4 ? (word >> (index % 2 * 4)) & 15 : word;
}

/// Copies a slice of a batch into L1, and from there into `Last` unless that is L1 too.
template <class T, class From, class To, class Last = Location::L1, class LastPattern = To>
void expectArrival(int rows, int columns) {
  constexpr size_t kBits = foothill::isa::kElementBits<T>;
  constexpr bool kGoesOn = !std::is_same_v<Last, Location::L1>;
  const std::vector<uint8_t> data = noise(size_t{3} * 192 * 256 * kBits / 8);
  const auto whole = MakeFrameLayout<From, T>(3, 192, 256);
  const auto last = MakeFrameLayout<LastPattern, T>(2, rows, columns);
  runKernel(
      [&] {
        const auto source = MakeTensor(MakeMemPtr(reinterpret_cast<const T*>(data.data())), whole);
        const auto staged = at<Location::L1, T>(0, MakeFrameLayout<To, T>(2, rows, columns));
        Copy(
            MakeCopy(CopyGM2L1{}), staged,
            source.Slice(MakeCoord(1, MakeCoord(64, 128)), MakeShape(2, MakeShape(rows, columns))));
        settle();
        if constexpr (kGoesOn) Copy(at<Last, T>(0, last), staged);
        const Space operand = std::is_same_v<Last, Location::L0A> ? Space::L0A : Space::L0B;
        const std::byte* arrived = onChip(kGoesOn ? operand : Space::L1).data();
        for (int index = 0; index < 2 * rows * columns; ++index) {
          const int matrix = index / columns / rows;
          const int row = index / columns % rows;
          const int column = index % columns;
          ASSERT_EQ(bitsAt(arrived, last(MakeCoord(matrix, MakeCoord(row, column))), kBits),
                    bitsAt(data.data(),
                           whole(MakeCoord(matrix + 1, MakeCoord(row + 64, column + 128))), kBits))
              << __PRETTY_FUNCTION__ << matrix << ", " << row << ", " << column;
        }
      },
      kOnCubeOf950);
}

TEST(TensorCopy, ChangesTheLayoutOnTheWayToL1) {
  expectArrival<half, NDExtLayoutPtn, NDExtLayoutPtn>(5, 48);
  expectArrival<half, NDExtLayoutPtn, ZNLayoutPtn>(21, 37);
  expectArrival<float, DNLayoutPtn, NZLayoutPtn>(21, 37);
  expectArrival<float, ZNLayoutPtn, ZNLayoutPtn>(24, 48);
  expectArrival<fp8_e8m0_t, ScaleADNLayoutPtn, ZZLayoutPtn>(21, 6);
  expectArrival<fp8_e8m0_t, ScaleBNDLayoutPtn, NNLayoutPtn>(6, 21);
  expectArrival<fp8_e8m0_t, NNLayoutPtn, NNLayoutPtn>(6, 32);
}

TEST(TensorCopy, LoadsOperandsOfEveryWidthWithOrWithoutATranspose) {
  expectArrival<half, NDExtLayoutPtn, NZLayoutPtn, Location::L0A>(21, 37);
  expectArrival<float, DNLayoutPtn, ZNLayoutPtn, Location::L0A, NZLayoutPtn>(32, 48);
  expectArrival<int8_t, NDLayoutPtn, NZLayoutPtn, Location::L0B, ZNLayoutPtn>(96, 64);
  expectArrival<fp4x2_e2m1_t, DNLayoutPtn, ZNLayoutPtn, Location::L0A, NZLayoutPtn>(64, 128);
}

struct WithRelu {
  using TraitType = CopyL0C2GMTrait;
  static constexpr TraitType value{RoundMode::DEFAULT, true, false};
};

TEST(TensorMmad, MultipliesABatchWithABiasAndStoresItInEachLayout) {
  constexpr int kM = 20, kK = 40, kN = 32;
  std::vector<half> a = numbers<half>(2 * kM * kK, 3), b = numbers<half>(2 * kK * kN, 5);
  std::vector<half> bias = numbers<half>(2 * kN, 1), scaled(2 * kM * kN);
  std::vector<float> byColumn(2 * kM * kN);
  alignas(32) float fractals[2 * 32 * kN];
  std::vector<uint64_t> scales(2 * kN);
  for (size_t index = 0; index < scales.size(); ++index) {
    scales[index] = foothill::isa::scalarBits(std::ldexp(1.0F, static_cast<int>(index % 3) - 1));
  }
  const auto plain = [](int rows, int columns) {
    return MakeFrameLayout<NDExtLayoutPtn>(2, rows, columns);
  };
  const auto columnMajor = MakeFrameLayout<DNLayoutPtn>(2, kM, kN);
  const auto nz = MakeFrameLayout<NZLayoutPtn>(2, kM, kN);
  runKernel(
      [&] {
        const auto stagedA = at<Location::L1, half>(0, MakeFrameLayout<NZLayoutPtn>(2, kM, kK));
        const auto stagedB = at<Location::L1, half>(8192, MakeFrameLayout<NZLayoutPtn>(2, kK, kN));
        const auto stagedBias = at<Location::L1, half>(16384, plain(1, kN));
        const auto stagedScales = at<Location::L1, uint64_t>(20480, plain(1, kN));
        const auto left = at<Location::L0A, half>(0, stagedA.Layout());
        const auto right = at<Location::L0B, half>(0, MakeFrameLayout<ZNLayoutPtn>(2, kK, kN));
        const auto table = at<Location::BIAS, float>(64, plain(1, kN));
        const auto sums = at<Location::L0C, float>(0, nz);
        Copy(stagedA, over(a, plain(kM, kK)));
        Copy(stagedB, over(b, plain(kK, kN)));
        Copy(stagedBias, over(bias, plain(1, kN)));
        Copy(stagedScales, over(scales, plain(1, kN)));
        settle();
        Copy(MakeCopy(CopyL12L0A{}), left, stagedA);
        Copy(MakeCopy(CopyL12L0B{}, CopyL12L0BTraitDefault{}), right, stagedB);
        Copy(MakeCopy(CopyL12BT{}), table, stagedBias);
        settle();
        for (int matrix = 0; matrix < 2; ++matrix) {
          const auto first = MakeCoord(matrix, MakeCoord(0, 0));
          Mmad(MakeMmad(MmadOperation{}).with({kM, kN, kK, 0, true}), sums(first), left(first),
               right(first), table(first));
        }
        settle();
        Copy(over(byColumn, columnMajor), sums);
        Copy(MakeCopy(CopyL0C2GM{}, WithRelu{}), MakeTensor(MakeMemPtr(fractals), nz), sums);
        Copy(MakeCopy(CopyL0C2GM{}).with({}), over(scaled, plain(kM, kN)), sums, stagedScales);
      },
      kOnCubeOf950);
  for (int index = 0; index < 2 * kM * kN; ++index) {
    const int matrix = index / kN / kM, row = index / kN % kM, column = index % kN;
    float sum = bias[(matrix * kN) + column];
    for (int step = 0; step < kK; ++step) {
      sum += float{a[(((matrix * kM) + row) * kK) + step]} *
             float{b[(((matrix * kK) + step) * kN) + column]};
    }
    const auto place = MakeCoord(matrix, MakeCoord(row, column));
    ASSERT_EQ(byColumn[columnMajor(place)], sum) << index;
    ASSERT_EQ(fractals[nz(place)], std::max(sum, 0.0F)) << index;
    ASSERT_EQ(float{scaled[index]}, std::ldexp(sum, (((matrix * kN) + column) % 3) - 1)) << index;
  }
}

struct Scaled {
  using TraitType = MmadTrait;
  static constexpr TraitType value{0, false, false, true, MmadType::MX};
};

TEST(TensorMmad, ScalesEach32ElementsOfAnMxProduct) {
  constexpr int kM = 20, kK = 128, kN = 24, kGroups = kK / 32;
  using Fp8 = fp8_e4m3fn_t;
  std::vector<Fp8> a = numbers<Fp8>(kM * kK, 3), b = numbers<Fp8>(kK * kN, 5);
  std::vector<fp8_e8m0_t> scales;
  for (int index = 0; index < kN * kGroups; ++index)
    scales.emplace_back(std::ldexp(1.0, (index % 5) - 2));
  std::vector<float> c(kM * kN);
  runKernel(
      [&] {
        const auto load = [](auto where, auto source, auto layout, uint64_t inL1, uint64_t offset) {
          using T = typename decltype(source)::valueType;
          Copy(at<Location::L1, T>(inL1, layout), source);
          settle();
          const auto target = at<decltype(where), T>(offset, layout);
          Copy(target, at<Location::L1, T>(inL1, layout));
          return target;
        };
        const auto left = load(Location::L0A(), over(a, MakeFrameLayout<NDLayoutPtn>(kM, kK)),
                               MakeFrameLayout<NZLayoutPtn, Fp8>(kM, kK), 0, 8192);
        const auto right = load(Location::L0B(), over(b, MakeFrameLayout<DNLayoutPtn>(kK, kN)),
                                MakeFrameLayout<ZNLayoutPtn, Fp8>(kK, kN), 8192, 0);
        load(Location::L0ScaleA(), over(scales, MakeFrameLayout<ScaleANDLayoutPtn>(kM, kGroups)),
             MakeFrameLayout<ZZLayoutPtn, 2>(kM, kGroups), 16384, 8192 / 16);
        load(Location::L0ScaleB(), over(scales, MakeFrameLayout<ScaleBDNLayoutPtn>(kGroups, kN)),
             MakeFrameLayout<NNLayoutPtn, 2>(kGroups, kN), 20480, 0);
        settle();
        const auto sums = at<Location::L0C, float>(0, MakeFrameLayout<NZLayoutPtn>(kM, kN));
        Mmad(MakeMmad(MmadOperation{}, Scaled{}).with({kM, kN, kK, 0, true}), sums, left, right);
        settle();
        Copy(over(c, MakeFrameLayout<NDLayoutPtn>(kM, kN)), sums);
      },
      kOnCubeOf950);
  for (int index = 0; index < kM * kN; ++index) {
    float sum = 0;
    for (int step = 0; step < kK; ++step) {
      const int inA = (index / kN * kK) + step, inB = (index % kN * kK) + step;
      sum += float{a[inA]} * float{scales[inA / 32]} * float{b[inB]} * float{scales[inB / 32]};
    }
    ASSERT_EQ(c[index], sum) << index;
  }
}

TEST(TensorCopy, UnfoldsASliceOfAFeatureMap) {
  constexpr int kH = 4, kW = 5, kWide = 7, kC = 32, kDepth = 9 * kC;
  std::vector<half> image = numbers<half>(kC * kH * kWide, 3);
  const auto planes = MakeFrameLayout<NCHWLayoutPtn>(1, kC, kH, kWide);
  const auto windows = MakeFrameLayout<NZLayoutPtn>(48, kDepth);
  runKernel(
      [&] {
        const auto map =
            at<Location::L1, half>(0, MakeFrameLayout<NC1HWC0LayoutPtn>(1, 2, kH, kW, 16));
        Copy(map, over(image, planes)(0, 0, 0, kWide - kW));
        settle();
        Img2ColParams<half> filter{kH * kW, kDepth, {1, 1, 1, 1}, 1, 1, 3, 3};
        filter.padValue = 9;
        Copy(MakeCopy(CopyL12L0A{}).with(filter), at<Location::L0A, half>(0, windows), map);
        const auto* loaded = reinterpret_cast<const half*>(onChip(Space::L0A).data());
        for (int index = 0; index < kH * kW * kDepth; ++index) {
          const int pixel = index / kDepth, column = index % kDepth, tap = column / 16 % 9;
          const int y = (pixel / kW) + (tap / 3) - 1, x = (pixel % kW) + (tap % 3) - 1;
          const auto place = MakeCoord(0, (column / 144 * 16) + (column % 16), y, x + kWide - kW);
          const bool isInside = y >= 0 && y < kH && x >= 0 && x < kW;
          ASSERT_EQ(float{loaded[windows(MakeCoord(pixel, column))]},
                    isInside ? float{image[planes(place)]} : 9)
              << index;
        }
      },
      kOnCubeOf950);
}

TEST(TensorCopy, MovesRowsOfAnyLengthThroughUb) {
  std::vector<float> in = numbers<float>(3 * 10, 3), out(3 * 10);
  const auto rows = MakeFrameLayout<NDLayoutPtn>(3, 10);
  runKernel(
      [&] {
        const auto staged = at<Location::UB, float>(64, MakeFrameLayout<NDLayoutPtn>(3, 16));
        Copy(MakeCopy(CopyGM2UB{}), staged, over(in, rows));
        settle();
        EXPECT_EQ(staged[MakeCoord(2, 3)], in[23]);
        Copy(MakeCopy(CopyUB2GM{}), over(out, rows), staged);
      },
      {.chip = kOnCubeOf950.chip});
  EXPECT_EQ(out, in);
}

struct SplitRows {
  using TraitType = CopyL0C2UBTrait;
  static constexpr TraitType value{RoundMode::DEFAULT, false, false, DUAL_DST_SPLIT_M};
};

TEST(TensorCopy, GivesEachVectorCoreHalfOfTheRows) {
  std::vector<float> a = numbers<float>(16 * 16, 3), identity(16 * 16), out(16 * 16);
  for (int index = 0; index < 16; ++index) identity[index * 17] = 1;
  const auto square = MakeFrameLayout<NDLayoutPtn>(16, 16);
  const auto nz = MakeFrameLayout<NZLayoutPtn, float>(16, 16);
  const auto zn = MakeFrameLayout<ZNLayoutPtn, float>(16, 16);
  runKernel(
      [&] {
        const auto shared = at<Location::UB, float>(0, square);
        if ASCEND_IS_AIV {
          AscendC::CrossCoreWaitFlag(0);
          const int first = 8 * static_cast<int>(AscendC::GetSubBlockIdx());
          return Copy(over(out, square)(first, 0), shared.Slice(MakeCoord(0, 0), MakeShape(8, 16)));
        }
        const auto sums = at<Location::L0C, float>(0, MakeFrameLayout<NZLayoutPtn>(16, 16));
        Copy(at<Location::L1, float>(0, nz), over(a, square));
        Copy(at<Location::L1, float>(1024, nz), over(identity, square));
        settle();
        Copy(at<Location::L0A, float>(0, nz), at<Location::L1, float>(0, nz));
        Copy(at<Location::L0B, float>(0, zn), at<Location::L1, float>(1024, nz));
        settle();
        Mmad(MakeMmad(MmadOperation{}).with({16, 16, 16, 0, true}), sums,
             at<Location::L0A, float>(0, nz), at<Location::L0B, float>(0, zn));
        settle();
        Copy(MakeCopy(CopyL0C2UB{}, SplitRows{}), shared, sums);
        AscendC::CrossCoreSetFlag<2, PIPE_FIX>(0);
      },
      {.type = foothill::isa::KernelType::Mix1To2, .chip = kOnCubeOf950.chip});
  EXPECT_EQ(out, a);
}

TEST(TensorCopy, AMistakeNamesItsCauseAndTheUsersLine) {
  std::vector<float> values(32 * 32);
  const auto plain = over(values, MakeFrameLayout<NDLayoutPtn>(32, 32));
  const auto nz = [](uint64_t offset, int rows) {
    return at<Location::L1, float>(offset, MakeFrameLayout<NZLayoutPtn, float>(rows, 32));
  };
  const auto sums = at<Location::L0C, float>(0, MakeFrameLayout<NZLayoutPtn>(32, 32));
  const auto operand = at<Location::L0B, float>(0, MakeFrameLayout<ZNLayoutPtn, float>(24, 32));
#define EXPECT_FINDING(kind, phrase, ...) \
  EXPECT_TRUE(                            \
      found(tryKernel([&] { __VA_ARGS__; }, kOnCubeOf950), kind, {phrase, "copy_test.cpp:"}))
  EXPECT_FINDING("bad-parameter", "needs C0 = 8",
                 Copy(at<Location::L1, float>(0, sums.Layout()), plain));
  EXPECT_FINDING("bad-parameter", "slice 'src'", Copy(nz(0, 16), plain));
  EXPECT_FINDING("bad-parameter", "past its tensor's end", Copy(nz(0, 32), plain(40, 0)));
  EXPECT_FINDING("bad-parameter", "no path from L1 to GM", Copy(plain, nz(0, 32)));
  EXPECT_FINDING("bad-parameter", "squares of 16", Copy(operand, nz(0, 32)));
  EXPECT_FINDING("bad-parameter", "float into int8",
                 Copy(at<Location::UB, int8_t>(0, plain.Layout()), sums));
  EXPECT_FINDING(
      "bad-parameter", "stride of 0",
      Copy(at<Location::L1, float>(0, MakeLayout(MakeShape(32, 32), MakeStride(0, 1))), plain));
  EXPECT_FINDING("truncated-copy", "moves 108 bytes",
                 Copy(at<Location::L1, float>(0, plain.Layout()), plain(31, 5)));
  EXPECT_FINDING("misaligned", "'dst'", Copy(nz(8, 32), plain));
  EXPECT_FINDING("local-out-of-bounds", "no address in this core's L1",
                 Copy(MakeCopy(CopyGM2L1{}), plain, plain));
  EXPECT_FINDING("pipe-hazard", "MTE2", Copy(nz(0, 32), plain);
                 Copy(at<Location::L0A, float>(0, nz(0, 32).Layout()), nz(0, 32)));
#undef EXPECT_FINDING
}

}  // namespace
