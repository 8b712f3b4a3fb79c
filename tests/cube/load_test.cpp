#include <tuple>

#include "cube/matrices.h"
#include "foothill/ascendc/basic/load_data_3d.h"
#include "foothill/ascendc/basic/state.h"

namespace foothill::test {
namespace {

using namespace AscendC;

constexpr size_t kWatchedBytes = 64 << 10;
constexpr size_t kFractalBytes = 512;

/// Runs `load` with noise in L1 and in `target`, and compares all of `target` with what `model`
/// makes of a copy.
void checkLoad(Space target, Random& random, const std::function<void(std::byte*)>& model,
               const std::function<void()>& load, const Launching& how = kOnCube) {
  runKernel(
      [&] {
        scramble(Space::L1, kWatchedBytes, random);
        std::vector<std::byte> expected = scramble(target, kWatchedBytes, random);
        model(expected.data());
        auditFootprints(load);
        EXPECT_TRUE(sameBytes(onChip(target), expected));
      },
      how);
}

TEST(LoadData, MovesAndTransposesFractals) {
  Random random(5);
  std::vector<uint16_t> global(kWatchedBytes / 2);
  random.fill(std::as_writable_bytes(std::span(global)));
  constexpr std::pair<TPosition, Space> kTargets[] = {
      {TPosition::A2, Space::L0A}, {TPosition::B2, Space::L0B}, {TPosition::A1, Space::L1}};
  for (int round = 0; round < 40; ++round) {
    const TPosition position = kTargets[round % 3].first;
    const bool fromGlobal = position == TPosition::A1 || random.below(3) == 0;
    const auto load = std::make_from_tuple<LoadData2DParams>(
        std::tuple{20 + random.below(4), random.below(6), random.below(4), 0, random.below(3),
                   !fromGlobal && random.below(2) == 0, random.below(2)});
    const auto model = [&](std::byte* target) {
      const auto* source =
          fromGlobal ? global.data() : elementsOf(tensorAt<uint16_t>(TPosition::A1));
      const int step = load.addrMode == 0 ? load.srcStride : -load.srcStride;
      for (int at = 0; at < 256 * load.repeatTimes; ++at) {
        const int inner = load.ifTranspose ? (at % 16 * 16) + (at % 256 / 16) : at % 256;
        reinterpret_cast<uint16_t*>(target)[(at / 256 * (load.dstGap + 1) * 256) + (at % 256)] =
            source[((load.startIndex + (at / 256 * step)) * 256) + inner];
      }
    };
    checkLoad(kTargets[round % 3].second, random, model, [&] {
      const auto target = tensorAt<uint16_t>(position);
      fromGlobal ? LoadData(target, globalOf(global), load)
                 : LoadData(target, tensorAt<uint16_t>(TPosition::A1), load);
    });
  }
}

template <class T>
void checkSquares(Random& random) {
  constexpr ElementType kType = isa::kElementType<T>;
  constexpr size_t kStrip = stripOf(kType);
  constexpr size_t kSide = std::max<size_t>(kStrip, 16);
  constexpr size_t kFractals = kSide * kSide / (16 * kStrip);
  // Wide elements put their two fractals side by side, and narrow ones stack theirs.
  const auto placeOf = [](size_t row, size_t column, size_t fractalStride) {
    return (((row / 16) + (column / kStrip)) * fractalStride * 16 * kStrip) + (row % 16 * kStrip) +
           (column % kStrip);
  };
  for (int round = 0; round < 6; ++round) {
    const bool interleaved = round % 2 == 0;
    const auto load = std::make_from_tuple<LoadData2dTransposeParams>(
        std::tuple{4 + random.below(2), 3, 1 + random.below(2),
                   interleaved ? 0 : kFractals + random.below(2) - 1,
                   interleaved ? 2 + random.below(2) : 0, random.below(2)});
    const auto model = [&](std::byte* target) {
      for (int repeat = 0; repeat < load.repeatTimes; ++repeat) {
        const Matrix square = Matrix::random(kType, kSide, kSide, random);
        const int index =
            load.startIndex + (repeat * load.srcStride * (load.addrMode == 0 ? 1 : -1));
        square.store(&onChip(Space::L1)[index * kFractals * kFractalBytes],
                     [&](size_t row, size_t column) { return placeOf(row, column, 1); });
        square.store(target + (kFractalBytes * repeat * (load.dstGap + 1)),
                     [&](size_t y, size_t x) { return placeOf(x, y, load.dstFracGap + 1); });
      }
    };
    checkLoad(Space::L0B, random, model, [&] {
      LoadDataWithTranspose(tensorAt<T>(TPosition::B2), tensorAt<T>(TPosition::B1), load);
    });
  }
}

TEST(LoadData, TransposesSquaresOfEveryWidth) {
  Random random(6);
  checkSquares<int4b_t>(random);
  checkSquares<int8_t>(random);
  checkSquares<half>(random);
  checkSquares<float>(random);
}

TEST(LoadData, FillsInTheUnitsOfEachMemoryAndChip) {
  Random random(7);
  const auto check = [&](TPosition position, Space space, size_t rowBytes, size_t stride,
                         const Launching& how) {
    const auto model = [&](std::byte* target) {
      for (size_t row = 0; row < 3; ++row) {
        std::fill_n(reinterpret_cast<uint16_t*>(target + (row * stride)), rowBytes / 2, 0x1234);
      }
    };
    checkLoad(
        space, random, model,
        [&] { InitConstValue(tensorAt<uint16_t>(position), {3, 2, 5, 0x1234}); }, how);
  };
  check(TPosition::A1, Space::L1, 64, 224, kOnCube);
  check(TPosition::B2, Space::L0B, 1024, 3584, kOnCube);
  check(TPosition::A1, Space::L1, 512, 512, kOn310P);
}

/// A random feature map, and the matrix that a random filter unfolds it into.
template <class T>
struct Convolution {
  static constexpr ElementType kType = isa::kElementType<T>;
  static constexpr size_t kStrip = stripOf(kType);

