// The check that FOOTHILL_CHECK_FINITE turns on.
#include <cmath>

#include "foothill/ascendc/basic/cast.h"
#include "foothill/ascendc/basic/compound.h"
#include "foothill/ascendc/basic/copy.h"
#include "foothill/ascendc/basic/elementwise.h"
#include "foothill/ascendc/basic/fixpipe.h"
#include "foothill/ascendc/basic/load_data.h"
#include "foothill/ascendc/basic/mmad.h"
#include "foothill/ascendc/basic/reduce.h"
#include "foothill/ascendc/basic/select.h"
#include "foothill/ascendc/highlevel/math.h"
#include "foothill/ascendc/highlevel/softmax.h"
#include "foothill/ascendc/qualifiers.h"
#include "matmul/problem.h"

namespace foothill::test {
namespace {

using namespace AscendC;

constexpr Launching kChecked{.checkFinite = true};

template <class T>
LocalTensor<T> tile(uint32_t index) {
  return {TPosition::VECCALC, 1024 * index, 1024 / sizeof(T)};
}

/// 64 elements of `usual`, but for one of `odd` at index 5.
template <class T>
LocalTensor<T> filled(uint32_t index, float usual, float odd) {
  Duplicate(tile<T>(index), T(usual), 64);
  tile<T>(index).SetValue(5, T(odd));
  return tile<T>(index);
}

TEST(NonFinite, EachKindOfVectorCallIsNamedWithItsInputs) {
  const struct {
    std::vector<std::string> phrases;
    void (*kernel)(float odd);
    float wrong;
  } cases[] = {
      {{"'Exp' makes an infinity", "element 5 of 'dst' (half)", "'src' held 12 there"},
       [](float odd) { Exp(tile<half>(0), filled<half>(0, 1, odd), 64); },
       12},
      {{"'Div' makes a NaN", "'src0' held 0 there", "'src1' held 0 there"},
       [](float odd) { Div(tile<float>(0), filled<float>(1, 1, 0), filled<float>(2, 1, odd), 64); },
       0},
      {{"'Muls'", "the scalar is 300"},
       [](float odd) { Muls(tile<half>(0), filled<half>(1, 1, odd), half(300), 64); },
       300},
      {{"'Sqrt' makes a NaN", "element 5 of"},
       [](float odd) {
         uint64_t oddLanes[2] = {0xAAAA, 0};
         Sqrt(tile<float>(0), filled<float>(1, 1, odd), oddLanes, 1, {1, 1, 8, 8});
       },
       -1},
      {{"'Axpy'", "'dst' held 60000 there"},
       [](float odd) { Axpy(filled<half>(0, 0, 60000), filled<half>(1, 1, odd), half(2), 64); },
       4000},
      {{"'Cast'", "'src' held 70000 there"},
       [](float odd) { Cast(tile<half>(0), filled<float>(1, 1, odd), RoundMode::CAST_NONE, 64); },
       70000},
      {{"'ReduceSum'", "element 0 of", "values from 1000 to 9000"},
       [](float odd) { ReduceSum(tile<half>(0), filled<half>(1, 1000, odd), tile<half>(2), 64); },
       9000},
      {{"'Asin' makes a NaN", "'src' held 2 there"},
       [](float odd) { Asin(tile<float>(0), filled<float>(1, 0, odd), tile<uint8_t>(2), 64); },
       2},
  };
  for (const auto& each : cases) {
    const auto wrong = [&] { each.kernel(each.wrong); };
    EXPECT_TRUE(warned(tryKernel(wrong, kChecked), "non-finite", each.phrases));
    runKernel(wrong);
    runKernel([&] { each.kernel(1); }, kChecked);
  }
}

TEST(NonFinite, OnlyTheFirstIsNamedEvenInALateRound) {
  const Outcome outcome = tryKernel(
      [] {
        const auto values = filled<half>(0, 1, 2);
        for (int round = 0; round < 20; ++round) Adds(values, values, half(8192), 64);
        Ln(tile<float>(1), filled<float>(1, 1, 0), 64);
      },
      kChecked);
  EXPECT_TRUE(warned(outcome, "non-finite", {"'Adds'", "the scalar is 8192"}));
  EXPECT_EQ(outcome.text.find("'Ln'"), std::string::npos);
}

TEST(NonFinite, ConstantsAndWhatFollowsFromThemAreNotBlamed) {
  runKernel(
      [] {
        const auto ones = filled<float>(0, 1, 1);
        const auto masked = filled<float>(1, 1, -INFINITY);
        Duplicate(tile<float>(2), -INFINITY, 64);
        Adds(tile<float>(2), ones, INFINITY, 64);
        Sub(tile<float>(2), masked, masked, 64);
        ClampMin(tile<float>(2), ones, INFINITY, 64);
        Duplicate(tile<uint16_t>(3), uint16_t{0}, 16);
        Select(tile<float>(2), tile<uint8_t>(3), ones, -INFINITY, SELMODE::VSEL_TENSOR_SCALAR_MODE,
               64);
        Duplicate(tile<float>(2), 0.0F, 64);
        Duplicate(tile<float>(3), 1.0F, 64);
        Duplicate(tile<float>(3)[64], INFINITY, 64);
        Add(tile<float>(2), tile<float>(3), tile<float>(2), 64, 2, {1, 1, 1, 0, 8, 0});
        SoftMax<float>(tile<float>(2), filled<float>(1, 1, NAN), SoftMaxTiling{}, {1, 64, 1, 64});
      },
      kChecked);
  // They do not hide another lane.
  const auto beside = [] { Ln(tile<float>(0), filled<float>(1, NAN, 0), 64); };
  EXPECT_TRUE(warned(tryKernel(beside, kChecked), "non-finite", {"element 5 of"}));
}

TEST(NonFinite, UndefinedPaddingIsNotBlamed) {
  const auto invert = [](float value) {
    Duplicate(tile<float>(1), value, 5);
    Reciprocal(tile<float>(0), tile<float>(1), 64);
  };
  runKernel([&] { invert(2); }, kChecked);
  EXPECT_TRUE(warned(tryKernel([&] { invert(0); }, kChecked), "non-finite", {"element 0 of"}));
}

/// Sums of 16 by 16 products of `value` with itself, stored as `Result`.
template <class T, class Result>
Outcome square(float value, QuantMode_t mode) {
  std::vector<Result> results(256);
  const auto kernel = [&] {
    const LocalTensor<T> a(TPosition::A2, 0, 256);
    const LocalTensor<T> b(TPosition::B2, 0, 256);
    const LocalTensor<float> sums(TPosition::CO1, 0, 256);
    onChip(device::Space::L0A);
    onChip(device::Space::L0B);
    std::fill_n(elementsOf(a), 256, T(value));
    std::fill_n(elementsOf(b), 256, T(value));
    Mmad(sums, a, b, MmadParams(16, 16, 16, 0, false, true));
    PipeBarrier<PIPE_ALL>();
    FixpipeParamsV220 store(16, 16, 16, 16, false);
    store.quantPre = mode;
    Fixpipe(globalOf(results), sums, store);
  };
  return tryKernel(kernel, {.type = isa::KernelType::Cube, .checkFinite = true});
}

TEST(NonFinite, TheCubeUnitIsChecked) {
  EXPECT_TRUE(warned(square<float, float>(1e20F, QuantMode_t::NoQuant), "non-finite",
                     {"'Mmad'", "'fm' held only 1e+20"}));
  EXPECT_TRUE(warned(square<half, half>(100, QuantMode_t::F322F16), "non-finite",
                     {"'Fixpipe'", "only 160000"}));
  EXPECT_EQ((square<half, half>(10, QuantMode_t::F322F16).text), "");
}

TEST(NonFinite, MatmulIsChecked) {
  const auto multiply = [](double large) {
    Problem p(32, 32, 32);
    p.a.set(1, 0, large);
    p.b.set(0, 2, large);
    const auto kernel = [&] {
      TPipe pipe;
      Matmul<Halves, Halves, Halves, Floats> mm;
      REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), mm, &p.tiling);
      p.feed(mm);
      mm.IterateAll(p.c.from<half>());
      mm.End();
    };
    return tryKernel(kernel, {.type = isa::KernelType::Mix1To1, .checkFinite = true});
  };
  EXPECT_TRUE(warned(multiply(300), "non-finite", {"IterateAll", "element 34 of", "-4 to 300"}));
  EXPECT_EQ(multiply(100).text + multiply(INFINITY).text, "");
}

}  // namespace
}  // namespace foothill::test
