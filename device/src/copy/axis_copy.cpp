// The NDDMA copy: elements along up to five axes, each with its own strides and padding.
#include <algorithm>
#include <bit>

#include "copy/path.h"
#include "foothill/device/vector/overlap.h"
#include "foothill/isa/extended_copy.h"
#include "memory/run_list.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr Path kPaths[] = {
    {Space::Global, Space::Ub, Pipe::Mte2, Unit::Vector, forms::kCopyAlongAxes}};

int64_t signedStride(const CopyAxis& axis) {
  constexpr int kUnusedBits = 64 - 40;
  return static_cast<int64_t>(axis.sourceStride << kUnusedBits) >> kUnusedBits;
}

/// How many elements the copy writes, with its padding.
uint64_t checkedElements(const Call& call, std::span<const CopyAxis> axes, uint32_t size) {
  constexpr int64_t kMost = (1 << 20) - 1;
  if (std::ranges::find(axes, 0U, &CopyAxis::size) != axes.end()) {
    call.warn(Kind::BadParameter, "got a loopSize of 0, and is documented from 1; skip the call");
    return 0;
  }
  const uint64_t capacity = call.core().chip().capacity(Space::Ub);
  uint64_t elements = 1;
  for (const CopyAxis& axis : axes) {
    call.requireRange("loopSize", axis.size, 1, kMost);
    call.requireRange("loopLpSize", axis.left, 0, UINT8_MAX);
    call.requireRange("loopRpSize", axis.right, 0, UINT8_MAX);
    const uint64_t padded = axis.left + axis.size + axis.right;
    if (padded > 1) call.requireRange("loopDstStride", axis.targetStride, 0, kMost);
    elements *= padded;
    if (elements * size > capacity) {
      call.fault(Kind::LocalOutOfBounds, "writes more than the {} bytes of UB", capacity);
    }
  }
  return elements;
}

/// Lists what is read, where that goes, and what gets the padding value, in the same order.
class Layout {
 public:
  Layout(const Call& call, const AxisCopy& shape, uint32_t size, uint64_t elements)
      : read(call, elements),
        written(call, elements),
        filled(call, elements),
        shape_(shape),
        size_(size) {
    for (const CopyAxis& axis : std::span(shape.axes, shape.axisCount)) {
      behind -= std::min<int64_t>(signedStride(axis), 0) * (axis.size - 1) * size;
    }
    visit(shape.axisCount - 1, behind, 0, false);
  }

  RunList read;
  RunList written;
  RunList filled;
  /// How far the lowest source byte lies before the source's address. `read` counts from there.
  uint64_t behind = 0;

 private:
  void add(uint64_t source, uint64_t target, uint64_t bytes, bool isFiller) {
    if (isFiller) return filled.add(target, bytes);
    read.add(source, bytes);
    written.add(target, bytes);
  }

  void visit(uint32_t level, uint64_t source, uint64_t target, bool isFiller) {
    const CopyAxis& axis = shape_.axes[level];
    const int64_t sourceStep = signedStride(axis) * size_;
    const uint64_t targetStep = uint64_t{axis.targetStride} * size_;
    const int64_t last = axis.size - 1;
    const bool isOneRun = level == 0 && sourceStep == size_ && axis.targetStride == 1;
    for (int64_t at = -int64_t{axis.left}; at <= last + axis.right; ++at, target += targetStep) {
      const int64_t nearest = std::clamp<int64_t>(at, 0, last);
      const uint64_t from = source + (nearest * sourceStep);
      const bool fills = isFiller || (at != nearest && !shape_.padsWithNearest);
      if (level > 0) {
        visit(level - 1, from, target, fills);
      } else if (isOneRun && at == 0) {
        add(from, target, axis.size * targetStep, fills);
        at = last;
        target += last * targetStep;
      } else {
        add(from, target, size_, fills);
      }
    }
  }

  const AxisCopy& shape_;
  uint32_t size_;
};

}  // namespace

void copyAlongAxes(const Transfer& transfer, const AxisCopy& shape, Site at) {
  const Call call(calls::kDataCopy, at);
  const Path* path = choosePath(call, kPaths, transfer, "with NdDmaParams ");
  if (path == nullptr) return;
  call.requireRange("dim", shape.axisCount, 1, kMostCopyAxes);
  const uint32_t size = elementBytesOf(transfer);
  call.requireRange("sizeof(T)", size, 1, sizeof(shape.padValue));
  const std::span axes(shape.axes, shape.axisCount);
  const uint64_t elements = checkedElements(call, axes, size);
  if (elements == 0) return;
  const auto pads = [](const CopyAxis& axis) { return axis.left + axis.right != 0; };
  if (size > 4 && std::ranges::any_of(axes, pads) &&
      (shape.padsWithNearest || shape.padValue != 0)) {
    call.report(Kind::BadParameter, "can pad 64-bit elements only with the constant 0");
  }

  const Layout layout(call, shape, size, elements);
  const auto lowest = reinterpret_cast<uintptr_t>(transfer.source.global) - layout.behind;
  Role role = roleIn(transfer, AccessKind::Write);
  role.alignment = std::bit_floor(size);
  const LocalAddress& tensor = *transfer.target.local;
  const Access accesses[] = {
      call.local(tensor, role, layout.written.footprint()),
      call.global(reinterpret_cast<const void*>(lowest), roleIn(transfer, AccessKind::Read),
                  layout.read.footprint()),
      call.local(tensor, role, layout.filled.footprint())};
  const auto& [target, source, filler] = accesses;
  call.issue(path->pipe, Flow::InOrder,
             std::span(accesses).first(layout.filled.bytes() == 0 ? 2 : 3));
  checkWrittenOnce(call, target, "let each loopDstStride cover the axes inside it");

  filler.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    for (uint64_t done = 0; done < bytes; done += size) {
      std::memcpy(filler.data + offset + done, &shape.padValue, size);
    }
  });
  unpack(target, call.packed(source));
}

void invalidateAxisCopyCache(Site at) { Call(calls::kNdDmaDci, at).requireSupport(); }

}  // namespace foothill::isa
