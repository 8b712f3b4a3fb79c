// Each copy against a loop written from the description of its parameters.
#include <tuple>

#include "copy/memories.h"
#include "foothill/ascendc/basic/copy_intrinsics.h"
#include "support/lane_choice.h"

namespace foothill::test {
namespace {

using namespace AscendC;

constexpr Launching kOnCube{.type = isa::KernelType::Cube};

DataCopyParams randomRows(Memories& memories) {
  const auto upTo = [&](uint32_t most) { return static_cast<uint16_t>(memories.between(0, most)); };
  return {upTo(9), upTo(7), upTo(4), upTo(4)};
}

void modelRows(Bytes& target, size_t to, const Bytes& source, size_t from,
               const DataCopyParams& rows) {
  for (size_t row = 0; row < rows.blockCount; ++row) {
    for (size_t block = 0; block < rows.blockLen; ++block) {
      copyBytes(target, to + (32 * ((row * (rows.blockLen + rows.dstGap)) + block)), source,
                from + (32 * ((row * (rows.blockLen + rows.srcGap)) + block)), 32);
    }
  }
}

TEST(BlockCopy, MovesRowsOnAVectorCore) {
  forEachSeed([](Memories& m) {
    const auto ub = m.local<half>();
    DataCopyParams rows = randomRows(m);
    modelRows(m.ub, 64, m.gm, 6, rows);
    m.check([&] { DataCopy(ub[32], m.global<half>(6), rows); });
    rows = randomRows(m);
    modelRows(m.ub, 8192, m.ub, 0, rows);
    m.check([&] { DataCopy(ub[4096], ub, rows); });
    rows = randomRows(m);
    modelRows(m.gm, 2, m.ub, 0, rows);
    m.check([&] { DataCopy(m.global<half>(2), ub, rows); });
    rows = randomRows(m);
    modelRows(m.l1, 0, m.ub, 0, rows);
    m.check([&] { DataCopy(m.local<half>(TPosition::TSCM), ub, rows); });
    modelRows(m.l1, 0, m.gm, 0, rows);
    m.check([&] { DataCopy(m.local<half>(TPosition::TSCM), m.global<half>(), rows); });
  });
}

TEST(BlockCopy, MovesRowsOnACubeCore) {
  forEachSeed(
      [](Memories& m) {
        const auto l1 = m.local<int8_t>(TPosition::A1);
        DataCopyParams rows = randomRows(m);
        modelRows(m.l1, 0, m.gm, 1, rows);
        m.check([&] { DataCopy(l1, m.global<int8_t>(1), rows); });
        rows = randomRows(m);
        modelRows(m.gm, 3, m.l1, 32, rows);
        m.check([&] { DataCopy(m.global<int8_t>(3), l1[32], rows); });
      },
      kOnCube);
}

TEST(BlockCopy, IntrinsicsTakeRawPointers) {
  forEachSeed([](Memories& m) {
    std::byte* ub = onChip(device::Space::Ub).data();
    uint8_t* gm = m.global<uint8_t>().GetPhyAddr(0);
    const DataCopyParams r = randomRows(m);
    modelRows(m.ub, 32, m.gm, 0, r);
    m.check([&] { copy_gm_to_ubuf(ub + 32, gm, 0, r.blockCount, r.blockLen, r.srcGap, r.dstGap); });
    modelRows(m.ub, 8192, m.ub, 0, r);
    m.check(
        [&] { copy_ubuf_to_ubuf(ub + 8192, ub, 0, r.blockCount, r.blockLen, r.srcGap, r.dstGap); });
    copyBytes(m.gm, 1, m.ub, 64, 6);
    m.check([&] { copy_ubuf_to_gm_align_b16(gm + 1, ub + 64, 0, 1, 6, 0, 0, 0, 0); });
    std::fill_n(m.ub.begin(), 32, std::byte{7});
    copyBytes(m.ub, 2, m.gm, 0, 5);
    set_mov_pad_val(7);
    m.check([&] { copy_gm_to_ubuf_align_b8(ub, gm, 0, 1, 5, 2, 0, 0, 0); });
  });
}

template <class T>
void checkPadding(Memories& m) {
  constexpr uint32_t kSize = sizeof(T);
  const auto rows = std::make_from_tuple<DataCopyExtParams>(
      std::tuple{m.between(1, 9), kSize * m.between(1, 40), m.between(0, 37), m.between(0, 2), 0});
  const bool padded = m.between(0, 2) != 0;
  const uint32_t left = padded ? m.between(0, 32 / kSize) : 0;
  const uint32_t right = padded ? m.between(0, 32 / kSize) : 0;
  const auto value = static_cast<T>(kSize == 8 ? 0 : m.random());
  const bool byRegister = m.between(0, 1) != 0;

  const size_t length = rows.blockLen;
  const size_t rowBytes = ((left + right) * kSize + length + 31) / 32 * 32;
  for (size_t row = 0; row < rows.blockCount; ++row) {
    const size_t from = 3 + (row * (length + rows.srcStride));
    const size_t to = row * (rowBytes + (32 * rows.dstStride));
    const void* filler = left + right == 0 ? static_cast<const void*>(&m.gm[from]) : &value;
    for (size_t at = 0; at < rowBytes; at += kSize) std::memcpy(&m.ub[to + at], filler, kSize);
    copyBytes(m.ub, to + (left * kSize), m.gm, from, length);
  }
  if (byRegister) SetPadValue(value);
  const DataCopyPadExtParams<T> padding(!byRegister, left, right, byRegister ? T{1} : value);
  m.check([&] { DataCopyPad(m.local<T>(), m.global<T>(3), rows, padding); });

  const auto out = std::make_from_tuple<DataCopyParams>(
      std::tuple{rows.blockCount, length, m.between(0, 2), m.between(0, 37)});
  for (size_t row = 0; row < out.blockCount; ++row) {
    copyBytes(m.gm, 5 + (row * (length + out.dstGap)), m.ub,
              row * 32 * (((length + 31) / 32) + out.srcGap), length);
  }
  m.check([&] { DataCopyPad(m.global<T>(5), m.local<T>(), out); });
}

TEST(PaddedCopy, FillsRowsOnTheWayInAndTrimsThemOnTheWayOut) {
  forEachSeed(checkPadding<uint8_t>);
  forEachSeed(checkPadding<int16_t>);
  forEachSeed(checkPadding<uint32_t>);
  forEachSeed(checkPadding<int64_t>);
}

template <class T>
Nd2NzParams randomNd(Memories& m, uint16_t matrices) {
  Nd2NzParams shape;
  shape.ndNum = matrices;
  shape.nValue = m.between(1, 9);
  shape.dValue = m.between(1, 100 / sizeof(T));
  shape.srcDValue = shape.dValue + m.between(0, 9);
  shape.srcNdMatrixStride = m.between(0, 400);
  shape.dstNzNStride = m.between(1, 2);
  shape.dstNzC0Stride = (shape.nValue * shape.dstNzNStride) + m.between(0, 3);
  shape.dstNzMatrixStride = ((4 * shape.dstNzC0Stride) + m.between(0, 2)) * 32 / sizeof(T);
  return shape;
}

void modelNz(Bytes& target, const Bytes& source, const Nd2NzParams& shape, size_t size) {
  const size_t perBlock = 32 / size;
  const Bytes zero(size);
  for (size_t matrix = 0; matrix < shape.ndNum; ++matrix) {
    for (size_t row = 0; row < shape.nValue; ++row) {
      for (size_t column = 0; column < shape.dValue || column % perBlock != 0; ++column) {
        const size_t block = (column / perBlock * shape.dstNzC0Stride) + (row * shape.dstNzNStride);
        const size_t to =
            (matrix * shape.dstNzMatrixStride) + (block * perBlock) + (column % perBlock);
        const size_t from = (matrix * shape.srcNdMatrixStride) + (row * shape.srcDValue) + column;
        const bool inside = column < shape.dValue;
        copyBytes(target, to * size, inside ? source : zero, inside ? from * size : 0, size);
      }
    }
  }
}

template <class T, TPosition position>
void checkNdToNz(Memories& m) {
  const Nd2NzParams shape = randomNd<T>(m, m.between(0, 3));
  modelNz(position == TPosition::VECIN ? m.ub : m.l1, m.gm, shape, sizeof(T));
  m.check([&] { DataCopy(m.local<T>(position), m.global<T>(), shape); });
}

TEST(FractalCopy, TurnsRowsIntoColumnsOfBlocks) {
  forEachSeed(checkNdToNz<int8_t, TPosition::A1>, kOnCube);
  forEachSeed(checkNdToNz<float, TPosition::B1>, kOnCube);
  forEachSeed(checkNdToNz<half, TPosition::VECIN>);
  forEachSeed(checkNdToNz<half, TPosition::A1>, {.chip = "Ascend310P3"});
}

TEST(FractalCopy, GoesFromUbToL1) {
  forEachSeed([](Memories& m) {
    const auto l1 = m.local<half>(TPosition::TSCM);
    Nd2NzParams shape = randomNd<half>(m, 1);
    modelNz(m.l1, m.ub, shape, 2);
    m.check([&] { DataCopy(l1, m.local<half>(), shape); });

    shape = randomNd<half>(m, 1);
    const DataCopyExtParams rows(shape.nValue, 2 * shape.dValue, 1,
                                 2 * (shape.srcDValue - shape.dValue), 0);
    Nd2NzParams direct = shape;
    direct.srcDValue = (((shape.dValue + 15) / 16) + 1) * 16;
    modelNz(m.l1, m.ub, direct, 2);
    m.check([&] { DataCopyPad(l1, m.local<half>(), rows, shape); });
  });
}

template <class T>
void checkNzToNd(Memories& m) {
  Nz2NdParamsFull shape;
  shape.ndNum = m.between(0, 3);
  shape.nValue = m.between(1, 9);
  shape.dValue = 16 * m.between(1, 3);
  shape.srcNdMatrixStride = m.between(1, 3);
  shape.srcNStride = m.between(0, 12);
  shape.dstDStride = shape.dValue + m.between(0, 5);
  shape.dstNdMatrixStride = (shape.nValue * shape.dstDStride) + m.between(0, 5);
  for (size_t matrix = 0; matrix < shape.ndNum; ++matrix) {
    for (size_t row = 0; row < shape.nValue; ++row) {
      for (size_t column = 0; column < shape.dValue; ++column) {
        const size_t to = (matrix * shape.dstNdMatrixStride) + (row * shape.dstDStride) + column;
        const size_t from = (matrix * shape.srcNdMatrixStride * 256) +
                            (((column / 16 * shape.srcNStride) + row) * 16) + (column % 16);
        copyBytes(m.gm, to * sizeof(T), m.ub, from * sizeof(T), sizeof(T));
      }
    }
  }
  m.check([&] { DataCopy(m.global<T>(), m.local<T>(), shape); });
}

TEST(FractalCopy, TurnsColumnsOfSixteenIntoRows) {
  forEachSeed(checkNzToNd<half>);
  forEachSeed(checkNzToNd<float>);
}

/// The indices of the floats that `slices` select, by testing each element of the tensor.
std::vector<size_t> selected(std::span<const SliceInfo> slices) {
  size_t total = 1;
  for (const SliceInfo& slice : slices) total *= slice.shapeValue;
  std::vector<size_t> indices;
  for (size_t index = 0; index < total; ++index) {
    bool taken = true;
    size_t rest = index;
    for (const SliceInfo& slice : slices) {
      const size_t at = rest % slice.shapeValue;
      const size_t piece = &slice == slices.data() ? 8 * slice.burstLen : 1;
      taken &= at >= slice.startIndex && at <= slice.endIndex &&
               (at - slice.startIndex) % (piece + slice.stride) < piece;
      rest /= slice.shapeValue;
    }
    if (taken) indices.push_back(index);
  }
  return indices;
}

TEST(SlicedCopy, PicksPiecesInEachDimension) {
  forEachSeed([](Memories& m) {
    const uint32_t dimensions = m.between(1, 3);
    std::vector<SliceInfo> global;
    std::vector<SliceInfo> local;
    for (uint32_t dimension = 0; dimension < dimensions; ++dimension) {
      const uint32_t burst = dimension == 0 ? m.between(1, 2) : 1;
      const uint32_t unit = dimension == 0 ? 8 : 1;
      const uint32_t pieces = m.between(1, 3);
      const auto slice = [&](uint32_t step) {
        const uint32_t first = step * m.between(0, 1);
        const uint32_t gap = step * m.between(0, 1);
        const uint32_t end = first + (pieces * burst * unit) + ((pieces - 1) * gap);
        return SliceInfo(first, end - 1, gap, burst, end + (step * m.between(0, 1)));
      };
      global.push_back(slice(dimension == 0 ? 3 : 1));
      local.push_back(slice(unit));
    }
    const std::vector<size_t> inGm = selected(global);
    const std::vector<size_t> inUb = selected(local);
    for (size_t k = 0; k < inGm.size(); ++k) copyBytes(m.ub, 4 * inUb[k], m.gm, 4 * inGm[k], 4);
    m.check([&] {
      DataCopy(m.local<float>(), m.global<float>(), local.data(), global.data(), dimensions);
    });
    for (size_t k = 0; k < inGm.size(); ++k) copyBytes(m.gm, 4 * inGm[k] + 4, m.ub, 4 * inUb[k], 4);
    m.check([&] {
      DataCopy(m.global<float>(4), m.local<float>(), global.data(), local.data(), dimensions);
    });
  });
}

template <class T>
void checkLaneCopy(Memories& m) {
  using Form = LaneChoice::Form;
  LaneChoice choice;
  do {
    choice = LaneChoice::random(256 / sizeof(T), m.random);
  } while (choice.form != Form::Continuous && choice.form != Form::Bits);
  const Strides to = choice.randomStrides(true, sizeof(T), m.random);
  const Strides from = choice.randomStrides(false, sizeof(T), m.random);
  for (const LaneChoice::Lane lane : choice.activeLanes()) {
    copyBytes(m.ub, 8192 + LaneChoice::byteOffset(lane, to, sizeof(T)), m.ub,
              LaneChoice::byteOffset(lane, from, sizeof(T)), sizeof(T));
  }
  const auto ub = m.local<T>();
  const auto mask =
      choice.form == Form::Bits ? detail::Mask(choice.bits) : detail::Mask(choice.count);
  m.check([&] {
    Copy(ub[8192 / sizeof(T)], ub, mask, choice.repeats,
         {to.block, from.block, to.repeat, from.repeat});
  });
}

TEST(LaneCopy, FollowsMasksAndStrides) {
  forEachSeed(checkLaneCopy<half>);
  forEachSeed(checkLaneCopy<int32_t>);
}

TEST(LaneCopy, MovesTheCountInEveryRepeatInCounterMode) {
  forEachSeed([](Memories& m) {
    const uint32_t count = m.between(1, 150);
    const uint32_t repeats = m.between(0, 4);
    const auto strides = std::make_from_tuple<CopyRepeatParams>(
        std::tuple{m.between(1, 2), m.between(0, 2), 40, m.between(0, 30)});
    for (size_t repeat = 0; repeat < repeats; ++repeat) {
      for (size_t lane = 0; lane < count; ++lane) {
        const auto offset = [&](size_t blockStride, size_t repeatStride) {
          return (32 * ((repeat * repeatStride) + (lane / 8 * blockStride))) + (4 * (lane % 8));
        };
        copyBytes(m.ub, 8192 + offset(strides.dstStride, strides.dstRepeatSize), m.ub,
                  offset(strides.srcStride, strides.srcRepeatSize), 4);
      }
    }
    const auto ub = m.local<float>();
    SetMaskCount();
    SetVectorMask<float, MaskMode::COUNTER>(count);
    m.check([&] { Copy<float, false>(ub[2048], ub, MASK_PLACEHOLDER, repeats, strides); });
    SetMaskNorm();
    ResetMask();
  });
}

struct Misuse {
  const char* kind;
  const char* phrase;
  void (*copy)(LocalTensor<float> ub, GlobalTensor<float> gm);
  const char* chip = "Ascend910B1";
};

const SliceInfo kOneBlock[] = {{0, 7, 0, 1, 8}};
const SliceInfo kTwoBlocks[] = {{0, 15, 0, 1, 16}};
const SliceInfo kShiftedBlock[] = {{1, 8, 0, 1, 16}};

// clang-format off
const Misuse kMisuses[] = {
    {"truncated-copy", "moves only 32", [](auto ub, auto gm) { DataCopy(ub, gm, 9); }},
    {"bad-parameter", "blockCount = 4096", [](auto ub, auto gm) { DataCopy(ub, gm, {4096, 0, 0, 0}); }},
    {"bad-parameter", "no whole number of float", [](auto ub, auto gm) { DataCopyPad(ub, gm, {1, 6, 0, 0, 0}, {}); }},
    {"bad-parameter", "rightPadding = 9", [](auto ub, auto gm) { DataCopyPad(ub, gm, {1, 4, 0, 0}, {true, 0, 9, 0}); }},
    {"bad-parameter", "only with 0", [](auto ub, auto gm) {
       DataCopyPad(ub.template ReinterpretCast<int64_t>(), gm.template ReinterpretCast<int64_t>(), {1, 8, 0, 0}, {true, 0, 1, 5}); }},
    {"local-out-of-bounds", "'dst'", [](auto ub, auto gm) { DataCopyPad(ub[1016], gm, {1, 32, 0, 0}, {true, 0, 1, 0}); }},
    {"misaligned", "'src'", [](auto ub, auto gm) { DataCopyPad(gm, ub[1], {1, 4, 0, 0}); }},
    {"misaligned", "dstNzMatrixStride", [](auto ub, auto gm) { DataCopy(ub, gm, {2, 1, 8, 8, 8, 1, 1, 9}); }},
    {"bad-parameter", "dstNzNStride = 0", [](auto ub, auto gm) { DataCopy(ub, gm, {1, 2, 8, 0, 8, 2, 0, 0}); }},
    {"bad-parameter", "no multiple of 16", [](auto ub, auto gm) { DataCopy(gm, ub, {1, 1, 8, 1, 1, 8, 1}); }},
    {"bad-parameter", "slices 64 bytes", [](auto ub, auto gm) { DataCopy(ub, gm, kOneBlock, kTwoBlocks); }},
    {"misaligned", "first piece", [](auto ub, auto gm) { DataCopy(ub, gm, kShiftedBlock, kOneBlock); }},
    {"bad-parameter", "the bytes of a repeat", [](auto ub, auto) { SetMaskCount(), Copy(ub[64], ub, 1 << 24, 255, {0, 0, 0, 0}); }},
    {"bad-parameter", "srcRepeatSize", [](auto ub, auto) { Copy(ub[64], ub, 8, 1, {1, 1, 8, 4096}); }},
    {"unsupported-on-soc", "'DataCopyPad' does not exist", [](auto ub, auto gm) { DataCopyPad(ub, gm, {1, 4, 0, 0}, {}); }, "Ascend310P3"},
    {"unsupported-on-soc", "from GM to UB", [](auto ub, auto gm) { DataCopy(ub, gm, kOneBlock, kOneBlock); }, "Ascend310B1"},
    {"unsupported-on-soc", "does not take int8_t", [](auto ub, auto gm) {
       DataCopy(ub, gm, 8), PipeBarrier<PIPE_ALL>();
       DataCopy(gm.template ReinterpretCast<int8_t>(), ub.template ReinterpretCast<int8_t>(), {1, 1, 16, 1, 1, 16, 1}); }},
};
// clang-format on

TEST(Copies, NameEachMisuse) {
  for (const Misuse& misuse : kMisuses) {
    EXPECT_TRUE(found(tryCopy(misuse.copy, {.chip = misuse.chip}), misuse.kind,
                      {misuse.phrase, "layouts_test.cpp"}));
  }
}

}  // namespace
}  // namespace foothill::test
