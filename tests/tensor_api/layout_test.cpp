// Layouts, pointers and slices. The expected numbers are the reference's, or follow from its
// tables.
#include <gtest/gtest.h>

#include <numeric>
#include <vector>

#include "foothill/ascendc/tensor_api/tensor.h"

namespace {

using namespace AscendC::Te;
namespace Std = AscendC::Std;

TEST(TensorLayout, MeasuresFlatAndNestedLayouts) {
  constexpr auto gaps = MakeLayout(MakeShape(10, 20), MakeStride(1, 100));
  static_assert(Size(gaps) == 200 && Capacity(gaps) == 2000 && Cosize(gaps) == 1910);
  static_assert(Coshape<0>(gaps) == 10 && Coshape<1>(gaps) == 1901);
  static_assert(Rank(gaps) == 2 && Rank<0>(gaps) == 1 && decltype(gaps)::depth == 1);

  constexpr auto cube = Layout(MakeShape(10, 20, 30), MakeStride(1, 10, 200));
  static_assert(Capacity(cube) == 6000 && Capacity<0, 1>(cube) == 200 && Size<1, 2>(cube) == 600);
  static_assert(GetShape<0, 2>(cube) == MakeShape(10, 30) && GetStride<1>(cube) == 10);
  static_assert(Select<2, 0>(cube).Stride() == MakeStride(200, 1) && cube.Get<1, 2>() == 200);

  constexpr auto tiles = MakeLayout(MakeShape(MakeShape(2, 3), MakeShape(2, 4)),
                                    MakeStride(MakeStride(1, 4), MakeStride(2, 12)));
  static_assert(Size<1>(tiles) == 8 && Size<1, 1>(tiles) == 4 && decltype(tiles)::depth == 2);
  static_assert(Get<1>(tiles).Stride() == MakeStride(2, 12) && Get<0, 1>(tiles.Shape()) == 3);
  EXPECT_EQ(tiles(MakeCoord(3, 5)), 1 + 4 + 2 + 24);
  EXPECT_EQ(Crd2Idx(MakeCoord(MakeCoord(1, 1), MakeCoord(1, 2)), tiles), 31);
}

TEST(TensorLayout, AShapeAloneGivesADenseLayout) {
  EXPECT_EQ(MakeLayout(MakeShape(8, 16, 32)).Stride(), MakeStride(512, 32, 1));
  EXPECT_EQ(MakeLayout(MakeShape(MakeShape(16, 8), MakeShape(16, 4))).Stride(),
            (MakeFrameLayout<NZLayoutPtn, half>(128, 64).Stride()));
  static_assert(std::is_same_v<decltype(Size(MakeLayout(Shape<_4, _8>()))), _32>);
  static_assert(Std::ceil_align(15, _8()) == 16 && Std::ceil_division(17, 8) == 3);
}

template <class Frame, class Index>
void expectIndices(const Frame& layout, Index index) {
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 36; ++column) {
      ASSERT_EQ(layout(MakeCoord(row, column)), index(row, column)) << row << ", " << column;
    }
  }
}

TEST(TensorLayout, EachPatternPlacesTheElementsOfAMatrix) {
#define EXPECT_PLACES(index, ...) \
  expectIndices(MakeFrameLayout<__VA_ARGS__>(20, 36), [](int r, int c) -> size_t { return index; })
  EXPECT_PLACES((r * 36) + c, NDLayoutPtn);
  EXPECT_PLACES((r * 36) + c, NDExtLayoutPtn);
  EXPECT_PLACES((r * 36) + c, ScaleANDLayoutPtn);
  EXPECT_PLACES((c * 20) + r, DNLayoutPtn);
  EXPECT_PLACES((c * 20) + r, DNExtLayoutPtn);
  EXPECT_PLACES((c * 20) + r, ScaleBDNLayoutPtn);
  EXPECT_PLACES((c / 2 * 40) + (r * 2) + (c % 2), ScaleADNLayoutPtn);
  EXPECT_PLACES((r / 2 * 72) + (c * 2) + (r % 2), ScaleBNDLayoutPtn);
  EXPECT_PLACES((c / 8 * 256) + (r * 8) + (c % 8), NZLayoutPtn, float);
  EXPECT_PLACES((c / 16 * 512) + (r * 16) + (c % 16), NZLayoutPtn);
  EXPECT_PLACES((r / 8 * 384) + (c * 8) + (r % 8), ZNLayoutPtn, LayoutTraitDefault<float>);
  EXPECT_PLACES((r / 16 * 576) + (c / 2 * 32) + (r % 16 * 2) + (c % 2), ZZLayoutPtn, 2);
  EXPECT_PLACES((c / 16 * 320) + (r / 2 * 32) + (c % 16 * 2) + (r % 2), NNLayoutPtn, _2);
#undef EXPECT_PLACES
  EXPECT_EQ((MakeFrameLayout<NZLayoutPtn, int8_t>(3, 20, 36).Stride<0>()), 32 * 64);
  EXPECT_EQ(MakeFrameLayout<NC1HWC0LayoutPtn>(1, 2, 3, 4, 8).Stride(),
            MakeStride(192, 96, 32, 8, 1));
  static_assert(C0_ELEMENT<fp4x2_e2m1_t> == 64 && C0_ELEMENT<float> == 8);
}