  Convolution(size_t channels, Random& random) {
    for (uint8_t& pad : load.padList) pad = random.below(3);
    for (uint16_t* size : {&load.l1H, &load.l1W}) *size = 9 + random.below(3);
    for (uint8_t* taps : {&load.filterH, &load.filterW}) *taps = 1 + random.below(3);
    for (uint8_t* step : {&load.strideH, &load.dilationFilterH, &load.dilationFilterW}) {
      *step = 1 + random.below(2);
    }
    load.strideW = 1 + random.below(2);
    load.channelSize = channels;
    load.padValue = 3;
    pixels = Matrix::random(kType, size_t{load.l1H} * load.l1W, channels, random);

    const auto [left, right, top, bottom] = load.padList;
    const int spanH = load.dilationFilterH * (load.filterH - 1);
    const int spanW = load.dilationFilterW * (load.filterW - 1);
    for (int y = -top; y + spanH < load.l1H + bottom; y += load.strideH) {
      for (int x = -left; x + spanW < load.l1W + right; x += load.strideW) addWindow(y, x);
    }
    unfolded.columns = channels * load.filterH * load.filterW;
    unfolded.rows = unfolded.values.size() / unfolded.columns;
  }

  void addWindow(int top, int left) {
    for (size_t group = 0; group < pixels.columns; group += kStrip) {
      for (int tap = 0; tap < load.filterH * load.filterW; ++tap) {
        const int y = top + (tap / load.filterW * load.dilationFilterH);
        const int x = left + (tap % load.filterW * load.dilationFilterW);
        const bool inside = y >= 0 && y < load.l1H && x >= 0 && x < load.l1W;
        for (size_t at = group; at < std::min(group + kStrip, pixels.columns); ++at) {
          unfolded.values.push_back(inside ? pixels((y * load.l1W) + x, at) : 3);
        }
      }
    }
  }

