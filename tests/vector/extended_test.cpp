// The vector calls and element types that only the 950 has.
#include <cmath>
#include <cstring>
#include <numeric>

#include "foothill/ascendc/basic/compound.h"
#include "foothill/ascendc/basic/extended_copy.h"
#include "foothill/ascendc/basic/extended_state.h"
#include "foothill/ascendc/basic/formulas.h"
#include "foothill/ascendc/basic/gather.h"
#include "foothill/ascendc/basic/numeric_limits.h"
#include "foothill/ascendc/basic/precision.h"
#include "foothill/ascendc/basic/reduce.h"
#include "foothill/ascendc/basic/scalar_operands.h"
#include "support/kernels.h"
#include "support/numbers.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using isa::Elementwise;
__extension__ using Wide = __int128;

template <class T>
LocalTensor<T> tile(uint32_t index, const std::vector<T>& values = {}) {
  const LocalTensor<T> tensor(TPosition::VECCALC, index * 4096, 4096 / sizeof(T));
  std::copy(values.begin(), values.end(), elementsOf(tensor));
  return tensor;
}

/// Whether the first tile begins with these bits.
template <class T>
testing::AssertionResult holds(const std::vector<T>& wanted, uint32_t index = 0) {
  for (size_t at = 0; at < wanted.size(); ++at) {
    const uint64_t actual = isa::scalarBits(elementsOf(tile<T>(index))[at]);
    if (actual == isa::scalarBits(wanted[at])) continue;
    return testing::AssertionFailure() << "element " << at << " has the bits " << std::hex << actual
                                       << ", not " << isa::scalarBits(wanted[at]);
  }
  return testing::AssertionSuccess();
}

/// The exact result, or for a product that is too large for that, one with its sign and low bits.
Wide exactly(Elementwise opcode, Wide a, Wide b) {
  switch (opcode) {
    using enum Elementwise;
    case Abs: return a < 0 ? -a : a;
    case Relu: return std::max<Wide>(a, 0);
    case Not: return ~a;
    case Add: return a + b;
    case Sub: return a - b;
    case Mul: {
      Wide product = 0;
      return __builtin_mul_overflow(a, b, &product) ? (Wide{1} << 100) + uint64_t(product)
                                                    : product;
    }
    case Div: return a / b;
    case Max: return std::max(a, b);
    case Min: return std::min(a, b);
    case And: return a & b;
    case Or: return a | b;
    case ShiftLeft: return b >= 64 ? 0 : a * (Wide{1} << b);
    default: return a >> b;
  }
}

void checkIntegers(Elementwise opcode, ElementType type, bool saturates, std::mt19937_64& random) {
  using enum Elementwise;
  constexpr uint32_t kCount = 77;
  const size_t size = sizeOf(type);
  const std::span<std::byte> ub = onChip(device::Space::Ub);
  fillRandom(type, ub.first(3 * 4096), random);
  const auto element = [&](size_t index, size_t at) { return &ub[(index * 4096) + (at * size)]; };
  const bool shifts = opcode == ShiftLeft || opcode == ShiftRight;
  for (uint32_t at = 0; at < kCount; ++at) {
    if (shifts || loadNumber(type, element(2, at)) == 0) storeNumber(type, at + 1, element(2, at));
  }
  const LocalTensor<uint8_t> tensors[] = {tile<uint8_t>(0), tile<uint8_t>(1), tile<uint8_t>(2)};
  auditFootprints([&] {
    if (shifts) {
      return isa::runFormula(
          {opcode == ShiftLeft ? isa::Formula::ShiftLeft : isa::Formula::ShiftRight, type, type,
           kCount, &tensors[0].address_, &tensors[1].address_, &tensors[2].address_},
          {});
    }
    isa::runElementwise({opcode,
                         type,
                         detail::firstElements(kCount),
                         0,
                         {detail::operandOf(tensors[0]), detail::operandOf(tensors[1]),
                          detail::operandOf(tensors[2])}},
                        {});
  });
  const Wide range = Wide{1} << (8 * size);
  const Wide least = catalog::infoOf(type).category == catalog::Category::Signed ? -range / 2 : 0;
  for (uint32_t at = 0; at < kCount; ++at) {
    const auto number = [&](size_t index) { return Wide(loadNumber(type, element(index, at))); };
    Wide wanted = exactly(opcode, number(1), number(2));
    if (saturates) wanted = std::clamp(wanted, least, least + range - 1);
    ASSERT_EQ(std::memcmp(element(0, at), &wanted, size), 0)
        << double(number(1)) << " and " << double(number(2)) << " gave " << double(number(0));
  }
}

