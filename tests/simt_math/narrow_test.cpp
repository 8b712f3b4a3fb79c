// Conversions, short vectors and the functions on 16-bit floats, against arithmetic in long double.
#include "foothill/ascendc/simt/narrow_math.h"
#include "simt_math/values.h"

namespace foothill::test {
namespace {

template <class T, size_t bytes>
constexpr bool kFills = sizeof(T) == bytes && alignof(T) == bytes && std::is_trivial_v<T>;
static_assert(kFills<char2, 2> && kFills<uchar3, 4> && kFills<short4, 8> && kFills<uint3, 16> &&
              kFills<long2, 16> && kFills<ulonglong4, 32> && kFills<float2, 8> &&
              kFills<float3, 16> && kFills<half2, 4> && kFills<bfloat16x2_t, 4> &&
              kFills<hifloat8x2_t, 2> && kFills<float8_e4m3x2_t, 2> && kFills<float4_e2m1x2_t, 1>);
static_assert(make_int4(1, 2, 3, 4).w == 4 && make_char3(1, 2, -3).z == -3);

template <class Pair>
bool holds(Pair pair, float x, float y) {
  return same(static_cast<float>(pair.x), x) && same(static_cast<float>(pair.y), y);
}

template <class T>
constexpr Format kFormatOf =
    sizeof(T) == 4 ? kFloatFormat : (std::is_same_v<T, half> ? kHalfFormat : kBFloat16Format);

template <class T>
Exact exactOf(T value) {
  return +value;
}

/// Among them, every `step`th pattern of 16 bits. An odd step varies the low bits too.
template <class T>
std::vector<T> inputsOf(uint32_t step) {
  std::vector<T> values;
  if constexpr (std::is_integral_v<T>) {
    std::mt19937_64 random(4);
    for (int bit = 0; bit < 64; ++bit) {
      // Ties of each format, and their neighbours.
      for (const int below : {1, 8, 11, 24}) {
        const uint64_t tie = (uint64_t{1} << bit) | (uint64_t{1} << bit >> below);
        for (const uint64_t size : {tie - 1, tie, tie + 1, random() >> bit, UINT64_MAX >> bit})
          values.insert(values.end(), {static_cast<T>(size), static_cast<T>(-size)});
      }
    }
  } else {
    for (const float value : someFloats(300)) values.push_back(value);
    for (uint32_t bits = 0; bits < 0x10000; bits += step) {
      if constexpr (sizeof(T) == 2) {
        values.push_back(T::fromBits(bits));
      } else {
        values.push_back(std::bit_cast<float>((bits << 16) | ((bits % 16) << 12)));
      }
    }
  }
  return values;
}

using Mode = Exact (*)(Exact);
constexpr Mode kModes[] = {rintl, floorl, ceill, roundl, truncl};

Exact toOdd(Exact x) { return fmodl(floorl(x), 2) != 0 ? floorl(x) : ceill(x); }

template <class To, class From>
void checkCast(const char* name, To (*cast)(From), Mode mode) {
  static const std::vector<From> inputs = inputsOf<From>(11);
  for (const From input : inputs) {
    const Exact x = exactOf(input);
    Exact expected = 0;
    if constexpr (std::is_integral_v<To>) {
      using Limits = std::numeric_limits<To>;
      expected = std::isnan(x) ? 0 : std::clamp<Exact>(mode(x), Limits::min(), Limits::max()) + 0;
    } else {
      expected = std::is_same_v<To, From> ? mode(x) : roundedTo(kFormatOf<To>, x, mode);
    }
    if (same(exactOf(cast(input)), expected)) continue;
    ADD_FAILURE() << name << " of " << x << " is " << exactOf(cast(input)) << ", not " << expected;
    return;
  }
}

template <class To, class From>
void checkModes(const char* name, std::initializer_list<To (*)(From)> casts) {
  const Mode* mode = kModes;
  for (const auto cast : casts) checkCast(name, cast, *mode++);
}

// clang-format off
#define CHECK(name, From, To) \
  checkModes<To, From>(#name, {name##_rn, name##_rd, name##_ru, name##_rna, name##_rz});
#define CHECK_INTEGER(real, Real, integer, Integer) \
  CHECK(__##real##2##integer, Real, Integer) CHECK(__##integer##2##real, Integer, Real)
#define CHECK_WHOLE(real, Real)                 \
  CHECK(__##real##2##real, Real, Real)          \
  CHECK_INTEGER(real, Real, int, int)           \
  CHECK_INTEGER(real, Real, uint, unsigned int) \
  CHECK_INTEGER(real, Real, ll, long long)      \
  CHECK_INTEGER(real, Real, ull, unsigned long long)
// clang-format on

TEST(SimtConversions, EachModeRoundsOnce) {
  CHECK_WHOLE(float, float)
  CHECK_WHOLE(half, half)
  CHECK_WHOLE(bfloat16, bfloat16_t)
  CHECK(__float2half, float, half)
  CHECK(__float2bfloat16, float, bfloat16_t)
  CHECK(__half2bfloat16, half, bfloat16_t)
  CHECK(__bfloat162half, bfloat16_t, half)
  checkCast<half, float>("__float2half_ro", __float2half_ro, toOdd);
}

TEST(SimtConversions, TheControlRegisterDecidesWhatSaturates) {
  for (const bool bit60 : {true, false}) {
    for (const bool bit48 : {true, false}) {
      onThe950([&] {
        isa::writeControl(isa::kOverridesCastModes, bit60, {});
        isa::writeControl(isa::kKeepsInfinity, bit48, {});
        const bool plain = bit60 && !bit48;
        const bool asked = plain || !bit60;
        const auto top = [](bool saturates) { return saturates ? 65504 : INFINITY; };
        EXPECT_EQ(__float2half(1e9F), top(plain));
        EXPECT_EQ(__float2half_rz_sat(-1e9F), -top(asked));
        EXPECT_EQ(__int2half_rn_sat(1 << 20), top(asked));
        EXPECT_TRUE(holds(__float22half2_ru_sat({NAN, INFINITY}), asked ? 0 : NAN, top(asked)));
        EXPECT_EQ(__hisinf(__half2bfloat16_rn(ASCRT_INF_FP16)), bit48);
        EXPECT_EQ(__hmul(half(300), half(300)), top(!bit48));
        EXPECT_TRUE(same(hlog(half(-1)), bit48 ? NAN : 0));
        EXPECT_TRUE(same(hrsqrt(half(-1)), bit48 ? NAN : 65504));
        EXPECT_EQ(__hisinf(hexp(bfloat16_t(99))), bit48);
        EXPECT_TRUE(__hisinf(__hadd(ASCRT_INF_BF16, ASCRT_ONE_BF16)));
        EXPECT_TRUE(__hisinf(__habs(ASCRT_INF_FP16)) && __hisinf(__hmax(ASCRT_INF_FP16, 1)));
        EXPECT_EQ(__asc_cvt_float2_to_fp8x2({1, 1e9F}, __ASC_SATFINITE, __ASC_E4M3),
                  asked ? 0x7E38 : 0x7F38);
        EXPECT_EQ(__asc_cvt_float2_to_fp8x2({1, -1e9F}, __ASC_NOSAT, __ASC_E5M2),
                  plain ? 0xFB3C : 0xFC3C);
        EXPECT_TRUE(
            holds(__float22hif82_rna_sat({1.0625F, 1e9F}), 1.125F, asked ? 32768 : INFINITY));
        EXPECT_TRUE(holds(__hif822half2({2, INFINITY}), 2, top(!bit48)));
      });
    }
  }
}

TEST(SimtConversions, PairsKeepTheirOrder) {
  const half2 a = __floats2half2_rn(1, 2);
  const half2 b = __halves2half2(3, 4);
  EXPECT_TRUE(holds(__half22float2(a), 1, 2) && holds(__lowhigh2highlow(a), 2, 1));
  EXPECT_TRUE(holds(__lows2half2(a, b), 1, 3) && holds(__highs2half2(a, b), 2, 4));
  EXPECT_TRUE(holds(__low2half2(a), 1, 1) && holds(__high2half2(a), 2, 2));
  EXPECT_TRUE(__low2half(a) == 1 && __high2half(a) == 2 && __low2float(b) == 3 &&
              __high2float(b) == 4);
  EXPECT_TRUE(holds(__float22bfloat162_rd({257, -257}), 256, -258));
  EXPECT_TRUE(holds(__float2bfloat162_rn(259), 260, 260));
  EXPECT_TRUE(holds(__hif822float2(__half22hif82_rh(b)), 3, 4));
  EXPECT_TRUE(holds(__e4m3x22float2({448, -2}), 448, -2) && holds(__e5m2x22float2({5, 6}), 5, 6));
  EXPECT_TRUE(__ushort_as_half(0xC000) == -2 && __float_as_uint(-2) == 0xC0000000);
}

TEST(SimtVectors, OperatorsWorkOnEachElement) {
  half2 a = make_half2(6, 8);
  const half2 b = make_half2(3, -2);
  EXPECT_TRUE(holds(a + b, 9, 6) && holds(a - b, 3, 10) && holds(a * b, 18, -16));
  EXPECT_TRUE(holds(a / b, 2, -4) && holds(-b, -3, 2));
  EXPECT_TRUE(holds(a++, 6, 8) && holds(a *= b, 21, -18) && holds(--a, 20, -19));
  EXPECT_TRUE(a.x-- == 20 && a.x == 19);
  EXPECT_TRUE(holds(__hcmadd(make_half2(1, 2), b, make_half2(10, 20)), 17, 24));
}

template <class T, class Pair>
void checkFunctions() {
  struct Row {
    const char* name;
    T (*scalar)(T);
    Pair (*pair)(Pair);
    Exact (*oracle)(Exact);
  };
#define ROW(name, formula) {#name, h##name, h2##name, [](Exact x) -> Exact { return formula; }}
  const Row rows[] = {
      ROW(ceil, ceill(x)),
      ROW(floor, floorl(x)),
      ROW(rint, rintl(x)),
      ROW(trunc, truncl(x)),
      ROW(cos, cosl(x)),
      ROW(sin, sinl(x)),
      ROW(tanh, tanhl(x)),
      ROW(exp, flush(expl(x))),
      ROW(exp2, flush(exp2l(x))),
      ROW(exp10, flush(exp10l(x))),
      ROW(log, logl(x)),
      ROW(log2, log2l(x)),
      ROW(log10, log10l(x)),
      ROW(rcp, 1 / flush(x)),
      ROW(sqrt, sqrtl(flush(x))),
      ROW(rsqrt, (std::is_same_v<T, bfloat16_t> && flush(x) == 0 ? INFINITY : 1 / sqrtl(x))),
  };
#undef ROW
  const std::vector<T> inputs = inputsOf<T>(1);
  for (const Row& row : rows) {
    for (const T x : inputs) {
      const float got = row.scalar(x);
      ASSERT_TRUE(isClose(kFormatOf<T>, got, row.oracle(exactOf(x)), 0.501) &&
                  holds(row.pair({1, x}), row.scalar(1), got))
          << row.name << " of " << exactOf(x) << " is " << got;
    }
  }
}

TEST(SimtFloat16, FunctionsOfOneNumberAreAllButCorrectlyRounded) {
  onThe950([] {
    checkFunctions<half, half2>();
    checkFunctions<bfloat16_t, bfloat16x2_t>();
  });
}

template <class T, class Pair>
void checkTwoOperands(T x, T y) {
  const Exact a = exactOf(x);
  const Exact b = exactOf(y);
  const Pair xs = {y, x};
  const Pair ys = {x, y};
  const bool hasNaN = std::isunordered(a, b);
  const auto is = [&](T scalar, Pair pair, Exact exact) {
    return same(exactOf(scalar), roundedTo(kFormatOf<T>, exact)) &&
           same(exactOf(pair.y), exactOf(scalar));
  };
  ASSERT_TRUE(is(__hadd(x, y), __haddx2(xs, ys), a + b) &&
              is(__hsub(x, y), __hsubx2(xs, ys), a - b) &&
              is(__hmul(x, y), __hmulx2(xs, ys), a * b) &&
              is(__hdiv(x, y), __hdivx2(xs, ys), flush(flush(a) / flush(b))) &&
              is(__habs(x), __habsx2(xs), std::abs(a)) && is(__hneg(x), __hnegx2(xs), -a))
      << a << " " << b;
  if (a != 0 || b != 0) {
    ASSERT_TRUE(same(exactOf(__hmax(x, y)), fmaxl(a, b)) &&
                same(exactOf(__hmin(x, y)), fminl(a, b)) &&
                is(__hmax_nan(x, y), __hmaxx2(xs, ys), hasNaN ? NAN : fmaxl(a, b)) &&
                is(__hmin_nan(x, y), __hminx2_nan(xs, ys), hasNaN ? NAN : fminl(a, b)))
        << a << " " << b;
  }
  const auto agree = [](Pair numbers, unsigned mask, bool both, bool first, bool second) {
    return holds(numbers, first, second) && both == (first && second) &&
           mask == (first ? 0xFFFF : 0) + (second ? 0xFFFF0000 : 0);
  };
#define AGREE(name, first, second) \
  agree(__h##name##x2(xs, ys), __h##name##x2_mask(xs, ys), __hb##name##x2(xs, ys), first, second)
#define COMPARES(name, op)                                                    \
  (__h##name(x, y) == (a op b) && __h##name##u(x, y) == (hasNaN || a op b) && \
   AGREE(name, b op a, a op b) && AGREE(name##u, hasNaN || b op a, hasNaN || a op b))
  ASSERT_TRUE(COMPARES(eq, ==) && COMPARES(lt, <) && COMPARES(le, <=) && COMPARES(gt, >) &&
              COMPARES(ge, >=))
      << a << " " << b;
  // Only with two halves does a NaN count as unequal.
  const bool differ = a < b || a > b;
  ASSERT_TRUE((__hne(x, y) == (std::is_same_v<T, half> ? a != b : differ)) &&
              __hneu(x, y) == (a != b) && AGREE(ne, differ, differ) && AGREE(neu, a != b, a != b) &&
              holds(__isnanx2(xs), std::isnan(b), std::isnan(a)))
      << a << " " << b;
}

TEST(SimtFloat16, ArithmeticAndComparisonsAreExact) {
  const std::vector<float> inputs = someFloats(8);
  for (const float x : inputs) {
    for (const float y : inputs) {
      checkTwoOperands<half, half2>(x, y);
      checkTwoOperands<bfloat16_t, bfloat16x2_t>(x, y);
      if (HasFatalFailure()) return;
    }
  }
}

TEST(SimtFloat16, MultiplyAddRoundsOnce) {
  // 7 times 37 lies halfway between two numbers, and the addend is too small for a double to keep.
  const bfloat16_t tiny = 1e-30F;
  EXPECT_TRUE(holds(__hfmax2(bfloat16x2_t{7, 7}, {37, 37}, {tiny, -tiny}), 260, 258));
  EXPECT_EQ(__hfma(half(45), half(47), half(-2114)), 1);
  EXPECT_TRUE(holds(__hfmax2_relu(half2{2, INFINITY}, {3, 0}, {-7, 1}), 0, NAN));
}

}  // namespace
}  // namespace foothill::test
