#include "foothill/ascendc/highlevel/normalization.h"

#include "norm/tensors.h"
#include "tiling/normalization_tiling.h"

namespace foothill::test {
namespace {

using namespace AscendC;

constexpr Layout kLayouts[] = {{1, 5, 16}, {6, 37, 48}, {8, 128, 128}, {2, 2001, 2016}};
constexpr float kEpsilon = 0x1p-10F;
constexpr LayerNormConfig kBare{true, true, false, false};
constexpr WelfordUpdateConfig kPassRest{true};

struct Moments {
  explicit Moments(const Values& x)
      : mean(sumOf(x) / static_cast<double>(x.size())),
        variance(sumOf(eachOf(x.size(), [&](size_t at) { return std::pow(x[at] - mean, 2); })) /
                 static_cast<double>(x.size())),
        rstd(1 / std::sqrt(variance + kEpsilon)) {}

  double standard(double value) const { return (value - mean) * rstd; }

  double mean, variance, rstd;
};

/// A source with its weights, and room for the results.
template <class T, class Weight = T, class Statistic = T>
struct Operands {
  Operands(const Layout& in, uint32_t weights, uint32_t sets)
      : x(ub.random<T>(in)),
        y(ub.blank<T>(in)),
        gamma(ub.random<Weight>(flat(weights), -1, 1)),
        beta(ub.random<Weight>(flat(weights), -1, 1)),
        mean(ub.blank<Statistic>(flat(sets))),
        spread(ub.blank<Statistic>(flat(sets))),
        shape({1, in.rows, in.stride}),
        original({1, in.rows, in.columns}),
        both({1, in.rows, in.stride, in.columns}) {}
  explicit Operands(const Layout& in) : Operands(in, in.columns, in.rows) {}

  void expectRow(size_t row, const Values& source, bool spreadIsRstd = false) const {
    const Moments exact(source);
    const Values scale = gamma.row(), shift = beta.row();
    const auto result = [&](size_t at) {
      return (exact.standard(source[at]) * scale[at]) + shift[at];
    };
    EXPECT_TRUE(near(y.row(row), eachOf(source.size(), result), kBound<T>));
    EXPECT_TRUE(near({mean.row()[row], spread.row()[row]},
                     {exact.mean, spreadIsRstd ? exact.rstd : exact.variance}, kBound<Statistic>));
  }

