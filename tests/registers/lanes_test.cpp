// The calls in which each lane depends on the same lane of the sources, against scalar arithmetic.
#include <cfloat>
#include <cmath>

#include "bench.h"

namespace foothill::test {
namespace {

using isa::reg::Opcode;
using Number = long double;
using enum ElementType;

/// A register of a type that is known only at run time, so that one body tests every type.
struct Lanes {
  isa::reg::Shape shape;
  std::vector<std::byte> bytes = std::vector<std::byte>(size_t{256} * shape.parts);

  size_t size() const { return bytes.size() / shape.laneBytes; }
  Number operator[](size_t lane) const {
    return loadNumber(shape.type, &bytes[lane * shape.laneBytes]);
  }
  void set(size_t lane, Number value) {
    storeNumber(shape.type, value, &bytes[lane * shape.laneBytes]);
  }

  std::array<isa::reg::Register, 2> load() const {
    std::array<isa::reg::Register, 2> registers;
    std::ranges::copy(bytes, inUb<std::byte>());
    isa::reg::load({Opcode::LoadAlign, shape, shape}, registers.data(), nullptr, inUb<void>(), {});
    return registers;
  }
  void take(const std::array<isa::reg::Register, 2>& registers) {
    isa::reg::store({}, {Opcode::StoreAlign, shape, shape}, inUb<void>(), registers.data(), nullptr,
                    nullptr);
    std::copy_n(inUb<std::byte>(), bytes.size(), bytes.begin());
  }
};

Lanes anyLanes(ElementType type, std::mt19937_64& random, uint8_t parts = 0) {
  const auto bytes = static_cast<uint8_t>(sizeOf(type));
  Lanes lanes{{type, bytes,
               static_cast<uint8_t>(parts != 0 ? parts : 1 + (bytes == 8 ? random() % 2 : 0))}};
  fillRandom(type, lanes.bytes, random);
  return lanes;
}

/// Integers of 64 bits have products that no long double holds, so theirs stay small.
void limit(Lanes& lanes, Number most) {
  for (size_t lane = 0; !isReal(lanes.shape.type) && lane < lanes.size(); ++lane) {
    lanes.set(lane, std::fmod(lanes[lane], most));
  }
}

Number larger(Number a, Number b) { return std::isnan(a + b) && a != -b ? NAN : std::max(a, b); }
uint64_t bitsOf(Number integer) {
  return integer < 0 ? -static_cast<uint64_t>(-integer) : static_cast<uint64_t>(integer);
}

struct Case {
  Opcode opcode;
  Opcode withScalar;
  std::vector<ElementType> types;
  Number (*oracle)(Number a, Number b, Number old);
  double ulps = 0;
};

const std::vector<ElementType> kReals = {Half, Float};
const std::vector<ElementType> kIntegers = {Int8,  UInt8,  Int16, UInt16,
                                            Int32, UInt32, Int64, UInt64};
const std::vector<ElementType> kMultiplied = {Half,  Float,  Int16, UInt16,
                                              Int32, UInt32, Int64, UInt64};
const std::vector<ElementType> kOrdered = {Half,   BFloat16, Float,  Int8,  UInt8, Int16,
                                           UInt16, Int32,    UInt32, Int64, UInt64};
const std::vector<ElementType> kSigned = {Half, Float, Int8, Int16, Int32, Int64};

#define ORACLE(result)                                     \
  []([[maybe_unused]] Number a, [[maybe_unused]] Number b, \
     [[maybe_unused]] Number old) -> Number { return result; }

const Case kCases[] = {
    {Opcode::Abs, Opcode::Abs, kSigned, ORACLE(std::abs(a))},
    {Opcode::Neg, Opcode::Neg, kSigned, ORACLE(-a)},
    {Opcode::Relu, Opcode::Relu, {Half, Float, Int32, Int64}, ORACLE(larger(a, 0))},
    {Opcode::Not, Opcode::Not, kIntegers, ORACLE(~bitsOf(a))},
    {Opcode::Exp, Opcode::Exp, kReals, ORACLE(std::exp(a)), 1},
    {Opcode::Ln, Opcode::Log, kReals, ORACLE(std::log(a)), 1},
    {Opcode::Log2, Opcode::Log2, kReals, ORACLE(std::log2(a)), 1},
    {Opcode::Log10, Opcode::Log10, kReals, ORACLE(std::log10(a)), 1},
    {Opcode::Sqrt, Opcode::Sqrt, kReals, ORACLE(std::sqrt(a))},
    {Opcode::Add, Opcode::Adds, kOrdered, ORACLE(a + b)},
    {Opcode::Sub, Opcode::Sub, kOrdered, ORACLE(a - b)},
    {Opcode::Mul, Opcode::Muls, kMultiplied, ORACLE(a* b)},
    {Opcode::Div, Opcode::Div, kReals, ORACLE(a / b)},
    {Opcode::Div,
     Opcode::Div,
     {Int16, UInt16, Int32, UInt32, Int64, UInt64},
     ORACLE(b == 0 ? -1 : std::trunc(a / b))},
    {Opcode::Max, Opcode::Maxs, kOrdered, ORACLE(larger(a, b))},
    {Opcode::Min, Opcode::Mins, kOrdered, ORACLE(-larger(-a, -b))},
    {Opcode::Prelu, Opcode::LeakyRelu, kReals, ORACLE(a > 0 ? a : a * b)},
    {Opcode::AbsSub, Opcode::AbsSub, {Half, Float, Int64}, ORACLE(std::abs(a - b))},
    {Opcode::And, Opcode::And, kIntegers, ORACLE(bitsOf(a) & bitsOf(b))},
    {Opcode::Or, Opcode::Or, kIntegers, ORACLE(bitsOf(a) | bitsOf(b))},
    {Opcode::Xor, Opcode::Xor, kIntegers, ORACLE(bitsOf(a) ^ bitsOf(b))},
    {Opcode::MulAddDst, Opcode::MulAddDst, kMultiplied, ORACLE((a * b) + old)},
    {Opcode::MulAddDst, Opcode::Axpy, kReals, ORACLE((a * b) + old)},
    {Opcode::MulDstAdd, Opcode::MulDstAdd, kMultiplied, ORACLE((old * a) + b)},
    {Opcode::ShiftLeft, Opcode::ShiftLefts, kIntegers,
     ORACLE(b >= 64 ? 0 : bitsOf(a) << bitsOf(b))},
    {Opcode::ShiftRight, Opcode::ShiftRights, kIntegers,
     ORACLE(std::floor(std::ldexp(a, -static_cast<int>(b))))},
};

void expectLane(ElementType type, Number actual, Number exact, double ulps, size_t lane) {
  const Number rounded = roundTo(type, exact);
  if (ulps != 0) {
    EXPECT_LE(ulpError(type, actual, exact), ulps) << "lane " << lane;
  } else if (!std::isnan(actual) || !std::isnan(rounded)) {
    EXPECT_EQ(actual, rounded) << "lane " << lane;
  }
}

void check(const Case& row, ElementType type, std::mt19937_64& random) {
  SCOPED_TRACE(testing::Message() << "opcode " << static_cast<int>(row.opcode) << " on "
                                  << catalog::nameOf(type));
  Lanes a = anyLanes(type, random);
  Lanes b = anyLanes(type, random, a.shape.parts);
  Lanes old = anyLanes(type, random, a.shape.parts);
  for (Lanes* lanes : {&a, &b, &old}) limit(*lanes, sizeOf(type) == 8 ? 0x1p31L : 0x1p32L);
  const bool shifts = row.opcode == Opcode::ShiftLeft || row.opcode == Opcode::ShiftRight;
  for (size_t lane = 0; shifts && lane < b.size(); ++lane)
    b.set(lane, random() % (10 * sizeOf(type)));
  const Flags flags = anyFlags(random);
  const MaskReg mask = maskOf(flags);
  const bool takesScalar = random() % 2 == 0;
  isa::reg::Form form{takesScalar ? row.withScalar : row.opcode, a.shape, a.shape};
  form.merges = (form.opcode == Opcode::Add || form.opcode == Opcode::Max) && random() % 2 == 0;
  form.keepsSubnormals = true;

  auto target = old.load();
  if (takesScalar) {
    uint64_t scalar = 0;
    std::memcpy(&scalar, b.bytes.data(), sizeOf(type));
    isa::reg::computeWithScalar({}, form, target.data(), a.load().data(), scalar, &mask);
  } else {
    isa::reg::compute({}, form, target.data(), a.load().data(), b.load().data(), &mask);
  }
  Lanes result{a.shape};
  result.take(target);
  for (size_t lane = 0; lane < a.size() && !testing::Test::HasFailure(); ++lane) {
    const Number kept = form.merges ? old[lane] : 0;
    const Number exact = row.oracle(a[lane], b[takesScalar ? 0 : lane], old[lane]);
    expectLane(type, result[lane], flags[lane * 256 / a.size()] ? exact : kept, row.ulps, lane);
  }
}

TEST(RegisterLanes, EachCallMatchesScalarArithmeticOnEachType) {
  sweep([](std::mt19937_64& random) {
    for (const Case& row : kCases) {
      for (const ElementType type : row.types) check(row, type, random);
    }
  });
}

TEST(RegisterLanes, ComparisonsSetTheFirstBitOfEachEnabledLane) {
  sweep([](std::mt19937_64& random) {
    for (const ElementType type : kOrdered) {
      const Lanes a = anyLanes(type, random);
      Lanes b = anyLanes(type, random, a.shape.parts);
      for (size_t lane = 0; lane < a.size(); lane += 3) b.set(lane, a[lane]);
      const Flags flags = anyFlags(random);
      // In the order of CMPMODE.
      for (uint8_t mode = 0; mode < 6; ++mode) {
        MaskReg result;
        isa::reg::compare({}, {Opcode::Compare, a.shape, a.shape, mode}, result, a.load().data(),
                          b.load().data(), 0, maskOf(flags));
        Flags expected(256);
        for (size_t lane = 0; lane < a.size(); ++lane) {
          const Number x = a[lane], y = b[lane];
          const size_t bit = lane * 256 / a.size();
          expected[bit] = flags[bit] && std::array{x<y, x> y, x == y, x <= y, x >= y, x != y}[mode];
        }
        EXPECT_EQ(flagsOf(result), expected) << catalog::nameOf(type) << " in mode " << int{mode};
      }
    }
  });
}

TEST(RegisterLanes, ReductionsAreTreesOfNeighbours) {
  sweep([](std::mt19937_64& random) {
    for (const ElementType type : {Half, Float, Int32, UInt32, Int64}) {
      Lanes source = anyLanes(type, random);
      limit(source, 0x1p40L);
      const Flags flags = anyFlags(random);
      const auto isOn = [&](size_t lane) { return flags[lane * 256 / source.size()]; };
      const auto run = [&](Opcode opcode, isa::ReduceType kind) {
        std::array<isa::reg::Register, 2> target;
        isa::reg::reduce({opcode, source.shape, source.shape, static_cast<uint8_t>(kind)},
                         target.data(), source.load().data(), maskOf(flags), {});
        Lanes result{source.shape};
        result.take(target);
        return result;
      };
      const std::function<Number(size_t, size_t)> sum = [&](size_t first, size_t count) {
        if (count == 1) return isOn(first) ? source[first] : 0;
        return roundTo(type, sum(first, count / 2) + sum(first + (count / 2), count / 2));
      };
      for (const auto& [opcode, group] : {std::pair{Opcode::Reduce, source.size()},
                                          {Opcode::ReduceDataBlock, 32 / sizeOf(type)},
                                          {Opcode::PairReduceElem, 2}}) {
        if ((opcode == Opcode::PairReduceElem && !isReal(type)) ||
            (opcode != Opcode::Reduce && type == Int64))
          continue;
        const Lanes result = run(opcode, isa::ReduceType::SUM);
        for (size_t lane = 0; lane < source.size(); ++lane) {
          expectLane(type, result[lane],
                     lane < source.size() / group ? sum(lane * group, group) : 0, 0, lane);
        }
      }

      std::optional<size_t> best;
      for (size_t lane = 0; lane < source.size(); ++lane) {
        if (!isOn(lane) || (best && std::isnan(source[*best]))) continue;
        if (!best || std::isnan(source[lane]) || source[lane] > source[*best]) best = lane;
      }
      if (!best) continue;
      const Lanes largest = run(Opcode::Reduce, isa::ReduceType::MAX);
      expectLane(type, largest[0], source[*best], 0, 0);
      EXPECT_EQ(static_cast<size_t>(largest.bytes[sizeOf(type)]), *best);
    }
  });
}

TEST(RegisterLanes, CastsUseOneSlotOfEachWideLaneAndTheSourcesMask) {
  const std::pair<ElementType, ElementType> pairs[] = {
      {Half, Float},  {Float, Half},   {Float, BFloat16}, {BFloat16, Float},
      {Int8, Half},   {UInt8, UInt32}, {Int32, UInt8},    {Int32, Int64},
      {Int64, Int32}, {Int64, Float},  {Float, Int32},    {Half, Int8}};
  sweep([&](std::mt19937_64& random) {
    for (const auto& [from, to] : pairs) {
      const Lanes source = anyLanes(from, random);
      Lanes result = anyLanes(to, random);
      const size_t count = std::min(source.size(), result.size());
      const size_t sourceSlots = source.size() / count, targetSlots = result.size() / count;
      const auto slot = static_cast<uint8_t>(random() % (sourceSlots * targetSlots));
      const Flags flags = anyFlags(random);
      std::array<isa::reg::Register, 2> target;
      isa::reg::convert({Opcode::Cast, result.shape, source.shape,
                         static_cast<uint8_t>(isa::RoundMode::CAST_RINT), slot},
                        target.data(), source.load().data(), maskOf(flags), {});
      result.take(target);
      const Number most = std::ldexp(
          1.0L, static_cast<int>(8 * sizeOf(to)) - (to == UInt8 || to == UInt32 ? 0 : 1));
      for (size_t lane = 0; lane < result.size(); ++lane) {
        const size_t origin = (lane / targetSlots * sourceSlots) + (slot % sourceSlots);
        Number value = source[origin];
        if (!isReal(to))
          value = std::isnan(value)
                      ? 0
                      : std::clamp(std::nearbyint(value), to == UInt8 ? 0 : -most, most - 1);
        const bool isSet =
            lane % targetSlots == slot % targetSlots && flags[origin * 256 / source.size()];
        expectLane(to, result[lane], isSet ? value : 0, 0, lane);
      }
    }
  });
}

using Floats = RegTensor<float>;

Floats filledWith(float value) {
  Floats made;
  Reg::Duplicate(made, value);
  return made;
}

TEST(RegisterLanes, SubnormalNumbersAreFlushedUnlessTheModeKeepsThem) {
  runKernel(
      [] {
        static constexpr Reg::DivSpecificMode kExact{Reg::MaskMergeMode::ZEROING, false,
                                                     AscendC::DivAlgo::PRECISION_0ULP_FTZ_FALSE};
        const MaskReg all = Reg::CreateMask<float>();
        Floats result;
        Reg::Div(result, filledWith(1), filledWith(-0x1p-127F), all);
        EXPECT_EQ(valuesOf(result)[0], -INFINITY);
        Reg::Div<float, &kExact>(result, filledWith(1), filledWith(-0x1p-127F), all);
        EXPECT_EQ(valuesOf(result)[0], -0x1p127F);
        Reg::Exp(result, filledWith(-95), all);
        EXPECT_EQ(valuesOf(result)[0], 0);
      },
      kOn950);
}

TEST(RegisterLanes, ACastsOwnSaturationCountsOnlyOnceTheControlRegisterAllowsIt) {
  runKernel(
      [] {
        static constexpr Reg::CastTrait kWraps{Reg::RegLayout::ZERO, Reg::SatMode::NO_SAT,
                                               Reg::MaskMergeMode::ZEROING,
                                               AscendC::RoundMode::CAST_FLOOR};
        const auto cast = [](float value) {
          RegTensor<int16_t> result;
          Reg::Cast<int16_t, float, kWraps>(result, filledWith(value), Reg::CreateMask<float>());
          return valuesOf(result)[0];
        };
        EXPECT_EQ(cast(65539.5F), INT16_MAX);
        AscendC::SetCtrlSpr<60, 60>(0);
        EXPECT_EQ(cast(65539.5F), 3);
        EXPECT_EQ(cast(-INFINITY), INT16_MIN);
      },
      kOn950);
}

TEST(RegisterLanes, CompoundCallsConvertAsTheyCompute) {
  runKernel(
      [] {
        const MaskReg all = Reg::CreateMask<uint8_t>();
        RegTensor<half> halves, ones;
        Reg::Arange(halves, 0);
        Reg::Duplicate(ones, 1);
        Floats result;
        Reg::ExpSub<float, half, Reg::RegLayout::ONE>(result, halves, ones, all);
        EXPECT_FLOAT_EQ(valuesOf(result)[2], std::exp(4.0F));
        // A tie, which goes away from zero.
        Reg::MulsCast<half, float, float, Reg::RegLayout::ONE>(halves, filledWith(1024.5F), 2.0F,
                                                               all);
        EXPECT_EQ(valuesOf(halves)[0], 0);
        EXPECT_EQ(valuesOf(halves)[1], 2050);
        Reg::Truncate<float, AscendC::RoundMode::CAST_CEIL>(result, filledWith(-2.5F), all);
        EXPECT_EQ(valuesOf(result)[63], -2);

        // Two elements of four bits share the first byte of each four.
        RegTensor<bfloat16_t> wide;
        RegTensor<fp4x2_e2m1_t> packed;
        Reg::Cast(wide, halves, all);
        Reg::Cast(packed, wide, all);
        EXPECT_EQ(valuesOf(packed)[4].val, 0x70);
        Reg::Cast(wide, packed, all);
        EXPECT_EQ(valuesOf(wide)[3], 6);
      },
      kOn950);
}

TEST(RegisterLanes, CarriesAndLongProductsMakeWideIntegers) {
  sweep([](std::mt19937_64& random) {
    using Words = RegTensor<uint32_t>;
    const MaskReg all = Reg::CreateMask<uint32_t>();
    const auto aLow = anyValues<Words>(random), aHigh = anyValues<Words>(random);
    const auto bLow = anyValues<Words>(random), bHigh = anyValues<Words>(random);
    Words low, high;
    MaskReg carry;
    const auto expect = [&](const std::function<uint64_t(uint64_t, uint64_t)>& oracle) {
      const auto lows = valuesOf(low), highs = valuesOf(high);
      for (size_t at = 0; at < 64; ++at) {
        EXPECT_EQ(
            (uint64_t{highs[at]} << 32) + lows[at],
            oracle((uint64_t{aHigh[at]} << 32) + aLow[at], (uint64_t{bHigh[at]} << 32) + bLow[at]));
      }
    };
    Reg::Add(carry, low, holding<Words>(aLow), holding<Words>(bLow), all);
    Reg::AddC(carry, high, holding<Words>(aHigh), holding<Words>(bHigh), carry, all);
    expect(std::plus<>());
    Reg::Sub(carry, low, holding<Words>(aLow), holding<Words>(bLow), all);
    Reg::SubC(carry, high, holding<Words>(aHigh), holding<Words>(bHigh), carry, all);
    expect(std::minus<>());
    Reg::Mull(low, high, holding<Words>(aLow), holding<Words>(bLow), all);
    expect([](uint64_t a, uint64_t b) { return (a & UINT32_MAX) * (b & UINT32_MAX); });
  });
}

TEST(RegisterLanes, APairOfRegistersHoldsRealAndImaginaryPartsApart) {
  runKernel(
      [] {
        using Pair = RegTensor<complex64, Reg::RegTraitNumTwo>;
        const MaskReg all =
            Reg::CreateMask<complex64, Reg::MaskPattern::ALL, Reg::RegTraitNumTwo>();
        Pair number, square;
        Reg::Duplicate(number, complex64(3, 4));
        Reg::Mul(square, number, number, all);
        EXPECT_EQ(valuesOf(square)[63], complex64(-7, 24));
        EXPECT_EQ(valuesOf(reinterpret_cast<Floats&>(square.reg[1]))[5], 24);
        Floats modulus;
        Reg::Abs(modulus, square, all);
        EXPECT_EQ(valuesOf(modulus)[63], 25);
        Reg::Div(square, square, number, all);
        EXPECT_EQ(valuesOf(square)[0], complex64(3, 4));
      },
      kOn950);
}

}  // namespace
}  // namespace foothill::test