TEST(Extended, IntegersOfEveryWidthWrapOrSaturate) {
  using enum Elementwise;
  using enum ElementType;
  const std::vector all = {Int8, UInt8, Int16, UInt16, Int32, UInt32, Int64, UInt64};
  const std::vector wider(all.begin() + 2, all.end());
  const std::pair<std::vector<Elementwise>, std::vector<ElementType>> groups[] = {
      {{Add, Sub, Max, Min, And, Or, Not, ShiftLeft, ShiftRight}, all},
      {{Mul, Div}, wider},
      {{Abs}, {Int8, Int32, Int64}},
      {{Relu}, {Int64}}};
  std::mt19937_64 random(1);
  runKernel(
      [&] {
        for (const auto& [opcodes, types] : groups) {
          for (const Elementwise opcode : opcodes) {
            for (const ElementType type : types) {
              SCOPED_TRACE(testing::Message() << int(opcode) << " on " << catalog::nameOf(type));
              checkIntegers(opcode, type, false, random);
              if (opcode != Add && opcode != Sub && opcode != Mul) continue;
              SetCtrlSpr<53, 53>(1);
              checkIntegers(opcode, type, true, random);
              ResetCtrlSpr<53, 53>();
            }
          }
        }
      },
      kOn950);
}

TEST(Extended, AWideTypeGoesOnlyByCount) {
  const auto byMask = [] { Add(tile<int64_t>(0), tile<int64_t>(0), tile<int64_t>(0), 32, 1, {}); };
  EXPECT_TRUE(wentOn(tryKernel(byMask, kOn950), "unsupported-on-soc", {"int64_t only by count"}));
}

TEST(Extended, TheReservedEndOfUbDrawsOnlyAWarning) {
  const auto fillAt = [](uint32_t address) {
    return tryKernel([=] { Duplicate(LocalTensor<float>(TPosition::VECCALC, address, 16), 1, 16); },
                     kOn950);
  };
  EXPECT_TRUE(warned(fillAt((256 * 1024) - 64), "local-out-of-bounds", {"the compiler keeps"}));
  EXPECT_TRUE(fillAt((256 * 1024) - 32).stopped);
}

TEST(Extended, ComplexNumbers) {
  runKernel(
      [] {
        const auto a = tile<complex64>(1, {{3, 4}, {1, -2}});
        const auto b = tile<complex64>(2, {{1, 2}, {0, 1}});
        Mul(tile<complex64>(0), a, b, 2);
        EXPECT_TRUE(holds<complex64>({{-5, 10}, {2, 1}}));
        Div(tile<complex64>(0), tile<complex64>(0), b, 2);
        EXPECT_TRUE(holds<complex64>({{3, 4}, {1, -2}}));
        Abs(tile<float>(0), a, 2);
        EXPECT_TRUE(holds<float>({5, std::sqrt(5.0F)}));
        Cast(tile<complex32>(3), a, RoundMode::CAST_NONE, 2);
        Subs(tile<complex32>(0), complex32(1, 1), tile<complex32>(3), 2);
        EXPECT_TRUE(holds<complex32>({{-2, -3}, {0, 3}}));
      },
      kOn950);
}

