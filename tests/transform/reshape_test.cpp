#include "foothill/ascendc/highlevel/reshape.h"

#include "foothill/ascendc/basic/layout.h"
#include "transform/tensors.h"

namespace foothill::test {
namespace {

using namespace AscendC;

template <class T, int axis>
void expectBroadcast(uint32_t srcRows, uint32_t srcColumns, uint32_t rows, uint32_t columns) {
  Bounds bytes;
  GetBroadCastMaxMinTmpSize(platformOf(), shapeOf({srcRows, srcColumns}), shapeOf({rows, columns}),
                            sizeof(T), false, bytes.most, bytes.least);
  runKernel([&] {
    const uint32_t srcShape[] = {srcRows, srcColumns};
    const uint32_t dstShape[] = {rows, columns};
    const auto src = slotOf<T>(0, counting(srcRows * srcColumns));
    const auto dst = slot<T>(1, rows * columns);
    auditFootprints(
        [&] { Broadcast<T, 2, axis>(dst, src, dstShape, srcShape, scratchOf(bytes.least)); });
    EXPECT_EQ(valuesOf(dst), generated(rows * columns, [&](size_t at) {
                return (at / columns % srcRows * srcColumns) + (at % columns % srcColumns) + 1;
              }));
  });
}

TEST(Broadcast, RepeatsAColumnARowOrOneElement) {
  expectBroadcast<float, 1>(5, 1, 5, 13);
  expectBroadcast<half, 1>(33, 1, 33, 16);
  expectBroadcast<int8_t, 1>(7, 1, 7, 3);
  expectBroadcast<half, 0>(1, 32, 9, 32);
  expectBroadcast<uint8_t, 0>(1, 1, 3, 5);
  expectBroadcast<float, 1>(3, 5, 3, 5);
  runKernel([] {
    const uint32_t one[] = {1};
    const uint32_t many[] = {19};
    BroadCast<float, 1, 0>(slot<float>(1, 19), slotOf<float>(0, {2.5}), many, one);
    EXPECT_EQ(valuesOf(slot<float>(1, 19)), Values(19, 2.5));
  });
}

TEST(Broadcast, ReportsWhatADeviceCannotDo) {
  const auto src = slot<float>(0, 64);
  const auto dst = slot<float>(1, 64);
  const uint32_t row[] = {1, 5}, column[] = {4, 1}, both[] = {4, 5};
  EXPECT_TRUE(refuses([&] { Broadcast<float, 2, 0>(dst, src, both, row); }, "srcShape[1] = 5"));
  EXPECT_TRUE(refuses([&] { Broadcast<float, 2, 0>(dst, src, both, column); }, "along axis 0"));
  EXPECT_TRUE(
      refuses([&] { Broadcast<float, 2, 1>(dst, src, both, column); }, "srcShape[0] = 4", kOn310P));
  EXPECT_TRUE(refuses([&] { Broadcast<float, 2, 1>(dst, src, both, column, scratchOf(32)); },
                      "at least 256 bytes"));
  EXPECT_TRUE(
      found(tryKernel([&] { Broadcast<float, 2, 1>(src, src, both, column, scratchOf(256)); }),
            "operand-overlap"));
}

template <class T>
void expectPad(uint32_t rows, uint32_t columns, uint32_t valid, PadParams params, uint32_t pitch) {
  Bounds bytes;
  optiling::PadTiling tiling;
  GetPadMaxMinTmpSize(shapeOf({rows, columns}), sizeof(T), bytes.most, bytes.least);
  PadTilingFunc(shapeOf({rows, columns}), shapeOf({rows, valid}), bytes.least, sizeof(T), tiling);
  runKernel([&] {
    const auto src = slotOf<T>(0, counting(rows * columns));
    const auto dst = slot<T>(1, rows * pitch);
    auditFootprints([&] { Pad(dst, src, params, scratchOf(bytes.least), tiling); });
    EXPECT_EQ(valuesOf(dst), generated(rows * pitch, [&](size_t at) -> double {
                const size_t column = (at % pitch) - params.leftPad;
                if (column >= valid) return params.padValue;
                const size_t row = at / pitch;
                return (row * columns) + column + 1;
              }));
  });
}

TEST(Pad, WidensRowsOrReplacesTheirSpareColumns) {
  expectPad<half>(16, 15, 15, {0, 1, 321}, 16);
  expectPad<float>(8, 11, 11, {2, 3, -7}, 16);
  expectPad<int16_t>(3, 16, 7, {0, 9, -1}, 16);
  runKernel([] {
    Pad(slot<float>(1, 8), slotOf<float>(0, counting(8)), {0, 1, 0}, scratchOf(0), {1, 8, 1, 7});
    EXPECT_EQ(valuesOf(slot<float>(1, 8)), (Values{1, 2, 3, 4, 5, 6, 7, 0}));
  });
  const PadTiling tiling{8, 7, 8, 7};
  const auto tensor = slot<float>(0, 64);
  EXPECT_TRUE(refuses([&] { Pad(tensor, tensor, {1, 1, 0}, tiling); }, "rightPad"));
  EXPECT_TRUE(refuses([&] { Pad(tensor, tensor, {0, 1, 0}, PadTiling()); }, "'tiling'"));
}

TEST(UnPad, ClosesTheGapsAndClobbersItsScratchSpace) {
  Bounds bytes;
  optiling::UnPadTiling tiling;
  GetUnPadMaxMinTmpSize(platformOf(), shapeOf({5, 32}), 2, bytes.most, bytes.least);
  UnPadTilingFunc(shapeOf({5, 32}), bytes.least, 2, tiling);
  const auto dst = slot<half>(1, 5 * 29);
  runKernel([&] {
    const auto scratch = slotOf<uint8_t>(5, Values(bytes.least, 0));
    UnPad(dst, slotOf<half>(0, counting(5 * 32)), {0, 3}, scratch, tiling);
    EXPECT_EQ(valuesOf(dst),
              generated(5 * 29, [](size_t at) { return (at / 29 * 32) + (at % 29) + 1; }));
    EXPECT_EQ(std::ranges::count(valuesOf(scratch), 0), 0);
  });
  EXPECT_TRUE(refuses([&] { UnPad(dst, slot<half>(0, 160), {0, 16}, tiling); }, "rightPad"));
}

using Extents = std::vector<size_t>;

/// A dense array with the operations of numpy that the layouts are defined by.
struct Array {
  Extents shape;
  Values values;

