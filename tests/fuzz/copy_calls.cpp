#include "foothill/isa/control.h"
#include "foothill/isa/copy.h"
#include "instructions.h"

namespace foothill::fuzz {
namespace {

using namespace device;
using enum Position;

CopyEnd endAt(Arguments& any, Position position) {
  return position == GM ? CopyEnd{nullptr, any.global()} : CopyEnd{any.tensor(position), nullptr};
}

Transfer transfer(Arguments& any, std::initializer_list<Route> routes) {
  const Route route = any.among(routes);
  const ElementType type = any.oneIn(4) ? any.only(kAnyType) : any.type(kArithmetic | kInt8);
  const uint32_t bits = type == ElementType::Other ? 8 * any.in(1, 80) : bitsOf(type);
  return {endAt(any, route.to), endAt(any, route.from), type, bits};
}

Transfer anyTransfer(Arguments& any) {
  return transfer(any, {{GM, VECIN},
                        {VECOUT, GM},
                        {VECIN, VECOUT},
                        {GM, A1},
                        {GM, TSCM},
                        {A1, GM},
                        {VECOUT, A1},
                        {A1, C2},
                        {A1, C2PIPE2GM}});
}

CopyRows blockRows(Arguments& any) {
  return {any.u16(1, 4), any.u16(1, 4), any.u16(0, 3), any.u16(0, 3)};
}

CopyRows byteRows(Arguments& any) {
  return {any.u16(1, 4), any.u32(4 * any.in(1, 40)), any.u32(0, 8), any.u32(0, 8)};
}

NdToNz ndToNz(Arguments& any, uint32_t matrices) {
  const uint32_t rows = any.in(1, 20);
  const uint32_t columns = any.in(1, 40);
  return {any.u16(matrices), any.u16(rows), any.u16(columns), any.u16(rows * columns),
          any.u16(columns),  any.u16(rows), any.u16(1),       any.u16(2048)};
}

void nzToNd(Arguments& any) {
  const uint32_t rows = any.in(1, 20);
  const uint32_t columns = 16 * any.in(1, 3);
  copyNzToNd(transfer(any, {{VECOUT, GM}}),
             {any.u16(1, 2), any.u16(rows), any.u16(columns), any.u16(4), any.u16(rows),
              any.u16(columns), any.u16(rows * columns)},
             any.at);
}

void slices(Arguments& any) {
  Slice slices[2][8];
  const uint32_t dimensions = any.u32(1, 3);
  const uint32_t pieces = any.in(1, 3);
  for (auto& side : slices) {
    side[0] = {any.u32(0), any.u32((32 * pieces) - 1), any.u32(0), any.u32(1), any.u32(128)};
    for (Slice& slice : std::span(side).subspan(1)) {
      slice = {any.u32(0), any.u32(pieces - 1), any.u32(0), any.u32(1), any.u32(4)};
    }
  }
  copySlices(transfer(any, {{GM, VECIN}, {VECOUT, GM}}), slices[0], slices[any.in(0, 1)],
             dimensions, any.at);
}

void atomicMode(Arguments& any) {
  const ElementType type = any.type(kArithmetic | kInt8 | kBFloat16);
  switch (any.in(0, 5)) {
    case 0: return clearAtomicMode();
    case 1: return setAtomicType(type, any.at);
    case 2: return writeControl(kWholeControl, any.bits(), any.at);
    default: setAtomicMode(any.upTo(AtomicKind::Min), type, any.at);
  }
}

void spills(Arguments& any) {
  if (!any.strays()) reserveSpill(any.flag() ? any.global() : nullptr, any.i32(4096), any.at);
  (any.flag() ? spill : unspill)(*any.tensor(), blockRows(any), any.i32(32), any.at);
}

// clang-format off
constexpr Generator kCopyCalls[] = {
  {"atomic_mode", atomicMode},
  {"copy_elements", [](Arguments& any) { copyElements(anyTransfer(any), any.u64(32, 256), any.at); }},
  {"copy_blocks", [](Arguments& any) { copyBlocks(anyTransfer(any), blockRows(any), any.at); }},
  {"pad_value", [](Arguments& any) { setPadValue(any.bits(), any.at); }},
  {"load_padded", [](Arguments& any) {
    loadPadded(transfer(any, {{GM, VECIN}}), byteRows(any),
               {any.flag(), any.u8(0, 2), any.u8(0, 2), any.u64(0)}, any.at);
  }},
  {"store_unaligned", [](Arguments& any) {
    storeUnaligned(transfer(any, {{VECOUT, GM}}), byteRows(any), any.at);
  }},
  {"nd_to_nz", [](Arguments& any) {
    copyNdToNz(transfer(any, {{GM, A1}, {GM, VECIN}, {VECOUT, TSCM}}), ndToNz(any, any.in(1, 2)), any.at);
  }},
  {"unaligned_to_nz", [](Arguments& any) {
    copyUnalignedToNz(transfer(any, {{VECOUT, TSCM}}), byteRows(any), ndToNz(any, 1), any.at);
  }},
  {"nz_to_nd", nzToNd},
  {"slices", slices},
  {"copy_lanes", [](Arguments& any) {
    copyLanes(any.operand(), any.operand(), any.type(kAny16Or32), any.repeats(), any.at);
  }},
  {"fill_global", [](Arguments& any) {
    fillGlobal(any.global(), any.type(kArithmetic), any.u64(1, 4096), any.bits(), any.at);
  }},
  {"spill", spills},
};
// clang-format on

}  // namespace

std::span<const Generator> copyCalls() { return kCopyCalls; }

}  // namespace foothill::fuzz
