// The tensor API's copies out of L1: operands, MX scales, the bias and a store's scales.
#include <algorithm>

#include "foothill/isa/cube_copy.h"
#include "foothill/isa/cube_tiles.h"
#include "tensor_api/matrix.h"

namespace AscendC::Te::lowering {
namespace {

using namespace foothill;
using device::alignUp;
using device::divideUp;

/// The part that both tensors have.
struct Overlap {
  Overlap(const Matrices& target, const Matrices& source)
      : count(std::min(target.count, source.count)),
        rows(std::min(target.rows, source.rows)),
        columns(std::min(target.columns, source.columns)) {}

  int64_t count, rows, columns;
};

isa::TileLoad tileLoadOf(const Caller& caller, int64_t rows, int64_t columns, int64_t sourceStride,
                         int64_t targetStride, int64_t fractal) {
  for (const int64_t stride : {sourceStride, targetStride}) {
    if (stride % fractal != 0 || stride / fractal > INT16_MAX) {
      caller.refuse("needs strides of whole fractals within a memory, but got {} elements", stride);
    }
  }
  // Too many for the instruction, which says so.
  const auto field = [](int64_t value) {
    return static_cast<uint32_t>(std::min<int64_t>(value, INT32_MAX));
  };
  return {0,
          0,
          field(rows),
          field(columns),
          static_cast<int32_t>(sourceStride / fractal),
          field(targetStride / fractal)};
}

/// `target` is NZ, as the right operand is once it has been transposed.
void loadOperand(const Caller& caller, const Matrices& target, const Matrices& source) {
  const int64_t width = device::fractalColumns(source.type);
  const bool transposes = source.pattern == Pattern::ZN;
  const Matrices stored = transposes ? source.transposed() : source;
  requireNz(caller, target, width);
  requireNz(caller, stored, width);
  const Overlap part(target, source);
  int64_t rows = part.rows;
  int64_t columns = part.columns;
  if (transposes) {
    // Only whole squares turn.
    const int64_t side = std::max(width, kFractalRows);
    rows = alignUp(part.columns, side);
    columns = alignUp(part.rows, side);
    if (columns > target.rows || rows > target.columns) {
      caller.refuse(
          "transposes {} in squares of {}, so both sizes of 'dst' must be multiples of that",
          device::nameOf(source.type), side);
    }
  }
  const isa::TileLoad load = tileLoadOf(caller, rows / kFractalRows, columns / width, stored.across,
                                        target.across, kFractalRows * width);
  for (int64_t matrix = 0; matrix < part.count; ++matrix) {
    const Ends ends(target.placeOf(matrix), source.placeOf(matrix), source.type, caller.at);
    isa::loadTile({*ends.transfer().target.local, target.type}, ends.transfer().source, load,
                  transposes, caller.at);
  }
}

/// Both are ZZ, as the right operand's are once they have been transposed.
void loadScales(const Caller& caller, const Matrices& target, const Matrices& source) {
  requireScaleFractals(caller, target);
  requireScaleFractals(caller, source);
  const Overlap part(target, source);
  const isa::TileLoad load = tileLoadOf(caller, part.rows / kFractalRows, part.columns / 2,
                                        source.down, target.down, kBlockBytes);
  for (int64_t matrix = 0; matrix < part.count; ++matrix) {
    isa::loadTileScales(target.placeOf(matrix).local(caller.at),
                        source.placeOf(matrix).local(caller.at), load, caller.at);
  }
}

/// Into the bias table or the fixpipe buffer, which fill in units of 64 bytes.
void loadRows(const Caller& caller, const Matrices& target, const Matrices& source) {
  const bool isBias = target.place.memory == Memory::BIAS;
  const bool widens = isBias && target.type == ElementType::Float &&
                      (source.type == ElementType::Half || source.type == ElementType::BFloat16);
  const bool typeFits = isBias
                            ? target.type == ElementType::Float || target.type == ElementType::Int32
                            : target.type == ElementType::UInt64;
  if (!widens && (!typeFits || source.type != target.type)) {
    caller.refuse("cannot put {} into {} as {}", device::nameOf(source.type),
                  nameOf(target.place.memory), device::nameOf(target.type));
  }
  const Overlap part(target, source);
  const int64_t units = divideUp(target.bytesOf(part.columns), 2 * kBlockBytes);
  const isa::CopyRows rows{1, isBias && !widens ? 2 * units : units, 0, 0};
  for (int64_t matrix = 0; matrix < part.count; ++matrix) {
    for (int64_t row = 0; row < part.rows; ++row) {
      const Ends ends(target.placeOf(matrix) + target.bytesOf(row * target.down),
                      source.placeOf(matrix) + source.bytesOf(row * source.down), source.type,
                      caller.at);
      const isa::Transfer& transfer = ends.transfer();
      if (widens) {
        isa::widenBias({*transfer.target.local, target.type}, {*transfer.source.local, source.type},
                       rows, caller.at);
      } else {
        isa::copyBlocks(transfer, rows, caller.at);
      }
    }
  }
}

}  // namespace

void loadFromL1(const Caller& caller, Memory to, const TensorView& targetView,
                const TensorView& sourceView) {
  if (isImage(sourceView.pattern) || isImage(targetView.pattern)) {
    caller.refuse("takes a feature map out of L1 only with an atom that has Img2ColParams");
  }
  const Matrices target = matricesOf(caller, targetView, to, "dst");
  const Matrices source = matricesOf(caller, sourceView, Memory::L1, "src");
  if (to == Memory::BIAS || to == Memory::FIXBUF) {
    if (target.pattern != Pattern::ND || source.pattern != Pattern::ND) {
      refusePatterns(caller, target, source);
    }
    return loadRows(caller, target, source);
  }

  requireSameType(caller, targetView, sourceView);
  const bool isRight = to == Memory::L0B || to == Memory::L0ScaleB;
  const Matrices into = isRight ? target.transposed() : target;
  const Matrices from = isRight ? source.transposed() : source;
  if (to == Memory::L0A || to == Memory::L0B) {
    if (into.pattern == Pattern::NZ &&
        (from.pattern == Pattern::NZ || from.pattern == Pattern::ZN)) {
      return loadOperand(caller, into, from);
    }
  } else if (into.pattern == Pattern::ZZ && from.pattern == Pattern::ZZ &&
             from.type == ElementType::Fp8E8M0) {
    return loadScales(caller, into, from);
  }
  refusePatterns(caller, target, source);
}

}  // namespace AscendC::Te::lowering