  Array reshaped(const Extents& extents) const { return {extents, values}; }

  /// Axis i of the result is axis `order[i]`, padded with zeros to `extents[i]`.
  Array moved(const Extents& order, Extents extents = {}) const {
    size_t count = 1;
    for (size_t axis = 0; axis < order.size(); ++axis) {
      if (extents.size() == axis) extents.push_back(shape[order[axis]]);
      count *= extents[axis];
    }
    return {extents, generated(count, [&](size_t rest) {
              Extents from(order.size());
              for (size_t axis = order.size(); axis-- > 0; rest /= extents[axis]) {
                from[order[axis]] = rest % extents[axis];
              }
              size_t index = 0;
              for (size_t axis = 0; axis < shape.size(); ++axis) {
                if (from[axis] >= shape[axis]) return 0.0;
                index = (index * shape[axis]) + from[axis];
              }
              return values[index];
            })};
  }
};

size_t padded(size_t extent) { return (extent + 15) / 16 * 16; }

/// Each takes a stack of matrices.
Values inNd(const Array& stack) {
  return stack.moved({0, 1, 2}, {stack.shape[0], stack.shape[1], padded(stack.shape[2])}).values;
}
Values inNz(const Array& stack) {
  const Extents whole{stack.shape[0], padded(stack.shape[1]), padded(stack.shape[2])};
  return stack.moved({0, 1, 2}, whole)
      .reshaped({whole[0], whole[1], whole[2] / 16, 16})
      .moved({0, 2, 1, 3})
      .values;
}

template <class T>
void expectTranspose(uint32_t type, const std::vector<int64_t>& shape, const Values& from,
                     const Values& to) {
  SCOPED_TRACE(type);
  Bounds bytes;
  optiling::ConfusionTransposeTiling tiling;
  GetTransposeMaxMinTmpSize(shapeOf(shape), sizeof(T), type, bytes.most, bytes.least);
  GetConfusionTransposeTilingInfo(shapeOf(shape), bytes.least, sizeof(T), type, tiling);
  runKernel([&] {
    const auto src = slotOf<T>(0, from);
    const auto dst = slot<T>(2, to.size());
    auditFootprints([&] {
      Transpose(dst, src, scratchOf(bytes.least), static_cast<TransposeType>(type), tiling);
    });
    EXPECT_EQ(valuesOf(dst), to);
  });
}

template <class T>
void expectHeadTransposes(uint32_t b, uint32_t n, uint32_t s, uint32_t d) {
  const Array whole{{b, n, s, d}, counting(b * n * s * d)};
  const Array heads = whole.reshaped({b * n, s, d});
  const Array tokens = whole.moved({0, 2, 1, 3}).reshaped({b * s, n, d});
  const Array merged = tokens.reshaped({b, s, n * d});
  const Values cases[][2] = {{inNz(heads), inNd(tokens)}, {inNz(heads), inNz(tokens)},
                             {inNz(merged), inNz(heads)}, {inNz(merged), inNd(heads)},
                             {inNz(heads), inNd(merged)}, {inNz(heads), inNz(merged)}};
  uint32_t type = 0;
  for (const auto& [from, to] : cases) expectTranspose<T>(++type, {b, n, s, d}, from, to);
}

TEST(Transpose, RegroupsHeadsOrTransposesAMatrix) {
  expectHeadTransposes<half>(1, 2, 32, 32);
  expectHeadTransposes<float>(2, 3, 16, 20);
  const Array matrix{{32, 48}, counting(32 * 48)};
  expectTranspose<int16_t>(7, {32, 48}, matrix.values, matrix.moved({1, 0}).values);
  expectTranspose<float>(7, {32, 48}, matrix.values, matrix.moved({1, 0}).values);
  const ConfusionTransposeTiling tiling{1, 1, 20, 16};
  EXPECT_TRUE(refuses(
      [&] {
        ConfusionTranspose(slot<half>(0, 512), slot<half>(1, 512),
                           TransposeType::TRANSPOSE_NZ2ND_0213, tiling);
      },
      "S = 20"));
}

template <DataFormat from, DataFormat to>
constexpr TransDataConfig kFormats{from, to};

template <DataFormat format, class BlockedShape>
void expectRoundTrip(const Values& plain, const BlockedShape& shape, const Values& blocked) {
  const auto plainLayout = MakeLayout(MakeShape(3, 18, 2, 3, 2), MakeStride());
  const auto layout = MakeLayout(shape, MakeStride());
  using Plain = decltype(plainLayout);
  using Blocked = decltype(layout);
  Bounds bytes;
  ASSERT_TRUE(GetTransDataMaxMinTmpSize(platformOf(), shapeOf({3, 18, 2, 3, 2}), {}, ge::DT_FLOAT16,
                                        {DataFormat::NCDHW, format}, bytes.most, bytes.least));
  runKernel([&] {
    const auto there = slot<half>(1, blocked.size());
    const auto back = slot<half>(2, plain.size());
    TransData<kFormats<DataFormat::NCDHW, format>>(
        there, slotOf<half>(0, plain), scratchOf(bytes.least),
        TransDataParams<Plain, Blocked>{plainLayout, layout});
    TransData<kFormats<format, DataFormat::NCDHW>>(
        back, there, scratchOf(bytes.least), TransDataParams<Blocked, Plain>{layout, plainLayout});
    EXPECT_EQ(valuesOf(there), blocked);
    EXPECT_EQ(valuesOf(back), plain);
  });
}

TEST(TransData, PadsChannelsAndSamplesWithZeros) {
  const Array dense{{3, 18, 2, 6}, counting(3 * 18 * 2 * 6)};
  const Values plain = dense.moved({0, 1, 2, 3}, {3, 18, 2, 16}).values;
  const auto split = [&](size_t samples) {
    return dense.moved({0, 1, 2, 3}, {samples, 32, 2, 6}).reshaped({samples, 2, 16, 2, 6});
  };
  expectRoundTrip<DataFormat::NDC1HWC0>(plain, MakeShape(3, 2, 2, 3, 2, 16),
                                        split(3).moved({0, 3, 1, 4, 2}).values);
  expectRoundTrip<DataFormat::FRACTAL_Z_3D>(plain, MakeShape(2, 2, 3, 2, 1, 16, 16),
                                            split(16).moved({3, 1, 4, 0, 2}).values);

  const auto from = MakeLayout(MakeShape(1, 17, 1, 4, 4), MakeStride());
  const auto to = MakeLayout(MakeShape(1, 1, 1, 4, 4, 16), MakeStride());
  EXPECT_TRUE(refuses(
      [&] {
        TransData<kFormats<DataFormat::NCDHW, DataFormat::NDC1HWC0>>(
            slot<half>(0, 512), slot<half>(1, 512),
            TransDataParams<decltype(from), decltype(to)>{from, to});
      },
      "got 1 for axis 2"));
}

}  // namespace
}  // namespace foothill::test
