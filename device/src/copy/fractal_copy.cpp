// Copies that change a matrix between rows (ND) and the cube unit's columns of blocks (NZ).
#include <array>

#include "copy/path.h"
#include "core/lookahead.h"
#include "cube/tile_forecast.h"
#include "foothill/device/block_cores.h"
#include "foothill/isa/cube_tiles.h"
#include "vector/library_scratch.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr Path kToNzPaths[] = {
    {Space::Global, Space::L1, Pipe::Mte2, Unit::Cube, calls::kDataCopyToNz.support},
    {Space::Global, Space::Ub, Pipe::Mte2, Unit::Vector, forms::kCopyGmToUbAsNz},
    {Space::Ub, Space::L1, Pipe::Mte3, Unit::Vector, forms::kCopyUbToL1AsNz},
};
constexpr Path kIntoL1Paths[] = {
    {Space::Global, Space::L1, Pipe::Mte2, Unit::Cube, forms::kCopyColumnsToNz},
};
constexpr Path kUnalignedToNzPaths[] = {
    {Space::Ub, Space::L1, Pipe::Mte3, Unit::Vector, calls::kDataCopyPadToNz.support},
};
constexpr Path kToNdPaths[] = {
    {Space::Ub, Space::Global, Pipe::Mte3, Unit::Vector, forms::kCopyUbToGmAsNd},
};

constexpr int64_t kMostNzRows = 16384;
constexpr int64_t kMostSourceStride = (int64_t{1} << 40) - 1;
constexpr uint32_t kNarrowColumns = 4;

/// A stride means nothing along an axis of one, and kernels leave it zero there.
void requireStride(const Call& call, const char* name, int64_t stride, int64_t count,
                   int64_t most) {
  if (count > 1) call.checkField(name, stride, 1, most);
}

/// An ND to NZ copy, in bytes.
class NzLayout {
 public:
  NzLayout(const Call& call, const NdToNz& shape, uint64_t elementBytes)
      : call_(call),
        rowBytes_(shape.columns * elementBytes),
        sourceRows_{static_cast<uint64_t>(shape.rows), shape.sourceRowStride * elementBytes},
        sourceMatrices_{static_cast<uint64_t>(shape.matrices),
                        shape.sourceMatrixStride * elementBytes},
        targetRows_{sourceRows_.count, static_cast<uint64_t>(shape.targetRowStride) * kBlockBytes},
        targetColumns_{divideUp(rowBytes_, kBlockBytes),
                       static_cast<uint64_t>(shape.targetColumnStride) * kBlockBytes},
        targetMatrices_{sourceMatrices_.count, shape.targetMatrixStride * elementBytes} {
    call.checkField("ndNum", shape.matrices, 0, kMostCopyRows);
    call.checkField("nValue", shape.rows, 0, kMostNzRows);
    if (isEmpty()) return;
    requireStride(call, "srcDValue", shape.sourceRowStride, shape.rows,
                  call.family().hasLongSourceRows ? kMostSourceStride : UINT16_MAX);
    requireStride(call, "dstNzNStride", shape.targetRowStride, shape.rows, kMostNzRows);
    requireStride(call, "dstNzC0Stride", shape.targetColumnStride, targetColumns_.count,
                  kMostNzRows);
    if (shape.matrices > 1) requireWholeBlocks(call, "dstNzMatrixStride", targetMatrices_.stride);
  }

  bool isEmpty() const { return rowBytes_ * sourceRows_.count * sourceMatrices_.count == 0; }

  // Each side is listed in its own order, which takes far fewer runs than the other's would.
  Footprint read() const {
    return gridOf(call_, {0, rowBytes_}, std::array{sourceRows_, sourceMatrices_});
  }
  Footprint written() const {
    return gridOf(call_, {0, kBlockBytes},
                  std::array{targetRows_, targetColumns_, targetMatrices_});
  }

  TileForecast::Tile tileAt(const Access& source) const {
    return {source.address, sourceRows_.count, rowBytes_, sourceRows_.stride};
  }

  void move(std::byte* target, const std::byte* source) const {
    // Several rows at once fill whole cache lines. If their targets overlap, the order matters.
    constexpr uint64_t kBand = 4;
    const bool areApart = targetColumns_.stride >= kBand * targetRows_.stride;
    const uint64_t inBands = areApart ? alignDown(sourceRows_.count, kBand) : 0;
    for (uint64_t matrix = 0; matrix < sourceMatrices_.count; ++matrix) {
      std::byte* const to = target + (matrix * targetMatrices_.stride);
      const std::byte* const from = source + (matrix * sourceMatrices_.stride);
      uint64_t row = 0;
      for (; row < inBands; row += kBand) moveRows<kBand>(to, from, row);
      for (; row < sourceRows_.count; ++row) moveRows<1>(to, from, row);
    }
  }

