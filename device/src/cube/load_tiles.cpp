// The 950's loads of rectangles of fractals, and its copy from L1 to UB.
#include <array>
#include <cstdlib>

#include "copy/path.h"
#include "cube/operand.h"
#include "foothill/device/block_cores.h"
#include "foothill/isa/cube_tiles.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr int64_t kMostSteps = 255;

/// `count` runs of `runBytes`, of which the first is `first` bytes into `source`.
Access readRuns(const Call& call, CopyEnd source, Role role, uint64_t first, int64_t stride,
                uint64_t count, uint64_t runBytes) {
  const auto distance = static_cast<uint64_t>(std::abs(stride));
  Footprint footprint = Footprint::rows(runBytes, distance, count * runBytes);
  if (stride < 0) {
    const uint64_t descent = (count - 1) * distance;
    if (descent > first) call.fault(Kind::BadParameter, "steps back past the start of 'src'");
    first -= descent;
    RunList runs(call, count);
    for (uint64_t left = count; left > 0; --left) runs.add((left - 1) * distance, runBytes);
    footprint = runs.footprint();
  }
  return readFrom(call, source, role, first, footprint);
}

/// The rows of the source become the columns of the target, a square at a time.
void loadTransposed(const Call& call, TypedAddress target, const Access& source,
                    const TileLoad& load) {
  const uint64_t width = fractalColumns(target.type);
  const uint64_t squareRows = std::max<uint64_t>(width / kFractalRows, 1);
  const uint64_t squareColumns = std::max<uint64_t>(kFractalRows / width, 1);
  if (load.rows % squareRows != 0 || load.columns % squareColumns != 0) {
    call.fault(Kind::BadParameter, "transposes {} only with {} a multiple of {}",
               nameOf(target.type), squareRows > 1 ? "mStep" : "kStep", squareRows * squareColumns);
  }
  const uint64_t columnBytes = load.columns / squareColumns * squareRows * kFractalBytes;
  const uint64_t columns = load.rows / squareRows * squareColumns;
  const uint64_t stride = load.targetStride * kFractalBytes;
  const Access accesses[] = {
      call.local(withRoomForPadding(target.address), roleOf("dst", AccessKind::Write, target.type),
                 Footprint::rows(columnBytes, stride, columns * columnBytes)),
      source};
  call.issue(Pipe::Mte1, Flow::Mixed, accesses);

  const std::byte* fractals = call.packed(source);
  const uint64_t partBytes = squareRows * kFractalBytes;
  alignas(64) std::byte square[4 * kFractalBytes];
  alignas(64) std::byte turned[4 * kFractalBytes];
  for (uint64_t row = 0; row < load.rows; row += squareRows) {
    for (uint64_t column = 0; column < load.columns; column += squareColumns) {
      for (uint64_t part = 0; part < squareColumns; ++part) {
        std::memcpy(square + (part * partBytes),
                    fractals + ((((column + part) * load.rows) + row) * kFractalBytes), partBytes);
      }
      transposeFractals(target.type, square, turned);
      for (uint64_t part = 0; part < squareColumns; ++part) {
        const uint64_t place = (((row / squareRows * squareColumns) + part) * stride) +
                               (column / squareColumns * partBytes);
        std::memcpy(accesses[0].data + place, turned + (part * partBytes), partBytes);
      }
    }
  }
}

void moveRuns(const Call& call, Pipe pipe, const Access& target, const Access& source) {
  call.issue(pipe, Flow::InOrder, std::array{target, source});
  moveElements(call, target, source);
}

void copyToUb(const Call& call, const Transfer& transfer, uint32_t vectorCore,
              const Footprint& written, const Footprint& read) {
  if (transfer.source.local == nullptr || transfer.target.local == nullptr) {
    call.fault(Kind::BadParameter, "needs 'src' in L1 and 'dst' in UB");
  }
  call.requireSpace(*transfer.source.local, "src", Space::L1);
  if (read.bytes() == 0) return;
  const Access target = bindInVectorCore(call, *transfer.target.local, vectorCore,
                                         roleIn(transfer, AccessKind::Write), written);
  moveRuns(call, Pipe::Mte1, target, bindSource(call, transfer, read));
  handOver(call, Pipe::Mte1, target);
}

}  // namespace