template <class Tag>
constexpr bool isRecognised() {
  constexpr auto frame = MakeFrameLayout<Tag>(3, 40, 48);
  return std::is_same_v<GetLayoutPattern<decltype(MakeLayout(frame.Shape(), frame.Stride()))>, Tag>;
}

TEST(TensorLayout, APatternIsRecognisedOnlyFromConstants) {
  EXPECT_TRUE(isRecognised<NDLayoutPtn>() && isRecognised<DNLayoutPtn>() &&
              isRecognised<DNExtLayoutPtn>() && isRecognised<NZLayoutPtn>() &&
              isRecognised<ZNLayoutPtn>() && isRecognised<ZZLayoutPtn>() &&
              isRecognised<NNLayoutPtn>() && isRecognised<ScaleBNDLayoutPtn>());
  using Varying = decltype(MakeLayout(MakeShape(16, 16), MakeStride(16, 1)));
  static_assert(std::is_same_v<GetLayoutPattern<Varying>, Std::ignore_t>);
}

TEST(TensorLayout, SqueezeDropsAxesOfOneElement) {
  constexpr auto layout = MakeLayout(Shape<_1, _4, _1>(), Stride<_4, _1, _1>());
  static_assert(std::is_same_v<decltype(Squeeze<2, 0, 1>(layout)), Layout<Shape<_4>, Stride<_1>>>);
  EXPECT_EQ(Squeeze(layout, MakeCoord(_1(), _, _)).Shape(), MakeShape(4, 1));
  const auto matrix = Squeeze<0>(MakeFrameLayout<NZLayoutPtn, half>(1, 32, 64));
  static_assert(
      std::is_same_v<decltype(matrix), const decltype(MakeFrameLayout<NZLayoutPtn>(32, 64))>);
  EXPECT_EQ(matrix.Size(), 32 * 64);
}

TEST(TensorSlice, StartsAtItsCoordinateAndEndsWithTheTensor) {
  std::vector<float> values(2048);
  std::iota(values.begin(), values.end(), 0.0F);
  const auto plain = MakeTensor(MakeMemPtr(values.data()), MakeShape(10, 20), MakeStride(20, 1));
  const auto part = Slice(plain, MakeCoord(2, 16), MakeShape(4, 8));
  EXPECT_EQ(part.Shape(), MakeShape(4, 4));
  EXPECT_EQ(part[MakeCoord(1, 2)], 78);
  EXPECT_EQ(plain(7, 5).Shape(), MakeShape(3, 15));

  const auto batch = MakeTensor(MakeMemPtr<Location::GM>(plain.Data()),
                                MakeFrameLayout<NZLayoutPtn, float>(2, 32, 32));
  const auto tiles = batch.Slice(MakeCoord(1, MakeCoord(16, 8)), MakeShape(5, MakeShape(3, 9)));
  EXPECT_EQ(tiles.Shape(), MakeShape(1, MakeShape(MakeShape(16, 1), MakeShape(8, 2))));
  EXPECT_EQ(*Squeeze<0>(tiles).Data(), 1024 + 256 + 128);

  const auto pairs =
      MakeTensor(MakeMemPtr<Location::L1, fp4x2_e1m2_t>(64), MakeFrameLayout<NDLayoutPtn>(4, 128));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(pairs(1, 6).Data().Get()), 64 + 67);
}

}  // namespace