 private:
  /// Zeros complete the last block of each row.
  template <uint64_t count>
  void moveRows(std::byte* target, const std::byte* source, uint64_t first) const {
    const uint64_t sourceStride = sourceRows_.stride;
    const uint64_t targetStride = targetRows_.stride;
    const uint64_t columnStride = targetColumns_.stride;
    source += first * sourceStride;
    target += first * targetStride;
    for (uint64_t row = 0; row < count; ++row) {
      Lookahead::beforeRow(source + (row * sourceStride), rowBytes_, sourceStride);
    }
    uint64_t left = rowBytes_;
    for (; left >= kBlockBytes;
         left -= kBlockBytes, source += kBlockBytes, target += columnStride) {
#pragma GCC unroll 4
      for (uint64_t row = 0; row < count; ++row) {
        std::memcpy(target + (row * targetStride), source + (row * sourceStride), kBlockBytes);
      }
    }
    for (uint64_t row = 0; left != 0 && row < count; ++row) {
      std::memset(target + (row * targetStride), 0, kBlockBytes);
      std::memcpy(target + (row * targetStride), source + (row * sourceStride), left);
    }
  }

  const Call& call_;
  uint64_t rowBytes_;
  Axis sourceRows_, sourceMatrices_;
  Axis targetRows_, targetColumns_, targetMatrices_;
};

/// The same copy from dense rows. Narrow rows ignore the strides within a matrix.
NdToNz densePart(NdToNz shape, bool narrowRows) {
  shape.sourceRowStride = shape.columns;
  shape.sourceMatrixStride = shape.rows * shape.columns;
  if (narrowRows) shape.targetRowStride = shape.targetColumnStride = 1;
  return shape;
}

template <size_t size>
void gatherRowsOf(std::byte* to, uint64_t rowBytes, const std::byte* from, Axis down, Axis across) {
  for (uint64_t column = 0; column < across.count; ++column) {
    for (uint64_t row = 0; row < down.count; ++row) {
      std::memcpy(to + (row * rowBytes) + (column * size),
                  from + (row * down.stride) + (column * across.stride), size);
    }
  }
}

void gatherRows(std::byte* to, uint64_t rowBytes, const std::byte* from, Axis down, Axis across,
                uint64_t size) {
  if (size == 1) return gatherRowsOf<1>(to, rowBytes, from, down, across);
  if (size == 2) return gatherRowsOf<2>(to, rowBytes, from, down, across);
  gatherRowsOf<4>(to, rowBytes, from, down, across);
}

/// The 310P has no such instruction. It takes the data through the end of UB, and out by MTE3.
void issueThroughUb(const Call& call, const Access& target, const Access& source) {
  const Access staging = claimLibraryScratch(call);
  call.core().order({Pipe::Mte3, Pipe::Mte2}, call.site());
  call.issue(Pipe::Mte2, Flow::Mixed, std::array{target, source, staging});
  call.core().order({Pipe::Mte2, Pipe::Mte3}, call.site());
  std::memset(staging.data, 0xFF, staging.footprint.bytes());
}

}  // namespace

void copyNdToNz(const Transfer& transfer, const NdToNz& shape, Site at) {
  const Call call(calls::kDataCopyToNz, at);
  const Path* path = choosePath(call, kToNzPaths, transfer, "of ND to NZ ");
  if (path == nullptr) return;
  const NzLayout layout(call, shape, elementBytesOf(transfer));
  if (layout.isEmpty()) return;
  const Access target = bindTarget(call, transfer, layout.written());
  const Access source = bindSource(call, transfer, layout.read());
  if (call.family().convertsToNzInUb && call.family().libraryScratchBytes != 0) {
    issueThroughUb(call, target, source);
  } else {
    call.issue(path->pipe, Flow::Mixed, std::array{target, source});
  }
  layout.move(target.data, source.data);
  if (path->unit == Unit::Cube) call.core().state<TileForecast>().afterCopy(layout.tileAt(source));
  handOver(call, path->pipe, target);
}

