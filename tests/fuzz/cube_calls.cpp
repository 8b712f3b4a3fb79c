#include "foothill/isa/cube_copy.h"
#include "foothill/isa/cube_modes.h"
#include "foothill/isa/cube_tiles.h"
#include "foothill/isa/fixpipe.h"
#include "instructions.h"

namespace foothill::fuzz {
namespace {

using namespace device;
using enum Position;

constexpr TypeSet kCubeInputs = kReal | kBFloat16 | kInteger8 | kInt4;

TypedAddress operandOfCube(Arguments& any) {
  return {*any.tensor(any.flag() ? A2 : B2), any.type(any.flag() ? kHalf : kCubeInputs)};
}

FractalLoad fractalLoad(Arguments& any) {
  return {any.u16(0, 8), any.u8(1, 4), any.u16(0, 2), any.u16(0, 2), any.oneIn(4)};
}

void fractals(Arguments& any) {
  const bool fromGlobal = any.oneIn(3);
  loadFractals(fromGlobal && any.flag() ? TypedAddress{*any.tensor(A1), any.type(kHalf)}
                                        : operandOfCube(any),
               fromGlobal ? CopyEnd{nullptr, any.global()} : CopyEnd{any.tensor(A1), nullptr},
               fractalLoad(any), any.oneIn(4), any.at);
}

Slide slide(Arguments& any) { return {any.u8(1, 2), any.u8(1, 3), any.u8(1, 2)}; }

void featureMap(Arguments& any, bool second) {
  const uint8_t padding[] = {any.u8(0, 1), any.u8(0, 1), any.u8(0, 1), any.u8(0, 1)};
  setFeatureMap(any.u16(1, 12), any.u16(1, 12), padding, second, any.at);
}

void windowRegisters(Arguments& any) {
  setWindowPadding(any.bits(), any.at);
  if (any.flag()) return setWindowBoundary(any.u32(32 * any.in(0, 256)), any.at);
  setWindowRepeat(any.u16(0, 2), any.u8(1, 3), any.u8(0, 1), any.at);
}

void windows(Arguments& any) {
  const bool second = any.flag();
  featureMap(any, second);
  loadWindows(operandOfCube(any), *any.tensor(A1),
              {slide(any), slide(any), any.u16(4 << any.in(0, 4)), any.u16(0, 16),
               any.u16(64 * any.in(0, 1)), any.u16(1, 48), any.u16(1, 64), any.oneIn(4), second},
              any.at);
}

void windowFractals(Arguments& any) {
  featureMap(any, false);
  loadWindowFractals(
      operandOfCube(any), *any.tensor(A1),
      {slide(any), slide(any), any.near<int16_t>(0), any.near<int16_t>(0), any.u16(0, 1),
       any.u8(0, 1), any.u8(0, 1), any.u8(1, 4), any.u8(1, 2), any.flag(), any.oneIn(4)},
      any.at);
}

CubeProduct product(Arguments& any) {
  return {any.u16(1, 48),
          any.u16(1, 48),
          any.u16(1, 70),
          any.upTo(SumStart::Bias),
          any.flag() ? any.tensor(C2) : nullptr,
          any.u8(any.among({0, 0, 2, 3})),
          any.flag()};
}

void multiply(Arguments& any) {
  const ElementType input = any.type(any.flag() ? kHalf : kCubeInputs);
  const TypeSet sums = bitsOf(input) <= 8 ? kInt32 : any.oneIn(4) ? kHalf : kFloat;
  multiplyFractals({*any.tensor(CO1), any.type(sums)}, {*any.tensor(A2), input},
                   {*any.tensor(B2), any.type(only(input))}, product(any), any.at);
}

CopyRows sumRows(Arguments& any) {
  return {any.u16(1, 3), any.u16(1, 3), any.u16(0, 2), any.u16(0, 2)};
}

void exchange(Arguments& any) {
  const DeqScale scale = any.flag() ? DeqScale::DEQ_NONE : any.mode(DeqScale::VDEQ16);
  const bool plain = scale == DeqScale::DEQ_NONE;
  const bool toBytes = scale == DeqScale::DEQ8 || scale == DeqScale::VDEQ8;
  const ElementType to = any.type(plain ? kReal : toBytes ? kInteger8 : kHalf | kInt16);
  const bool enters = plain && any.flag();
  exchangeSums({{any.tensor(enters ? CO1 : CO2)},
                {any.tensor(enters ? CO2 : CO1)},
                to,
                std::max(bitsOf(to), 8U)},
               any.type(plain ? kReal : kInt32), sumRows(any),
               {static_cast<BlockMode>(any.u8(1, 2)), scale, any.bits(), any.u64(1024),
                any.u8(0, 2), any.flag()},
               any.at);
}

MatrixBatch batch(Arguments& any) { return {any.u16(1, 2), any.u16(0, 4), any.u16(2048)}; }

void store(Arguments& any, bool byRegisters) {
  struct Conversion {
    QuantMode_t mode;
    TypeSet from;
    TypeSet to;
  };
  static constexpr Conversion kConversions[] = {
      {NoQuant, kFloat, kFloat},        {NoQuant, kInt32, kInt32},
      {F322F16, kFloat, kHalf},         {F322BF16, kFloat, kBFloat16},
      {DEQF16, kInt32, kHalf},          {VDEQF16, kInt32, kHalf},
      {QF322B8_PRE, kFloat, kInteger8}, {VQF322B8_PRE, kFloat, kInteger8},
      {REQ8, kInt32, kInteger8},        {VREQ8, kInt32, kInteger8}};
  const auto& [mode, from, to] = any.of(kConversions);
  const CopyEnd target = any.oneIn(4) ? CopyEnd{any.tensor(A1)} : CopyEnd{nullptr, any.global()};
  const TypedAddress sums{*any.tensor(CO1), any.type(from)};
  const SumStore shape{any.u16(1, 32),
                       any.u16(1, 48),
                       any.u16(32),
                       any.u32(64),
                       any.upTo(SumLayout::RowMajor),
                       static_cast<QuantMode_t>(any.u8(mode)),
                       any.flag(),
                       any.u8(any.among({0, 0, 2, 3}))};
  if (byRegisters) {
    copySums(target, any.type(to), sums, shape, any.oneIn(4), any.u8(any.among({0, 0, 1, 2})),
             any.at);
  } else {
    storeSums(target, any.type(to), sums, shape, batch(any), any.bits(),
              any.oneIn(4) ? nullptr : any.tensor(C1), any.at);
  }
}

void storeRegisters(Arguments& any) {
  setStoreBatch(batch(any), any.at);
  setStoreScale(any.bits(), any.at);
  setStoreScales(*any.tensor(C2PIPE2GM), any.flag(), any.at);
  if (any.flag()) return;
  setStoreClip(any.bits(), any.at);
  setStoreOperand({*any.tensor(C1), any.type(kHalf)}, any.u16(32), any.at);
}

TileLoad tile(Arguments& any) {
  return {any.u16(0, 3), any.u16(0, 3), any.u16(4), any.u16(2), any.near<int16_t>(4), any.u16(8)};
}

void tiles(Arguments& any) {
  if (any.oneIn(3)) {
    return loadTile({*any.tensor(A1), any.type(kHalf)}, {nullptr, any.global()}, tile(any),
                    any.flag(), any.at);
  }
  loadTile({*any.tensor(any.flag() ? A2 : B2), any.type(kReal | kFp8 | kFp4)}, {any.tensor(A1)},
           tile(any), any.flag(), any.at);
}

void stridedWindows(Arguments& any) {
  featureMap(any, false);
  setWindowRepeat(any.u16(0, 2), any.u8(1, 3), any.u8(0, 1), any.u16(1, 8), any.at);
  loadWindowsWithStride(operandOfCube(any), *any.tensor(A1),
                        {slide(any), slide(any), any.u16(4 << any.in(0, 4)), any.u16(0, 16),
                         any.u16(64 * any.in(0, 1)), any.u16(1, 48), any.u16(1, 64), any.flag()},
                        any.at);
}

void multiplyNarrow(Arguments& any) {
  const ElementType input = any.type(kFp8 | kFp4);
  CubeProduct shape = product(any);
  shape.k = any.u16(64);
  multiplyFractals({*any.tensor(CO1), ElementType::Float}, {*any.tensor(A2), input},
                   {*any.tensor(B2), input}, shape, {!any.oneIn(4), any.flag()}, any.at);
}

void columnsToNz(Arguments& any) {
  const ElementType type = any.type(kReal | kInt8);
  copyToNz({{any.tensor(A1)}, {nullptr, any.global()}, type, std::max(bitsOf(type), 8U)},
           {any.u16(1, 2), any.u16(1, 20), any.u16(1, any.flag() ? 4 : 40), any.near<int64_t>(800),
            any.near<int64_t>(40), any.u16(20), any.u16(1), any.u16(2048)},
           any.flag(), any.flag(), any.at);
}

void routedStore(Arguments& any) {
  const Position place = any.among({GM, A1, VECIN});
  const CopyEnd target = place == GM ? CopyEnd{nullptr, any.global()} : CopyEnd{any.tensor(place)};
  const bool toBytes = any.flag();
  const ElementType to = any.type(toBytes ? kFp8E4M3 : kFloat);
  const TypedAddress sums{*any.tensor(CO1), ElementType::Float};
  const SumStore shape{any.u16(16),
                       any.u16(32),
                       any.u16(32),
                       any.u32(512),
                       any.upTo(SumLayout::ColumnMajor),
                       static_cast<QuantMode_t>(any.u8(toBytes ? VQF322FP8_PRE : NoQuant)),
                       any.flag(),
                       any.u8(any.among({0, 0, 2, 3}))};
  const SumRoute route{place == VECIN, any.u8(0, 2), any.u8(0, 1), any.u16(1, 2)};
  if (any.flag()) return copyRoutedSums(target, to, sums, shape, route, any.at);
  storeRoutedSums(target, to, sums, shape, route, batch(any), any.bits(), any.tensor(C1), any.at);
}

// clang-format off
constexpr Generator kCubeCalls[] = {
  {"load_fractals", fractals},
  {"load_transposed", [](Arguments& any) {
    loadTransposedSquares(operandOfCube(any), *any.tensor(A1), fractalLoad(any), any.u16(0, 2), any.at);
  }},
  {"load_sparse", [](Arguments& any) {
    loadSparseFractals(*any.tensor(B2), *any.tensor(B1), *any.tensor(B1), any.u16(0, 4), any.u8(1, 8), any.at);
  }},
  {"fill_blocks", [](Arguments& any) {
    fillBlocks({*any.tensor(any.among({A1, A2, B2})), any.type(kHalf | kInt32)}, any.u16(1, 4),
               any.u16(1, 4), any.u16(0, 2), any.bits(), any.at);
  }},
  {"window_registers", windowRegisters},
  {"load_windows", windows},
  {"load_window_fractals", windowFractals},
  {"hf32", [](Arguments& any) { (any.flag() ? setHf32 : setHf32TiesToZero)(any.flag(), any.at); }},
  {"multiply", multiply},
  {"multiply_sparse", [](Arguments& any) {
    multiplySparseFractals(*any.tensor(CO1), *any.tensor(A2), *any.tensor(B2), product(any), any.at);
  }},
  {"widen_bias", [](Arguments& any) {
    widenBias({*any.tensor(C2), ElementType::Float}, {*any.tensor(C1), ElementType::Half}, sumRows(any), any.at);
  }},
  {"exchange_sums", exchange},
  {"broadcast_sums", [](Arguments& any) {
    broadcastSums({*any.tensor(CO1), any.type(kReal)}, *any.tensor(), sumRows(any), any.at);
  }},
  {"store_registers", storeRegisters},
  {"raw_store_mode", [](Arguments& any) { rawStoreMode(any.u8(0, 24), any.u8(0, 1), any.at); }},
  {"store_sums", [](Arguments& any) { store(any, false); }},
  {"copy_sums", [](Arguments& any) { store(any, true); }},
  {"load_tile", tiles},
  {"load_tile_scales", [](Arguments& any) {
    loadTileScales(*any.tensor(any.flag() ? A2 : B2), *any.tensor(A1), tile(any), any.at);
  }},
  {"load_transposed_fractals", [](Arguments& any) {
    loadTransposedFractals({*any.tensor(B2), any.type(kCubeInputs)}, *any.tensor(B1), fractalLoad(any),
                           any.u16(0, 2), any.u16(0, 2), any.at);
  }},
  {"load_windows_with_stride", stridedWindows},
  {"multiply_narrow", multiplyNarrow},
  {"copy_to_nz", columnsToNz},
  {"copy_to_vector_core", [](Arguments& any) {
    const Transfer transfer{{any.tensor(VECIN)}, {any.tensor(A1)}, ElementType::Half, 16};
    if (any.flag()) return copyToVectorCore(transfer, sumRows(any), any.u8(0, 1), any.at);
    copyToVectorCore(transfer, any.u32(64), any.u8(0, 1), any.at);
  }},
  {"routed_sums", routedStore},
  {"tensor_copy", tensorCopy},
  {"cube_call_of_c_api", cubeCallOfCApi},
  {"scalar_buffer", [](Arguments& any) { scalarBuffer(any.at); }},
};
// clang-format on

}  // namespace

std::span<const Generator> cubeCalls() { return kCubeCalls; }

}  // namespace foothill::fuzz
