// Random products, tiled by the library and spread over cores as kernels do it.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "foothill/finding_claim.h"
#include "matmul/problem.h"

namespace foothill::test {
namespace {

using AscendC::Matmul;
using AscendC::MatmulImpl;
using enum CubeFormat;

host::DataType hostTypeOf(ElementType type) {
  switch (type) {
    case ElementType::Half: return host::DataType::DT_FLOAT16;
    case ElementType::BFloat16: return host::DataType::DT_BF16;
    case ElementType::Int4: return host::DataType::DT_INT4;
    case ElementType::Int8: return host::DataType::DT_INT8;
    case ElementType::Int32: return host::DataType::DT_INT32;
    default: return host::DataType::DT_FLOAT;
  }
}

/// One random product of the types that a Matmul object describes.
class Trial {
 public:
  Trial(const matmul::Description& type, const char* chip, uint32_t seed)
      : type_(type), chip_(chip), random_(seed), padsNz_(seed % 2 == 0) {
    a.randomise(random_);
    b.randomise(random_);
    bias.randomise(random_);
    for (int column = 0; column < n_; ++column) {
      const float factor = std::ldexp(1.0F, scalesEachColumn ? -pick(1, 4) : -3);
      factors_.push_back(factor);
      scales.push_back(isa::bitCast<uint32_t>(factor) | kSigned);
    }
    tile();
  }

  std::string describe() const {
    return fmt::format("{} x {} x {} on {} cores of {}", m_, n_, k_, tiling.usedCoreNum, chip_);
  }

  /// It draws a warning, and must still give the product.
  bool hasRaggedNz() const {
    return type_.a.format == NZ && (m_ | n_ | k_) % (sizeOf(type_.a.element) == 4 ? 8 : 16) != 0;
  }

  testing::AssertionResult isSolved() const {
    const Product product(a, b);
    return c.equals([&](int row, int column) {
      const double sum = product(row, column) + (hasBias ? bias(0, column) : 0);
      if (!isQuantised) return sum;
      const double scaled = sum * factors_[column];
      return type_.c.element == ElementType::Half ? scaled
                                                  : std::clamp(std::rint(scaled), -128.0, 127.0);
    });
  }

 private:
  static constexpr uint64_t kSigned = uint64_t{1} << 46;

  int pick(int least, int most) { return std::uniform_int_distribution(least, most)(random_); }
  int pickSize() {
    const int size = pick(0, 3) == 0 ? pick(1, 20) : pick(1, 150);
    if (type_.a.format == NZ && padsNz_) return roundUp(size, 16);
    return type_.a.element == ElementType::Int4 ? roundUp(size, 2) : size;
  }

  void tile() {
    fe::PlatFormInfos infos{chip_};
    host::MultiCoreMatmulTiling tiler{platform_ascendc::PlatformAscendC(&infos)};
    const auto format = [](const matmul::MatrixType& matrix) {
      return static_cast<host::CubeFormat>(matrix.format);
    };
    constexpr auto kGm = host::TPosition::GM;
    tiler.SetAType(kGm, format(type_.a), hostTypeOf(type_.a.element), transposeA);
    tiler.SetBType(kGm, format(type_.b), hostTypeOf(type_.b.element), transposeB);
    tiler.SetCType(kGm, format(type_.c), hostTypeOf(type_.c.element));
    tiler.SetBiasType(kGm, host::CubeFormat::ND, hostTypeOf(type_.bias.element));
    tiler.EnableBias(hasBias);
    tiler.SetOrgShape(m_, n_, k_);
    tiler.SetDim(pick(1, std::min<int>(8, catalog::findChip(chip_)->cubeCores)));
    tiler.EnableMultiCoreSplitK(splitsK);
    tiler.SetTraverse(pick(0, 1) == 0 ? host::MatrixTraverse::FIRSTM
                                      : host::MatrixTraverse::FIRSTN);
    const bool limitsBlocks = pick(0, 2) != 0;
    if (limitsBlocks) {
      const int largest[] = {pick(1, 64), pick(1, 64), pick(1, 64)};
      tiler.SetSplitRange(largest[0], largest[1], largest[2]);
    }
    const FindingClaim claim;
    EXPECT_EQ(tiler.GetTiling(tiling), 0);
    EXPECT_EQ(claim.count() != 0, limitsBlocks || hasRaggedNz()) << claim.text();
  }

  const matmul::Description& type_;
  const char* chip_;
  std::mt19937 random_;
  bool padsNz_;
  int m_ = pickSize(), n_ = pickSize(), k_ = pickSize();
  std::vector<float> factors_;

