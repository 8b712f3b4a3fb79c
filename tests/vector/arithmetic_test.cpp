// Casts, compound calls, and the modes that change their results.
#include <cmath>

#include "foothill/ascendc/basic/cast.h"
#include "foothill/ascendc/basic/compound.h"
#include "foothill/ascendc/basic/tensor_operators.h"
#include "foothill/device/operation.h"
#include "vector/random_call.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using enum isa::RoundMode;
using isa::Compound;
using Type = ElementType;
using Values = std::vector<double>;

Real whole(Real value, RoundMode mode) {
  switch (mode) {
    case CAST_FLOOR: return std::floor(value);
    case CAST_CEIL: return std::ceil(value);
    case CAST_ROUND: return std::round(value);
    case CAST_TRUNC: return std::trunc(value);
    case CAST_ODD:
      return std::fmod(std::floor(value), 2) != 0 ? std::floor(value) : std::ceil(value);
    default: return std::rint(value);
  }
}

Real converted(Real value, Type from, Type to, RoundMode mode) {
  if (!isReal(to)) {
    const Real span = std::ldexp(1.0L, 8 * static_cast<int>(sizeOf(to)));
    const Real least = to == Type::UInt8 ? 0 : -span / 2;
    return std::isnan(value) ? 0 : std::clamp(whole(value, mode), least, least + span - 1);
  }
  if (from == to) return whole(value, mode) + 0.0L;
  if (value == 0 || !std::isfinite(value)) return value;
  const int fractionBits = to == Type::Half ? 10 : (to == Type::Float ? 23 : 7);
  const int lastPlace = std::max(std::ilogb(value), to == Type::Half ? -14 : -126) - fractionBits;
  return std::ldexp(whole(std::ldexp(value, -lastPlace), mode), lastPlace);
}

void checkCast(Type from, Type to, std::initializer_list<RoundMode> modes) {
  SCOPED_TRACE(std::string(device::nameOf(from)) + " to " + std::string(device::nameOf(to)));
  sweep(3, [&](std::mt19937_64& random) {
    for (const RoundMode mode : modes) {
      RandomCall call({to, from}, random);
      call.run([&](const isa::Lanes& lanes) {
        isa::runCast({to, from, lanes, call.operand(0), call.operand(1)}, mode, {});
      });
      for (const Lane lane : call.lanes.activeLanes()) {
        call.expect(lane, converted(call.value(1, lane), from, to, mode));
      }
      ASSERT_TRUE(call.matches()) << "in mode " << static_cast<int>(mode);
    }
  });
}

TEST(Cast, MatchesAScalarOracleForEveryPairAndMode) {
  using enum ElementType;
  for (const auto& [from, to] : {std::pair(Half, Float),
                                 {BFloat16, Float},
                                 {Int8, Half},
                                 {UInt8, Half},
                                 {Int16, Float},
                                 {Int32, Int16},
                                 {Int32, Int64},
                                 {Int64, Int32},
                                 {Int32, Float},
                                 {Half, UInt8}}) {
    checkCast(from, to, {CAST_NONE});
  }
  for (const auto& [from, to] : {std::pair(Float, Half),
                                 {Float, BFloat16},
                                 {Float, Float},
                                 {Float, Int16},
                                 {Float, Int32},
                                 {Float, Int64},
                                 {Half, Int8},
                                 {Half, UInt8},
                                 {Half, Int16},
                                 {Half, Int32},
                                 {BFloat16, Int32},
                                 {Int16, Half},
                                 {Int32, Float},
                                 {Int64, Float}}) {
    checkCast(from, to, {CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND, CAST_TRUNC});
  }
  checkCast(Float, Half, {CAST_NONE, CAST_ODD});
}

TEST(Cast, BreaksTiesByMode) {
  runKernel([] {
    const auto ties = tileOf<float>(1, {2049, -2049, 2051, 0x1p-25F});
    for (const auto& [mode, wanted] : {std::pair(CAST_RINT, Values{2048, -2048, 2052, 0}),
                                       {CAST_ROUND, {2050, -2050, 2052, 0x1p-24}},
                                       {CAST_ODD, {2050, -2050, 2050, 0x1p-24}}}) {
      Cast(tile<half>(0), ties, mode, 4);
      EXPECT_EQ(firstOf(tile<half>(0), 4), wanted);
    }
  });
}

