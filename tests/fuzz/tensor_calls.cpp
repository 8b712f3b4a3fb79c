// The calls that work out the 950's cube instructions from layouts, or from registers.
#include "foothill/ascendc/library/tensor_calls.h"

#include "foothill/ascendc/library/cube_950_calls.h"
#include "instructions.h"

namespace foothill::fuzz {
namespace {

using namespace AscendC::Te::lowering;
using namespace device;

/// A batch of small matrices, which is dense unless a number strays.
TensorView viewOf(Arguments& any, Memory memory, Pattern pattern, ElementType type) {
  using enum Pattern;
  if (any.strays()) pattern = any.upTo(Unknown);
  const int64_t width = memory == Memory::L0C ? 16 : 256 / std::max(bitsOf(type), 4U);
  const int64_t tile = 16 * width;
  Axes axes{{2, 1, 32, 1, 32}, {1024, 0, 32, 0, 1}};
  if (pattern == DN) axes = {{2, 1, 32, 1, 32}, {1024, 0, 1, 0, 32}};
  if (pattern == NZ) axes = {{2, 16, 2, width, 2}, {4 * tile, width, tile, 1, 2 * tile}};
  if (pattern == ZN) axes = {{2, width, 2, 16, 2}, {4 * tile, 1, 2 * tile, width, tile}};
  if (pattern == ZZ) axes = {{2, 16, 2, 2, 16}, {1024, 2, 512, 1, 32}};
  if (pattern == NHWC) axes = {{1, 4, 4, 2 * width, 1}, {2 * tile, 8 * width, 2 * width, 1, 0}};
  if (pattern == NC1HWC0) axes = {{1, 2, 4, 4, width}, {2 * tile, tile, 4 * width, width, 1}};
  for (int change = 0; change < 2; ++change) {
    int64_t& number = any.of(any.flag() ? axes.extents : axes.strides);
    number = any.i64(number);
  }
  const uintptr_t address =
      memory == Memory::GM ? reinterpret_cast<uintptr_t>(any.global()) : any.u32(0);
  return {axes, address, memory, pattern, type};
}

}  // namespace

void tensorCopy(Arguments& any) {
  using enum Memory;
  using Pattern::ND, Pattern::DN, Pattern::NZ, Pattern::ZN, Pattern::ZZ, Pattern::NHWC,
      Pattern::NC1HWC0;
  constexpr struct {
    Path path;
    Pattern from, to;
  } kRoutes[] = {{{GM, L1}, ND, ND},   {{GM, L1}, DN, NZ},        {{GM, L1}, ZN, ZN},
                 {{GM, L1}, ND, ZZ},   {{GM, L1}, NHWC, NC1HWC0}, {{GM, L1}, NC1HWC0, NC1HWC0},
                 {{L1, L0A}, ZN, NZ},  {{L1, L0B}, ZN, ZN},       {{L1, L0ScaleA}, ZZ, ZZ},
                 {{L1, BIAS}, ND, ND}, {{L0C, GM}, NZ, DN},       {{L0C, UB}, NZ, NZ},
                 {{UB, GM}, ND, ND},   {{L1, L0A}, NC1HWC0, NZ}};
  const auto& [path, from, to] = any.of(kRoutes);
  const ElementType type = to == ZZ ? ElementType::Fp8E8M0 : any.type(kReal);
  const TensorView source = viewOf(any, path.from, from, type);
  const TensorView target = viewOf(any, path.to, to, type);
  if (from == NC1HWC0 && to == NZ) {
    const uint8_t padding[4] = {};
    return unfold(target, source, {{1, 1, 1}, {1, 1, 1}, 0, 0, 0, any.u16(16), any.u16(16)},
                  padding, 0, any.at);
  }
  const TensorView scales = viewOf(any, L1, ND, ElementType::UInt64);
  copy(path, target, source,
       {.dualTarget = static_cast<uint8_t>(path.to == UB ? any.in(0, 2) : 0),
        .scales = any.oneIn(4) ? &scales : nullptr},
       any.at);
}

void cubeCallOfCApi(Arguments& any) {
  setCubeRegister(CubeRegister::NzShape, any.u64(0x2000010001));
  setCubeRegister(any.upTo(CubeRegister::StoreChannels), any.u64(1));
  const Transfer transfer{
      {any.tensor(Position::A1)}, {nullptr, any.global()}, ElementType::Half, 16};
  switch (any.in(0, 3)) {
    case 0:
      return loadBlocksToL1(transfer, {any.u32(1, 4), any.u32(1), any.i64(2), any.u32(2)},
                            any.u8(0, 8), any.at);
    case 1:
      return loadPaddedToL1(transfer, {any.u32(1, 4), any.u32(20), any.i64(40), any.u32(32)},
                            any.u8(0, 2), any.u8(0, 2), any.flag(), any.at);
    case 2:
      return loadAsNz(
          transfer,
          {any.u16(1, 20), any.u32(1, 20), any.u64(64), any.u64(0), any.flag(), any.oneIn(4)},
          any.at);
    default:
      return loadBias(any.u64(0), {*transfer.target.local, ElementType::Half}, any.u32(64), any.at);
  }
}

}  // namespace foothill::fuzz
