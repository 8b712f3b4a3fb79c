#include "foothill/ascendc/basic/elementwise.h"

#include <cmath>
#include <cstring>

#include "foothill/ascendc/basic/pipe.h"
#include "foothill/ascendc/basic/state.h"
#include "foothill/device/core.h"
#include "support/kernels.h"
#include "support/lane_choice.h"
#include "support/numbers.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using isa::Elementwise;
using Real = long double;

constexpr uint32_t kReach = LaneChoice::kReachBytes;

const char* const kChips[] = {"Ascend910A", "Ascend310P3", "Ascend310B4", "Ascend910B1",
                              "Ascend950PR_9599"};

template <class T>
LocalTensor<T> operand(uint32_t index) {
  return {TPosition::VECCALC, index * kReach, kReach / sizeof(T)};
}

Real larger(Real a, Real b) {
  if (std::isnan(a) || std::isnan(b)) return NAN;
  return a > b || (a == b && std::signbit(b)) ? a : b;
}

int64_t whole(Real value) { return static_cast<int64_t>(value); }

bool is950() { return device::Core::current().chip().name.starts_with("Ascend950"); }

// Arm's FRECPE and FRSQRTE, in the integer steps by which its architecture defines them.
Real reciprocalEstimate(Real a) {
  if (a == 0 || !std::isfinite(a)) return 1 / a;
  int exponent = 0;
  const auto index = static_cast<int>(512 * std::frexp(std::fabs(a), &exponent));
  const int entry = (((1 << 19) / ((2 * index) + 1)) + 1) / 2;
  return std::copysign(std::ldexp(Real(entry), -8 - exponent), a);
}

Real inverseRootEstimate(Real a) {
  if (a <= 0 || !std::isfinite(a)) return 1 / std::sqrt(a);
  int exponent = 0;
  const Real fraction = std::frexp(a, &exponent);
  const bool isOdd = exponent % 2 != 0;
  const auto index = static_cast<int>(256 * fraction);
  const int64_t middle = ((2 * index) + 1) * (isOdd ? 1 : 2);
  int64_t root = 512;
  while (middle * (root + 1) * (root + 1) < (1 << 28)) ++root;
  const int64_t entry = (root + 1) / 2;
  return std::ldexp(Real(entry), -8 - ((exponent + (isOdd ? 1 : 0)) / 2));
}

Real expected(Elementwise opcode, Real a, Real b) {
  switch (opcode) {
    case Elementwise::Abs: return std::fabs(a);
    case Elementwise::Exp: return std::exp(a);
    case Elementwise::Ln: return std::log(a);
    case Elementwise::Reciprocal: return is950() ? 1 / a : reciprocalEstimate(a);
    case Elementwise::Sqrt: return std::sqrt(a);
    case Elementwise::Rsqrt: return is950() ? 1 / std::sqrt(a) : inverseRootEstimate(a);
    case Elementwise::Relu: return larger(a, 0);
    case Elementwise::Not: return ~whole(a);
    case Elementwise::Add:
    case Elementwise::Adds: return a + b;
    case Elementwise::Sub: return a - b;
    case Elementwise::Mul:
    case Elementwise::Muls: return a * b;
    case Elementwise::Div: return a / b;
    case Elementwise::Max:
    case Elementwise::Maxs: return larger(a, b);
    case Elementwise::Min:
    case Elementwise::Mins: return -larger(-a, -b);
    case Elementwise::And: return whole(a) & whole(b);
    case Elementwise::Or: return whole(a) | whole(b);
    case Elementwise::LeakyRelu: return std::signbit(a) ? a * b : a;
    case Elementwise::ShiftLeft: return std::ldexp(a, static_cast<int>(b));
    case Elementwise::ShiftRight: return std::floor(std::ldexp(a, -static_cast<int>(b)));
    case Elementwise::Duplicate: return b;
  }
  return NAN;
}

/// Zero where the result is the exact one, rounded once.
double allowedUlps(Elementwise opcode) {
  if (opcode == Elementwise::Rsqrt) return is950() ? 1.5 : 0;
  return opcode == Elementwise::Exp || opcode == Elementwise::Ln ? 1 : 0;
}

