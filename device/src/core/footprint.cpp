#include "foothill/device/footprint.h"

namespace foothill::device {
namespace {

uint64_t totalBytes(std::span<const Run> runs) {
  uint64_t bytes = 0;
  for (const Run& run : runs) bytes += run.bytes;
  return bytes;
}

}  // namespace

Footprint Footprint::rows(uint64_t rowBytes, uint64_t stride, uint64_t bytes) {
  if (stride == rowBytes || bytes <= rowBytes) return contiguous(bytes);
  return Footprint(bytes, 0, rowBytes, stride, {}).measureExtent();
}

Footprint Footprint::patterned(std::span<const Run> pattern, uint64_t stride, uint64_t bytes) {
  const uint64_t rowBytes = totalBytes(pattern);
  if (rowBytes == 0 || bytes == 0) return {};
  if (pattern.size() == 1 && pattern[0].offset == 0) return rows(rowBytes, stride, bytes);
  return Footprint(bytes, 0, rowBytes, stride, pattern).measureExtent();
}

Footprint Footprint::listed(std::span<const Run> runs) {
  return patterned(runs, 0, totalBytes(runs));
}

Footprint& Footprint::measureExtent() {
  // The last row may be short, so the one before it can reach further.
  const uint64_t lastRow = (bytes_ - 1) / rowBytes_;
  const uint64_t skipped = (lastRow == 0 ? 0 : lastRow - 1) * rowBytes_;
  forEachRun(skipped, bytes_ - skipped, [this](uint64_t offset, uint64_t bytes) {
    extent_ = std::max(extent_, offset + bytes);
  });
  return *this;
}

}  // namespace foothill::device
