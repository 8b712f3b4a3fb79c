// The 950's loads, products and stores, against plain loops.
#include <numeric>

#include "cube/matrices.h"
#include "foothill/device/sum_conversion.h"
#include "kernel_operator.h"

namespace foothill::test {
namespace {

using namespace AscendC;
using isa::LocalAddress;
using isa::Position;

constexpr LocalAddress kL1(Position::A1, 0, 0);
constexpr LocalAddress kL0A(Position::A2, 0, 0);
constexpr LocalAddress kL0B(Position::B2, 0, 0);
constexpr LocalAddress kL0C(Position::CO1, 0, 0);

/// A matrix in columns of fractals, as the bits of its elements.
struct Columns {
  std::byte* data;
  uint32_t bits;
  size_t stride;  ///< in fractals

  size_t bitOf(size_t row, size_t column) const {
    const size_t width = 256 / bits;
    return (((column / width * stride * 16) + row) * 256) + (column % width * bits);
  }
  uint32_t get(size_t row, size_t column) const {
    uint32_t word = 0;
    std::memcpy(&word, data + (bitOf(row, column) / 8), (bits + 7) / 8);
    return bits == 4 ? (word >> (bitOf(row, column) % 8)) & 0xF : word;
  }
  void set(size_t row, size_t column, uint32_t word) const {
    const size_t shift = bitOf(row, column) % 8;
    std::byte* place = data + (bitOf(row, column) / 8);
    if (bits == 4) word = (word << shift) | (std::to_integer<uint32_t>(*place) & (0xF0 >> shift));
    std::memcpy(place, &word, (bits + 7) / 8);
  }
};

template <class Visit>
void forEachCell(size_t rows, size_t columns, Visit visit) {
  for (size_t at = 0; at < rows * columns; ++at) visit(at / columns, at % columns);
}

/// Runs `load`, and expects in `space` the part of L1 that `expect(from, to)` copies, and no more.
template <class Load, class Expect>
void checkLoad(Space space, Random& random, Load load, Expect expect) {
  runKernel(
      [&] {
        std::vector<std::byte> source = scramble(Space::L1, 64 << 10, random);
        std::vector<std::byte> expected = scramble(space, 64 << 10, random);
        auditFootprints(load);
        expect(source.data(), expected.data());
        EXPECT_TRUE(sameBytes(onChip(space), expected));
      },
      kOnCubeOf950);
}

TEST(Tiles, ARectangleOfFractalsIsLoadedAsItIsOrTransposed) {
  Random random(1);
  for (int round = 0; round < 24; ++round) {
    constexpr ElementType kTypes[] = {ElementType::Fp4E2M1, ElementType::HiFloat8,
                                      ElementType::Half, ElementType::Float};
    const ElementType type = kTypes[round % 4];
    const bool transpose = round % 8 >= 4;
    const bool toLeft = random.below(2) == 0;
    isa::TileLoad tile{random.below(3), random.below(3), 4, 2U + (2U * random.below(2)), 11};
    const size_t width = stripOf(type) * tile.columns;
    tile.targetStride = (transpose ? width / 16 : tile.rows) + random.below(3);
    checkLoad(
        toLeft ? Space::L0A : Space::L0B, random,
        [&] { isa::loadTile({toLeft ? kL0A : kL0B, type}, {&kL1, nullptr}, tile, transpose, {}); },
        [&](std::byte* source, std::byte* target) {
          const Columns from{source, device::bitsOf(type), 11};
          const Columns to{target, from.bits, tile.targetStride};
          forEachCell(size_t{16} * tile.rows, width, [&](size_t y, size_t x) {
            to.set(
                transpose ? x : y, transpose ? y : x,
                from.get((size_t{16} * tile.firstRow) + y, (stripOf(type) * tile.firstColumn) + x));
          });
        });
  }
}

TEST(Tiles, ANegativeStrideTakesTheColumnsBackwards) {
  Random random(2);
  checkLoad(
      Space::L0A, random,
      [] {
        LoadData(tensorAt<half>(Position::A2), tensorAt<half>(Position::A1),
                 LoadData2DParamsV2(1, 2, 1, 3, -4, 1));
      },
      [](std::byte* source, std::byte* target) {
        for (size_t column = 0; column < 3; ++column) {
          std::memcpy(target + (512 * column), source + (512 * (9 - (4 * column))), 512);
        }
      });
}

TEST(Tiles, TheOlderLoadLeavesItsGapsWithAWarning) {
  const auto kernel = [] {
    std::ranges::fill(onChip(Space::L1).first(1024), std::byte{1});
    LoadData(tensorAt<half>(Position::A2), tensorAt<half>(Position::A1),
             LoadData2DParams(0, 2, 1, 0, 1, false, 0));
    EXPECT_NE(onChip(Space::L0A)[512], std::byte{1});
    EXPECT_EQ(onChip(Space::L0A)[1024], std::byte{1});
  };
  EXPECT_TRUE(warned(tryKernel(kernel, kOnCubeOf950), "bad-parameter", {"dstGap = 1"}));
}

TEST(Tiles, TheLoadOfAFeatureMapLeavesColumnsOfFractals) {
  Random random(3);
  for (int round = 0; round < 9; ++round) {
    constexpr ElementType kTypes[] = {ElementType::Int8, ElementType::Half, ElementType::Float};
    const ElementType type = kTypes[round % 3];
    const bool transpose = round >= 3;
    const bool toLeft = round < 6;
    checkLoad(
        toLeft ? Space::L0A : Space::L0B, random,
        [&] {
          constexpr uint8_t kNoPadding[4] = {};
          SetFmatrix(1, 64, kNoPadding, FmatrixMode::FMATRIX_LEFT);
          SetLoadDataRepeatWithStride({0, 1, 0, 5});
          isa::loadWindowsWithStride(
              {toLeft ? kL0A : kL0B, type}, kL1,
              {{1, 1, 1}, {1, 1, 1}, 64, 16, 32, 32, 32, transpose && toLeft}, {});
        },
        [&](std::byte* source, std::byte* target) {
          const Columns from{source, device::bitsOf(type), 4};
          const Columns to{target, from.bits, 5};
          forEachCell(32, 32, [&](size_t y, size_t x) {
            to.set(transpose ? x : y, transpose ? y : x, from.get(16 + y, 32 + x));
          });
        });
  }
}

TEST(Tiles, TheFractalsOfASquareMayLieApart) {
  Random random(4);
  checkLoad(
      Space::L0B, random,
      [] {
        LoadDataWithTranspose(tensorAt<int8_t>(Position::B2), tensorAt<int8_t>(Position::B1),
                              LoadData2dTransposeParamsV2(1, 2, 1, 0, 2, 3));
      },
      [](std::byte* source, std::byte* target) {
        for (size_t repeat = 0; repeat < 2; ++repeat) {
          forEachCell(32, 32, [&](size_t y, size_t x) {
            target[((repeat + (x / 16 * 3)) * 512) + (x % 16 * 32) + y] =
                source[((1 + repeat + (y / 16 * 4)) * 512) + (y % 16 * 32) + x];
          });
        }
      });
}

TEST(Tiles, ColumnsInGlobalMemoryBecomeFractalsOrNarrowRows) {
  std::vector<uint16_t> values(800);
  std::iota(values.begin(), values.end(), 1);
  runKernel(
      [&] {
        const auto l1 = tensorAt<uint16_t>(Position::A1);
        const auto* got = reinterpret_cast<const uint16_t*>(onChip(Space::L1).data());
        auditFootprints(
            [&] { DataCopy(l1, globalOf(values), Dn2NzParams(2, 8, 23, 400, 16, 37, 2, 320)); });
        forEachCell(16, 32, [&](size_t y, size_t x) {
          EXPECT_EQ(got[(y / 8 * 320) + (((x / 16 * 37) + (y % 8 * 2)) * 16) + (x % 16)],
                    x < 23 ? values[(y / 8 * 400) + (x * 16) + (y % 8)] : 0);
        });
        PipeBarrier<PIPE_MTE2>();
        DataCopy<uint16_t, true>(l1, globalOf(values), Dn2NzParams(1, 5, 3, 0, 7, 0, 0, 0));
        DataCopy<uint16_t, true>(l1[32], globalOf(values), Nd2NzParams(1, 5, 3, 0, 7, 0, 0, 0));
        forEachCell(8, 4, [&](size_t y, size_t x) {
          EXPECT_EQ(got[(y * 4) + x], y < 5 && x < 3 ? values[(x * 7) + y] : 0);
          EXPECT_EQ(got[32 + (y * 4) + x], y < 5 && x < 3 ? values[(y * 7) + x] : 0);
        });
      },
      kOnCubeOf950);
}

/// From the formats' definitions. It does not cover the subnormal numbers of fp8.
double valueOf(ElementType type, uint32_t code) {
  if (type == ElementType::Fp4E2M1) {
    constexpr double kSizes[] = {0, 0.5, 1, 1.5, 2, 3, 4, 6};
    return code < 8 ? kSizes[code] : -kSizes[code - 8];
  }
  const int fraction = type == ElementType::Fp8E4M3 ? 3 : 2;
  const int exponent = static_cast<int>((code & 0x7F) >> fraction) - (fraction == 3 ? 7 : 15);
  const double size = std::ldexp((1 << fraction) + (code % (1U << fraction)), exponent - fraction);
  return code < 0x80 ? size : -size;
}

/// Random lines in L0A or L0B, with their scales loaded through L1.
Matrix placeOperand(ElementType type, Space space, size_t lines, size_t depth, bool isScaled,
                    Random& random) {
  Matrix matrix(ElementType::Float, lines, depth);
  const auto groups = static_cast<uint32_t>(padded(lines) / 16);
  const auto pairs = static_cast<uint32_t>(depth / 64);
  const Columns operand{onChip(space).data(), device::bitsOf(type), groups};
  const std::span<std::byte> scales = onChip(Space::L1).first(size_t{32} * groups * pairs);
  for (std::byte& scale : scales) scale = static_cast<std::byte>(126 + random.below(3));
  matrix.forEach([&](size_t y, size_t x) {
    const uint32_t code =
        operand.bits == 4 ? random.below(16) : 0x38 + random.below(12) + (0x80 * random.below(2));
    operand.set(y, x, code);
    const int scale =
        isScaled ? static_cast<int>(
                       scales[(((y / 16 * pairs) + (x / 64)) * 32) + (y % 16 * 2) + (x / 32 % 2)])
                 : 127;
    matrix(y, x) = std::ldexp(valueOf(type, code), scale - 127);
  });
  const auto stride = static_cast<int32_t>(pairs);
  if (isScaled)
    isa::loadTileScales(space == Space::L0A ? kL0A : kL0B, kL1,
                        {0, 0, groups, pairs, stride, pairs}, {});
  PipeBarrier<PIPE_ALL>();
  return matrix;
}

TEST(Tiles, ProductsReadColumnsOfFractalsAndApplyTheirScales) {
  struct Case {
    ElementType left, right;
    uint32_t m, n, k;
    bool isScaled;
  };
  constexpr Case kCases[] = {{ElementType::Fp8E4M3, ElementType::Fp8E5M2, 40, 20, 70, false},
                             {ElementType::Fp8E5M2, ElementType::Fp8E4M3, 33, 48, 128, true},
                             {ElementType::Fp4E2M1, ElementType::Fp4E2M1, 20, 35, 192, true},
                             {ElementType::Fp8E4M3, ElementType::Fp8E4M3, 1, 16, 128, true}};
  Random random(5);
  for (const Case& each : kCases) {
    runKernel(
        [&] {
          const Matrix a =
              placeOperand(each.left, Space::L0A, each.m, each.k, each.isScaled, random);
          const Matrix b =
              placeOperand(each.right, Space::L0B, each.n, each.k, each.isScaled, random);
          auditFootprints([&] {
            isa::multiplyFractals({kL0C, ElementType::Float}, {kL0A, each.left}, {kL0B, each.right},
                                  {each.m, each.n, each.k}, {each.isScaled, true}, {});
          });
          const Matrix sums = productOf(a, b.transposed(), {ElementType::Float, each.m, each.n});
          const auto* got = reinterpret_cast<const float*>(onChip(Space::L0C).data());
          sums.forEach([&](size_t y, size_t x) {
            ASSERT_EQ(got[(((x / 16 * padded(each.m)) + y) * 16) + (x % 16)], sums(y, x));
          });
        },
        kOnCubeOf950);
  }
}

TEST(Tiles, TheBuiltInFunctionsLoadWhatLoadDataDoes) {
  Random random(6);
  runKernel(
      [&] {
        scramble(Space::L1, 64 << 10, random);
        const auto operand = tensorAt<fp8_e4m3fn_t>(Position::A1);
        const auto scales = tensorAt<fp8_e8m0_t>(Position::A1, 32 << 10);
        const auto target = tensorAt<mx_fp8_e4m3_t>(Position::B2, 1024);
        std::vector<std::byte> elements = scramble(Space::L0B, 16 << 10, random);
        std::vector<std::byte> factors = scramble(Space::RightScales, 1 << 10, random);
        const auto exchange = [&] {
          PipeBarrier<PIPE_ALL>();
          std::swap_ranges(elements.begin(), elements.end(), onChip(Space::L0B).begin());
          std::swap_ranges(factors.begin(), factors.end(), onChip(Space::RightScales).begin());
        };
        LoadData(target, operand, scales, LoadData2DParamsV2(1, 2, 3, 4, 5, 6),
                 LoadData2DMxParams{1, 2, 3, 2, 5, 4});
        exchange();
        load_cbuf_to_cb(reinterpret_cast<fp8_e4m3fn_t*>(target.GetPhyAddr()),
                        reinterpret_cast<fp8_e4m3fn_t*>(operand.GetPhyAddr()), 1, 2, 3, 4, 5, 6,
                        false);
        load_cbuf_to_cb_mx(1024 / 16, reinterpret_cast<void*>(scales.GetPhyAddr()), 1, 2, 3, 2, 5,
                           4);
        EXPECT_TRUE(sameBytes(onChip(Space::L0B), elements));
        EXPECT_TRUE(sameBytes(onChip(Space::RightScales), factors));
      },
      kOnCubeOf950);
}

TEST(Tiles, AProductNeedsItsScalesWrittenAndAwaited) {
  std::vector<float> result(256);
  const auto multiply = [&] {
    Mmad(tensorAt<float>(Position::CO1), tensorAt<mx_fp8_e4m3_t>(Position::A2),
         tensorAt<mx_fp8_e4m3_t>(Position::B2),
         MmadBitModeParams(MmadParams(16, 16, 64, 0, false, true)));
    PipeBarrier<PIPE_ALL>();
    Fixpipe(globalOf(result), tensorAt<float>(Position::CO1),
            FixpipeParamsArch3510<>(16, 16, 16, 16));
  };
  const auto prepare = [](std::initializer_list<Space> spaces) {
    for (const Space space : spaces) onChip(space);
  };
  EXPECT_TRUE(warned(tryKernel(
                         [&] {
                           prepare({Space::L0A, Space::L0B, Space::LeftScales});
                           multiply();
                         },
                         kOnCubeOf950),
                     "uninitialized-read", {"'scaleB' of 'MmadMx'"}));
  const auto hasty = [&] {
    prepare({Space::L1, Space::L0A, Space::L0B, Space::RightScales});
    isa::loadTileScales(kL0A, kL1, {0, 0, 1, 1, 1, 1}, {});
    multiply();
  };
  EXPECT_TRUE(found(tryKernel(hasty, kOnCubeOf950), "pipe-hazard", {"L0A_MX"}));
}

TEST(Tiles, Hf32HasTenBitsOfFraction) {
  runKernel(
      [] {
        const auto first = [](Space space) {
          return reinterpret_cast<float*>(onChip(space).data());
        };
        *first(Space::L0A) = 1 + 0x1p-10F + 0x1p-12F + 0x1p-13F;
        *first(Space::L0B) = 1;
        SetHF32Mode(true);
        Mmad(tensorAt<float>(Position::CO1), tensorAt<float>(Position::A2),
             tensorAt<float>(Position::B2), MmadParams(1, 1, 1, 0, false, true));
        EXPECT_EQ(*first(Space::L0C), 1 + 0x1p-10F);
      },
      kOnCubeOf950);
}

TEST(Tiles, TheBiasTableAndTheFixpipeBufferCountInSmallerUnits) {
  runKernel(
      [] {
        std::ranges::fill(onChip(Space::L1).first(512), std::byte{0x40});
        DataCopy(tensorAt<float>(Position::C2), tensorAt<float>(Position::C1), {1, 2, 0, 0});
        DataCopy(tensorAt<float>(Position::C2, 128), tensorAt<bfloat16_t>(Position::C1),
                 {1, 1, 0, 0});
        DataCopy(tensorAt<uint64_t>(Position::C2PIPE2GM), tensorAt<uint64_t>(Position::C1),
                 {1, 3, 0, 0});
        EXPECT_EQ(std::ranges::count(onChip(Space::BiasTable), std::byte{0x40}), 64 + 32);
        EXPECT_EQ(reinterpret_cast<float*>(onChip(Space::BiasTable).data())[47], 3);
        EXPECT_EQ(std::ranges::count(onChip(Space::FixpipeBuffer), std::byte{0x40}), 192);
      },
      kOnCubeOf950);
}

TEST(Tiles, DumpsNameTheCubeBuffersAndShowOnlyStoredBits) {
  testing::internal::CaptureStdout();
  runKernel(
      [] {
        std::ranges::fill(onChip(Space::FixpipeBuffer).first(8), std::byte{0xFF});
        DumpTensor(tensorAt<uint64_t>(Position::C2PIPE2GM), 1, 1);
        DumpTensor(tensorAt<float>(Position::C2), 2, 1);
      },
      kOnCubeOf950);
  const std::string printed = testing::internal::GetCapturedStdout();
  EXPECT_TRUE(printed.find("FIXBUF, dump_size=1\n[" + std::to_string(0x7FE0FFFFE0FF)) !=
              std::string::npos)
      << printed;
  EXPECT_TRUE(printed.find("position=BIAS,") != std::string::npos) << printed;
}

TEST(Tiles, TheSizeOfAnFp4TensorMayCountPairs) {
  const auto load = [](uint32_t size) {
    const LocalTensor<fp4x2_e2m1_t> source(TPosition::A1, 0, size);
    LoadData(tensorAt<fp4x2_e2m1_t>(Position::A2), source, LoadData2DParamsV2(0, 0, 1, 1, 1, 1));
  };
  runKernel([&] { load(512); }, kOnCubeOf950);
  EXPECT_TRUE(
      found(tryKernel([&] { load(480); }, kOnCubeOf950), "local-out-of-bounds", {"32 bytes past"}));
}

TEST(Tiles, FixpipeStoresColumnsRowsAndFractalsWithStridesInElements) {
  std::vector<float> out(6000, -1);
  runKernel(
      [&] {
        auto* sums = reinterpret_cast<float*>(onChip(Space::L0C).data());
        std::iota(sums, sums + 8000, 0.0F);
        const auto sumAt = [&](size_t y, size_t x) {
          return sums[(((x / 16 * 80) + y) * 16) + (x % 16)];
        };
        const auto l0c = tensorAt<float>(Position::CO1);
        FixpipeParamsArch3510<CO2Layout::COLUMN_MAJOR> columns(24, 23, 80, 60);
        columns.params = {2, 240, 2880, 2};
        Fixpipe<float, float, CFG_COLUMN_MAJOR>(globalOf(out), l0c, columns);
        forEachCell(46, 24, [&](size_t y, size_t x) {
          EXPECT_EQ(out[(y / 23 * 2880) + (x * 60) + (y % 23)],
                    sumAt((y / 23 * 240) + (y % 23 * 2), x));
        });
        EXPECT_EQ(std::ranges::count(out, -1), 6000 - (46 * 24));

        const auto* l1 = reinterpret_cast<const float*>(onChip(Space::L1).data());
        FixpipeParamsArch3510<> rows(24, 5, 80, 32);
        rows.params = {2, 7, 200};
        Fixpipe(tensorAt<float>(Position::C1), l0c, rows);
        Fixpipe<float, float, CFG_NZ>(tensorAt<float>(Position::C1, 4000), l0c,
                                      FixpipeParamsArch3510<CO2Layout::NZ>(32, 10, 80, 176));
        forEachCell(10, 24, [&](size_t y, size_t x) {
          EXPECT_EQ(l1[(y / 5 * 200) + (y % 5 * 32) + x], sumAt((y / 5 * 7) + (y % 5), x));
          EXPECT_EQ(l1[1000 + (x / 16 * 176) + (y * 16) + (x % 16)], sumAt(y, x));
        });
      },
      kOnCubeOf950);
}

TEST(Tiles, TheOlderParametersCountABatchInRowsToo) {
  std::vector<float> out(32);
  runKernel(
      [&] {
        auto* sums = reinterpret_cast<float*>(onChip(Space::L0C).data());
        std::iota(sums, sums + 1024, 0.0F);
        Fixpipe(globalOf(out), tensorAt<float>(Position::CO1),
                FixpipeParamsV220(16, 1, 16, 16, false, NoQuant, 0, 2, 3, 16));
      },
      kOnCubeOf950);
  EXPECT_EQ(out[16], 3 * 16);
}

TEST(Tiles, TheNewerModesScaleAndRound) {
  struct Case {
    QuantMode_t mode;
    ElementType to;
    float sum;  ///< which is then halved
    uint32_t bits;
  };
  constexpr Case kCases[] = {{QF322F16_PRE, ElementType::Half, 3, 0x3E00},
                             {VQF322BF16_PRE, ElementType::BFloat16, 3, 0x3FC0},
                             {QF322F32_PRE, ElementType::Float, 3, 0x3FC00000},
                             {QS322BF16_PRE, ElementType::BFloat16, -6, 0xC040},
                             {VQF322FP8_PRE, ElementType::Fp8E4M3, 2.125, 0x38},
                             {QF322FP8_PRE, ElementType::Fp8E4M3, 1000, 0x7F},
                             {QF322HIF8_PRE, ElementType::HiFloat8, 2.125, 0x09},
                             {VQF322HIF8_PRE_HYBRID, ElementType::HiFloat8, 2.125, 0x09}};
  // With the bit that asks older chips to shift the sum.
  constexpr uint64_t kHalving = 0x3F000000 | (uint64_t{1} << 36);
  for (const Case& each : kCases) {
    std::vector<uint32_t> out(1);
    runKernel(
        [&] {
          const bool isWhole = each.mode == QS322BF16_PRE;
          const uint32_t sum =
              isWhole ? static_cast<int32_t>(each.sum) : std::bit_cast<uint32_t>(each.sum);
          std::memcpy(onChip(Space::L0C).data(), &sum, sizeof(sum));
          std::memcpy(onChip(Space::L1).data(), &kHalving, sizeof(kHalving));
          const bool isVector = device::scalesEachColumn(each.mode);
          isa::storeRoutedSums({nullptr, out.data()}, each.to,
                               {kL0C, isWhole ? ElementType::Int32 : ElementType::Float},
                               {1, 1, 16, 1, isa::SumLayout::RowMajor, each.mode}, {}, {1},
                               isVector ? 0 : kHalving, &kL1, {});
        },
        kOnCubeOf950);
    EXPECT_EQ(out[0], each.bits) << "mode " << int{each.mode};
  }
}

TEST(Tiles, PackedParametersHaveTheDocumentedBits) {
  const Load2DBitModeParam tile(LoadData2DParamsV2(1, 2, 3, 4, 5, 6));
  EXPECT_EQ(tile.GetConfig0(), 0x0403'0002'0001U);
  EXPECT_EQ(tile.GetConfig1(), 0x0006'0005U);
  EXPECT_EQ(MmadBitModeParams(MmadParams(1, 2, 3, 2, true, false)).GetConfig0(), 0xA'002'003'001U);

  constexpr uint8_t kPadding[] = {1, 0, 2, 1};
  const LoadData3DParamsV2<half> map(kPadding, 5, 6, 16, 64, 16, 0, 0, 1, 2, 2, 2, 2, 1, false,
                                     false, 0);
  EXPECT_EQ(SetFMatrixBitModeParams(map).GetConfig0(), 0x01020001'0006'0005U);
  runKernel(
      [&] {
        Random random(6);
        scramble(Space::L1, 4096, random);
        const auto l0a = tensorAt<half>(Position::A2);
        const auto l1 = tensorAt<half>(Position::A1);
        SetLoadDataRepeat({0, 1, 0, 1});
        SetFmatrix(SetFMatrixBitModeParams(map), FmatrixMode::FMATRIX_LEFT);
        LoadData<Position::A2, Position::A1>(l0a, l1, Load3DBitModeParam(map));
        LoadData(l0a[1024], l1, map);
        LoadData<Position::A2, Position::A1>(
            l0a[2048], l1, Load2DBitModeParam(LoadData2DParamsV2(1, 0, 2, 1, 0, 0)));
        EXPECT_TRUE(sameBytes(onChip(Space::L0A), onChip(Space::L0A).subspan(2048, 2048)));
        EXPECT_TRUE(
            sameBytes(onChip(Space::L0A).subspan(4096), onChip(Space::L1).subspan(512, 1024)));
      },
      kOnCubeOf950);
}

TEST(Tiles, WrongCallsNameTheirCause) {
  std::vector<int8_t> global(4096);
  const auto l1 = tensorAt<int8_t>(Position::A1);
  const auto l0a = tensorAt<int8_t>(Position::A2);
  const auto product = [](ElementType type, uint32_t k, bool isScaled,
                          const LocalAddress& left = kL0A) {
    const ElementType sums = type == ElementType::Int4 ? ElementType::Int32 : ElementType::Float;
    isa::multiplyFractals({kL0C, sums}, {left, type}, {kL0B, type}, {16, 16, k}, {isScaled}, {});
  };
  const std::tuple<const char*, const char*, std::function<void()>> calls[] = {
      {"unsupported-on-soc", "from GM to L0A",
       [&] { LoadData(l0a, globalOf(global), LoadData2DParams(0, 1, 1, 0, 0, false, 0)); }},
      {"unsupported-on-soc", "into L0A",
       [&] { LoadDataWithTranspose(l0a, l1, LoadData2dTransposeParams(0, 1, 1, 0, 0)); }},
      {"unsupported-on-soc", "int4b_t", [&] { product(ElementType::Int4, 64, false); }},
      {"unsupported-on-soc", "'MmadMx' does not take half",
       [&] { product(ElementType::Half, 64, true); }},
      {"unsupported-on-soc", "blocks lack",
       [&] { DataCopyL1ToUB(tensorAt<int8_t>(Position::VECIN), l1, 32); }},
      {"bad-parameter", "no multiple of 64", [&] { product(ElementType::Fp8E4M3, 32, true); }},
      {"misaligned", "1024-byte",
       [&] { product(ElementType::Fp8E4M3, 64, true, {Position::A2, 512, 0}); }},
      {"bad-parameter", "mStep a multiple of 2",
       [&] { LoadData(l0a, l1, LoadData2DParamsV2(0, 0, 1, 1, 1, 1, true)); }},
      {"bad-parameter", "past the start",
       [&] { LoadData(l0a, l1, LoadData2DParamsV2(0, 0, 1, 2, -1, 1)); }},
      {"local-out-of-bounds", "L0A",
       [&] { LoadData(l0a, l1, LoadData2DParamsV2(0, 0, 1, 2, 1, 128)); }},
      {"bad-parameter", "needs a dstStride",
       [&] {
         LoadData3DParamsV2<int8_t> map;
         map.l1H = map.l1W = map.channelSize = map.kExtension = map.mExtension = 64;
         LoadDataWithStride(l0a, l1, map);
       }},
      {"bad-parameter", "isToUB",
       [&] {
         Fixpipe(tensorAt<float>(Position::VECIN), tensorAt<float>(Position::CO1),
                 FixpipeParamsArch3510<>(16, 16, 16, 16));
       }},
  };
  for (const auto& [kind, phrase, call] : calls)
    EXPECT_TRUE(found(tryKernel(call, kOnCubeOf950), kind, {phrase})) << phrase;
}

}  // namespace
}  // namespace foothill::test
