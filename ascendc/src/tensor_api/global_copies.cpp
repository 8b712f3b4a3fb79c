// The tensor API's copies from global memory to L1, and between global memory and UB.
#include <algorithm>
#include <array>
#include <span>

#include "foothill/isa/cube_tiles.h"
#include "tensor_api/matrix.h"

namespace AscendC::Te::lowering {
namespace {

using namespace foothill;
using device::alignUp;

/// One axis of a copy that keeps the layout. Strides are in bytes.
struct Repeat {
  int64_t count;
  int64_t targetStride;
  int64_t sourceStride;
};

int64_t blocksOf(const Caller& caller, int64_t bytes) {
  if (bytes % kBlockBytes != 0) {
    caller.refuse("needs rows on the chip to be a multiple of 32 bytes apart, not {}", bytes);
  }
  return bytes / kBlockBytes;
}

/// One instruction, for rows of `bytes` bytes.
void copyRows(const Caller& caller, Place target, Place source, ElementType type, int64_t bytes,
              Repeat rows) {
  const int64_t padded = alignUp(bytes, kBlockBytes);
  const bool isAlone = rows.count == 1;
  if (isAlone) rows = {1, padded, padded};
  if (rows.targetStride < bytes) caller.refuse("got a layout for 'dst' whose rows overlap");
  const bool isWhole =
      bytes == padded && (rows.sourceStride | rows.targetStride) % kBlockBytes == 0;
  // Only whole blocks move with every element type.
  const Ends ends(target, source, isWhole ? type : ElementType::UInt8, caller.at);
  const auto gapOf = [&](int64_t stride) { return blocksOf(caller, stride - padded); };
  if (source.memory != Memory::GM) blocksOf(caller, rows.sourceStride);
  if (target.memory != Memory::GM) blocksOf(caller, rows.targetStride);

  if (isWhole) {
    isa::copyBlocks(
        ends.transfer(),
        {rows.count, bytes / kBlockBytes, gapOf(rows.sourceStride), gapOf(rows.targetStride)},
        caller.at);
  } else if (target.memory == Memory::GM) {
    isa::storeUnaligned(ends.transfer(),
                        {rows.count, bytes, gapOf(rows.sourceStride), rows.targetStride - bytes},
                        caller.at);
  } else if (target.memory == Memory::UB) {
    isa::loadPadded(ends.transfer(),
                    {rows.count, bytes, rows.sourceStride - bytes, gapOf(rows.targetStride)}, {},
                    caller.at);
  } else {
    if (isAlone && bytes != padded) {
      device::Finding finding = caller.finding(fmt::format(
          "moves {} bytes to L1, which by the reference a device rounds down to a multiple of 32",
          bytes));
      finding.kind = device::Kind::TruncatedCopy;
      device::Core::current().report(device::tolerated(std::move(finding)));
    }
    // NZ with its columns side by side is ND, with zeros after each row.
    isa::copyToNz(
        ends.transfer(),
        {1, rows.count, bytes, 0, rows.sourceStride, 1, rows.targetStride / kBlockBytes, 0}, false,
        false, caller.at);
  }
}

/// Runs of `bytes` bytes along `axes`, the innermost first, in as few instructions as they allow.
void copyRuns(const Caller& caller, Place target, Place source, ElementType type, int64_t bytes,
              std::span<const Repeat> axes) {
  constexpr int64_t kMostRows = 4095;
  const auto continuesRun = [&](const Repeat& axis) {
    return axis.count == 1 || (axis.targetStride == bytes && axis.sourceStride == bytes);
  };
  for (; !axes.empty() && continuesRun(axes.front()); axes = axes.subspan(1)) {
    bytes *= axes.front().count;
  }
  if (axes.empty()) return copyRows(caller, target, source, type, bytes, {1, 0, 0});
  const Repeat& outer = axes.back();
  const int64_t step = axes.size() == 1 ? kMostRows : 1;
  for (int64_t done = 0; done < outer.count; done += step) {
    const Place to = target + (done * outer.targetStride);
    const Place from = source + (done * outer.sourceStride);
    if (axes.size() == 1) {
      copyRows(caller, to, from, type, bytes,
               {std::min(step, outer.count - done), outer.targetStride, outer.sourceStride});
    } else {
      copyRuns(caller, to, from, type, bytes, axes.first(axes.size() - 1));
    }
  }
}

void copyImages(const Caller& caller, Path path, const TensorView& target,
                const TensorView& source) {
  if (!std::ranges::equal(target.axes.extents, source.axes.extents)) {
    caller.refuse("needs feature maps of one shape in 'dst' and 'src'");
  }
  const int64_t size = device::bitsOf(source.type) / 8;
  if (size == 0) caller.refuse("takes no feature map of 4-bit elements");
  std::array<Repeat, 5> axes{};
  for (size_t axis = 0; axis < axes.size(); ++axis) {
    axes[axes.size() - 1 - axis] = {source.axes.extents[axis], target.axes.strides[axis] * size,
                                    source.axes.strides[axis] * size};
  }
  copyRuns(caller, {path.to, target.address}, {path.from, source.address}, source.type, size, axes);
}

/// Takes each two neighbours in a row as one element of `type`.
void pairColumns(const Caller& caller, Matrices& matrices, ElementType type) {
  const bool inTiles = matrices.tileColumns > 1;
  if (matrices.columns % 2 != 0 || (matrices.rows > 1 && matrices.down % 2 != 0) ||
      (matrices.count > 1 && matrices.matrixStride % 2 != 0)) {
    caller.refuse("moves {} in pairs, so '{}' needs an even length and even strides",
                  device::nameOf(matrices.type), matrices.role);
  }
  matrices.type = type;
  matrices.columns /= 2;
  matrices.down /= 2;
  matrices.matrixStride /= 2;
  if (!inTiles) return;
  matrices.tileColumns /= 2;
  matrices.across /= 2;
}

/// Pairs of MX scales in ZZ lie as 16-bit elements do in ZN, and those in ScaleADN as in DN.
void pairScales(const Caller& caller, Matrices& scales) {
  pairColumns(caller, scales, ElementType::UInt16);
  if (scales.pattern == Pattern::ZZ) scales.pattern = Pattern::ZN;
  if (scales.pattern == Pattern::ScaleADN) scales.pattern = Pattern::DN;
}

void transposeBoth(Matrices& target, Matrices& source) {
  target = target.transposed();
  source = source.transposed();
}

bool hasPath(const Matrices& target, const Matrices& source) {
  using enum Pattern;
  const Pattern from = source.pattern;
  const Pattern to = target.pattern;
  if (to == ZZ || to == NN) {
    return source.type == ElementType::Fp8E8M0 && target.place.memory == Memory::L1 &&
           (from == to || from == (to == ZZ ? ND : DN) || from == (to == ZZ ? ScaleADN : ScaleBND));
  }
  if (from == to) return to == ND || to == DN || to == NZ || to == ZN;
  if (target.place.memory != Memory::L1 || (to != NZ && to != ZN)) return false;
  // A transposition cannot part two 4-bit elements.
  const uint32_t bits = device::bitsOf(source.type);
  return bits < 64 && (from == (to == NZ ? ND : DN) || (bits > 4 && from == (to == NZ ? DN : ND)));
}

/// Leaves the sizes of what is copied in `source`.
void fitTogether(const Caller& caller, const Matrices& target, Matrices& source) {
  const bool isLarger =
      source.count > target.count || source.rows > target.rows || source.columns > target.columns;
  if (isLarger && target.place.memory == Memory::L1) {
    device::Core::current().report(device::tolerated(caller.finding(fmt::format(
        "got a 'src' of {} x {} x {} for a 'dst' of {} x {} x {}; a device may copy all of it, so "
        "slice 'src'",
        source.count, source.rows, source.columns, target.count, target.rows, target.columns))));
  }
  source.count = std::min(source.count, target.count);
  source.rows = std::min(source.rows, target.rows);
  source.columns = std::min(source.columns, target.columns);
}

/// Both are in ND, or both in NZ.
void copyAlike(const Caller& caller, const Matrices& target, const Matrices& source) {
  const auto repeat = [&](int64_t count, int64_t Matrices::* stride) {
    return Repeat{count, target.bytesOf(target.*stride), source.bytesOf(source.*stride)};
  };
  const bool inRows = source.pattern == Pattern::ND;
  const Repeat axes[] = {inRows ? repeat(source.rows, &Matrices::down)
                                : repeat(source.columns / source.tileColumns, &Matrices::across),
                         repeat(source.count, &Matrices::matrixStride)};
  copyRuns(caller, target.place, source.place, source.type,
           source.bytesOf(inRows ? source.columns : source.rows * source.tileColumns), axes);
}

}  // namespace

void copyWithGlobal(const Caller& caller, Path path, const TensorView& targetView,
                    const TensorView& sourceView) {
  requireSameType(caller, targetView, sourceView);
  const bool hasImage = isImage(sourceView.pattern) || isImage(targetView.pattern);
  if (hasImage && sourceView.pattern == targetView.pattern) {
    return copyImages(caller, path, targetView, sourceView);
  }
  if (hasImage && (!isImage(sourceView.pattern) || targetView.pattern != Pattern::NC1HWC0)) {
    caller.refuse("cannot turn {} into {}", nameOf(sourceView.pattern), nameOf(targetView.pattern));
  }
  const bool byLines = hasImage && !(hasDenseLines(sourceView) && hasDenseLines(targetView));
  Matrices target = matricesOf(caller, targetView, path.to, "dst", byLines);
  Matrices source = matricesOf(caller, sourceView, path.from, "src", byLines);
  if (!hasPath(target, source)) refusePatterns(caller, target, source);
  fitTogether(caller, target, source);

  // Each step leaves fewer cases, until the target is ND or NZ of whole bytes.
  if (target.pattern == Pattern::NN) transposeBoth(target, source);
  if (target.pattern == Pattern::ZZ) {
    for (Matrices* scales : {&target, &source}) {
      if (scales->pattern == Pattern::ZZ) requireScaleFractals(caller, *scales);
      pairScales(caller, *scales);
    }
  }
  if (target.pattern == Pattern::ZN || target.pattern == Pattern::DN) transposeBoth(target, source);
  for (Matrices* side : {&target, &source}) {
    if (side->pattern == Pattern::NZ) requireNz(caller, *side, device::fractalColumns(side->type));
    if (device::bitsOf(side->type) == 4) pairColumns(caller, *side, ElementType::UInt8);
  }

  if (source.pattern == target.pattern) return copyAlike(caller, target, source);
  const bool isColumnMajor = source.pattern == Pattern::DN;
  const Ends ends(target.place, source.place, source.type, caller.at);
  isa::copyToNz(ends.transfer(),
                {source.count, source.rows, source.columns, source.matrixStride,
                 isColumnMajor ? source.across : source.down,
                 blocksOf(caller, target.bytesOf(target.across)), 1, target.matrixStride},
                isColumnMajor, false, caller.at);
}

}  // namespace AscendC::Te::lowering