TEST(Extended, AScalarMayComeFirstOrLieInATensor) {
  static constexpr BinaryConfig kFirst{0};
  runKernel(
      [] {
        const auto dst = tile<float>(0);
        const auto x = tile<float>(1, {1, 2, 8});
        const auto scalars = tile<float>(2, {0, 4});
        Subs(dst, 10.0F, x, 3);
        EXPECT_TRUE(holds<float>({9, 8, 2}));
        Divs(dst, x, scalars[1], 3);
        EXPECT_TRUE(holds<float>({0.25, 0.5, 2}));
        Divs<BinaryDefaultType, true, kFirst>(dst, scalars[1], x, 2, 1, {});
        EXPECT_TRUE(holds<float>({4, 2, 2}));
        Maxs(dst, 3.0F, x, 3);
        EXPECT_TRUE(holds<float>({3, 3, 8}));
        Adds<BinaryDefaultType>(dst, x, 1.0F, 3);
        EXPECT_TRUE(holds<float>({2, 3, 9}));
        Duplicate(dst, scalars[1], 2);
        EXPECT_TRUE(holds<float>({4, 4, 9}));
        MulsCast(tile<half>(0), 2049.0F, x, 1);  // a tie, which goes away from zero
        EXPECT_TRUE(holds<half>({2050}));
        Ands(tile<int64_t>(0), int64_t{6}, tile<int64_t>(3, {-1, 3}), 2);
        EXPECT_TRUE(holds<int64_t>({6, 2}));

        const auto bits = tile<uint8_t>(4);
        Compares<BinaryDefaultType, BinaryDefaultType, true, kFirst>(bits, scalars[1], x,
                                                                     CMPMODE::LT, 64);
        EXPECT_TRUE(holds<uint8_t>({0b100}, 4));
        Select(dst, bits, -1.0F, x, SELMODE::VSEL_TENSOR_SCALAR_MODE, 3);
        EXPECT_TRUE(holds<float>({1, 2, -1}));
        Select<BinaryDefaultType, uint8_t, DEFAULT_BINARY_CONFIG>(
            dst, bits, x, scalars[1], SELMODE::VSEL_TENSOR_SCALAR_MODE, 3);
        EXPECT_TRUE(holds<float>({4, 4, 8}));
      },
      kOn950);
  const auto inTarget = [] { Subs(tile<float>(0), tile<float>(1), tile<float>(0)[1], 3); };
  EXPECT_TRUE(wentOn(tryKernel(inTarget, kOn950), "operand-overlap"));
}

TEST(Extended, ACountHoldsEvenIfTheCallerSetsTheMask) {
  runKernel(
      [] {
        SetVectorMask<float>(1);
        Adds<float, false>(tile<float>(0), tile<float>(0), 1, 2);
        EXPECT_TRUE(holds<float>({1, 1, 0}));
      },
      kOn950);
}

TEST(Extended, Formulas) {
  runKernel(
      [] {
        const auto dst = tile<float>(0);
        const auto x = tile<float>(1, {-2.5, 0, 1.5});
        const auto y = tile<float>(2, {2, 3, 1.5});
        Neg(dst, x, 3);
        EXPECT_TRUE(holds<float>({2.5, -0.0, -1.5}));
        Prelu(dst, x, y, 3);
        EXPECT_TRUE(holds<float>({-5, 0, 1.5}));
        AbsSub(dst, x, y, 3);
        EXPECT_TRUE(holds<float>({4.5, 3, 0}));
        Truncate<float, RoundMode::CAST_ROUND>(dst, x, 3);
        EXPECT_TRUE(holds<float>({-3, 0, 2}));
        // A half could not hold the result.
        ExpSub(dst, tile<half>(3, {20}), tile<half>(4, {0.5}), 1);
        EXPECT_FLOAT_EQ(*elementsOf(dst), std::exp(19.5F));

        const auto a = tile<int32_t>(2, {INT32_MIN, 2, 3, 4});
        const auto b = tile<int32_t>(3, {INT32_MAX, -6, 7, 8});
        Mull(tile<int32_t>(0), tile<int32_t>(1), a, b, 2);
        EXPECT_TRUE(holds<int32_t>({INT32_MIN, -12}) && holds<int32_t>({-1073741824, -1}, 1));
        Interleave(tile<int32_t>(0), tile<int32_t>(1), a, b, 4);
        EXPECT_TRUE(holds<int32_t>({INT32_MIN, INT32_MAX, 2, -6}) &&
                    holds<int32_t>({3, 7, 4, 8}, 1));
        DeInterleave(tile<int32_t>(0), tile<int32_t>(1), a, b, 4);
        EXPECT_TRUE(holds<int32_t>({INT32_MIN, 3, INT32_MAX, 7}) &&
                    holds<int32_t>({2, 4, -6, 8}, 1));
        DeInterleave(tile<int32_t>(0), tile<int32_t>(1), b, 4);
        EXPECT_TRUE(holds<int32_t>({INT32_MAX, 7, INT32_MAX}) && holds<int32_t>({-6, 8, -6}, 1));

        AddReluCast(dst, tile<int64_t>(1, {int64_t{1} << 40, -5}), tile<int64_t>(2, {0, 2}), 2);
        EXPECT_TRUE(holds<float>({0x1p40, 0}));
        Copy(tile<int64_t>(0), tile<int64_t>(1), 2);
        EXPECT_TRUE(holds<int64_t>({int64_t{1} << 40, -5}));
      },
      kOn950);
}