  Ub ub;
  Tensor<T> x, y;
  Tensor<Weight> gamma, beta;
  Tensor<Statistic> mean, spread;
  TensorShape shape, original, both;
  uint32_t most = 0, least = 0;
};

template <class T>
void checkLayerNorm(const Layout& layout) {
  Operands<T> o(layout);
  LayerNormTiling tiling;
  GetLayerNormMaxMinTmpSize(o.both, sizeof(T), false, o.most, o.least);
  GetLayerNormNDTilingInfo(o.both, o.least, sizeof(T), false, tiling);
  auditFootprints([&] {
    LayerNorm<T>(o.y, o.mean, o.spread, o.x, o.gamma, o.beta, o.ub.scratch(o.least), kEpsilon,
                 tiling);
  });
  for (size_t row = 0; row < layout.rows; ++row) o.expectRow(row, o.x.row(row));
}

template <class T, class Weight>
void checkRstdForms(const Layout& layout) {
  Operands<T, Weight, float> o(layout);
  const TensorShape shape({layout.rows, layout.columns});
  const LayerNormPara para{layout.rows, layout.columns, layout.stride};
  GetLayerNormMaxMinTmpSize(shape, sizeof(T), false, true, false, o.most, o.least);
  LayerNorm<Weight, T>(o.y, o.mean, o.spread, o.x, o.gamma, o.beta, kEpsilon, o.ub.scratch(o.least),
                       para, {});
  for (size_t row = 0; row < layout.rows; ++row) o.expectRow(row, o.x.row(row), true);

  const auto variance = o.ub.template blank<float>(flat(layout.rows));
  const LocalTensor<Weight> none;
  LayerNorm<Weight, T, false, kBare>(o.y, o.mean, variance, o.x, none, none, kEpsilon, para, {});
  const Values x = o.x.row();
  const Moments exact(x);
  EXPECT_TRUE(near(o.y.row(), eachOf(x.size(), [&](size_t at) { return exact.standard(x[at]); }),
                   kBound<T>));

  o.spread = o.ub.template blank<float>(flat(layout.rows));
  GetNormalizeMaxMinTmpSize(shape, sizeof(Weight), sizeof(T), false, true, false, o.most, o.least);
  Normalize<Weight, T>(o.y, o.spread, o.mean, variance, o.x, o.gamma, o.beta, o.ub.scratch(o.least),
                       kEpsilon, {layout.rows, layout.columns, layout.stride});
  for (size_t row = 0; row < layout.rows; ++row) o.expectRow(row, o.x.row(row), true);
}

template <class T>
void checkDeepNorm(const Layout& layout) {
  Operands<T> o(layout);
  const auto gx = o.ub.template random<T>(layout);
  DeepNormTiling tiling;
  ASSERT_TRUE(GetDeepNormMaxMinTmpSize(o.shape, sizeof(T), false, false, o.most, o.least));
  ASSERT_TRUE(GetDeepNormTilingInfo(o.shape, o.original, o.least, sizeof(T), false, false, tiling));
  DeepNorm<T>(o.y, o.mean, o.spread, o.x, gx, o.beta, o.gamma, o.ub.scratch(o.least), 1.5F,
              kEpsilon, tiling);
  for (size_t row = 0; row < layout.rows; ++row) {
    const Values x = o.x.row(row), g = gx.row(row);
    o.expectRow(row, eachOf(x.size(), [&](size_t at) { return (1.5 * x[at]) + g[at]; }));
  }
}

template <class T>
void checkRmsNorm(const Layout& layout) {
  Operands<T> o(layout);
  RmsNormTiling tiling;
  ASSERT_TRUE(GetRmsNormMaxMinTmpSize(o.shape, sizeof(T), o.most, o.least));
  ASSERT_TRUE(GetRmsNormTilingInfo(o.shape, o.original, o.least, sizeof(T), tiling));
  RmsNorm<T>(o.y, o.x, o.gamma, o.ub.scratch(o.least), kEpsilon, tiling);
  for (size_t row = 0; row < layout.rows; ++row) {
    const Values x = o.x.row(row), gamma = o.gamma.row();
    const Moments of(x);
    const double root = std::sqrt(of.variance + (of.mean * of.mean) + kEpsilon);
    EXPECT_TRUE(near(o.y.row(row),
                     eachOf(x.size(), [&](size_t at) { return x[at] / root * gamma[at]; }),
                     kBound<T>));
  }
}

template <class T>
void checkGradients(const Layout& layout) {
  Operands<T> o(layout);
  const auto dy = o.ub.template random<T>(layout, -1, 1), normal = o.ub.template blank<T>(layout);
  const Layout oneRow{1, layout.columns, layout.stride};
  const auto dGamma = o.ub.template blank<T>(oneRow), dBeta = o.ub.template blank<T>(oneRow);
  // Zero sums make the means exact in either type.
  for (size_t row = 0; row < layout.rows; ++row) {
    const Values x = o.x.row(row);
    const size_t last = x.size() - 1;
    for (size_t at = 0; at <= last / 2; ++at) o.x.set(row, last - at, 2 * at == last ? 0 : -x[at]);
    o.mean.set(0, row, 0);
    o.spread.set(0, row, Moments(o.x.row(row)).variance);
  }
  LayerNormGradTiling tiling;
  GetLayerNormGradMaxMinTmpSize(o.both, sizeof(T), false, o.most, o.least);
  GetLayerNormGradNDTilingInfo(o.both, o.least, sizeof(T), false, tiling);
  LayerNormGrad<T>(o.y, normal, dy, o.x, o.spread, o.mean, o.gamma, o.ub.scratch(o.least), kEpsilon,
                   tiling);
  LayerNormGradBetaTiling betaTiling;
  GetLayerNormGradBetaMaxMinTmpSize(o.both, sizeof(T), false, o.most, o.least);
  GetLayerNormGradBetaNDTilingInfo(o.both, o.least, sizeof(T), false, betaTiling);
  LayerNormGradBeta<T>(dGamma, dBeta, normal, dy, o.ub.scratch(o.least), betaTiling);

  const size_t count = layout.columns;
  Values gammaSums(count), betaSums(count);
  for (size_t row = 0; row < layout.rows; ++row) {
    const Values x = o.x.row(row), d = dy.row(row), gamma = o.gamma.row(), stored = normal.row(row);
    const double rstd = 1 / std::sqrt(o.spread.row()[row] + kEpsilon);
    const Values n = eachOf(count, [&](size_t at) { return x[at] * rstd; });
    const Values g = eachOf(count, [&](size_t at) { return d[at] * gamma[at]; });
    const double along = Moments(eachOf(count, [&](size_t at) { return g[at] * n[at]; })).mean;
    const double level = Moments(g).mean;
    const auto dx = [&](size_t at) { return rstd * (g[at] - level - (n[at] * along)); };
    EXPECT_TRUE(near(o.y.row(row), eachOf(count, dx), kBound<T>));
    EXPECT_TRUE(near(stored, n, kBound<T>));
    for (size_t at = 0; at < count; ++at) {
      gammaSums[at] += d[at] * stored[at];
      betaSums[at] += d[at];
    }
  }
  EXPECT_TRUE(near(dGamma.row(), gammaSums, kBound<T>));
  EXPECT_TRUE(near(dBeta.row(), betaSums, kBound<T>));
}

TEST(Normalization, RowFormsMatchTheirDefinitions) {
  for (const Layout& layout : kLayouts) {
    SCOPED_TRACE(layout.columns);
    for (const auto check :
         {checkLayerNorm<float>, checkLayerNorm<half>, checkRstdForms<float, float>,
          checkRstdForms<half, float>, checkDeepNorm<float>, checkDeepNorm<half>,
          checkRmsNorm<float>, checkRmsNorm<half>, checkGradients<float>, checkGradients<half>}) {
      runKernel([&] { check(layout); });
    }
  }
}

template <class T>
void checkBatchNorm() {
  Operands<T> o({5, 48, 48}, 5, 48);
  const TensorShape shape({5, 3, 16});
  BatchNormTiling tiling;
  ASSERT_TRUE(GetBatchNormMaxMinTmpSize(shape, shape, sizeof(T), false, o.most, o.least));
  ASSERT_TRUE(GetBatchNormNDTilingInfo(shape, shape, o.least, sizeof(T), false, tiling));
  BatchNorm<T>(o.y, o.mean, o.spread, o.x, o.gamma, o.beta, o.ub.scratch(o.least), kEpsilon,
               tiling);
  for (size_t column = 0; column < 48; ++column) {
    const Values x = eachOf(5, [&](size_t row) { return o.x.row(row)[column]; });
    const Moments exact(x);
    const auto result = [&](size_t row) {
      return (exact.standard(x[row]) * o.gamma.row()[row]) + o.beta.row()[row];
    };
    EXPECT_TRUE(near(eachOf(5, [&](size_t row) { return o.y.row(row)[column]; }), eachOf(5, result),
                     kBound<T>));
    EXPECT_TRUE(near({o.mean.row()[column], o.spread.row()[column]}, {exact.mean, exact.variance},
                     kBound<T>));
  }
}

template <class T>
void checkGroupNorm() {
  Operands<T> o({2 * 6, 15, 16}, 6, 2 * 3);
  const TensorShape shape({2, 6, 3, 5});
  GroupNormTiling tiling;
  GetGroupNormMaxMinTmpSize(shape, sizeof(T), false, 3, o.most, o.least);
  GetGroupNormNDTilingInfo(shape, o.least, sizeof(T), false, 3, tiling);
  GroupNorm<T>(o.y, o.mean, o.spread, o.x, o.gamma, o.beta, o.ub.scratch(o.least), kEpsilon,
               tiling);
  for (size_t row = 0; row < 12; ++row) {
    const size_t group = row / 2;
    const Moments exact(
        eachOf(30, [&](size_t at) { return o.x.row((2 * group) + (at / 15))[at % 15]; }));
    const auto result = [&](size_t at) {
      return (exact.standard(o.x.row(row)[at]) * o.gamma.row()[row % 6]) + o.beta.row()[row % 6];
    };
    EXPECT_TRUE(near(o.y.row(row), eachOf(15, result), kBound<T>));
    EXPECT_TRUE(near({o.mean.row()[group], o.spread.row()[group]}, {exact.mean, exact.variance},
                     kBound<T>));
  }
}

TEST(Normalization, BatchAndGroupFormsMatchTheirDefinitions) {
  for (const auto check :
       {checkBatchNorm<float>, checkBatchNorm<half>, checkGroupNorm<float>, checkGroupNorm<half>}) {
    runKernel(check);
  }
}

/// Three pieces of 16, of which the last has `tail` elements.
template <class T>
void checkWelford(uint32_t tail) {
  Ub ub;
  const auto mean = ub.random<float>(flat(16), 0, 0), squares = ub.random<float>(flat(16), 0, 0);
  uint32_t most = 0, least = 0;
  GetWelfordUpdateMaxMinTmpSize(TensorShape({1, 16}), sizeof(T), 4, false, true, most, least);
  Values all;
  for (uint32_t piece = 1; piece <= 3; ++piece) {
    const uint32_t length = piece == 3 ? tail : 16;
    const auto x = ub.random<T>({1, length, 16});
    WelfordUpdate<T, float, false, kPassRest>(mean, squares, mean, squares, x, ub.scratch(least),
                                              {1, 16, length, 1.0F / piece});
    for (const double value : x.row()) all.push_back(value);
  }
  const auto counts = ub.blank<int32_t>(flat(16));
  for (size_t at = 0; at < 16; ++at) counts.set(0, at, at < tail ? 3 : 2);
  const WelfordFinalizePara para{3, 16, 3, tail, 2, 16 - tail, 1.0F / 16, 1.0F / (32 + tail)};
  const Moments exact(all);
  GetWelfordFinalizeMaxMinTmpSize(TensorShape({16}), 4, false, most, least);
  for (const bool hasCounts : {false, true}) {
    const auto outMean = ub.blank<float>(flat(1)), outVariance = ub.blank<float>(flat(1));
    if (hasCounts) {
      WelfordFinalize(outMean, outVariance, mean, squares, counts, para);
    } else {
      WelfordFinalize(outMean, outVariance, mean, squares, ub.scratch(least), para);
    }
    EXPECT_TRUE(near({outMean.row()[0], outVariance.row()[0]}, {exact.mean, exact.variance},
                     kBound<float>));
  }
}

TEST(Normalization, WelfordGivesTheMomentsOfAllPieces) {
  for (const uint32_t tail : {5, 16}) {
    runKernel([&] { checkWelford<float>(tail); });
    runKernel([&] { checkWelford<half>(tail); });
  }
}

TEST(Normalization, SpecialValuesStayInTheirRowsAndAReusedSourceIsLost) {
  runKernel([] {
    Operands<float> o({4, 8, 8});
    o.x.set(0, 3, NAN);
    o.x.set(1, 3, INFINITY);
    for (size_t at = 0; at < 8; ++at) o.x.set(2, at, 1e6);
    const Values ordinary = o.x.row(3);
    LayerNorm<float, true>(o.y, o.mean, o.spread, o.x, o.gamma, o.beta, kEpsilon, {1, 4, 8, 8});
    EXPECT_TRUE(allNear(o.y.row(0), NAN, 0));
    EXPECT_TRUE(allNear(o.y.row(1), NAN, 0));
    EXPECT_EQ(o.y.row(2), o.beta.row());
    o.expectRow(3, ordinary);
    EXPECT_TRUE(allNear(o.x.row(3), NAN, 0));
  });
}

TEST(Normalization, ReportsMisuse) {
  const auto run = [](const std::function<void(Operands<float>&)>& call,
                      const Launching& how = {}) {
    return tryKernel(
        [&] {
          Operands<float> o({2, 64, 64});
          call(o);
        },
        how);
  };
  const auto withScratch = [](Operands<float>& o) {
    RmsNorm<float>(o.y, o.x, o.gamma, o.ub.scratch(224), kEpsilon, {1, 2, 64, 64});
  };
  EXPECT_TRUE(found(run(withScratch), "bad-parameter", {"RmsNorm", "at least 256 bytes"}));
  const auto plain = [](Operands<float>& o) {
    RmsNorm<float>(o.y, o.x, o.gamma, o.ub.scratch(256), kEpsilon, {1, 2, 64, 64});
  };
  EXPECT_TRUE(wentOn(run(plain, {.chip = "Ascend310B4"}), "unsupported-on-soc", {"RmsNorm"}));
  const auto inPlace = [](Operands<float>& o) {
    DeepNorm<float>(o.x, o.mean, o.spread, o.x, o.x, o.beta, o.gamma, 1, kEpsilon, {1, 2, 64, 64});
  };
  EXPECT_TRUE(found(run(inPlace), "operand-overlap", {"DeepNorm"}));
  const auto unevenGroups = [](Operands<float>& o) {
    GroupNorm<float>(o.y, o.mean, o.spread, o.x, o.gamma, o.beta, kEpsilon, {1, 2, 64, 3, 1, 64});
  };
  EXPECT_TRUE(found(run(unevenGroups), "bad-parameter", {"2 channels into 3 groups"}));
}

TEST(Normalization, HostFunctionsRefuseWhatCannotRun) {
  const TensorShape shape({1, 4, 64});
  RmsNormTiling tiling;
  EXPECT_FALSE(GetRmsNormTilingInfo(shape, shape, 255, 4, tiling));
  EXPECT_FALSE(GetRmsNormTilingInfo(shape, shape, 256, 4, tiling, true));
  EXPECT_FALSE(GetRmsNormTilingInfo(TensorShape({4, 64}), shape, 256, 4, tiling));
  EXPECT_FALSE(GetRmsNormTilingInfo(shape, TensorShape({1, 4, 65}), 4096, 4, tiling));
  EXPECT_EQ(tiling.hLength, 0U);
}

}  // namespace
}  // namespace foothill::test