TEST(Cast, PacksTwoInt4ToAByte) {
  runKernel([] {
    Cast(tile<int4b_t>(0), tileOf<half>(1, {1.5, -2, 100, -100}), CAST_RINT, 4);
    EXPECT_EQ(firstOf(tile<uint8_t>(0), 3), (Values{0xE2, 0x87, 0}));
    Cast<half, int4b_t, true>(tile<half>(2), tile<int4b_t>(0), CAST_NONE, 4, 1, {1, 1, 8, 2});
    EXPECT_EQ(firstOf(tile<half>(2), 4), (Values{2, -2, 7, -8}));
  });
  EXPECT_TRUE(found(tryKernel([] { Cast(tile<int4b_t>(0), tile<half>(1), CAST_RINT, 3); }),
                    "bad-parameter", {"int4b_t"}));
}

TEST(Cast, NamesThePairsAndModesThatExist) {
  EXPECT_TRUE(found(tryKernel([] { Cast(tile<int8_t>(0), tile<float>(1), CAST_RINT, 8); }),
                    "unsupported-on-soc",
                    {"cannot turn float into int8_t", "float converts to int16_t"}));
  EXPECT_TRUE(found(tryKernel([] { Cast(tile<float>(0), tile<half>(1), CAST_RINT, 8); }),
                    "unsupported-on-soc", {"this pair takes CAST_NONE"}));
  EXPECT_TRUE(found(tryKernel([] { Cast(tile<half>(0), tile<int32_t>(1), CAST_NONE, 8); }),
                    "bad-parameter", {"SetDeqScale"}));
}

TEST(Dequantise, ScalesIntegersOnTheirWayToHalves) {
  runKernel([] {
    const auto sums = tileOf<int32_t>(1, {100000, -6, 3});
    SetDeqScale(half(0.25));
    Cast(tile<half>(0), sums, CAST_NONE, 3);
    EXPECT_EQ(firstOf(tile<half>(0), 3), (Values{24992, -1.5, 0.75}));
    AddDeqRelu(tile<half>(0), sums, tileOf<int32_t>(2, {-99996, 1, 1}), 3);
    EXPECT_EQ(firstOf(tile<half>(0), 3), (Values{1, 0, 1}));
  });
}

TEST(Dequantise, FillsOneHalfOfEachBlockWithBytes) {
  runKernel([] {
    const auto bytes = tile<int8_t>(0);
    SetDeqScale(10.0F, -100, true);
    CastDequant<int8_t, int16_t, false, false>(bytes, countingTile<int16_t>(1), 32);
    VdeqInfo table;
    for (int lane = 0; lane < 16; ++lane) table.vdeqScale[lane] = static_cast<float>(lane % 3);
    SetDeqScale(tile<uint64_t>(2), table);
    CastDeq(bytes.ReinterpretCast<uint8_t>(), tile<int16_t>(1), 32);
    for (int at = 0; at < 32; ++at) {
      const int place = (at / 16 * 32) + (at % 16);
      EXPECT_EQ(bytes.GetValue(place), std::min((10 * at) - 100, 127));
      EXPECT_EQ(bytes.GetValue(place + 16), at * (at % 16 % 3));
    }
  });
}

TEST(Saturation, FollowsItsFlags) {
  runKernel([] {
    const auto edges = tileOf<half>(1, {60000, -INFINITY, NAN});
    EXPECT_FALSE(GetSaturationFlag<SaturationMode::FLOAT>());
    SetSaturationFlag<SaturationMode::FLOAT>(true);
    Add(tile<half>(0), edges, edges, 3);
    EXPECT_EQ(firstOf(tile<half>(0), 3), (Values{65504, -65504, 0}));

    EXPECT_TRUE(GetSaturationFlag<SaturationMode::CAST>());
    SetSaturationFlag<SaturationMode::CAST>(false);
    Cast(tile<int8_t>(0), tileOf<half>(1, {200, -130}), CAST_NONE, 2);
    EXPECT_EQ(firstOf(tile<int8_t>(0), 2), (Values{-56, 126}));
  });
}

/// `round` gives what one step keeps of its result.
template <class Round>
Real compound(Compound opcode, Real dst, Real a, Real b, Round round) {
  const auto relu = [](Real value) { return value > 0 || std::isnan(value) ? value : 0; };
  switch (opcode) {
    case Compound::Axpy:
    case Compound::MulAddDst: return round(round(a * b) + dst);
    case Compound::FusedMulAdd: return round(round(a * dst) + b);
    case Compound::MulAddRelu: return relu(round(round(a * dst) + b));
    case Compound::AddRelu:
    case Compound::AddReluCast: return relu(round(a + b));
    case Compound::SubRelu:
    case Compound::SubReluCast: return relu(round(a - b));
    default: return round(a * b);
  }
}

