#include "matmul/callbacks.h"

#include <algorithm>
#include <cstring>

#include "matmul/arithmetic.h"

namespace foothill::matmul {
namespace {

using namespace device;
using AscendC::LocalTensor;
using isa::Position;

/// Has `load` bring a base block, of which `wanted` gives the shape, to L1.
StoredMatrix fetch(const Call& call, const Object& object, LoadCallback load, bool isLeft,
                   const StoredMatrix& whole, const StoredMatrix& wanted, Range lines,
                   Range depth) {
  const TCubeTiling& tiling = object.tiling;
  // At the end of L1, away from the kernel's own buffers. A base block also fits in L0A.
  const Chip& chip = call.core().chip();
  const uint32_t room = chip.capacity(Space::L0A);
  const LocalTensor<int8_t> l1(isLeft ? Position::A1 : Position::B1,
                               chip.capacity(Space::L1) - (isLeft ? 2 * room : room), room);
  const auto line = static_cast<int>(lines.first) / (isLeft ? tiling.baseM : tiling.baseN);
  const auto step = static_cast<int>(depth.first) / tiling.baseK;
  load(l1, whole.data(), isLeft ? line : step, isLeft ? step : line,
       static_cast<int>(wanted.rows()), static_cast<int>(wanted.columns()), object.tilingPtr,
       object.dataPtr);

  Storage storage = wanted.storage();
  storage.piece = fractalColumns(storage.type);
  storage.stride =
      alignUp(storage.transposed ? wanted.columns() : wanted.rows(), kFractalRows) * storage.piece;
  const StoredMatrix block(call, isLeft ? "a" : "b", l1, storage, wanted.rows(), wanted.columns());
  const Access read[] = {block.bind(call, AccessKind::Read)};
  call.core().emitOnly(Detail::Operands, [&] {
    call.core().order({Pipe::Mte2, Pipe::Mte1}, call.site());
    call.issue(Pipe::Mte1, Flow::Mixed, read);
    call.core().order({Pipe::Mte1, Pipe::Mte2}, call.site());
    call.core().order({Pipe::Mte1, Pipe::M}, call.site());
  });
  return block;
}

DataCopyOutParams paramsOf(const Object& object, const StoredMatrix& l0c,
                           const StoredMatrix& target) {
  constexpr uint32_t kBlocksPerRow = kFractalRows * kSumBytes / kBlockBytes;
  const Storage& storage = target.storage();
  const uint64_t gap = storage.stride - (uint64_t{target.rows()} * storage.piece);
  return {static_cast<uint16_t>(divideUp(target.columns(), kFractalRows)),
          static_cast<uint16_t>(target.rows() * kBlocksPerRow),
          static_cast<uint16_t>((l0c.rows() - target.rows()) * kBlocksPerRow),
          static_cast<uint32_t>(storage.piece == 0 ? gap : gap / fractalColumns(storage.type)),
          static_cast<uint16_t>(target.columns()),
          false,
          object.scales.scalar,
          0};
}

}  // namespace

void multiplyThroughL1(const Call& call, const Object& object, const Operands& operands,
                       const Block& block, const OutputMatrix& sums, bool accumulate) {
  const Description& type = *object.type;
  const uint32_t baseK = object.tiling.baseK;
  for (uint32_t done = 0; done < block.depth.count; done += baseK) {
    const Range depth{block.depth.first + done, std::min(baseK, block.depth.count - done)};
    Operands step = operands.part({block.rows, block.columns, depth});
    if (type.loadA != nullptr) {
      step.a = fetch(call, object, type.loadA, true, operands.a, step.a, block.rows, depth);
    }
    if (type.loadB != nullptr) {
      step.b = fetch(call, object, type.loadB, false, operands.b, step.b, block.columns, depth);
    }
    multiplyOperands(call, object, step, sums, accumulate || done != 0);
  }
}

void storeThroughL0c(const Call& call, const Object& object, const Block& block,
                     const std::byte* sums, const StoredMatrix& target) {
  Core& core = call.core();
  const LocalTensor<int8_t> tensor(Position::CO1, 0, core.chip().capacity(Space::L0C));
  const StoredMatrix l0c = sumsInL0c(call, object, tensor, block);
  const Access written[] = {l0c.bind(call, AccessKind::Write)};
  core.emitOnly(Detail::Operands, [&] {
    core.order({Pipe::Fix, Pipe::M}, call.site());
    call.issue(Pipe::M, Flow::Mixed, written);
  });
  core.order({Pipe::M, Pipe::Fix}, call.site());

  const OutputMatrix fractals = l0c.view();
  for (uint32_t row = 0; row < target.rows(); ++row) {
    for (uint32_t column = 0; column < target.columns(); ++column, sums += kSumBytes) {
      std::memcpy(fractals.data + (fractals.offsetOf(row, column) * kSumBytes), sums, kSumBytes);
    }
  }
  const DataCopyOutParams params = paramsOf(object, l0c, target);
  object.type->storeC(target.data(), tensor, &params, object.tilingPtr, object.dataPtr);
}

}  // namespace foothill::matmul
