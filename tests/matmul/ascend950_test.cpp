// What only the 950's Matmul does: narrow reals, scales, column-major matrices and split results.
#include <cmath>
#include <cstring>
#include <numeric>

#include "matmul/problem.h"

namespace foothill::test {
namespace {

using namespace AscendC;
namespace mm = foothill::matmul;

constexpr const char* kChip = "Ascend950PR_9599";
constexpr Launching kOnCube{.type = isa::KernelType::Cube, .chip = kChip};
constexpr Launching kOnThree{.type = isa::KernelType::Mix1To2, .chip = kChip};

/// A narrow type, and some of its codes with their values from the documents.
struct Narrow {
  ElementType type;
  host::DataType name;
  std::vector<std::pair<uint8_t, double>> codes;
};
const Narrow kE4M3{ElementType::Fp8E4M3,
                   host::DataType::DT_FLOAT8_E4M3FN,
                   {{0, 0}, {0x38, 1}, {0xC4, -3}, {0x31, 0.5625}}};
const Narrow kE5M2{
    ElementType::Fp8E5M2, host::DataType::DT_FLOAT8_E5M2, {{0x3C, 1}, {0xC2, -3}, {0x39, 0.625}}};
const Narrow kHiFloat{
    ElementType::HiFloat8, host::DataType::DT_HIFLOAT8, {{0x08, 1}, {0x94, -3}, {0x18, 0.5}}};
const Narrow kE2M1{
    ElementType::Fp4E2M1, host::DataType::DT_FLOAT4_E2M1, {{1, 0.5}, {7, 6}, {13, -3}, {8, 0}}};
const Narrow kE1M2{
    ElementType::Fp4E1M2, host::DataType::DT_FLOAT4_E1M2, {{1, 0.25}, {7, 1.75}, {12, -1}}};

enum class Layout : uint8_t { KLast, KFirst, Fractal };

/// The rows of A, or the columns of B, and their scales.
struct Side {
  Side(const Narrow& narrow, int lineCount, int k, bool kIsLast, Layout scaleLayout, int exponent)
      : depth(k), elements(static_cast<size_t>(lineCount) * k) {
    static std::mt19937 random(1);
    const int pairs = (k + 63) / 64;
    scales.resize(static_cast<size_t>(roundUp(lineCount, 16)) * pairs * 2, 0xFF);
    for (int line = 0; line < lineCount; ++line) {
      int power = 0;
      for (int step = 0; step < k; ++step) {
        const int pair = step / 64;
        const int places[] = {(line * pairs) + pair, (pair * lineCount) + line,
                              (((line / 16 * pairs) + pair) * 16) + (line % 16)};
        if (step % 32 == 0) power = exponent + static_cast<int>(random() % 3);
        scales[(2 * places[static_cast<int>(scaleLayout)]) + (step / 32 % 2)] = 127 + power;
        const auto [code, value] = narrow.codes[random() % narrow.codes.size()];
        const int at = kIsLast ? (line * k) + step : (step * lineCount) + line;
        const bool isPacked = catalog::bitsOf(narrow.type) == 4;
        elements[isPacked ? at / 2 : at] |= isPacked ? code << (4 * (at % 2)) : code;
        plain.push_back(value);
        scaled.push_back(std::ldexp(value, power));
      }
    }
  }

  double dot(const Side& other, int line, int otherLine, bool withScales) const {
    const double* mine = &(withScales ? scaled : plain)[static_cast<size_t>(line) * depth];
    const double* theirs =
        &(withScales ? other.scaled : other.plain)[static_cast<size_t>(otherLine) * depth];
    return std::inner_product(mine, mine + depth, theirs, 0.0);
  }