void checkCompound(Compound opcode, Type to, Type from) {
  SCOPED_TRACE("opcode " + std::to_string(static_cast<int>(opcode)) + " of " +
               std::string(device::nameOf(from)));
  const Type working = sizeOf(to) > sizeOf(from) ? to : from;
  sweep(4, [&](std::mt19937_64& random) {
    RandomCall call({to, from, from}, random);
    uint64_t scalar = 0;
    fillRandom(from, std::as_writable_bytes(std::span(&scalar, 1)), random);
    call.run([&](const isa::Lanes& lanes) {
      isa::runCompound(
          {opcode, to, from, lanes, scalar, {call.operand(0), call.operand(1), call.operand(2)}},
          {});
    });
    for (const Lane lane : call.lanes.activeLanes()) {
      const Real second =
          opcode == Compound::Axpy ? loadNumber(from, &scalar) : call.value(2, lane);
      const Real result = compound(opcode, call.value(0, lane), call.value(1, lane), second,
                                   [&](Real value) { return roundTo(working, value); });
      call.expect(lane, to == working ? result : converted(result, working, to, CAST_RINT));
    }
    ASSERT_TRUE(call.matches());
  });
}

TEST(Compound, MatchesAScalarOracleThatRoundsEachStep) {
  using enum isa::Compound;
  for (const Type type : {Type::Half, Type::Float}) {
    for (const Compound opcode : {Axpy, MulAddDst, FusedMulAdd, MulAddRelu, AddRelu, SubRelu}) {
      checkCompound(opcode, type, type);
    }
  }
  for (const Compound opcode : {Axpy, MulAddDst}) checkCompound(opcode, Type::Float, Type::Half);
  for (const Compound opcode : {AddRelu, SubRelu}) checkCompound(opcode, Type::Int16, Type::Int16);
  for (const Compound opcode : {AddReluCast, SubReluCast}) {
    checkCompound(opcode, Type::Half, Type::Float);
    checkCompound(opcode, Type::Int8, Type::Half);
    checkCompound(opcode, Type::Int8, Type::Int16);
  }
  for (const Type type : {Type::Int8, Type::UInt8}) checkCompound(MulCast, type, Type::Half);
}

TEST(Compound, AccumulatesRepeatsInOneDestination) {
  runKernel([] {
    const auto sum = tileOf<float>(0, {1, 2});
    Axpy(sum, countingTile<half>(1), 2, 2, 3, {1, 1, 0, 4});
    EXPECT_EQ(firstOf(sum, 3), (Values{1 + (2 * (0 + 64 + 128)), 2 + (2 * (1 + 65 + 129)), 0}));
  });
}

TEST(Elementwise, TakesEverySpellingOfItsArguments) {
  runKernel([] {
    const auto values = countingTile<float>(1);
    Muls<float, float, true>(tile<float>(0), values, 2, 1000, 1, {});
    EXPECT_EQ(firstOf(tile<float>(0)[63], 2), (Values{126, 0})) << "a long mask means one repeat";
    ShiftRight(tile<int16_t>(2), tileOf<int16_t>(3, {17, 15, -17, 32767}), 5, 4, 1, {}, true);
    EXPECT_EQ(firstOf(tile<int16_t>(2), 4), (Values{1, 0, -1, 1024}));
    const auto words = tileOf<int32_t>(3, {0x10001, 0x10001});
    Or(tile<int32_t>(4), words, words, 3);
    EXPECT_EQ(firstOf(tile<int32_t>(4), 2), (Values{0x10001, 1})) << "the count is of 16 bits";
  });
  EXPECT_TRUE(found(tryKernel([] { ShiftLeft(tile<int16_t>(0), tile<int16_t>(1), 17, 8); }),
                    "bad-parameter", {"scalarValue = 17"}));
}

TEST(TensorOperators, WorkOnWholeTensorsAndNameTheirLine) {
  runKernel([] {
    const auto a = countingTile<float>(1);
    const auto b = countingTile<float>(2, 3);
    tile<float>(0) = a * b;
    EXPECT_EQ(tile<float>(0).GetValue(1023), 1023 * 1026);
    tile<uint8_t>(3) = tile<float>(0) > b;
    EXPECT_EQ(firstOf(tile<uint8_t>(3), 2), (Values{0xFC, 0xFF}));
    tile<int32_t>(3) = countingTile<int32_t>(1) & countingTile<int32_t>(2, 3);
    EXPECT_EQ(tile<int32_t>(3).GetValue(1020), 1020 & 1023);
  });
  const std::string line = "arithmetic_test.cpp:" + std::to_string(__LINE__ + 1);
  const Outcome outcome = tryKernel([] { tile<int32_t>(0) = tile<int32_t>(1) / tile<int32_t>(2); });
  EXPECT_TRUE(found(outcome, "unsupported-on-soc", {line}));
}

}  // namespace
}  // namespace foothill::test
