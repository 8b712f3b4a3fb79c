#include "foothill/ascendc/highlevel/softmax.h"

#include <algorithm>

#include "foothill/ascendc/basic/copy.h"
#include "foothill/ascendc/basic/sync.h"
#include "norm/tensors.h"
#include "tiling/softmax_tiling.h"

namespace foothill::test {
namespace {

using namespace AscendC;

constexpr Layout kLayouts[] = {{1, 1, 16}, {3, 37, 48}, {8, 128, 128}, {2, 2001, 2016}};
constexpr SoftmaxConfig kCompact{false, 0, 0, SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC};
/// Below this, a type's numbers are evenly spaced.
template <class T>
constexpr double kTiny = std::is_same_v<T, half> ? 0x1p-14 : 0x1p-126;

SoftMaxShapeInfo infoOf(const Layout& in) { return {in.rows, in.stride, in.rows, in.columns}; }
TensorShape shapeOf(const Layout& in) { return TensorShape({in.rows, in.stride}); }

template <class T>
Layout blocks(const Layout& in) {
  return {in.rows, 32 / sizeof(T), 32 / sizeof(T)};
}

struct Exact {
  explicit Exact(const Values& x, double earlierMax = -INFINITY)
      : max(std::max(std::ranges::max(x), earlierMax)),
        exps(eachOf(x.size(), [&](size_t at) { return std::exp(x[at] - max); })),
        sum(sumOf(exps)) {}

  Values over(double total) const {
    return eachOf(exps.size(), [&](size_t at) { return exps[at] / total; });
  }