void copyToNz(const Transfer& transfer, const NdToNz& shape, bool sourceIsColumnMajor,
              bool narrowRows, Site at) {
  if (!sourceIsColumnMajor && !narrowRows) return copyNdToNz(transfer, shape, at);
  const Call call(calls::kDataCopyToNz, at);
  const Path* path = choosePath(call, kIntoL1Paths, transfer,
                                sourceIsColumnMajor ? "of DN to NZ " : "with enableSmallC0 ");
  if (path == nullptr) return;
  const uint64_t size = elementBytesOf(transfer);
  call.requireRange("dValue", shape.columns, 0, narrowRows ? kNarrowColumns : (1 << 21) - 1);
  call.requireRange("srcDValue", shape.sourceRowStride, 0, kMostSourceStride);
  call.requireRange("srcDnMatrixStride", shape.sourceMatrixStride, 0, kMostSourceStride);
  const NzLayout given(call, densePart(shape, narrowRows), size);
  if (given.isEmpty()) return;

  const auto rows = static_cast<uint64_t>(shape.rows);
  const auto columns = static_cast<uint64_t>(shape.columns);
  const Axis lines{sourceIsColumnMajor ? columns : rows, shape.sourceRowStride * size};
  const Axis matrices{static_cast<uint64_t>(shape.matrices), shape.sourceMatrixStride * size};
  const Axis targets{matrices.count, shape.targetMatrixStride * size};
  const uint64_t narrowBytes = alignUp(rows * kNarrowColumns * size, kBlockBytes);
  const Access target = bindTarget(
      call, transfer, narrowRows ? gridOf(call, {0, narrowBytes}, {&targets, 1}) : given.written());
  const Access source = bindSource(call, transfer,
                                   gridOf(call, {0, (sourceIsColumnMajor ? rows : columns) * size},
                                          std::array{lines, matrices}));
  call.issue(path->pipe, Flow::Mixed, std::array{target, source});

  // First as dense rows, which `given` then cuts into blocks.
  const uint64_t rowBytes = (narrowRows ? kNarrowColumns : columns) * size;
  const uint64_t matrixBytes = narrowRows ? narrowBytes : rows * rowBytes;
  const std::span<std::byte> dense = call.scratch(matrices.count * matrixBytes);
  if (narrowRows) std::ranges::fill(dense, std::byte{});
  for (uint64_t matrix = 0; matrix < matrices.count; ++matrix) {
    const std::byte* from = source.data + (matrix * matrices.stride);
    const Axis down{rows, sourceIsColumnMajor ? size : lines.stride};
    const Axis across{columns, sourceIsColumnMajor ? lines.stride : size};
    gatherRows(&dense[matrix * matrixBytes], rowBytes, from, down, across, size);
  }
  if (narrowRows) {
    unpack(target, dense.data());
  } else {
    given.move(target.data, dense.data());
  }
  handOver(call, path->pipe, target);
}

void copyUnalignedToNz(const Transfer& transfer, const CopyRows& rows, const NdToNz& shape,
                       Site at) {
  const Call call(calls::kDataCopyPadToNz, at);
  const Path* path = choosePath(call, kUnalignedToNzPaths, transfer, "of ND to NZ ");
  if (path == nullptr) return;
  requireByteRows(call, transfer, rows);
  call.requireRange("ndNum", shape.matrices, 1, 1);
  const NzLayout layout(call, shape, elementBytesOf(transfer));
  if (layout.isEmpty()) return;
  const Access target = bindTarget(call, transfer, layout.written());
  const Access source = bindSource(call, transfer, blockAlignedRows(rows));

  Access workspace = source;
  workspace.footprint = spacedRows(rows.count, rows.length, rows.targetGap);
  const std::span<std::byte> memory =
      call.scratch(std::max(workspace.footprint.extent(), layout.read().extent()));
  std::ranges::fill(memory, std::byte{});
  workspace.data = memory.data();

  call.issue(path->pipe, Flow::Mixed, std::array{target, source});
  moveElements(call, workspace, source);
  layout.move(target.data, workspace.data);
  handOver(call, path->pipe, target);
}

void copyNzToNd(const Transfer& transfer, const NzToNd& shape, Site at) {
  constexpr int64_t kColumnWidth = 16;
  constexpr int64_t kMostSide = 8192;
  const Call call(calls::kDataCopyToNz, at);
  const Path* path = choosePath(call, kToNdPaths, transfer, "of NZ to ND ");
  if (path == nullptr) return;
  call.requireRange("ndNum", shape.matrices, 0, kMostCopyRows);
  call.requireRange("nValue", shape.rows, 1, kMostSide);
  call.requireRange("dValue", shape.columns, 1, kMostSide);
  if (shape.columns % kColumnWidth != 0) {
    call.fault(Kind::BadParameter, "got dValue = {}, which is no multiple of 16", shape.columns);
  }
  call.checkField("srcNStride", shape.sourceColumnStride, 0, 4096);
  requireStride(call, "srcNdMatrixStride", shape.sourceMatrixStride, shape.matrices, 512);
  requireStride(call, "dstDStride", shape.targetRowStride, shape.rows, UINT16_MAX);
  requireStride(call, "dstNdMatrixStride", shape.targetMatrixStride, shape.matrices, UINT16_MAX);

  const uint64_t size = elementBytesOf(transfer);
  const auto axis = [size](uint64_t count, uint64_t elements) {
    return Axis{count, elements * size};
  };
  const std::array sourceAxes = {
      axis(shape.columns / kColumnWidth, shape.sourceColumnStride * kColumnWidth),
      axis(shape.rows, kColumnWidth),
      axis(shape.matrices, shape.sourceMatrixStride * kColumnWidth * kColumnWidth)};
  const std::array targetAxes = {axis(shape.rows, shape.targetRowStride),
                                 axis(shape.matrices, shape.targetMatrixStride)};
  runTransfer(call, path->pipe, transfer, gridOf(call, {0, shape.columns * size}, targetAxes),
              gridOf(call, {0, kColumnWidth * size}, sourceAxes));
}

}  // namespace foothill::isa