 public:
  const bool transposeA = type_.a.mayTranspose && pick(0, 1) == 0;
  const bool transposeB = type_.b.mayTranspose && pick(0, 1) == 0;
  const bool splitsK = type_.c.element == ElementType::Float && pick(0, 2) == 0;
  const bool hasBias = !splitsK && pick(0, 1) == 0;
  const bool iterates = pick(0, 1) == 0;
  const bool isQuantised =
      type_.c.element == ElementType::Int8 || (!isReal(type_.a.element) && isReal(type_.c.element));
  const bool scalesEachColumn = pick(0, 1) == 0;
  Matrix a{type_.a.element, m_, k_, type_.a.format, transposeA};
  Matrix b{type_.b.element, k_, n_, type_.b.format, transposeB};
  Matrix c{type_.c.element,
           m_,
           n_,
           type_.c.format,
           false,
           sizeOf(type_.c.element) == 4 && !type_.config.isEnableChannelSplit ? 16 : 0};
  Matrix bias{type_.bias.element, 1, n_};
  std::vector<uint64_t> scales;
  TCubeTiling tiling;
};

template <class Object>
void solveShare(Trial& trial) {
  const TCubeTiling& tiling = trial.tiling;
  Object mm;
  REGIST_MATMUL_OBJ(nullptr, nullptr, mm, &tiling);
  const auto core = static_cast<int>(AscendC::GetBlockIdx());
  if (core >= tiling.usedCoreNum) return;
  const int down = matmul::blocksIn(tiling.M, tiling.singleCoreM);
  const int across = matmul::blocksIn(tiling.N, tiling.singleCoreN);
  const int row = core % down * tiling.singleCoreM;
  const int column = core / down % across * tiling.singleCoreN;
  const int step = core / down / across * tiling.singleCoreK;

  mm.SetTail(std::min(tiling.singleCoreM, tiling.M - row),
             std::min(tiling.singleCoreN, tiling.N - column),
             std::min(tiling.singleCoreK, tiling.Ka - step));
  mm.SetTensorA(trial.a.from<typename Object::SrcAT>(row, step), trial.transposeA);
  mm.SetTensorB(trial.b.from<typename Object::SrcBT>(step, column), trial.transposeB);
  if (trial.hasBias) mm.SetBias(trial.bias.from<typename Object::BiasT>(0, column));
  if (trial.isQuantised && trial.scalesEachColumn) {
    mm.SetQuantVector(globalOf(trial.scales)[column]);
  } else if (trial.isQuantised) {
    mm.SetQuantScalar(trial.scales[0]);
  }
  giveLocalWorkspace(mm, tiling);
  const auto c = trial.c.from<typename Object::DstT>(row, column);
  if (trial.iterates) {
    while (mm.Iterate()) mm.GetTensorC(c, trial.splitsK);
  } else {
    mm.IterateAll(c, trial.splitsK);
  }
  mm.End();
}

void runTrials(const matmul::Description& type, void (*kernel)(Trial&), const char* chip) {
  const bool hasVectorPairs = type.served && catalog::findChip(chip)->family.splitCores;
  for (uint32_t seed = 0; seed < 16; ++seed) {
    Trial trial(type, chip, seed + (100 * static_cast<uint32_t>(type.c.element)));
    SCOPED_TRACE(fmt::format("seed {}: {}", seed, trial.describe()));
    const uint32_t cores = trial.tiling.usedCoreNum;
    const Outcome outcome =
        tryKernel([&] { kernel(trial); },
                  {.blocks = hasVectorPairs ? (cores + 1) / 2 : cores,
                   .type = type.served ? isa::KernelType::Mix1To2 : isa::KernelType::Cube,
                   .chip = chip});
    if (trial.hasRaggedNz()) {
      EXPECT_TRUE(warned(outcome, "bad-parameter", {"is NZ; pad the matrix"}));
    } else {
      EXPECT_EQ(outcome.text, "");
    }
    ASSERT_TRUE(trial.isSolved());
  }
}

template <class Object>
void check(const char* chip = "Ascend910B1") {
  runTrials(Object::kDescription, solveShare<Object>, chip);
}

template <class T, CubeFormat format = ND>
using Any = InGm<T, format, true>;
using Integers = InGm<int32_t>;

constexpr MatmulConfig kChannelSplit = [] {
  MatmulConfig config = CFG_NORM;
  config.isEnableChannelSplit = true;
  return config;
}();

TEST(RandomProducts, OfReals) {
  check<Matmul<Any<half>, Any<half>, Floats>>();
  check<MatmulImpl<Any<half>, Any<half>, Halves, Halves, CFG_MDL>>();
  check<Matmul<Any<bfloat16_t>, Any<bfloat16_t>, InGm<bfloat16_t>, Floats>>();
  check<MatmulImpl<Any<float>, Any<float>, InGm<float, ND_ALIGN>, Floats>>();
}

TEST(RandomProducts, InFractals) {
  check<Matmul<Any<half, NZ>, Any<half, NZ>, InGm<float, NZ>, Floats, CFG_MDL>>();
  check<MatmulImpl<Any<float, NZ>, Any<float, NZ>, InGm<float, NZ>, Floats, kChannelSplit>>();
  check<MatmulImpl<Any<int8_t, NZ>, Any<int8_t, NZ>, InGm<int8_t, NZ>, Integers>>();
}

TEST(RandomProducts, OfIntegersAndQuantised) {
  check<Matmul<Any<int8_t>, Any<int8_t>, Integers>>();
  check<MatmulImpl<InGm<int4b_t>, Any<int4b_t>, Integers, Integers, CFG_MDL>>();
  check<Matmul<Any<int8_t>, Any<int8_t>, Halves, Integers>>();
  check<MatmulImpl<Any<half>, Any<half>, InGm<int8_t>, Floats>>();
}

TEST(RandomProducts, OnCoupledCores) {
  for (const char* chip : {"Ascend310P3", "Ascend310B4", "Ascend910A"}) {
    check<Matmul<Any<half>, Any<half>, Floats>>(chip);
  }
}

}  // namespace
}  // namespace foothill::test
