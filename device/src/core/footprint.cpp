#include "foothill/device/footprint.h"

namespace foothill::device {
namespace {

uint64_t totalBytes(std::span<const Run> runs) {
  uint64_t bytes = 0;
  for (const Run& run : runs) bytes += run.bytes;
  return bytes;
}

/// Of the first `bytes` of one row.
uint64_t extentOf(std::span<const Run> row, uint64_t bytes) {
  uint64_t extent = 0;
  for (const Run& run : row) {
    const uint64_t taken = std::min(run.bytes, bytes);
    if (taken != 0) extent = std::max(extent, run.offset + taken);
    bytes -= taken;
  }
  return extent;
}

uint64_t extentOf(std::span<const Run> row, uint64_t rowBytes, uint64_t stride, uint64_t bytes) {
  const uint64_t lastRow = (bytes - 1) / rowBytes;
  const uint64_t lastBytes = bytes - (lastRow * rowBytes);
  const uint64_t extent = (lastRow * stride) + extentOf(row, lastBytes);
  if (lastRow == 0 || lastBytes == rowBytes) return extent;
  // The last row is short, so the one before it can reach further.
  return std::max(extent, ((lastRow - 1) * stride) + extentOf(row, rowBytes));
}

}  // namespace

Footprint Footprint::rows(uint64_t rowBytes, uint64_t stride, uint64_t bytes) {
  if (stride == rowBytes || bytes <= rowBytes) return contiguous(bytes);
  const Run row{0, rowBytes};
  return {bytes, extentOf({&row, 1}, rowBytes, stride, bytes), rowBytes, stride, {}};
}

Footprint Footprint::patterned(std::span<const Run> pattern, uint64_t stride, uint64_t bytes) {
  const uint64_t rowBytes = totalBytes(pattern);
  if (rowBytes == 0 || bytes == 0) return {};
  if (pattern.size() == 1 && pattern[0].offset == 0) return rows(rowBytes, stride, bytes);
  return {bytes, extentOf(pattern, rowBytes, stride, bytes), rowBytes, stride, pattern};
}

Footprint Footprint::listed(std::span<const Run> runs) {
  return patterned(runs, 0, totalBytes(runs));
}

Footprint Footprint::scattered(std::span<const uint32_t> places, uint32_t pieceBytes,
                               uint32_t highest) {
  const uint64_t bytes = places.size() * pieceBytes;
  Footprint footprint(bytes, uint64_t{highest} + pieceBytes, bytes, 0, {});
  footprint.list_ = places.data();
  footprint.listSize_ = static_cast<uint32_t>(places.size());
  footprint.pieceBytes_ = pieceBytes;
  return footprint;
}

Run Footprint::joinPieces(uint64_t position, uint64_t end) const {
  const uint32_t* place = &places()[position / pieceBytes_];
  const uint64_t within = position % pieceBytes_;
  Run run{*place + within, pieceBytes_ - within};
  while (position + run.bytes < end && *++place == run.offset + run.bytes) run.bytes += pieceBytes_;
  return {run.offset, std::min(run.bytes, end - position)};
}

}  // namespace foothill::device