TEST(Extended, AConfigKeepsSubnormals) {
  static constexpr DivConfig kExactDiv{DivAlgo::PRECISION_0ULP_FTZ_FALSE};
  static constexpr SqrtConfig kFastRoot{SqrtAlgo::FAST_INVERSE};
  runKernel(
      [] {
        // The operands and results are those of the reference's page on Div.
        const auto a = tile<uint32_t>(1, {0x3F800000, 0x0014440B}).ReinterpretCast<float>();
        const auto b = tile<uint32_t>(2, {0x8036A794, 0x0053E3CF}).ReinterpretCast<float>();
        Div(tile<float>(0), a, b, 2);
        EXPECT_TRUE(holds<uint32_t>({0xFF800000, 0x7FFFFFFF}));
        Div<float, kExactDiv>(tile<float>(0), a, b, 2);
        EXPECT_TRUE(holds<uint32_t>({0xFF15E301, 0x3E775FBC}));
        const auto x = tile<float>(1, {0x1p-140, 0x1p127});
        Sqrt<float, DEFAULT_SQRT_CONFIG>(tile<float>(0), x, 2);
        EXPECT_TRUE(holds<float>({0, std::sqrt(0x1p127F)}));
        Sqrt<float, true, kFastRoot>(tile<float>(0), x, 2, 1, {});
        EXPECT_TRUE(holds<float>({0x1p-70, 0}));
      },
      kOn950);
}

TEST(Extended, CastsFollowTheControlRegister) {
  runKernel(
      [] {
        EXPECT_EQ((GetCtrlSpr<60, 60>()), 1);
        const auto x = tile<float>(1, {1000, NAN});
        const auto castsTo = [&](const std::vector<uint8_t>& codes) {
          Cast(tile<fp8_e4m3fn_t>(0), x, RoundMode::CAST_RINT, 2);
          return holds(codes);
        };
        EXPECT_TRUE(castsTo({0x7F, 0x7F}));
        ResetCtrlSpr<48, 48>();
        EXPECT_TRUE(castsTo({0x7E, 0}));
        SetCtrlSpr<50, 50>(1);
        EXPECT_TRUE(castsTo({0x7E, 0x7F}));

        const auto words = tile<int32_t>(1, {300, -1});
        Cast(tile<uint8_t>(0), words, RoundMode::CAST_NONE, 2);
        EXPECT_TRUE(holds<uint8_t>({255, 0}));
        SetCtrlSpr<59, 59>(1);
        Cast(tile<uint8_t>(0), words, RoundMode::CAST_NONE, 2);
        EXPECT_TRUE(holds<uint8_t>({44, 255}));
        SetCtrlSpr<60, 60>(0);
        Cast(tile<uint8_t>(0), words, RoundMode::CAST_NONE, 2);
        EXPECT_TRUE(holds<uint8_t>({255, 0}));
      },
      kOn950);
  EXPECT_TRUE(found(tryKernel([] { SetCtrlSpr<48, 50>(0); }, kOn950), "unsupported-on-soc",
                    {"not bits 48 to 50"}));
}

TEST(Extended, DoublesRoundOnceInEachMode) {
  runKernel(
      [] {
        // Ties of a float, and a number just above a tie of a bfloat16_t.
        const auto x = tile<double>(1, {1 + 0x1p-24, -1 - 0x1p-24, 1 + 0x1p-8 + 0x1p-40});
        constexpr float kNext = 1 + 0x1p-23F;
        const std::pair<RoundMode, std::vector<float>> cases[] = {
            {RoundMode::CAST_RINT, {1, -1}},
            {RoundMode::CAST_FLOOR, {1, -kNext}},
            {RoundMode::CAST_CEIL, {kNext, -1}},
            {RoundMode::CAST_ROUND, {kNext, -kNext}},
            {RoundMode::CAST_TRUNC, {1, -1}}};
        for (const auto& [mode, wanted] : cases) {
          Cast(tile<float>(0), x, mode, 2);
          EXPECT_TRUE(holds(wanted)) << int(mode);
        }
        Cast(tile<bfloat16_t>(0), x, RoundMode::CAST_RINT, 3);
        EXPECT_TRUE(holds<bfloat16_t>({1, -1, 1 + 0x1p-7}));
        Cast(tile<int32_t>(0), tile<double>(1, {-7.9, 1e30}), RoundMode::CAST_TRUNC, 2);
        EXPECT_TRUE(holds<int32_t>({-7, INT32_MAX}));
        Cast(tile<double>(0), tile<int64_t>(1, {INT64_MAX}), RoundMode::CAST_FLOOR, 1);
        EXPECT_TRUE(holds<double>({0x1p63 - 1024}));
      },
      kOn950);
}

