#include <algorithm>

#include "foothill/ascendc/basic/reduce.h"
#include "foothill/ascendc/highlevel/axis_reduction.h"
#include "norm/tensors.h"
#include "tiling/reduction_tiling.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using Pattern::Reduce::AR;
using Pattern::Reduce::RA;

constexpr Layout kLayouts[] = {{1, 1, 32}, {3, 5, 32}, {37, 70, 96}, {2, 2049, 2080}};

/// The documented order: neighbours, then neighbouring sums, with each sum rounded.
template <class T>
double treeSum(Values values) {
  while (values.size() > 1) {
    if (values.size() % 2 != 0) values.push_back(0);
    values = eachOf(values.size() / 2, [&](size_t at) {
      return static_cast<double>(
          roundTo(isa::kElementType<T>, values[2 * at] + values[(2 * at) + 1]));
    });
  }
  return values[0];
}

double meanOf(const Values& values) { return sumOf(values) / static_cast<double>(values.size()); }
double largest(const Values& values) { return std::ranges::max(values); }
double smallest(const Values& values) { return std::ranges::min(values); }
double productOf(const Values& values) {
  return std::accumulate(values.begin(), values.end(), 1.0, std::multiplies<>());
}
double anyOf(const Values& values) { return sumOf(values) > 0 ? 1 : 0; }

template <class T>
void checkSumAndMean(const Layout& in) {
  Ub ub;
  const auto x = ub.random<T>(in), sum = ub.blank<T>(flat(in.rows));
  const auto mean = ub.blank<T>(flat(in.rows)), wideMean = ub.blank<T>(flat(in.rows));
  uint32_t most = 0, least = 0;
  GetSumMaxMinTmpSize(in.columns, sizeof(T), false, most, least);
  Sum(sum, x, ub.scratch(least), SumParams{in.rows, in.stride, in.columns});
  GetMeanMaxMinTmpSize(in.columns, sizeof(T), sizeof(float), false, most, least);
  Mean<T, float>(wideMean, x, ub.scratch(least), {in.rows, in.stride, in.columns});
  Mean(mean, x, MeanParams{in.rows, in.stride, in.columns});
  const Values sums = eachOf(in.rows, [&](size_t row) { return treeSum<T>(x.row(row)); });
  EXPECT_EQ(sum.row(), sums);
  EXPECT_TRUE(near(mean.row(), eachOf(in.rows, [&](size_t row) { return sums[row] / in.columns; }),
                   kBound<T>));
  EXPECT_TRUE(near(wideMean.row(), eachOf(in.rows, [&](size_t row) { return meanOf(x.row(row)); }),
                   kBound<T>));
}

TEST(AxisReduction, SumAndMeanAddInATree) {
  for (const Layout& layout : kLayouts) {
    runKernel([&] { checkSumAndMean<float>(layout); });
    runKernel([&] { checkSumAndMean<half>(layout); });
  }
}

template <class T>
struct PatternCase {
  using Call = void (*)(const LocalTensor<T>&, const LocalTensor<T>&, const LocalTensor<uint8_t>&,
                        const uint32_t*, bool, isa::Site);

  const char* name;
  Call ofRows, ofColumns;
  decltype(&GetReduceSumMaxMinTmpSize) size;
  std::function<double(const Values&)> exact;
  double low, high, bound;
};

