#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "foothill/ascendc/basic/cast.h"
#include "foothill/ascendc/highlevel/math.h"
#include "math/tensors.h"
#include "tiling/math_tiling.h"

namespace foothill::test {
namespace {

using namespace AscendC;

constexpr uint32_t kCount = 3001;
constexpr double kExact = 0;
constexpr double kBeta = 1.75;

/// By the recurrence, up to where three terms of the asymptotic series are enough.
Real digamma(Real x) {
  constexpr Real kPi = std::numbers::pi_v<Real>;
  if (x == 0) return -1 / x;
  if (x < 0)
    return x == std::floor(x) ? NAN : digamma(1 - x) - (kPi / std::tan(kPi * std::fmod(x, 1)));
  Real sum = 0;
  for (int step = 0; step < 400; ++step) sum += 1 / (x + step);
  x += 400;
  return std::log(x) - (1 / (2 * x)) - (1 / (12 * x * x)) + (1 / (120 * std::pow(x, 4))) - sum;
}

double swish(double x, double beta) { return x / (1 + std::exp(-beta * x)); }

/// x (1 + tanh(u)) / 2, in a form that does not cancel.
double gelu(double x) {
  return swish(x, 2 * std::sqrt(2 / std::numbers::pi) * (1 + (0.044715 * x * x)));
}

Real fastGeluV2(Real x) {
  const Real curve = -0.1444 * std::pow(std::min<Real>(std::abs(0.7071 * x), 1.769) - 1.769, 2);
  return x < 0 ? -x * curve : x * (curve + 1);
}

Real cubicExp(Real x) {
  const Real f = std::isinf(x) ? 0 : x - std::floor(x);
  return std::exp(std::floor(x)) * (1 + f + (f * f / 2) + (f * f * f / 6));
}

template <class T>
struct Operands {
  LocalTensor<T> dst, a, b;
  LocalTensor<uint8_t> tmp;
};

using SizeFunction = void (*)(const TensorShape&, uint32_t, bool, uint32_t&, uint32_t&);

void geluSizes(const TensorShape& shape, uint32_t typeSize, bool /*isReuseSource*/, uint32_t& most,
               uint32_t& least) {
  most = GetGeluMaxTmpSize(shape, typeSize);
  least = GetGeluMinTmpSize(shape, typeSize);
}

void powerSizes(const TensorShape& shape, uint32_t typeSize, bool isReuseSource, uint32_t& most,
                uint32_t& least) {
  GetPowerMaxMinTmpSize(TensorShape({1}), shape, false, typeSize, isReuseSource, most, least);
}

void roundSizes(const TensorShape& shape, uint32_t typeSize, bool isReuseSource, uint32_t& most,
                uint32_t& least) {
  GetRoundMaxMinTmpSize(*platform_ascendc::PlatformAscendCManager::GetInstance(), shape, typeSize,
                        isReuseSource, most, least);
}

void swiGluSizes(const TensorShape& shape, uint32_t typeSize, bool isReuseSource, uint32_t& most,
                 uint32_t& least) {
  GetSwiGLUMaxMinTmpSize(shape, typeSize, most, least, isReuseSource);
}

template <class T>
struct Function {
  const char* name;
  void (*call)(const Operands<T>&);
  SizeFunction sizes;
  double ulps;
  Real (*exact)(Real, Real);
};

#define ROW(call, sizes, ulps, exact)                      \
  {#call, [](const Operands<T>& o) { call; }, sizes, ulps, \
   [](Real x, [[maybe_unused]] Real y) -> Real { return exact; }}
#define UNARY(name, ulps, exact) \
  ROW(name(o.dst, o.a, o.tmp, kCount), Get##name##MaxMinTmpSize, ulps, exact)
#define BINARY(name, ulps, exact) \
  ROW(name(o.dst, o.a, o.b, o.tmp, kCount), Get##name##MaxMinTmpSize, ulps, exact)

template <class T>
const Function<T> kFunctions[] = {
    UNARY(Acos, 1, std::acos(x)),
    UNARY(Acosh, 1, std::acosh(x)),
    UNARY(Asin, 1, std::asin(x)),
    UNARY(Asinh, 1, std::asinh(x)),
    UNARY(Atan, 1, std::atan(x)),
    UNARY(Atanh, 1, std::atanh(x)),
    UNARY(Ceil, kExact, std::ceil(x)),
    UNARY(Cos, 1, std::cos(x)),
    UNARY(Cosh, 1, std::cosh(x)),
    UNARY(Digamma, 2, digamma(x)),
    UNARY(Erf, 1, std::erf(x)),
    UNARY(Erfc, 1, std::erfc(x)),
    UNARY(Floor, kExact, std::floor(x)),
    UNARY(Frac, kExact, std::fmod(x, 1)),
    UNARY(Lgamma, 1, std::lgamma(x)),
    UNARY(Log, 1, std::log(x)),
    UNARY(Log10, 1, std::log10(x)),
    UNARY(Log2, 1, std::log2(x)),
    UNARY(Sigmoid, 1, 1 / (1 + std::exp(-x))),
    UNARY(Sign, kExact, x == 0 || std::isnan(x) ? 0 : std::copysign(1, x)),
    UNARY(Sin, 1, std::sin(x)),
    UNARY(Sinh, 1, std::sinh(x)),
    UNARY(Tan, 1, std::tan(x)),
    UNARY(Tanh, 1, std::tanh(x)),
    UNARY(Trunc, kExact, std::trunc(x)),
    BINARY(Fmod, kExact, std::fmod(x, y)),
    BINARY(GeGLU, 1, gelu(y) * x),
    BINARY(ReGlu, 1, x*(y < 0 ? 0 : y)),
    ROW(ClampMax(o.dst, o.a, o.tmp, 2, kCount), GetClampMaxMinTmpSize, kExact,
        std::min<Real>(x, 2)),
    ROW(ClampMin(o.dst, o.a, -2, kCount), GetClampMaxMinTmpSize, kExact, std::max<Real>(x, -2)),
    ROW((Exp<T, 0>(o.dst, o.a, kCount)), GetExpMaxMinTmpSize, 1, std::exp(x)),
    ROW((Exp<T, 3>(o.dst, o.a, o.tmp, kCount)), GetExpMaxMinTmpSize, 1, cubicExp(x)),
    ROW((Exp<T, 12>(o.dst, o.a, o.tmp, kCount)), GetExpMaxMinTmpSize, 1, std::exp(x)),
    ROW(FasterGelu(o.dst, o.a, o.tmp, kCount), geluSizes, 1, swish(x, 1.702)),
    ROW((FasterGeluV2<T, true, false>(o.dst, o.a, o.tmp, kCount)), geluSizes, 1, fastGeluV2(x)),
    ROW(Gelu(o.dst, o.a, o.tmp, kCount), geluSizes, 1, gelu(x)),
    ROW(Power(o.dst, o.a, o.b, o.tmp), powerSizes, 1, std::pow(x, y)),
    ROW(Power(o.dst, o.a, 3, o.tmp, kCount), powerSizes, 1, std::pow(x, 3)),
    ROW(Power(o.dst, 1.5, o.a, o.tmp), powerSizes, 1, std::pow(1.5L, x)),
    ROW(Round(o.dst, o.a, o.tmp, kCount), roundSizes, kExact, std::nearbyint(x)),
    ROW(Silu(o.dst, o.a, kCount), GetSiluTmpSize, 1, swish(x, 1)),
    ROW(SwiGLU(o.dst, o.a, o.b, kBeta, o.tmp), swiGluSizes, 1, swish(y, kBeta) * x),
    ROW(Swish(o.dst, o.a, kCount, kBeta), GetSwishTmpSize, 1, swish(x, kBeta)),
};

/// Runs with the smallest scratch space, and returns the result's bytes.
template <class T>
std::vector<std::byte> resultOf(const Function<T>& function, bool holdToOracle) {
  uint32_t most = 0;
  uint32_t least = 0;
  function.sizes(TensorShape({kCount}), sizeof(T), false, most, least);
  EXPECT_LE(least, most);
  std::vector<std::byte> result(kCount * sizeof(T));
  runKernel([&] {
    const Operands<T> o{slot<T>(0), randomSlot<T>(1, kCount), randomSlot<T>(2, kCount),
                        scratchOf(least)};
    const std::vector<Real> edges = {0.5, 1.5,       2.5,  -0.5, -2.5, 1,
                                     -1,  1.4616321, 89.2, -100, 65504};
    slotWith<T>(1, edges);
    if (!holdToOracle) {
      function.call(o);
    } else {
      const std::vector<Real> a = numbersIn(o.a, kCount);
      const std::vector<Real> b = numbersIn(o.b, kCount);
      auditFootprints([&] { function.call(o); });
      const std::vector<Real> actual = numbersIn(o.dst, kCount);
      for (uint32_t i = 0; i < kCount; ++i) {
        ASSERT_LE(ulpError(isa::kElementType<T>, actual[i], function.exact(a[i], b[i])),
                  function.ulps)
            << "gave " << actual[i] << " for " << a[i] << " and " << b[i];
      }
    }
    std::memcpy(result.data(), elementsOf(o.dst), result.size());
  });
  return result;
}

template <class T>
void checkEveryFunction() {
  for (const Function<T>& function : kFunctions<T>) {
    SCOPED_TRACE(function.name);
    const std::vector<std::byte> first = resultOf(function, true);
    forEachSimdTarget([&] { EXPECT_TRUE(resultOf(function, false) == first); });
  }
}

TEST(MathLibrary, FloatsAreAccurateAndTheSameOnEveryTarget) { checkEveryFunction<float>(); }
TEST(MathLibrary, HalvesAreAccurateAndTheSameOnEveryTarget) { checkEveryFunction<half>(); }

TEST(MathLibrary, SinesStayAccurateNearTheirZeros) {
  runKernel([] {
    std::vector<Real> angles(kCount);
    for (uint32_t i = 0; i < kCount; ++i) angles[i] = i * 251 * std::numbers::pi / 2;
    const LocalTensor<float> src = slotWith<float>(1, angles);
    Sin(slot<float>(0), src, scratchOf(256));
    Cos(slot<float>(2), src, scratchOf(256));
    for (uint32_t i = 0; i < kCount; ++i) {
      const Real angle = elementsOf(src)[i];
      ASSERT_LE(ulpError(ElementType::Float, elementsOf(slot<float>(0))[i], std::sin(angle)), 1);
      ASSERT_LE(ulpError(ElementType::Float, elementsOf(slot<float>(2))[i], std::cos(angle)), 1);
    }
  });
}

TEST(MathLibrary, RoundingToZeroKeepsTheSign) {
  forEachSimdTarget([] {
    runKernel([] {
      const LocalTensor<float> src = slotWith<float>(1, {-0.0, 0, -0.25, 0.25, -0.5, 0.5, -1, 1});
      const auto expectBitsOf = [&](float (*exact)(float)) {
        for (uint32_t i = 0; i < 8; ++i) {
          EXPECT_EQ(isa::scalarBits(elementsOf(slot<float>(0))[i]),
                    isa::scalarBits(exact(elementsOf(src)[i])))
              << i;
        }
      };
      Floor(slot<float>(0), src, scratchOf(256), 8);
      expectBitsOf(floorf);
      Ceil(slot<float>(0), src, scratchOf(256), 8);
      expectBitsOf(ceilf);
      Trunc(slot<float>(0), src, scratchOf(256), 8);
      expectBitsOf(truncf);
      Round(slot<float>(0), src, scratchOf(256), 8);
      expectBitsOf(rintf);
    });
  });
}

TEST(MathLibrary, TakesItsOtherElementTypes) {
  runKernel([] {
    Xor(slot<int16_t>(0), slotWith<int16_t>(1, {3, -1, 0x1234}),
        slotWith<int16_t>(2, {5, 1, 0x1234}), scratchOf(256));
    EXPECT_EQ(numbersIn(slot<int16_t>(0), 3), (std::vector<Real>{6, -2, 0}));

    Power(slot<int32_t>(0), slotWith<int32_t>(1, {3, -2, 0, 2, -1, 1, 2}),
          slotWith<int32_t>(2, {19, 5, 0, -1, -3, -7, 32}), scratchOf(256));
    EXPECT_EQ(numbersIn(slot<int32_t>(0), 7), (std::vector<Real>{1162261467, -32, 1, 0, -1, 1, 0}));
    Power(slot<int32_t>(0), slotWith<int32_t>(1, {-1, 1}), 16777217, scratchOf(256));
    EXPECT_EQ(numbersIn(slot<int32_t>(0), 2), (std::vector<Real>{-1, 1}));

    ReGlu(slot<bfloat16_t>(0), slotWith<bfloat16_t>(1, {3, 3}),
          slotWith<bfloat16_t>(2, {-1, 0x1p100}), scratchOf(256), 2);
    EXPECT_EQ(numbersIn(slot<bfloat16_t>(0), 2), (std::vector<Real>{0, 0x3p100}));
  });
}

TEST(MathLibrary, FollowsTheSaturationMode) {
  runKernel([] {
    SetSaturationFlag<SaturationMode::FLOAT>(true);
    Cosh(slot<half>(0), slotWith<half>(1, {100}), scratchOf(256));
    SetSaturationFlag<SaturationMode::FLOAT>(false);
    EXPECT_EQ(numbersIn(slot<half>(0), 1)[0], 65504);
  });
}

}  // namespace
}  // namespace foothill::test
