// The C API of the 950's cube unit, on raw pointers.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <vector>

#include "foothill/ascendc/c_api/cube_950.h"
#include "support/kernels.h"

namespace {

using namespace foothill::test;
using foothill::device::Space;
using Bytes = std::vector<uint8_t>;

template <class T = void>
T* in(Space space, size_t offset = 0) {
  return reinterpret_cast<T*>(onChip(space).data() + offset);
}

Bytes counting(size_t count) {
  Bytes values(count);
  std::iota(values.begin(), values.end(), 1);
  return values;
}

Bytes bytesOfL1(size_t offset, size_t count) {
  return {in<uint8_t>(Space::L1, offset), in<uint8_t>(Space::L1, offset + count)};
}

constexpr uint64_t nzShape(uint64_t matrices, uint64_t columnStride, uint64_t matrixStride = 0) {
  return matrices | (1 << 16) | (columnStride << 32) | (matrixStride << 48);
}

TEST(CubeCalls, BlocksReachL1WholeWidenedOrNarrowed) {
  const Bytes data = counting(224);
  runKernel(
      [&] {
        asc_copy_gm2l1(in(Space::L1), data.data(), 2, 1, 0, 3, 2);
        EXPECT_EQ(bytesOfL1(63, 3), (Bytes{0, 97, 98}));
        asc_set_gm2l1_pad(0xBBAA);
        asc_copy_gm2l1(in(Space::L1, 256), data.data(), 2, 1, 3, 0, 1);
        EXPECT_EQ(bytesOfL1(256 + 31, 7), (Bytes{0xBB, 5, 6, 7, 8, 0xAA, 0xBB}));
        asc_copy_gm2l1(in(Space::L1, 512), data.data(), 2, 2, 6, 4, 0);
        EXPECT_EQ(bytesOfL1(512 + 3, 10), (Bytes{4, 33, 34, 35, 36, 129, 130, 131, 132, 161}));
        asc_fill_value_config fill;
        fill.repeat = 2;
        fill.blk_num = fill.dst_gap = 1;
        asc_fill_l1_sync(in(Space::L1, 1024), half(1), fill);
        EXPECT_EQ(bytesOfL1(1024 + 62, 6), (Bytes{0, 0, 0, 0x3C, 0, 0x3C}));
      },
      kOnCubeOf950);
}

TEST(CubeCalls, PaddedRowsRepeatInBothLoops) {
  const Bytes data = counting(224);
  runKernel(
      [&] {
        asc_set_gm2l1_loop_size(2, 2);
        asc_set_gm2l1_loop1_stride(20, 64);
        asc_set_gm2l1_loop2_stride(100, 256);
        asc_set_gm2l1_pad(0xEE);
        asc_copy_gm2l1_align(in<uint8_t>(Space::L1), data.data(), 2, 2, 1, 1, true, 0, 5, 32);
        for (int row = 0; row < 8; ++row) {
          const uint8_t first = 1 + (row % 2 * 5) + (row / 2 % 2 * 20) + (row / 4 * 100);
          EXPECT_EQ(bytesOfL1((row % 4 * 32) + (row / 4 * 256), 4),
                    (Bytes{0xEE, first, static_cast<uint8_t>(first + 1), 0xEE}));
        }
        asc_set_gm2l1_loop_size(1, 1);
        asc_copy_gm2l1_align(in<uint8_t>(Space::L1, 512), data.data() + 2, 1, 2, 0, 0, false, 0, 0,
                             0);
        EXPECT_EQ(bytesOfL1(512, 4), (Bytes{3, 4, 3, 3}));
        asc_copy_gm2l1_align(in<uint8_t>(Space::L1, 544), data.data(), 2, 2, 0, 0, false, 0, 5, 2);
        EXPECT_EQ(bytesOfL1(544, 4), (Bytes{1, 2, 6, 7}));
      },
      kOnCubeOf950);
}

TEST(CubeCalls, AProductWithABiasLeavesByRowsByColumnsAndScaled) {
  constexpr int kM = 20, kK = 32, kN = 16;
  std::vector<half> a, b, bias, scaled(kM * kN);
  for (int index = 0; index < kM * kK; ++index) a.emplace_back((index * index % 11) - 5);
  for (int index = 0; index < kK * kN; ++index) b.emplace_back((index * index % 7) - 3);
  for (int index = 0; index < kN; ++index) bias.emplace_back(index);
  std::vector<uint64_t> scales(kN);
  for (int index = 0; index < kN; ++index)
    scales[index] = foothill::isa::scalarBits(1.0F + (index % 2));
  std::vector<float> byRow(kM * kN), byColumn(kM * kN);
  runKernel(
      [&] {
        auto* const l1 = in<half>(Space::L1);
        auto* const sums = in<float>(Space::L0C);
        void* const buffer = in(Space::FixpipeBuffer, 256);
        asc_set_gm2l1_nz_para(nzShape(1, 32));
        asc_copy_gm2l1_dn2nz(l1, a.data(), 2 * kM, 0, kM, kK, 0, false);
        asc_set_gm2l1_nz_para(nzShape(2, 32, 16));
        asc_copy_gm2l1_nd2nz(l1 + 1024, b.data(), 2 * kN, 0, kK / 2, kN, kK * kN, false);
        asc_copy_gm2l1(l1 + 2048, bias.data(), 1, 1, 0, 0, 0);
        asc_copy_gm2l1_sync(l1 + 3072, scales.data(), 1, 4, 0, 0, 0);
        asc_copy_l12l0a(in<half>(Space::L0A), l1, 0, 0, 2, 2, 2, 2);
        asc_copy_l12l0b_transpose(in<half>(Space::L0B), l1 + 1024, 0, 0, 2, 1, 2, 1);
        asc_copy_l12fb(buffer, l1 + 3072, 1, 2, 0, 0);
        asc_copy_l12bt_sync(0, l1 + 2048, 2 * kN);
        asc_mmad_sync(sums, in<half>(Space::L0A), in<half>(Space::L0B), kM, kK, kN, 0, true, true,
                      false);
        asc_set_l0c2gm_nz2nd(1, 0, 0);
        asc_set_l0c2gm_channel_para(uint64_t{1} << 48);
        asc_set_l0c2gm_config(0, reinterpret_cast<uintptr_t>(buffer) / 128, false);
        const auto store = [&](auto* target, QuantMode_t mode, bool relu, bool rows) {
          asc_copy_l0c2gm(target, sums, kN, kM, rows ? kN : kM, 32, 0, 0, 0, mode, relu, false,
                          rows, NoConv, 0, false, 0, false, false, false, !rows);
        };
        store(byRow.data(), NoQuant, true, true);
        store(byColumn.data(), NoQuant, false, false);
        store(scaled.data(), VQF322F16_PRE, false, true);
      },
      kOnCubeOf950);
  for (int index = 0; index < kM * kN; ++index) {
    const int row = index / kN, column = index % kN;
    float sum = bias[column];
    for (int step = 0; step < kK; ++step)
      sum += float{a[(step * kM) + row]} * float{b[(step * kN) + column]};
    ASSERT_EQ(byRow[index], std::max(sum, 0.0F)) << index;
    ASSERT_EQ(byColumn[(column * kM) + row], sum) << index;
    ASSERT_EQ(float{scaled[index]}, sum * (1 + (column % 2))) << index;
  }
}

TEST(CubeCalls, EachFeatureMapHasItsOwnRegisters) {
  const Bytes data = counting(64);
  runKernel(
      [&] {
        asc_copy_gm2l1_sync(in(Space::L1), data.data(), 1, 2, 0, 0, 0);
        asc_l13d_fmatrix_config map;
        map.l1_height = map.padding_left_size = 1;
        map.l1_width = 2;
        asc_set_l13d_fmatrix(map);
        map.padding_left_size = 2;
        asc_set_l13d_fmatrix_b(map);
        asc_set_l13d_padding(uint16_t{0x7777});
        asc_set_l12l0_padding_val(0x9999);
        for (const int second : {1, 0}) {
          auto* const rows = in<uint8_t>(Space::L0A, 512 * second);
          asc_copy_l12l0a(rows, in<uint8_t>(Space::L1), 32, 3 + second, 0, 0, 1, 1, 1, 1, 1, 1,
                          false, false, false, second != 0, 32);
          EXPECT_EQ((Bytes{rows[0], rows[32], rows[64]}),
                    (second != 0 ? Bytes{0x99, 0x99, 1} : Bytes{0x77, 1, 33}));
        }
      },
      kOnCubeOf950);
}

TEST(CubeCalls, AMistakeNamesItsCauseAndTheUsersLine) {
  std::vector<float> values(256);
  float* const gm = values.data();
  float* const l1 = nullptr;
#define EXPECT_FINDING(kind, phrase, ...) \
  EXPECT_TRUE(                            \
      found(tryKernel([&] { __VA_ARGS__; }, kOnCubeOf950), kind, {phrase, "c_calls_test.cpp:"}))
  EXPECT_FINDING("bad-parameter", "needs asc_set_gm2l1_nz_para",
                 asc_copy_gm2l1_nd2nz(l1, gm, 64, 0, 16, 16, 0, false));
  EXPECT_FINDING("bad-parameter", "pad_func_mode", asc_copy_gm2l1(l1, gm, 1, 1, 9, 0, 0));
  EXPECT_FINDING("bad-parameter", "decomp_mode", asc_copy_gm2l1(l1, gm, 0, 0, 1, 1, 1, 1, 0));
  EXPECT_FINDING("truncated-copy", "moves only 64", asc_copy_l12bt(0, l1, 80));
  EXPECT_FINDING("misaligned", "strides in L1",
                 asc_copy_gm2l1_align(l1, gm, 2, 8, 0, 0, false, 0, 8, 40));
  EXPECT_FINDING("bad-parameter", "outside 0 to 4095",
                 asc_copy_gm2l1_align(l1, gm, 1 << 20, 8, 0, 0, false, 0, 0, 32));
  EXPECT_FINDING("bad-parameter", "uses quant_post",
                 asc_copy_l0c2l1(l1, l1, 16, 16, 256, 16, 0, 0, NoQuant, 0, false, false,
                                 QF162B8_POST, 0, false, 0, 0, false));
#undef EXPECT_FINDING
}

}  // namespace