void loadTile(TypedAddress target, CopyEnd source, const TileLoad& load, bool transpose, Site at) {
  const Call call(calls::kLoadData2DV2, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport(target.type);
  call.requireRange("mStep", load.rows, 0, kMostSteps);
  call.requireRange("kStep", load.columns, 0, kMostSteps);
  if (load.rows == 0 || load.columns == 0) return;
  const bool fromGlobal = source.local == nullptr;
  if (fromGlobal) {
    call.requireSpace(target.address, "dst", Space::L1);
  } else {
    requireOperandSpace(call, target.address);
  }
  const int64_t stride = load.sourceStride;
  // Far beyond any memory, and small enough not to overflow as a number of bytes.
  const uint64_t first =
      std::min((load.firstColumn * static_cast<uint64_t>(std::abs(stride))) + load.firstRow,
               uint64_t{1} << 48);
  const uint64_t columnBytes = load.rows * kFractalBytes;
  const Access read =
      readRuns(call, source, roleOf("src", AccessKind::Read, target.type), first * kFractalBytes,
               stride * static_cast<int64_t>(kFractalBytes), load.columns, columnBytes);
  if (transpose && !fromGlobal) return loadTransposed(call, target, read, load);
  const Access written = call.local(
      fromGlobal ? target.address : withRoomForPadding(target.address),
      roleOf("dst", AccessKind::Write, target.type),
      Footprint::rows(columnBytes, load.targetStride * kFractalBytes, load.columns * columnBytes));
  moveRuns(call, fromGlobal ? Pipe::Mte2 : Pipe::Mte1, written, read);
}

void loadTileScales(const LocalAddress& operand, const LocalAddress& source, const TileLoad& load,
                    Site at) {
  const Call call(calls::kLoadScales, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport();
  call.requireRange("xStep", load.rows, 0, kMostSteps);
  call.requireRange("yStep", load.columns, 0, kMostSteps);
  if (load.rows == 0 || load.columns == 0) return;
  const int64_t stride = load.sourceStride;
  const uint64_t first =
      std::min((load.firstRow * static_cast<uint64_t>(std::abs(stride))) + load.firstColumn,
               uint64_t{1} << 48);
  const uint64_t rowBytes = load.columns * kScaleFractalBytes;
  const Access read =
      readRuns(call, {&source, nullptr}, {"srcMx", AccessKind::Read, 8}, first * kScaleFractalBytes,
               stride * static_cast<int64_t>(kScaleFractalBytes), load.rows, rowBytes);
  const Access written = bindScales(
      call, operand, AccessKind::Write,
      Footprint::rows(rowBytes, load.targetStride * kScaleFractalBytes, load.rows * rowBytes));
  moveRuns(call, Pipe::Mte1, written, read);
}

void loadTransposedFractals(TypedAddress target, const LocalAddress& source,
                            const FractalLoad& load, uint32_t sourceGapWithin,
                            uint32_t targetGapWithin, Site at) {
  const Call call(calls::kLoadDataWithTransposeV2, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport(target.type);
  call.requireRange("repeatTimes", load.repeats, 0, kMostSteps);
  if (load.repeats == 0) return;
  call.requireSpace(target.address, "dst", Space::L0B);
  const uint64_t descent = load.backwards ? uint64_t{load.repeats - 1} * load.sourceStride : 0;
  if (descent > load.first) call.fault(Kind::BadParameter, "steps back past the start of 'src'");

  // A repeat of 32-bit elements has two squares.
  const bool isWide = bitsOf(target.type) == 32;
  const uint64_t perSquare = isWide ? 2 : fractalColumns(target.type) / kFractalRows;
  const uint64_t perRepeat = isWide ? 2 * perSquare : perSquare;
  RunList read(call, load.repeats * perRepeat);
  RunList written(call, load.repeats * perRepeat);
  for (uint64_t repeat = 0; repeat < load.repeats; ++repeat) {
    const uint64_t from = (load.backwards ? load.repeats - 1 - repeat : repeat) * load.sourceStride;
    const uint64_t to = repeat * (load.targetGap + 1);
    for (uint64_t part = 0; part < perRepeat; ++part) {
      read.add((from + (part * (sourceGapWithin + 1))) * kFractalBytes, kFractalBytes);
      written.add((to + (part * (targetGapWithin + 1))) * kFractalBytes, kFractalBytes);
    }
  }
  const Access accesses[] = {
      call.local(target.address, roleOf("dst", AccessKind::Write, target.type),
                 written.footprint()),
      readFrom(call, {&source, nullptr}, roleOf("src", AccessKind::Read, target.type),
               (load.first - descent) * kFractalBytes, read.footprint())};
  call.issue(Pipe::Mte1, Flow::Mixed, accesses);
  const std::byte* squares = call.packed(accesses[1]);
  const std::span<std::byte> turned = call.scratch(read.bytes());
  for (uint64_t done = 0; done < turned.size(); done += perSquare * kFractalBytes) {
    transposeFractals(target.type, squares + done, &turned[done]);
  }
  unpack(accesses[0], turned.data());
}

void copyToVectorCore(const Transfer& transfer, const CopyRows& rows, uint32_t vectorCore,
                      Site at) {
  const Call call(calls::kDataCopyL1ToUb, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport(transfer.type);
  call.checkField("blockCount", rows.count, 0, kMostCopyRows);
  const auto withGap = [&](int64_t gap) {
    return spacedRows(rows.count, rows.length * kBlockBytes, gap * kBlockBytes);
  };
  copyToUb(call, transfer, vectorCore, withGap(rows.targetGap), withGap(rows.sourceGap));
}

void copyToVectorCore(const Transfer& transfer, uint32_t count, uint32_t vectorCore, Site at) {
  const Call call(calls::kDataCopyL1ToUb, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireSupport(transfer.type);
  const uint64_t asked = divideUp(uint64_t{count} * transfer.elementBits, 8);
  const Footprint moved = Footprint::contiguous(alignDown(asked, kBlockBytes));
  if (moved.bytes() != asked) {
    call.report(Kind::TruncatedCopy, "is asked for {} elements ({} bytes), but moves only {} bytes",
                count, asked, moved.bytes());
  }
  copyToUb(call, transfer, vectorCore, moved, moved);
}

}  // namespace foothill::isa