  void putMapInL1() const {
    pixels.store(onChip(Space::L1).data(), [&](size_t pixel, size_t channel) {
      const size_t group = channel / kStrip * kStrip;
      return (group * pixels.rows) + (pixel * std::min(kStrip, pixels.columns - group)) +
             (channel % kStrip);
    });
  }

  /// With the padding value beyond the matrix.
  Matrix part(size_t top, size_t left, size_t rows, size_t columns) const {
    Matrix matrix(kType, rows, columns);
    matrix.forEach([&](size_t y, size_t x) {
      const bool inside = top + y < unfolded.rows && left + x < unfolded.columns;
      matrix(y, x) = inside ? unfolded(top + y, left + x) : 3;
    });
    return matrix;
  }

  LoadData3DParamsV2<T> load;
  Matrix pixels{kType, 0, 0};
  Matrix unfolded{kType, 0, 0};
};

template <class T>
void checkWindows(std::initializer_list<size_t> channelCounts, Random& random) {
  constexpr size_t kStrip = Convolution<T>::kStrip;
  for (const size_t channels : channelCounts) {
    for (int form = 0; form < (sizeof(T) == 1 ? 1 : 3); ++form) {
      SCOPED_TRACE(testing::Message() << channels << " channels, form " << form);
      Convolution<T> convolution(channels, random);
      auto& load = convolution.load;
      load.mStartPt = random.below(convolution.unfolded.rows);
      load.kStartPt = kStrip * random.below(padded(convolution.unfolded.columns, kStrip) / kStrip);
      load.mExtension = 16 * (1 + random.below(3));
      load.kExtension = kStrip * (1 + random.below(4));
      load.enTranspose = form == 1;
      const Matrix part =
          convolution.part(load.mStartPt, load.kStartPt, load.mExtension, load.kExtension);
      const auto model = [&](std::byte* target) {
        convolution.putMapInL1();
        if (form == 0) part.storeZz(target, part.columns);
        if (form == 1) part.transposed().storeZz(target, part.rows);
        if (form == 2) part.transposed().storeNz(target, kStrip, padded(part.columns));
      };
      checkLoad(form == 2 ? Space::L0B : Space::L0A, random, model, [&] {
        const LocalTensor<T> unpadded(form == 2 ? TPosition::B2 : TPosition::A2, 0,
                                      part.values.size());
        LoadData(unpadded, tensorAt<T>(TPosition::A1), load);
      });
    }
  }
}

TEST(LoadData, UnfoldsFeatureMaps) {
  Random random(8);
  checkWindows<int4b_t>({8, 64, 96}, random);
  checkWindows<int8_t>({4, 16, 32, 72}, random);
  checkWindows<half>({4, 8, 16, 20, 32, 40}, random);
  checkWindows<float>({4, 8, 12, 24}, random);
}

TEST(LoadData, UnfoldsOneFractalInEachRepeatOfTheOlderForm) {
  Random random(9);
  for (uint8_t round = 0; round < 8; ++round) {
    const bool few = round >= 4;
    const uint8_t down = round % 2;
    const Convolution<half> convolution(few ? 4 : 48, random);
    const auto& shape = convolution.load;
    const size_t firstColumn = few ? 0 : 16 * ((shape.filterH * shape.filterW) + shape.filterW - 1);
    const auto model = [&](std::byte* target) {
      convolution.putMapInL1();
      for (size_t repeat = 0; repeat < 2; ++repeat) {
        convolution.part(1 + (16 * repeat * down), firstColumn + (16 * repeat * (1 - down)), 16, 16)
            .storeZz(target + (3 * repeat * kFractalBytes), 16);
      }
    };
    const LoadData3DParamsV1<half> load(
        shape.padList, shape.l1H, shape.l1W, few ? 0 : 1, few ? 0 : shape.filterW - 1, 0,
        static_cast<int16_t>(shape.strideW - shape.padList[0]),
        static_cast<int16_t>(-shape.padList[2]), shape.strideW, shape.strideH, shape.filterW,
        shape.filterH, shape.dilationFilterW, shape.dilationFilterH, 3, down, 2, few ? 1 : 0, 3);
    checkLoad(
        Space::L0A, random, model,
        [&] { LoadData(tensorAt<half>(TPosition::A2), tensorAt<half>(TPosition::A1), load); },
        kOn310P);
  }
}

TEST(LoadData, TakesTheMapTheRepeatAndTheBoundaryFromRegisters) {
  Random random(10);
  // A map of 64 pixels and 64 channels is four strips of four fractals.
  const auto check = [&](LoadDataRepeatParam repeat, uint32_t boundary,
                         std::initializer_list<size_t> fractals, bool resets = false) {
    const auto model = [&](std::byte* target) {
      for (const size_t fractal : fractals) {
        target = std::copy_n(&onChip(Space::L1)[fractal * kFractalBytes], kFractalBytes, target);
      }
    };
    checkLoad(Space::L0A, random, model, [&] {
      const uint8_t noPadding[PAD_SIZE] = {};
      SetFmatrix(4, 16, noPadding, FmatrixMode::FMATRIX_LEFT);
      SetLoadDataRepeat(repeat);
      SetLoadDataBoundary(boundary);
      if (resets) InitSocState();
      LoadData3DParamsV2Pro load;
      load.channelSize = 64;
      load.extConfig = (uint64_t{16} << 48) | (16 << 16) | 32;
      LoadData(tensorAt<half>(TPosition::A2), tensorAt<half>(TPosition::A1), load);
    });
  };
  check({}, 0, {1, 5});
  check({2, 2, 0}, 0, {1, 5, 3, 7});
  check({2, 2, 1}, 0, {1, 5, 9, 13});
  check({2, 0, 1}, 0, {});
  check({}, 3 * kFractalBytes, {1, 2});
  check({}, 3 * kFractalBytes, {1, 5}, true);
}

TEST(LoadData, NamesWhatIsWrong) {
  const auto load = [](TPosition target, const auto& params) {
    return tryKernel(
        [&] { LoadData(tensorAt<int8_t>(target), tensorAt<int8_t>(TPosition::A1), params); },
        kOnCube);
  };
  const auto fractals = [&](const LoadData2DParams& params) { return load(TPosition::A2, params); };
  EXPECT_TRUE(found(fractals({0, 1, 1, 0, 0, true, 0}), "bad-parameter", {"16-bit"}));
  EXPECT_TRUE(found(fractals({1, 3, 1, 0, 0, false, 1}), "bad-parameter", {"steps back"}));
  EXPECT_TRUE(found(fractals({0, 129, 1, 0, 0, false, 0}), "local-out-of-bounds", {"L0A"}));
  EXPECT_TRUE(found(fractals({65535, 1, 1, 0, 0, false, 0}), "local-out-of-bounds", {"L1"}));

  LoadData3DParamsV2<int8_t> windows;
  windows.l1H = windows.l1W = windows.channelSize = windows.kExtension = windows.mExtension = 32;
  EXPECT_TRUE(found(load(TPosition::B2, windows), "unsupported-on-soc", {"int8_t"}));
  EXPECT_TRUE(found(load(TPosition::CO1, windows), "bad-parameter", {"L0A or L0B"}));
  windows.channelSize = 12;
  EXPECT_TRUE(found(load(TPosition::A2, windows), "bad-parameter", {"channelSize = 12"}));
  EXPECT_TRUE(
      found(load(TPosition::A2, LoadData3DParamsV1<int8_t>()), "unsupported-on-soc", {"V1"}));
}

}  // namespace
}  // namespace foothill::test
