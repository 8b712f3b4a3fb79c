// The functions on floats and integers, against the C library in long double and plain loops.
#include <climits>
#include <numbers>

#include "foothill/ascendc/simt/math.h"
#include "simt_math/values.h"

namespace foothill::test {
namespace {

namespace ours = isa::simt_math;
namespace Simt = AscendC::Simt;

constexpr Exact kPi = std::numbers::pi_v<Exact>;
constexpr Exact kRootOfTwo = std::numbers::sqrt2_v<Exact>;
/// docs/simt.md promises this.
constexpr Exact kUlps = 0.501;

/// Of a function that rises, for a result of 0 to 30.
Exact inverseOf(Exact (*function)(Exact), Exact y) {
  Exact low = 1e-50L;
  Exact high = 30;
  for (int step = 0; step < 48; ++step) {
    const Exact middle = std::sqrt(low * high);
    (function(middle) < y ? low : high) = middle;
  }
  return low;
}

Exact inverseErf(Exact y) {
  if (!(std::abs(y) < 1)) return std::abs(y) == 1 ? y * INFINITY : NAN;
  return y == 0 ? y : std::copysign(inverseOf(erfl, std::abs(y)), y);
}

Exact inverseErfc(Exact y) {
  if (!(y > 0 && y < 0.5)) return y < 0 ? NAN : inverseErf(1 - y);
  return inverseOf([](Exact x) { return -erfcl(x); }, -y);
}

Exact scaledErfc(Exact x) {
  if (!(x > 100)) return expl(x * x) * erfcl(x);
  const Exact t = 1 / (2 * x * x);
  return flush((1 - t + (3 * t * t)) / (x * std::sqrt(kPi)));
}

/// By its integral over half a turn.
Exact besselI(int order, Exact x) {
  if (x == 0) return order == 0 ? 1 : x;
  Exact sum = 0;
  for (int at = 0; at < 64; ++at) {
    const Exact cosine = cosl((at + 0.5L) * kPi / 64);
    sum += order == 0 ? coshl(x * cosine) : sinhl(x * cosine) * cosine;
  }
  return sum / 64;
}

Exact sinPi(Exact x) {
  if (!(std::abs(x) * kPi < kFloatFormat.largest)) return NAN;
  return x == rintl(x) ? std::copysign(0.0L, x) : sinl(kPi * remainderl(x, 2));
}

Exact cosPi(Exact x) {
  return std::isnan(sinPi(x)) ? NAN : sinl(kPi * (0.5L - std::abs(remainderl(x, 2))));
}

struct Unary {
  const char* name;
  float (*function)(float);
  Exact (*oracle)(Exact);
  Exact absoluteError = 0;  ///< allowed beside a zero of the function
};

#define ROW(name, formula, ...) \
  {#name, ours::name, [](Exact x) -> Exact { return formula; }, __VA_ARGS__}
const Unary kUnary[] = {
    ROW(acosf, acosl(x)),
    ROW(acoshf, acoshl(x)),
    ROW(asinf, asinl(x)),
    ROW(asinhf, asinhl(x)),
    ROW(atanf, atanl(x)),
    ROW(atanhf, atanhl(x)),
    ROW(cbrtf, cbrtl(x)),
    ROW(cosf, cosl(x)),
    ROW(coshf, coshl(x)),
    ROW(cospif, cosPi(x)),
    ROW(cyl_bessel_i0f, besselI(0, x)),
    ROW(cyl_bessel_i1f, besselI(1, x)),
    ROW(erfcf, flush(erfcl(x))),
    ROW(erfcinvf, inverseErfc(x)),
    ROW(erfcxf, scaledErfc(x)),
    ROW(erff, erfl(x)),
    ROW(erfinvf, inverseErf(x)),
    ROW(exp10f, flush(exp10l(x))),
    ROW(exp2f, flush(exp2l(x))),
    ROW(expf, flush(expl(x))),
    ROW(expm1f, expm1l(flush(x))),
    ROW(j0f, j0l(x), 1e-15),
    ROW(j1f, std::isinf(x) ? 1 / x : j1l(x), 1e-15),
    ROW(lgammaf, lgammal(x), 1e-14),
    ROW(log10f, log10l(x)),
    ROW(log1pf, log1pl(x)),
    ROW(log2f, log2l(x)),
    ROW(logf, logl(x)),
    ROW(normcdff, erfcl(-x / kRootOfTwo) / 2),
    ROW(normcdfinvf, x == 0.5 ? 0 : -kRootOfTwo * inverseErfc(2 * x)),
    ROW(rcbrtf, 1 / cbrtl(x)),
    ROW(rsqrtf, flush(x) == 0 ? INFINITY : 1 / sqrtl(x)),
    ROW(sinf, sinl(x)),
    ROW(sinhf, sinhl(x)),
    ROW(sinpif, sinPi(x)),
    ROW(sqrtf, sqrtl(flush(x))),
    ROW(tanf, tanl(x)),
    ROW(tanhf, tanhl(x)),
    ROW(tanpif, sinPi(x) / cosPi(x)),
    ROW(tgammaf, tgammal(x)),
    ROW(y0f, y0l(x), 1e-15),
    ROW(y1f, y1l(x), 1e-15),
};
#undef ROW

TEST(SimtMath, FunctionsOfOneFloatAreAllButCorrectlyRounded) {
  onThe950([] {
    const std::vector<float> inputs = someFloats(1000);
    for (const Unary& row : kUnary) {
      for (const float x : inputs) {
        const float got = row.function(x);
        const Exact exact = row.oracle(x);
        if (isClose(kFloatFormat, got, exact, kUlps) || std::abs(got - exact) < row.absoluteError)
          continue;
        ADD_FAILURE() << row.name << std::hexfloat << " of " << x << " is " << got << ", not "
                      << static_cast<double>(exact);
        break;
      }
    }
  });
}

TEST(SimtMath, FunctionsOfTwoFloatsAreAllButCorrectlyRounded) {
  onThe950([] {
    const std::vector<float> others = someFloats(40, 2);
    for (const float x : someFloats(40)) {
      for (const float y : others) {
        const auto expect = [&](const char* name, float got, Exact exact) {
          EXPECT_TRUE(isClose(kFloatFormat, got, exact, kUlps))
              << name << std::hexfloat << " of " << x << " and " << y << " is " << got;
        };
        expect("powf", ours::powf(x, y), flush(::pow(flush(x), flush(y))));
        expect("fdividef", __fdividef(x, y), flush(flush(x) / flush(y)));
        if (flush(x) != x || flush(y) != y) continue;
        expect("atan2f", ours::atan2f(x, y), atan2l(x, y));
        expect("hypotf", ours::hypotf(x, y), hypotl(x, y));
        expect("rhypotf", rhypotf(x, y), 1 / hypotl(x, y));
        expect("norm4df", norm4df(x, 3, y, 4), hypotl(hypotl(x, y), 5));
        expect("rnorm3df", rnorm3df(x, y, 2), 1 / hypotl(hypotl(x, y), 2));
        if (x == 0 && y == 0) continue;
        expect("fmaxf", ours::fmaxf(x, y), fmaxl(x, y));
        expect("fminf", ours::fminf(x, y), fminl(x, y));
      }
    }
  });
}

TEST(SimtMath, BesselFunctionsOfAnyOrder) {
  onThe950([] {
    for (const int n : {0, 1, 2, 7, 26, 128}) {
      for (const float x : {1e-40F, 1e-3F, 0.7F, -3.0F, 24.9F, 25.5F, 100.0F, 129.0F, 1e9F}) {
        EXPECT_TRUE(isClose(kFloatFormat, ours::jnf(n, x), jnl(n, x), kUlps)) << n << " " << x;
        EXPECT_TRUE(isClose(kFloatFormat, ours::ynf(n, x), ynl(n, x), kUlps)) << n << " " << x;
      }
    }
  });
}

TEST(SimtMath, SpecialValuesAreTheReferencesWhereCsDiffer) {
  onThe950([] {
    constexpr float kTiny = 1e-40F;
    for (const float result : {ours::atan2f(kTiny, kTiny), ours::hypotf(kTiny, kTiny),
                               ours::jnf(-1, 1), ours::ynf(-1, 1), sinpif(2e38F)}) {
      EXPECT_EQ(std::bit_cast<uint32_t>(result), 0x7FFFFFFF);
    }
    EXPECT_EQ(ours::atan2f(kTiny, 1e-30F), 0);
    EXPECT_EQ(ours::copysignf(2, NAN), -2);
    EXPECT_TRUE(same(ours::fmaxf(-0.0F, 0), 0) && same(ours::fmaxf(0, -0.0F), 0));
    EXPECT_TRUE(same(ours::fminf(-0.0F, 0), -0.0F) && same(ours::fminf(0, -0.0F), -0.0F));
    EXPECT_EQ(ours::scalbnf(3, -140), 0);
    EXPECT_EQ(ours::scalblnf(3, 4), 48);
    EXPECT_EQ(ours::ilogbf(NAN), ASCRT_MIN_VAL_S);
    EXPECT_EQ(ours::ilogbf(-INFINITY), ASCRT_MAX_VAL_S);
    EXPECT_EQ(ours::ilogbf(-9), 3);
    EXPECT_EQ(ours::lrintf(NAN), 0);
    EXPECT_EQ(ours::llrintf(2.5F), 2);
    EXPECT_EQ(ours::lroundf(-2.5F), -3);
    EXPECT_EQ(ours::llroundf(1e30F), LLONG_MAX);
    EXPECT_EQ(__saturatef(NAN) + __saturatef(-1) + __saturatef(0.25F) + __saturatef(7), 1.25F);
  });
}

TEST(SimtMath, TheHostKeepsItsOwnFunctions) {
  EXPECT_GT(ours::expf(-100), 0);
  EXPECT_EQ(ours::copysignf(2, NAN), 2);
}

TEST(SimtMath, SecondResultsGoThroughPointers) {
  onThe950([] {
    int whole = 99;
    float first = 0;
    float second = 0;
    EXPECT_EQ(ours::frexpf(-24, &whole), -0.75F);
    EXPECT_EQ(whole, 5);
    EXPECT_EQ(ours::remquof(-43, 4, &whole), 1);
    EXPECT_EQ(whole, -3);
    EXPECT_EQ(ours::modff(2.25F, &first), 0.25F);
    EXPECT_EQ(first, 2);
    sincospif(1.5F, &first, &second);
    EXPECT_EQ(std::pair(first, second), std::pair(-1.0F, 0.0F));
    Simt::Sincos(0.0F, &first, &second);
    EXPECT_EQ(std::pair(first, second), std::pair(0.0F, 1.0F));
    const float components[] = {-3e30F, 4e30F, NAN, INFINITY};
    EXPECT_FLOAT_EQ(normf(2, components), 5e30F);
    EXPECT_FLOAT_EQ(rnormf(2, components), 2e-31F);
    EXPECT_EQ(normf(0, components), 3e30F);
    EXPECT_TRUE(std::isnan(normf(3, components)));
    EXPECT_EQ(rnormf(4, components), 0);
  });
}

template <class Word>
void checkBitsOf(Word x) {
  constexpr int kBits = 8 * sizeof(Word);
  Word reversed = 0;
  int ones = 0;
  int lowest = 0;
  int highest = 0;
  for (int bit = 1; bit <= kBits; ++bit) {
    if (((x >> (bit - 1)) & 1) == 0) continue;
    reversed |= Word{1} << (kBits - bit);
    lowest = ones++ == 0 ? bit : lowest;
    highest = bit;
  }
  const auto withSign = static_cast<std::make_signed_t<Word>>(x);
  EXPECT_TRUE(__brev(x) == reversed && __popc(x) == ones && __ffs(withSign) == lowest &&
              __clz(withSign) == kBits - highest)
      << x;
}

template <class Word>
void checkDivision(Word dividend, Word divisor) {
  Word magic = 0;
  Word shift = 0;
  AscendC::GetUintDivMagicAndShift(magic, shift, divisor);
  if (divisor == 0) return;
  EXPECT_EQ(Simt::UintDiv(dividend, magic, shift), dividend / divisor) << divisor;
}

TEST(SimtMath, BitsAreCountedAndQuotientsAreExact) {
  std::mt19937_64 random(3);
  for (int round = 0; round < 2000; ++round) {
    const uint64_t x = random();
    const uint64_t y = (random() >> (round % 64)) << (round % 7);
    checkBitsOf(y);
    checkBitsOf(static_cast<uint32_t>(y));
    checkDivision(x, y);
    checkDivision<uint32_t>(x, y);
  }
}

static_assert(__mulhi(-0x40000000, 6) == -2 && __umulhi(0xC0000000, 6) == 4);
static_assert(__mul64hi(LLONG_MIN, 3) == -2 && __umul64hi(ULLONG_MAX, 5) == 4);
static_assert(__mul_i32toi64(INT_MIN, 4) == -(1LL << 33) && __mul_i32toi64(~0U, 2U) == 0x1FFFFFFFE);
static_assert(__mul24(0x12FFFFFF, 0x34000003) == -3 && __umul24(0x12FFFFFF, 3) == 0x2FFFFFD);
static_assert(__hadd(INT_MAX, INT_MAX) == INT_MAX && __hadd(-1, -2) == -2 && __rhadd(-1, -2) == -1);
static_assert(__uhadd(~0U, ~0U - 1) == ~0U - 1 && __urhadd(~0U, ~0U - 1) == ~0U);
static_assert(__sad(INT_MIN, INT_MAX, 0) == ~0U && __usad(3, ~0U, 1) == ~0U - 2);
static_assert(__byte_perm(0x33221100, 0x77665544, 0xF70C2) == 0x77004422);
static_assert(umax(-1, 1) == ~0U && umin(-1, 1) == 1 && llmax(-1, 1) == 1 && llmin(-1, 1) == -1);
static_assert(ullmax(-1, 1) == ~0ULL && ullmin(-1, 1) == 1);
static_assert(ASCRT_PI_F == std::numbers::pi_v<float> &&
              ASCRT_LNT_F == std::numbers::ln10_v<float>);
static_assert(ASCRT_MAX_NORMAL_FP16 == 65504 && ASCRT_MIN_DENORM_BF16 == 0x1p-133F);

TEST(SimtMath, OlderSpellingsKeepTheirArgumentsType) {
  static_assert(std::is_same_v<decltype(Simt::Sqrt(half(4))), half>);
  static_assert(std::is_same_v<decltype(Simt::IsNan(half(4))), bool>);
  EXPECT_EQ(Simt::Pow(2.0F, 3.0F) + Simt::Sqrt(half(4)), 10);
  EXPECT_EQ(Simt::Abs(int8_t{-7}) + Simt::Abs(half(-0.5)), 7.5F);
  EXPECT_EQ(Simt::Max(NAN, 2.0F) + Simt::Min(-1, 4), 1);
  EXPECT_EQ(Simt::Fma(half(2), half(3), half(1)), 7);
  EXPECT_EQ(Simt::MulHi(-0x40000000, 6), -2);
  EXPECT_EQ((Simt::Cast<int32_t, float, isa::RoundMode::CAST_FLOOR>(-1.5F)), -2);
}

}  // namespace
}  // namespace foothill::test
