#include <algorithm>
#include <cmath>
#include <cstring>

#include "foothill/ascendc/basic/elementwise.h"
#include "support/kernels.h"
#include "support/numbers.h"

namespace foothill::test {
namespace {

using AscendC::LocalTensor;
using AscendC::TPosition;

uint16_t roundedBits(ElementType type, long double value) {
  uint16_t bits = 0;
  storeNumber(type, value, &bits);
  return bits;
}

template <class T>
void checkScalarConversions() {
  constexpr ElementType type = isa::kElementType<T>;
  for (uint32_t bits = 0; bits < 65536; ++bits) {
    const long double value = loadNumber(type, &bits);
    const float widened = T::fromBits(bits);
    ASSERT_TRUE(std::isnan(value) ? std::isnan(widened) : widened == value) << bits;
    ASSERT_EQ(T(widened).val, roundedBits(type, value)) << bits;
    if (!std::isfinite(value)) continue;

    // The boundary to the next value, which for the largest one is where overflow begins.
    const uint32_t next = bits + 1;
    const uint32_t previous = bits - 1;
    const long double above = loadNumber(type, &next);
    const long double step =
        std::isinf(above) ? value - loadNumber(type, &previous) : above - value;
    const auto tie = static_cast<double>(value + (step / 2));
    for (const double near : {std::nextafter(tie, 0.0), tie, std::nextafter(tie, 2 * tie)}) {
      ASSERT_EQ(T(near).val, roundedBits(type, near)) << near;
    }
  }
}

TEST(Float16, ScalarsConvertExactlyAtEveryValueAndBoundary) {
  checkScalarConversions<half>();
  checkScalarConversions<bfloat16_t>();
}

TEST(Float16, ArithmeticRoundsOnlyBetweenTwoHalves) {
  const half big = 2048;
  static_assert(std::is_same_v<decltype(big + big), half>);
  static_assert(std::is_same_v<decltype(big + 1.0F), float>);
  EXPECT_EQ(big + half(1), 2048.0F);
  EXPECT_EQ(big + 1.0F, 2049.0F);
  half sum = -big;
  sum *= 40;
  EXPECT_TRUE(std::isinf(sum) && sum < 0);
}

using Halves = std::vector<uint16_t>;
using Binary = void (*)(const LocalTensor<half>&, const LocalTensor<half>&);

/// `apply` leaves its result in its first operand.
void checkOnEveryTarget(const Halves& a, const Halves& b, const Halves& wanted, Binary apply) {
  constexpr uint32_t kTile = 32768;
  forEachSimdTarget([&] {
    Halves result(a.size());
    runKernel([&] {
      const LocalTensor<half> x(TPosition::VECCALC, 0, kTile);
      const LocalTensor<half> y(TPosition::VECCALC, 2 * kTile, kTile);
      for (size_t at = 0; at < a.size(); at += kTile) {
        std::memcpy(static_cast<void*>(elementsOf(x)), &a[at], kTile * sizeof(half));
        std::memcpy(static_cast<void*>(elementsOf(y)), &b[at], kTile * sizeof(half));
        apply(x, y);
        std::memcpy(&result[at], elementsOf(x), kTile * sizeof(half));
      }
    });
    const size_t wrong = std::ranges::mismatch(result, wanted).in1 - result.begin();
    ASSERT_EQ(wrong, a.size()) << std::hex << a[wrong] << ", " << b[wrong] << ": " << result[wrong];
  });
}

TEST(Float16, VectorsRoundExactlyAtEveryValueAndBoundary) {
  constexpr ElementType kHalf = ElementType::Half;
  Halves a;
  Halves addends;
  Halves sums;
  Halves factors;
  Halves products;
  // Each value plus nothing, and plus half of its last place, a little less and a little more.
  // Products reach the boundaries between subnormal values, which no sum does.
  for (const auto& [share, factor] : {std::pair(0.0L, 1.0L),
                                      {0.5L - 0x1p-12L, 0.5L - 0x1p-12L},
                                      {0.5L, 0.5L},
                                      {0.5L + 0x1p-11L, 0.5L + 0x1p-11L}}) {
    for (uint32_t bits = 0; bits < 65536; ++bits) {
      const long double value = loadNumber(kHalf, &bits);
      const int lastPlace = static_cast<int>((bits >> 10) & 31) - 25;
      a.push_back(bits);
      addends.push_back(roundedBits(kHalf, std::copysign(std::ldexp(share, lastPlace), value)));
      sums.push_back(roundedBits(kHalf, value + loadNumber(kHalf, &addends.back())));
      factors.push_back(roundedBits(kHalf, factor));
      products.push_back(roundedBits(kHalf, value * factor));
    }
  }
  checkOnEveryTarget(a, addends, sums,
                     [](const auto& x, const auto& y) { Add(x, x, y, x.GetSize()); });
  checkOnEveryTarget(a, factors, products,
                     [](const auto& x, const auto& y) { Mul(x, x, y, x.GetSize()); });
}

}  // namespace
}  // namespace foothill::test