#define CASE(Name, T, ...) \
  PatternCase<T> { #Name, Name<T, AR>, Name<T, RA>, Get##Name##MaxMinTmpSize, __VA_ARGS__ }

template <class T>
void checkPattern(const PatternCase<T>& test, ge::DataType type) {
  for (Layout in : kLayouts) {
    in.stride = device::alignUp(in.columns, 32 / sizeof(T));
    runKernel([&] {
      SCOPED_TRACE(testing::Message() << test.name << " of " << in.columns << " columns");
      Ub ub;
      const auto x = ub.random<T>(in, test.low, test.high);
      const auto ofRows = ub.blank<T>(flat(in.rows)), ofColumns = ub.blank<T>(flat(in.columns));
      uint32_t most = 0, least = 0;
      test.size(TensorShape({in.rows, in.columns}), type, ReducePattern::AR, true, false, most,
                least);
      const uint32_t shape[] = {in.rows, in.columns};
      test.ofRows(ofRows, x, ub.scratch(least), shape, true, isa::Site::here());
      test.ofColumns(ofColumns, x, ub.scratch(least), shape, true, isa::Site::here());
      std::vector<Values> rows(in.rows);
      for (size_t row = 0; row < in.rows; ++row) rows[row] = x.row(row);
      const auto ofColumn = [&](size_t column) {
        return test.exact(eachOf(in.rows, [&](size_t row) { return rows[row][column]; }));
      };
      EXPECT_TRUE(near(ofRows.row(),
                       eachOf(in.rows, [&](size_t row) { return test.exact(rows[row]); }),
                       test.bound));
      EXPECT_TRUE(near(ofColumns.row(), eachOf(in.columns, ofColumn), test.bound));
    });
  }
}

TEST(AxisReduction, PatternFormsReduceEitherAxis) {
  for (const auto& test :
       {CASE(ReduceSum, float, treeSum<float>, -4, 4, 0),
        CASE(ReduceMean, float, meanOf, -4, 4, kBound<float>),
        CASE(ReduceMax, float, largest, -4, -1, 0), CASE(ReduceMin, float, smallest, 1, 4, 0),
        CASE(ReduceProd, float, productOf, 0.99, 1.01, kBound<float>),
        CASE(ReduceAny, float, anyOf, 0, 0, 0), CASE(ReduceAll, float, productOf, 1, 1, 0)}) {
    checkPattern(test, ge::DT_FLOAT);
  }
  checkPattern(CASE(ReduceMax, half, largest, -4, 4, 0), ge::DT_FLOAT16);
  checkPattern(CASE(ReduceMin, half, smallest, -4, 4, 0), ge::DT_FLOAT16);
  checkPattern(CASE(ReduceAny, uint8_t, anyOf, 0, 1.1, 0), ge::DT_UINT8);
  checkPattern(CASE(ReduceAll, uint8_t, productOf, 0.9, 2, 0), ge::DT_UINT8);
}

TEST(AxisReduction, PatternRSizesTheScratchOfAFlatSum) {
  runKernel([] {
    constexpr uint32_t kCount = 1000;
    Ub ub;
    const auto x = ub.random<float>(flat(kCount), 1, 1), sum = ub.blank<float>(flat(1));
    uint32_t most = 0, least = 0;
    GetReduceSumMaxMinTmpSize(TensorShape({kCount}), ge::DT_FLOAT, ReducePattern::R, true, false,
                              most, least);
    EXPECT_GE(least, 16 * sizeof(float));  // one partial sum for each repeat of 64
    ReduceSum<float>(sum, x, ub.scratch(least).ReinterpretCast<float>(), kCount);
    EXPECT_EQ(sum.row()[0], kCount);
  });
}

TEST(AxisReduction, HandlesSpecialValuesAndSpoilsAReusedSource) {
  runKernel([] {
    Ub ub;
    const auto x = ub.random<half>({3, 16, 16}, 60000, 60000), result = ub.blank<half>(flat(3));
    x.set(0, 9, NAN);
    x.set(1, 9, -INFINITY);
    Sum(result, x, SumParams{3, 16, 16});
    EXPECT_TRUE(near(result.row(), {NAN, NAN, INFINITY}, 0));
    const uint32_t shape[] = {3, 16};
    ReduceMin<half, AR, true>(result, x, shape, true);
    EXPECT_TRUE(near(result.row(), {NAN, -INFINITY, 60000}, 0));
    EXPECT_TRUE(allNear(x.row(2), NAN, 0));
  });
}

TEST(AxisReduction, XorSumSaturates) {
  for (const double low : {-100, 8000}) {
    runKernel([&] {
      Ub ub;
      const auto a = ub.random<int16_t>(flat(75), low, low + 200),
                 b = ub.random<int16_t>(flat(75), 0, 64);
      const auto result = ub.blank<int16_t>(flat(1));
      uint32_t most = 0, least = 0;
      GetReduceXorSumMaxMinTmpSize(TensorShape({75}), 2, false, most, least);
      ReduceXorSum(result, a, b, ub.scratch(least), 75);
      const Values first = a.row(), second = b.row();
      const auto term = [&](size_t at) {
        return static_cast<int>(first[at]) ^ static_cast<int>(second[at]);
      };
      EXPECT_EQ(result.row()[0], std::min(sumOf(eachOf(75, term)), 32767.0));
    });
  }
}

TEST(AxisReduction, LongRowsNeedRoomForPartialSums) {
  const auto run = [](uint32_t columns, uint32_t scratchBytes) {
    return tryKernel([=] {
      Ub ub;
      const auto x = ub.random<float>({32, columns, columns}, 1, 1);
      const auto sums = ub.blank<float>(flat(32));
      const uint32_t shape[] = {32, columns};
      ReduceSum<float, AR>(sums, x, ub.scratch(scratchBytes), shape, true);
      EXPECT_EQ(sums.row(), Values(32, columns));
    });
  };
  EXPECT_TRUE(wentOn(run(256, 32), "bad-parameter", {"at least 256 bytes"}));
  uint32_t most = 0, least = 0;
  GetReduceSumMaxMinTmpSize(TensorShape({32, 256}), ge::DT_FLOAT, ReducePattern::AR, true, false,
                            most, least);
  EXPECT_EQ(run(256, least).text, "");
  EXPECT_EQ(run(64, 32).text, "");
}

TEST(AxisReduction, ReportsMisuse) {
  const auto run = [](SumParams params, uint32_t scratchBytes, bool inPlace = false) {
    return tryKernel([&] {
      Ub ub;
      const auto x = ub.random<float>(flat(1024));
      Sum(inPlace ? x : ub.blank<float>(flat(8)), x, ub.scratch(scratchBytes), params);
    });
  };
  EXPECT_TRUE(found(run({1, 1024, 1024}, 32), "bad-parameter", {"Sum", "at least 64 bytes"}));
  EXPECT_TRUE(found(run({2, 5, 5}, 32), "bad-parameter", {"multiple of 8"}));
  EXPECT_TRUE(found(run({2, 8, 8}, 32, true), "operand-overlap"));
}

}  // namespace
}  // namespace foothill::test