TEST(Extended, ComparesSelectsAndSpreadsWideTypes) {
  runKernel(
      [] {
        const auto bits = tile<uint8_t>(3);
        const auto a = tile<uint64_t>(1, {UINT64_MAX, 1});
        const auto b = tile<uint64_t>(2, {1, 2});
        Compare(bits, a, b, CMPMODE::GT, 32);
        Select(tile<uint64_t>(0), bits, a, b, SELMODE::VSEL_TENSOR_TENSOR_MODE, 2);
        EXPECT_TRUE(holds<uint64_t>({UINT64_MAX, 2}));
        Brcb(tile<uint64_t>(0), b, 1, {1, 8});
        EXPECT_TRUE(holds<uint64_t>({1, 1, 1, 1, 2}));
        const auto x = tile<float>(4, {1, NAN});
        Compare(bits, x, x, CMPMODE::NE, 64);
        EXPECT_TRUE(holds<uint8_t>({0b10, 0}, 3));
      },
      kOn950);
  const auto farAway = [] {
    Gather(tile<int8_t>(0), LocalTensor<int8_t>(TPosition::VECCALC, 4096, 1 << 17),
           tile<uint32_t>(2, {65536}), 0, 1);
  };
  EXPECT_TRUE(wentOn(tryKernel(farAway, kOn950), "bad-parameter", {"srcOffset = 65536"}));
}

TEST(Extended, ReducesIntegers) {
  runKernel(
      [] {
        std::vector<int64_t> values(100);
        std::iota(values.begin(), values.end(), -(int64_t{1} << 40));
        values[70] = -1;
        const auto x = tile(1, values);
        ReduceSum(tile<int64_t>(0), x, tile<int64_t>(2), 100);
        EXPECT_TRUE(holds<int64_t>({std::accumulate(values.begin(), values.end(), int64_t{0})}));
        ReduceMax(tile<int64_t>(0), x, x, 100, true);
        EXPECT_TRUE(holds<int64_t>({-1, 70}));
        const auto shorts = tile<int16_t>(1, {-30000, -30000, -30001, 5});
        ReduceRepeat<ReduceType::SUM>(tile<int32_t>(0), shorts, 3, 1, 1, 1, 8);
        EXPECT_TRUE(holds<int32_t>({-90001}));
        ReduceRepeat<ReduceType::MIN>(tile<int16_t>(0), shorts, 4, 1, 1, 1, 8);
        EXPECT_TRUE(holds<int16_t>({-30001, 2}));

        // Two repeats add lane by lane first, so the large numbers cancel before they meet the 1.
        std::vector<float> floats(128);
        floats[0] = 1e20F, floats[1] = 1, floats[64] = -1e20F;
        ReduceSum(tile<float>(0), tile(1, floats), tile<float>(2), 128);
        EXPECT_TRUE(holds<float>({1}));
      },
      kOn950);
}

TEST(Extended, NumericLimitsHaveTheBitsOfTheReference) {
  using Limits = NumericLimits<half>;
  static_assert(NumericLimits<int8_t>::Min() == -128 && NumericLimits<uint16_t>::Max() == 65535);
  static_assert(NumericLimits<float>::Lowest() == std::numeric_limits<float>::lowest());
  static_assert(NumericLimits<bfloat16_t>::SignalingNaN().val == 0x7FA0);
  runKernel(
      [] {
        tile<half>(0, {Limits::Max(), Limits::Lowest(), Limits::Min(), Limits::Infinity(),
                       Limits::NegativeInfinity(), Limits::QuietNaN(), Limits::DeNormMin()});
        EXPECT_TRUE(holds<uint16_t>({0x7BFF, 0xFBFF, 0x400, 0x7C00, 0xFC00, 0x7E00, 1}));
        Limits::SignalingNaN(tile<half>(0), 2);
        EXPECT_TRUE(holds<uint16_t>({0x7D00, 0x7D00, 0x400}));
      },
      kOn950);
}

}  // namespace
}  // namespace foothill::test