  int depth;
  std::vector<uint8_t> elements, scales;
  std::vector<double> plain, scaled;
};

host::MatmulApiTiling tilerFor(int m, int n, int k, const char* chip = kChip) {
  fe::PlatFormInfos platform{chip};
  host::MatmulApiTiling tiler{platform_ascendc::PlatformAscendC(&platform)};
  tiler.SetOrgShape(m, n, k);
  return tiler;
}

/// A product that is described at run time, to spare the compiler.
struct NarrowProblem {
  static constexpr int kM = 38, kN = 50, kK = 330;

  NarrowProblem(const Narrow& ofA, const Narrow& ofB, bool hasScales, Layout layout = Layout::KLast,
                int exponent = 0, ElementType result = ElementType::Float)
      : a(ofA, kM, kK, layout != Layout::KFirst, layout, exponent),
        b(ofB, kN, kK, layout != Layout::KFirst, layout, -exponent),
        c(result, kM, kN) {
    const auto matrix = [](ElementType element) {
      return mm::MatrixType{TPosition::GM, CubeFormat::ND, element, true};
    };
    type = {false,
            matrix(ofA.type),
            matrix(ofB.type),
            matrix(result),
            matrix(ElementType::BFloat16),
            CFG_MDL,
            nullptr,
            hasScales ? mm::Policy::WithScales : mm::Policy::Plain};
    host::MatmulApiTiling tiler = tilerFor(kM, kN, kK);
    tiler.SetMadType(hasScales ? host::MatrixMadType::MXMODE : host::MatrixMadType::NORMAL);
    tiler.SetAType(TPosition::GM, host::CubeFormat::ND, ofA.name);
    tiler.SetBType(TPosition::GM, host::CubeFormat::ND, ofB.name);
    tiler.SetFixSplit(32, 32, 128);
    tiler.EnableBias(true);
    EXPECT_EQ(tiler.GetTiling(tiling), 0);

    const bool kIsLast = layout != Layout::KFirst;
    const CubeFormat format = layout == Layout::Fractal ? CubeFormat::NZ : CubeFormat::ND;
    object.type = &type;
    object.a = mm::Location::ofAddress(a.elements.data());
    object.b = mm::Location::ofAddress(b.elements.data());
    object.transposeA = !kIsLast;
    object.transposeB = kIsLast;
    object.scalesOfA = {mm::Location::ofAddress(a.scales.data()), format, true, !kIsLast};
    object.scalesOfB = {mm::Location::ofAddress(b.scales.data()), format, true, kIsLast};
  }

  Outcome run(bool byBlocks = false) {
    const mm::Output output{c.from<uint8_t>(), 0, false, true};
    return tryKernel(
        [&] {
          mm::initialise(object, &tiling, {});
          if (!byBlocks) return mm::iterateAll(object, output, false, {});
          while (mm::iterate(object, true, false, {})) mm::getBlock(object, output, {}, {});
        },
        kOnCube);
  }