  double max;
  Values exps;
  double sum;
};

template <class T, class S, bool isNz>
void checkPlain(Layout layout) {
  layout.isNz = isNz;
  Ub ub;
  const auto x = ub.random<T>(layout), y = ub.blank<T>(layout), again = ub.blank<T>(layout);
  const auto sum = ub.blank<S>(blocks<S>(layout)), max = ub.blank<S>(blocks<S>(layout));
  const auto scratch = ub.scratch(GetSoftMaxMinTmpSize(shapeOf(layout), sizeof(S), false));
  auditFootprints([&] {
    SoftMax<T, false, false, isNz>(y, sum, max, x, scratch, {}, infoOf(layout));
    SimpleSoftMax<T, false, false, isNz>(again, sum, max, x, {}, infoOf(layout));
  });
  for (size_t row = 0; row < layout.rows; ++row) {
    const Exact exact(x.row(row));
    EXPECT_TRUE(near(y.row(row), exact.over(exact.sum), kBound<T>, kTiny<T>));
    EXPECT_TRUE(near(again.row(row), exact.over(sum.row(row)[0]), kBound<T>, kTiny<T>));
    EXPECT_TRUE(allNear(sum.row(row), exact.sum, kBound<S>));
    EXPECT_TRUE(allNear(max.row(row), exact.max, 0));
  }
}

template <class T>
void checkLog(const Layout& layout) {
  Ub ub;
  const auto x = ub.random<T>(layout), y = ub.blank<T>(layout);
  const auto sum = ub.blank<T>(blocks<T>(layout)), max = ub.blank<T>(blocks<T>(layout));
  const auto scratch = ub.scratch(GetLogSoftMaxMinTmpSize(shapeOf(layout), sizeof(T), false));
  LogSoftMax<T>(y, sum, max, x, scratch, {}, infoOf(layout));
  for (size_t row = 0; row < layout.rows; ++row) {
    const Exact exact(x.row(row));
    const auto logOf = [&](size_t at) { return std::log10(exact.exps[at] / exact.sum); };
    EXPECT_TRUE(near(y.row(row), eachOf(layout.columns, logOf), kBound<T>));
  }
}

/// A first piece, and then an update of the statistics in place.
template <class T, class S, bool isV2>
void checkFlash(const Layout& layout) {
  Ub ub;
  const auto first = ub.random<T>(layout), second = ub.random<T>(layout), y = ub.blank<T>(layout);
  const auto sum = ub.blank<S>(blocks<S>(layout)), max = ub.blank<S>(blocks<S>(layout));
  const auto decay = ub.blank<T>(blocks<T>(layout));
  const auto scratch =
      ub.scratch(isV2 ? GetSoftMaxFlashV2MinTmpSize(shapeOf(layout), sizeof(T), sizeof(S), true)
                      : GetSoftMaxFlashMinTmpSize(shapeOf(layout), sizeof(S), true, false));
  const SoftMaxShapeInfo info = infoOf(layout);
  if constexpr (isV2) {
    SoftmaxFlashV2<T, false>(y, sum, max, first, decay, sum, max, {}, info);
    SoftmaxFlashV2<T, true>(y, sum, max, second, decay, sum, max, scratch, SoftMaxTiling{}, info);
  } else {
    SoftmaxFlash<T>(y, sum, max, first, decay, sum, max, SoftMaxTiling{}, false, info);
    SoftmaxFlash<T>(y, sum, max, second, decay, sum, max, scratch, {}, true, info);
  }
  for (size_t row = 0; row < layout.rows; ++row) {
    const Exact before(first.row(row));
    const Exact now(second.row(row), before.max);
    const double factor = std::exp(before.max - now.max);
    const double earlier = factor * static_cast<double>(roundTo(isa::kElementType<S>, before.sum));
    const double total = earlier + now.sum;
    EXPECT_TRUE(near(y.row(row), now.over(isV2 ? 1 : total), kBound<T>, kTiny<T>));
    EXPECT_TRUE(allNear(decay.row(row), isV2 ? factor : earlier / total, kBound<T>, kTiny<T>));
    EXPECT_TRUE(allNear(sum.row(row), total, kBound<S>));
    EXPECT_TRUE(allNear(max.row(row), now.max, 0));
  }
}

template <class T>
void checkGradient(const Layout& layout) {
  Ub ub;
  const auto grad = ub.random<T>(layout), y = ub.random<T>(layout, 0, 2.0 / layout.columns);
  const auto dx = ub.blank<T>(layout);
  const auto front = ub.blank<T>(blocks<T>(layout)), byFlag = ub.blank<T>(blocks<T>(layout));
  const auto scratch =
      ub.scratch(GetSoftMaxGradMinTmpSize(shapeOf(layout), sizeof(T), false, false));
  SoftmaxGrad<T>(dx, grad, y, scratch, {}, false, infoOf(layout));
  SoftmaxGrad<T>(byFlag, grad, y, SoftMaxTiling{}, true, infoOf(layout));
  SoftmaxGradFront<T>(front, grad, y, scratch, {}, infoOf(layout));
  for (size_t row = 0; row < layout.rows; ++row) {
    const Values g = grad.row(row), p = y.row(row);
    const double dot = sumOf(eachOf(g.size(), [&](size_t at) { return g[at] * p[at]; }));
    const Values exact = eachOf(g.size(), [&](size_t at) { return (g[at] - dot) * p[at]; });
    EXPECT_TRUE(near(dx.row(row), exact, kBound<T>, 1.0 / layout.columns));
    EXPECT_TRUE(allNear(front.row(row), dot, kBound<T>));
    EXPECT_EQ(byFlag.row(row), front.row(row));
  }
}

void checkLayouts(std::initializer_list<std::function<void(const Layout&)>> checks) {
  for (const Layout& layout : kLayouts) {
    SCOPED_TRACE(layout.columns);
    for (const auto& check : checks) runKernel([&] { check(layout); });
  }
}

TEST(Softmax, MatchesTheDefinition) {
  checkLayouts({checkPlain<float, float, false>, checkPlain<half, half, false>,
                checkPlain<half, float, false>, checkPlain<float, float, true>,
                checkPlain<half, float, true>, checkLog<float>, checkLog<half>});
}

TEST(Softmax, FlashFormsGoOnFromEarlierPieces) {
  checkLayouts({checkFlash<float, float, false>, checkFlash<half, float, false>,
                checkFlash<float, float, true>, checkFlash<half, half, true>,
                checkFlash<half, float, true>});
}

TEST(Softmax, GradientsMatchTheDefinition) {
  checkLayouts({checkGradient<float>, checkGradient<half>});
}

TEST(Softmax, CompactStatisticsTakeOneElementForEachRow) {
  runKernel([] {
    constexpr Layout kLayout{5, 20, 24};
    Ub ub;
    const auto x = ub.random<float>(kLayout), y = ub.blank<float>(kLayout);
    const auto sum = ub.random<float>(flat(5), 1, 2), max = ub.random<float>(flat(5), 3, 4);
    const auto own = ub.blank<float>(flat(5)), decay = ub.blank<float>(flat(5));
    const Values inSum = sum.row(), inMax = max.row();
    SoftmaxFlashV2<float, true, false, false, false, kCompact>(y, own, sum, max, x, decay, sum, max,
                                                               SoftMaxTiling{}, infoOf(kLayout));
    for (size_t row = 0; row < kLayout.rows; ++row) {
      const Exact exact(x.row(row), inMax[row]);
      const double factor = std::exp(inMax[row] - exact.max);
      EXPECT_EQ(own.row()[row], std::ranges::max(x.row(row)));
      EXPECT_TRUE(near({max.row()[row], decay.row()[row], sum.row()[row]},
                       {exact.max, factor, (factor * inSum[row]) + exact.sum}, kBound<float>));
    }
  });
}

TEST(Softmax, FlashV3ShiftsEachPartTowardsTheMean) {
  runKernel([] {
    constexpr Layout kLayout{8, 640, 640};
    constexpr double kGain = 15;
    Ub ub;
    const auto x = ub.random<half>(kLayout), y = ub.blank<half>(kLayout);
    const auto statistic = [&] { return ub.blank<float>(blocks<float>(kLayout)); };
    const auto mean = statistic(), sum = statistic(), max = statistic();
    const auto decay = ub.blank<half>(blocks<half>(kLayout));
    for (const bool isUpdate : {false, true}) {
      const double inMean = isUpdate ? 0.25 : 0;
      for (size_t at = 0; at < 64; ++at) {
        for (const auto& given : {mean, sum, max}) given.set(at / 8, at % 8, inMean);
      }
      const SoftMaxParams params{8, 640, 8, 640, 3, 8, 0.9375F};
      if (isUpdate) {
        SoftmaxFlashV3<half, float, true>(y, mean, sum, max, x, decay, mean, sum, max, {}, params);
      } else {
        SoftmaxFlashV3<half, float>(y, mean, sum, max, x, decay, mean, sum, max, {}, params);
      }
      for (size_t row = 0; row < kLayout.rows; ++row) {
        const Values in = x.row(row);
        Values parts(8);
        for (size_t at = 0; at < 640; ++at) parts[at < 512 ? at / 64 : at % 64 / 8] += in[at] / 80;
        const double own = sumOf(in) / 640;
        const double all = isUpdate ? (own + (2 * inMean)) / 3 : own;
        const auto shifted = [&](size_t at) { return in[at] + ((parts[at / 80] - all) * kGain); };
        const double earlierMax = isUpdate ? inMean + ((inMean - all) * kGain) : -INFINITY;
        const Exact exact(eachOf(640, shifted), earlierMax);
        const double factor = std::exp(earlierMax - exact.max);
        EXPECT_TRUE(near(y.row(row), exact.exps, kBound<half>, kTiny<half>));
        EXPECT_TRUE(near({mean.row(row)[7], max.row(row)[7], sum.row(row)[7]},
                         {all, exact.max, (factor * inMean) + exact.sum}, 4 * kBound<float>));
        EXPECT_TRUE(!isUpdate || allNear(decay.row(row), factor, kBound<half>, kTiny<half>));
      }
    }
  });
}

TEST(Softmax, HandlesSpecialValuesAndAdjustsMaskedRows) {
  runKernel([] {
    constexpr Layout kLayout{5, 2, 8};
    constexpr double kLowest = -0x1.fffffep127;
    const Values rows[] = {{-INFINITY, 3}, {NAN, 3}, {INFINITY, 3}, {1e30, 0}, {kLowest, kLowest}};
    const Values exact[] = {{0, 1}, {NAN, NAN}, {NAN, NAN}, {1, 0}, {7, 7}};
    Ub ub;
    const auto x = ub.blank<float>(kLayout);
    const auto sum = ub.blank<float>({5, 8, 8}), max = ub.blank<float>({5, 8, 8});
    for (size_t at = 0; at < 10; ++at) x.set(at / 2, at % 2, rows[at / 2][at % 2]);
    SoftMax<float>(x, sum, max, x, {}, infoOf(kLayout));
    EXPECT_FALSE(AdjustSoftMaxRes(x, max, 0x3F800000, 9.0F, infoOf(kLayout)));
    EXPECT_TRUE(AdjustSoftMaxRes(x, max, 0xFF7FFFFF, 7.0F, infoOf(kLayout)));
    for (size_t row = 0; row < 5; ++row) EXPECT_TRUE(near(x.row(row), exact[row], 0)) << row;
  });
}

TEST(Softmax, LetsANaNAndAPositiveZeroWinTheMaximumFromAnyPlace) {
  forEachSimdTarget([] {
    runKernel([] {
      constexpr Layout kLayout{2, 72, 72};
      Ub ub;
      const auto x = ub.blank<float>(kLayout), y = ub.blank<float>(kLayout);
      const auto sum = ub.blank<float>({2, 8, 8}), max = ub.blank<float>({2, 8, 8});
      for (size_t winner = 0; winner < 72; ++winner) {
        for (size_t at = 0; at < 72; ++at) {
          x.set(0, at, at == winner ? NAN : 1.0);
          x.set(1, at, at == winner ? 0.0 : -0.0);
        }
        SoftMax<float>(y, sum, max, x, {}, infoOf(kLayout));
        EXPECT_TRUE(std::isnan(max.row(0)[0])) << winner;
        EXPECT_FALSE(std::signbit(max.row(1)[0])) << winner;
      }
    });
  });
}

TEST(Softmax, TakesItsShapeFromTheTensorOrTheTilingWithTheSameBitsOnEveryTarget) {
  std::vector<Values> results;
  forEachSimdTarget([&] {
    runKernel([&] {
      constexpr Layout kLayout{2, 328, 328};
      Ub ub;
      auto x = ub.random<float>(kLayout);
      const auto y = ub.blank<float>(kLayout), z = ub.blank<float>(kLayout);
      SoftMaxTiling tiling;
      SoftMaxTilingFunc(shapeOf(kLayout), sizeof(float), 4096, tiling);
      SoftMax<float>(y, x, tiling);
      const uint32_t extents[] = {1, 2, 328};
      x.SetShapeInfo(ShapeInfo(3, extents));
      SoftMax<float>(z, x, SoftMaxTiling{});
      EXPECT_TRUE(near({sumOf(y.row(1))}, {1}, kBound<float>));
      results.insert(results.end(), {y.row(1), z.row(1)});
    });
  });
  for (const Values& result : results) EXPECT_EQ(result, results[0]);
}

TEST(Softmax, TilingCoversEveryRow) {
  optiling::SoftMaxTiling tiling;
  SoftMaxTilingFunc(TensorShape({3, 12, 128}), 2, 20 * 128 * 4, tiling);
  EXPECT_EQ(tiling.get_splitM(), 16U);
  EXPECT_EQ((tiling.rangeM * tiling.splitM) + tiling.tailM, 36U);
  EXPECT_FALSE(IsBasicBlockInSoftMax(tiling));
  SoftMaxFlashV2TilingFunc(TensorShape({32, 128}), 2, 4, 256, tiling, true, true);
  EXPECT_TRUE(IsBasicBlockInSoftMax(tiling));
  static_assert(SoftMaxFlashV2TilingFunc({32, 128, 32, 128}, 2, 4, 4096).splitM == 8);
  static_assert(SoftMaxFlashV2TilingFuncImpl(32, 128, 2, 4, 1024).splitM == 8);
}

TEST(Softmax, OverwritesItsScratchSpace) {
  runKernel([] {
    Ub ub;
    const auto x = ub.random<float>(flat(8));
    const auto scratch = ub.random<uint8_t>(flat(256), 0, 1);
    SoftMax<float>(x, x, scratch, {}, {1, 8, 1, 8});
    EXPECT_TRUE(allNear(scratch.row(), 0xFF, 0));
  });
}

TEST(Softmax, PaddingOfTheResultIsFiller) {
  std::vector<float> stored(16, 1);
  const auto storeFirst = [&](uint32_t count) {
    return tryKernel([&] {
      Ub ub;
      const auto x = ub.random<float>({1, 8, 16});
      const LocalTensor<float> y = ub.blank<float>(x.layout);
      SoftMax<float>(y, x, ub.scratch(256), {}, infoOf(x.layout));
      PipeBarrier<PIPE_ALL>();
      DataCopy(globalOf(stored), y, count);
    });
  };
  EXPECT_TRUE(storeFirst(8).kinds.empty());
  EXPECT_TRUE(found(storeFirst(16), "uninitialized-read", {"filler", "SoftMax"}));
  EXPECT_EQ(stored[15], 0);
}

TEST(Softmax, ReportsMisuse) {
  const auto run = [](SoftMaxShapeInfo info, uint32_t scratchBytes, uint32_t dstOffset = 0) {
    return tryKernel([&] {
      Ub ub;
      const auto x = ub.random<half>(flat(512));
      SoftMax<half>(x[dstOffset], x, ub.scratch(scratchBytes), {}, info);
    });
  };
  EXPECT_TRUE(found(run({2, 64, 2, 64}, 224), "bad-parameter", {"SoftMax", "at least 256 bytes"}));
  EXPECT_TRUE(found(run({2, 60, 2, 60}, 256), "bad-parameter", {"multiple of 16"}));
  EXPECT_TRUE(found(run({2, 64, 2, 65}, 512), "bad-parameter", {"row length"}));
  EXPECT_TRUE(found(run({}, 256), "bad-parameter", {"row length"}));
  EXPECT_TRUE(found(run({2, 64, 2, 64}, 256, 16), "operand-overlap"));
  EXPECT_TRUE(found(run({9, 64, 9, 64}, 256), "local-out-of-bounds"));
}

}  // namespace
}  // namespace foothill::test