bool flushes(Elementwise opcode) {
  using enum Elementwise;
  return is950() &&
         std::ranges::count(std::array{Exp, Ln, Div, Reciprocal, Sqrt, Rsqrt}, opcode) != 0;
}

struct Case {
  LaneChoice lanes;
  Strides dst, src0, src1;
  uint64_t scalar;
};

/// Passes `call` the mask arguments of a strided form.
template <class Call>
void withMask(const LaneChoice& lanes, Call call) {
  if (lanes.form == LaneChoice::Form::Counter) SetMaskCount();
  if (lanes.form == LaneChoice::Form::Bits) {
    call(detail::Mask(lanes.bits));
  } else {
    call(detail::Mask(lanes.count));
  }
  if (lanes.form == LaneChoice::Form::Counter) SetMaskNorm();
  ResetMask();
}

#define STRIDES_Unary {c.dst.block, c.src0.block, c.dst.repeat, c.src0.repeat}
#define STRIDES_Scalar STRIDES_Unary
#define STRIDES_Binary \
  {c.dst.block, c.src0.block, c.src1.block, c.dst.repeat, c.src0.repeat, c.src1.repeat}
#define STRIDES_Fill c.dst.block, c.dst.repeat
#define SOURCES_Unary operand<T>(1)
#define SOURCES_Scalar operand<T>(1), scalar
#define SOURCES_Binary operand<T>(1), operand<T>(2)
#define SOURCES_Fill scalar