  Side a, b;
  Matrix c;
  mm::Description type{};
  TCubeTiling tiling;
  mm::Object object;
};

TEST(Matmul950, ScalesApplyInEveryLayoutAndAtAnySize) {
  const std::pair<const Narrow*, const Narrow*> kinds[] = {{&kE4M3, &kE5M2}, {&kE2M1, &kE1M2}};
  for (const auto& [ofA, ofB] : kinds) {
    for (const Layout layout : {Layout::KLast, Layout::KFirst, Layout::Fractal}) {
      // With 125, a scaled A alone would overflow a float.
      for (const int exponent : {-1, 125}) {
        NarrowProblem p(*ofA, *ofB, true, layout, exponent);
        forEachSimdTarget([&] {
          EXPECT_EQ(p.run(layout == Layout::Fractal).text, "");
          EXPECT_TRUE(
              p.c.equals([&](int row, int column) { return p.a.dot(p.b, row, column, true); }));
        });
      }
    }
  }
}

TEST(Matmul950, NarrowRealsTakeABiasAndAScaleForTheResult) {
  for (const Narrow* input : {&kE4M3, &kHiFloat}) {
    for (const ElementType result : {ElementType::Float, ElementType::BFloat16}) {
      for (const float factor : {1.0F, 0.25F}) {
        NarrowProblem p(*input, *input, false, Layout::KLast, 0, result);
        Matrix bias = randomMatrix(ElementType::BFloat16, 1, p.kN);
        p.object.bias = bias.from<bfloat16_t>();
        if (factor != 1) p.object.scales = mm::Location::ofScalar(isa::scalarBits(factor));
        EXPECT_EQ(p.run().text, "");
        EXPECT_TRUE(p.c.equals([&](int row, int column) {
          return (p.a.dot(p.b, row, column, false) + bias(0, column)) * factor;
        }));
      }
    }
  }
}

TEST(Matmul950, ExplainsMisuseOfScales) {
  using Change = void (*)(NarrowProblem&);
  const std::tuple<Change, const char*, const char*> cases[] = {
      {[](NarrowProblem& p) { p.object.scalesOfB = {}; }, "bad-parameter",
       "before SetTensorScaleB"},
      {[](NarrowProblem& p) { p.object.scalesOfB.mayTranspose = false; }, "bad-parameter",
       "no SCALE_ISTRANS"},
      {[](NarrowProblem& p) { p.tiling.baseK = 96; }, "bad-parameter",
       "baseK = 96 is no multiple of 64"},
      {[](NarrowProblem& p) { p.tiling.mxTypePara = 0; }, "bad-parameter", "a factor of 0"},
      {[](NarrowProblem& p) { p.type.policy = mm::Policy::Plain; }, "unsupported-on-soc",
       "without scales"},
      {[](NarrowProblem& p) { p.type.b.element = ElementType::Fp8E5M2; }, "unsupported-on-soc",
       "cannot multiply"}};
  for (const auto& [change, kind, phrase] : cases) {
    NarrowProblem p(kE2M1, kE2M1, true);
    change(p);
    EXPECT_TRUE(found(p.run(), kind, {phrase}));
  }
  EXPECT_EQ(tilerFor(16, 16, 64, "Ascend910B1").SetMadType(host::MatrixMadType::MXMODE), -1);
}

TEST(Matmul950, ColumnMajorMatricesAreTransposed) {
  using Input = InGm<half, CubeFormat::COLUMN_MAJOR>;
  using Object = MatmulImpl<Input, Input, InGm<float, CubeFormat::COLUMN_MAJOR>>;
  Problem p(40, 70, 50);
  p.a = randomMatrix(ElementType::Half, 40, 50, CubeFormat::ND, true);
  p.b = randomMatrix(ElementType::Half, 50, 70, CubeFormat::ND, true);
  p.c = Matrix(ElementType::Float, 40, 70, CubeFormat::ND, true);
  const auto body = [&](Object& mm) { mm.IterateAll(p.c.from<float>()); };
  EXPECT_EQ(tryWith<Object>(p, body, kOnCube).text, "");
  EXPECT_TRUE(p.isSolved());
  EXPECT_TRUE(found(tryWith<Object>(p, body, kCubeOnly), "unsupported-on-soc", {"COLUMN_MAJOR"}));
}

TEST(Matmul950, RowsInUbStartAtBlocks) {
  using Object = Matmul<MatmulType<TPosition::VECOUT, CubeFormat::ND, half>, Halves, Floats>;
  Problem p(21, 20, 19);
  p.a = randomMatrix(ElementType::Half, 21, 19, CubeFormat::ND_ALIGN);
  const auto body = [&](Object& mm) {
    const LocalTensor<half> a(TPosition::VECOUT, 0, 21 * 32);
    std::memcpy(elementsOf(a), p.a.from<half>().address_, a.GetLength());
    mm.SetTensorA(a);
    mm.IterateAll(p.c.from<float>());
  };
  EXPECT_EQ(tryWith<Object>(p, body, {.type = kMixed.type, .chip = kChip}).text, "");
  EXPECT_TRUE(p.isSolved());
}

TEST(Matmul950, WarnsOfUnalignedRowsOfAResultInUb) {
  using Object = Matmul<Halves, Halves, FloatsInUb>;
  Problem p(32, 20, 32);
  const auto body = [](Object& mm) { mm.IterateAll(LocalTensor<float>(TPosition::VECIN, 0, 640)); };
  EXPECT_TRUE(warned(tryWith<Object>(p, body, kOnThree), "bad-parameter", {"singleCoreN = 20"}));
}

using Shared = MatmulType<TPosition::GM, CubeFormat::ND, half, false, LayoutMode::NONE, true>;

template <template <const auto&, class...> class Policy>
void expectHalves(int m, int n, bool ofRows, bool atOnce) {
  using Object = Matmul<Shared, Shared, FloatsInUb, Floats, CFG_NORM, MatmulCallBackFunc<>, Policy>;
  Problem p(m, n, 32);
  const auto body = [&](Object& mm) {
    const LocalTensor<float> c(TPosition::VECIN, 0, m * n);
    if (atOnce) mm.IterateAll(c);
    while (!atOnce && mm.template Iterate<false>()) mm.template GetTensorC<false>(c);
    for (int row = 0; row < m; ++row) {
      for (int column = 0; column < n; ++column) {
        const int along = ofRows ? row : column;
        const int larger = (std::min(32, (ofRows ? m : n) - (along / 32 * 32)) + 1) / 2;
        if (along % 32 / larger != GetSubBlockIdx()) continue;
        const int packed = (along / 32 * 16) + (along % 32 % larger);
        p.c.set(row, column,
                elementsOf(c)[ofRows ? (packed * n) + column : (row * n / 2) + packed]);
      }
    }
  };
  EXPECT_EQ(tryWith<Object>(p, body, kOnThree).text, "");
  EXPECT_TRUE(p.isSolved());
}

TEST(Matmul950, TwoVectorCoresEachGetHalfOfABlock) {
  expectHalves<Impl::Detail::SplitMMatmulPolicy>(45, 40, true, false);
  expectHalves<Impl::Detail::SplitNMatmulPolicy>(20, 32, false, false);
  expectHalves<Impl::Detail::MatmulPolicy>(33, 40, true, true);
}

TEST(Matmul950, SharedInputsGiveOneWholeResultInGm) {
  using Object = Matmul<Shared, Shared, FloatsInUb, Floats>;
  Problem p(33, 40, 32);
  const auto body = [&](Object& mm) { mm.IterateAll(p.c.from<float>()); };
  EXPECT_EQ(tryWith<Object>(p, body, kOnThree).text, "");
  EXPECT_TRUE(p.isSolved());
}

constexpr MatmulConfig kSharesL0c = [] {
  MatmulConfig config = CFG_NORM;
  config.isCO1Shared = true;
  config.sharedCO1BufferSize = 128 * 1024;
  return config;
}();

TEST(Matmul950, ASharedL0cKeepsSeveralBlocks) {
  using Object = MatmulImpl<Halves, Halves, Floats, Floats, kSharesL0c>;
  Problem p(64, 64, 32);
  const auto inPairs = [&](Object& mm) {
    while (mm.Iterate() && mm.Iterate())
      mm.GetTensorC(p.c.from<float>()), mm.GetTensorC(p.c.from<float>());
  };
  EXPECT_EQ(tryWith<Object>(p, inPairs, kOnCube).text, "");
  EXPECT_TRUE(p.isSolved());
  const auto tooMany = [](Object& mm) { mm.Iterate(), mm.Iterate(), mm.Iterate(); };
  EXPECT_TRUE(found(tryWith<Object>(p, tooMany, kOnCube), "bad-parameter", {"2 blocks"}));
}

}  // namespace
}  // namespace foothill::test