template <class T>
void callApi(Elementwise opcode, const Case& c) {
  T scalar;
  std::memcpy(static_cast<void*>(&scalar), &c.scalar, sizeof scalar);
  withMask(c.lanes, [&](detail::Mask mask) {
    const bool byCount = c.lanes.form == LaneChoice::Form::Count;
    switch (opcode) {
#define ELEMENTWISE(name, form, ...)                                    \
  case Elementwise::name:                                               \
    return byCount ? name(operand<T>(0), SOURCES_##form, c.lanes.count) \
                   : name(operand<T>(0), SOURCES_##form, mask, c.lanes.repeats, STRIDES_##form);
#include "foothill/catalog/calls/elementwise.def"
#undef ELEMENTWISE
    }
  });
}

void checkRandomCase(Elementwise opcode, isa::ElementwiseForm form, ElementType type,
                     void (*call)(Elementwise, const Case&), std::mt19937_64& random) {
  const auto size = static_cast<uint32_t>(sizeOf(type));
  Case c{LaneChoice::random(256 / size, random)};
  // The 910 has no counter mode.
  if (c.lanes.form == LaneChoice::Form::Counter && device::Core::current().chip().name == kChips[0])
    return;
  c.dst = c.lanes.randomStrides(true, size, random);
  c.src0 = c.lanes.randomStrides(false, size, random);
  c.src1 = c.lanes.randomStrides(false, size, random);
  fillRandom(type, std::as_writable_bytes(std::span(&c.scalar, 1)), random);
  if (opcode == Elementwise::ShiftLeft || opcode == Elementwise::ShiftRight) {
    c.scalar = random() % ((8 * size) + 1);
  }
  const std::span<std::byte> ub = onChip(device::Space::Ub).first(size_t{3} * kReach);
  std::vector<std::byte> wanted(ub.begin(), ub.end());
  auditFootprints([&] { call(opcode, c); });

  const auto flushed = [&](Real value) {
    const bool isSubnormal =
        isReal(type) && std::fabs(roundTo(type, value)) < (size == 2 ? 0x1p-14L : 0x1p-126L);
    return isSubnormal && flushes(opcode) ? std::copysign(0.0L, value) : value;
  };
  if (opcode == Elementwise::Not && isReal(type))
    type = size == 2 ? ElementType::UInt16 : ElementType::UInt32;
  for (const LaneChoice::Lane lane : c.lanes.activeLanes()) {
    const auto at = [&](uint32_t index, Strides strides) {
      return (index * kReach) + LaneChoice::byteOffset(lane, strides, size);
    };
    const Real a = flushed(loadNumber(type, &wanted[at(1, c.src0)]));
    const Real b =
        flushed(form == isa::ElementwiseForm::Binary ? loadNumber(type, &wanted[at(2, c.src1)])
                                                     : loadNumber(type, &c.scalar));
    Real exact = flushed(expected(opcode, a, b));
    if (opcode == Elementwise::Div && !isReal(type)) exact = b == 0 ? -1 : std::trunc(exact);
    const uint32_t target = at(0, c.dst);
    if (allowedUlps(opcode) != 0) {
      ASSERT_LE(ulpError(type, loadNumber(type, &ub[target]), exact), allowedUlps(opcode)) << a;
      std::memcpy(&wanted[target], &ub[target], size);
    } else if (opcode == Elementwise::Duplicate) {
      std::memcpy(&wanted[target], &c.scalar, size);
    } else {
      storeNumber(type, exact, &wanted[target]);
      ASSERT_EQ(std::memcmp(&wanted[target], &ub[target], size), 0)
          << a << " and " << b << " gave " << loadNumber(type, &ub[target]);
    }
  }
  ASSERT_EQ(std::memcmp(wanted.data(), ub.data(), ub.size()), 0) << "an inactive lane changed";
}

/// The types that the vendor's reference gives for each of `kChips`: h is half, b bfloat16_t,
/// f float, s int16_t and i int32_t, and a capital is unsigned. A question mark stands before
/// those that the reference omits, and that draw only a warning.
std::array<std::string_view, std::size(kChips)> documentedTypes(Elementwise opcode) {
  switch (opcode) {
    using enum Elementwise;
    case Abs: return {"hf", "hf", "hfs", "hf", "hfsi"};
    case Exp:
    case Ln:
    case Reciprocal:
    case Sqrt:
    case Rsqrt: return {"hf", "hf", "hf", "hf", "hf"};
    case Div: return {"hf", "hf", "hf", "hf", "hfsSiI"};
    case Relu: return {"h", "hfi", "hfi", "hfi", "hfi"};
    case Not: return {"sS", "sS", "sS", "sS", "hfsSiI"};
    case And:
    case Or: return {"sS", "sS", "sS", "sS", "sSiI"};
    case Add:
    case Sub:
    case Mul:
    case Max:
    case Min: return {"hfi", "hfsi", "hfsi", "hfsi", "hbfsSiI"};
    case Adds:
    case Muls: return {"hf", "hfsi", "hfsi", "hfsi", "hbfsi?SI"};
    case Maxs:
    case Mins: return {"", "hfsi", "hfsi", "hfsi", "hbfsi?SI"};
    case LeakyRelu: return {"", "hf", "hf", "hf", "hf"};
    case ShiftLeft:
    case ShiftRight: return {"", "", "sSiI", "sSiI", "sSiI"};
    case Duplicate: return {"hbfsSiI", "hbfsSiI", "hbfsSiI", "hbfsSiI", "hbfsSiI"};
  }
  return {};
}

template <class T>
void checkInstruction(Elementwise opcode, isa::ElementwiseForm form, char letter) {
  constexpr ElementType type = isa::kElementType<T>;
  std::mt19937_64 random((100 * static_cast<uint64_t>(opcode)) + letter);
  bool hasTriedEveryTarget = false;
  for (size_t column = 0; column < std::size(kChips); ++column) {
    SCOPED_TRACE(std::string(catalog::nameOf(type)) + " on " + kChips[column]);
    const std::string_view listed = documentedTypes(opcode)[column];
    if (listed.find(letter) >= listed.find('?')) {
      const Case strided{{LaneChoice::Form::Bits}};
      const Outcome outcome =
          tryKernel([&] { callApi<T>(opcode, strided); }, {.chip = kChips[column]});
      EXPECT_TRUE(found(outcome, "unsupported-on-soc"));
      const auto hasType = [&](std::string_view types) { return types.find(letter) != types.npos; };
      EXPECT_EQ(outcome.stopped, std::ranges::none_of(documentedTypes(opcode), hasType));
      continue;
    }
    const auto checkCases = [&](int count) {
      for (; count > 0; --count) checkRandomCase(opcode, form, type, callApi<T>, random);
    };
    runKernel(
        [&] {
          fillRandom(type, onChip(device::Space::Ub).first(size_t{3} * kReach), random);
          if (std::exchange(hasTriedEveryTarget, true)) return checkCases(2);
          forEachSimdTarget([&] { checkCases(6); });
        },
        {.chip = kChips[column]});
  }
}

TEST(Elementwise, TakesTheDocumentedTypesAndMatchesAScalarOracle) {
  const auto check = [](const char* name, Elementwise opcode, isa::ElementwiseForm form) {
    SCOPED_TRACE(name);
    checkInstruction<half>(opcode, form, 'h');
    checkInstruction<bfloat16_t>(opcode, form, 'b');
    checkInstruction<float>(opcode, form, 'f');
    checkInstruction<int16_t>(opcode, form, 's');
    checkInstruction<uint16_t>(opcode, form, 'S');
    checkInstruction<int32_t>(opcode, form, 'i');
    checkInstruction<uint32_t>(opcode, form, 'I');
  };
#define ELEMENTWISE(name, form, ...) check(#name, Elementwise::name, isa::ElementwiseForm::form);
#include "foothill/catalog/calls/elementwise.def"
#undef ELEMENTWISE
}

template <class T>
T resultOf(Elementwise opcode, T input) {
  *elementsOf(operand<T>(1)) = input;
  callApi<T>(opcode, {{LaneChoice::Form::Count, 0, 1}});
  return *elementsOf(operand<T>(0));
}

TEST(Elementwise, EstimatesGiveTheNumbersOfTheDocuments) {
  const struct {
    Elementwise opcode;
    std::vector<std::pair<float, float>> halves;
    float ofLargestFloat;
  } cases[] = {
      {Elementwise::Reciprocal,
       {{-7.152, -0.1396}, {-7.24, -0.1382}, {1.771, 0.5645}, {-1.339, -0.748}, {4.473, 0.2231}},
       2.938736e-39F},
      {Elementwise::Rsqrt,
       {{0.8335, 1.094}, {2.2, 0.676}, {2.672, 0.6113}, {2.312, 0.6562}, {5.36, 0.4316}},
       5.421011e-20F},
  };
  runKernel([&] {
    onChip(device::Space::Ub);
    for (const auto& each : cases) {
      for (const auto& [input, output] : each.halves) {
        EXPECT_EQ(float{resultOf(each.opcode, half(input))}, float{half(output)}) << input;
      }
      EXPECT_EQ(resultOf(each.opcode, std::numeric_limits<float>::max()), each.ofLargestFloat);
    }
  });
}

/// Both ends of each interval of the table, for each sign and for the exponents at the edges.
template <class T>
void checkEstimates(Elementwise opcode, std::initializer_list<uint32_t> exponents) {
  constexpr ElementType type = isa::kElementType<T>;
  constexpr uint32_t kFractionBits = catalog::infoOf(type).fractionBits;
  constexpr uint32_t kCount = 1024;
  T* inputs = elementsOf(operand<T>(1));
  for (const uint32_t exponent : exponents) {
    for (uint32_t lane = 0; lane < kCount; ++lane) {
      const uint32_t fraction = (((lane / 4) + (lane % 2)) << (kFractionBits - 8)) - (lane % 2);
      const uint32_t sign = (lane / 2 % 2) << ((8 * sizeof(T)) - 1);
      const uint32_t bits = sign | (exponent << kFractionBits) | fraction;
      std::memcpy(static_cast<void*>(inputs + lane), &bits, sizeof(T));
    }
    std::vector<T> wanted(kCount);
    for (uint32_t lane = 0; lane < kCount; ++lane) {
      storeNumber(type, expected(opcode, loadNumber(type, inputs + lane), 0), &wanted[lane]);
    }
    forEachSimdTarget([&] {
      // A kept call would stay on the first target.
      callApi<T>(opcode, {{LaneChoice::Form::Counter, 0, kCount}, {1, 8}, {1, 8}});
      const std::span<const T> results(elementsOf(operand<T>(0)), kCount);
      EXPECT_TRUE(std::ranges::equal(std::as_bytes(results), std::as_bytes(std::span(wanted))))
          << "with exponent " << exponent;
    });
  }
}

TEST(Elementwise, EstimatesFollowArmsTablesOnEveryTarget) {
  runKernel([] {
    onChip(device::Space::Ub);
    for (const Elementwise opcode : {Elementwise::Reciprocal, Elementwise::Rsqrt}) {
      checkEstimates<half>(opcode, {0, 1, 2, 14, 15, 28, 29, 30, 31});
      checkEstimates<float>(opcode, {0, 1, 2, 62, 63, 126, 127, 191, 192, 252, 253, 254, 255});
    }
  });
}

TEST(Elementwise, WarnsOfAMaskThatTheKernelNeverSet) {
  const auto fill = [] {
    Duplicate<float, false>(operand<float>(0), 1.0F, MASK_PLACEHOLDER, 1, 1, 8);
  };
  EXPECT_TRUE(warned(tryKernel(fill), "mode-not-restored", {"has never set it"}));
  const std::function<void()> cures[] = {
      InitSocState,
      [] { const TPipe pipe; },
      [] { ResetMask(); },
      [] { SetVectorMask<float>(8); },
      [] { Duplicate(operand<float>(0), 1.0F, 8); },
      [] { Duplicate(operand<float>(0), 1.0F, 8, 1, 1, 8); },
  };
  for (const auto& cure : cures) {
    runKernel([&] {
      cure();
      fill();
    });
  }
}

TEST(Elementwise, AccumulatesAcrossRepeatsThroughAZeroStride) {
  runKernel([] {
    const auto sum = operand<float>(0);
    const auto rows = operand<float>(1);
    Duplicate(sum, 0.5F, 64);
    for (uint32_t row = 0; row < 4; ++row) Duplicate(rows[64 * row], 1.0F + row, 64);
    Add(sum, rows, sum, 64, 4, {1, 1, 1, 0, 8, 0});
    EXPECT_EQ(sum.GetValue(63), 10.5F);
  });
}

TEST(Elementwise, UsesThePresetMaskWhenToldTo) {
  runKernel([] {
    const auto tile = operand<float>(0);
    Duplicate(tile, 1.0F, 256);
    SetVectorMask<float>(3);
    Adds<float, false>(tile, tile, 1.0F, MASK_PLACEHOLDER, 2, {});
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(66);
    Muls<float, false>(tile, tile, 10.0F, 1);
    SetMaskNorm();
    ResetMask();
    for (const auto& [index, value] : {std::pair(2, 20), {3, 10}, {65, 20}, {66, 2}, {67, 1}}) {
      EXPECT_EQ(tile.GetValue(index), value) << index;
    }
  });
}

TEST(Elementwise, StopsAtABadOperand) {
  const auto tile = operand<float>(0);
  EXPECT_TRUE(found(tryKernel([&] { Abs(tile, tile[1], 8); }), "misaligned",
                    {"elementwise_test.cpp:" + std::to_string(__LINE__ - 1), "'src'", "block 0"}));
  EXPECT_TRUE(found(tryKernel([&] { Abs(tile, tile, 1025); }), "local-out-of-bounds"));
  EXPECT_TRUE(found(tryKernel([&] { Abs(tile, tile, -1); }), "bad-parameter", {"count = -1"}));
  EXPECT_TRUE(found(tryKernel([&] { Abs(tile, tile, 64, 256, {1, 1, 0, 0}); }), "bad-parameter",
                    {"repeatTime = 256"}));
  EXPECT_TRUE(found(tryKernel([&] { Abs(tile, LocalTensor<float>(), 8); }), "use-after-free"));
}

TEST(Elementwise, NamesWhatTheChipLacks) {
  const auto tile = operand<int32_t>(0);
  EXPECT_TRUE(found(tryKernel([&] { Div(tile, tile, tile, 8); }), "unsupported-on-soc",
                    {"'Div' does not take int32_t on Ascend910B1", "half, float"}));
  EXPECT_TRUE(found(tryKernel([&] { Maxs(tile, tile, 0, 8); }, {.chip = "Ascend910A"}),
                    "unsupported-on-soc", {"'Maxs' does not exist on Ascend910A"}));
  EXPECT_TRUE(found(tryKernel([&] { Duplicate(tile, 0, 8); }, {.type = isa::KernelType::Cube}),
                    "unsupported-on-soc", {"needs a vector core"}));
}

}  // namespace
}  // namespace foothill::test
