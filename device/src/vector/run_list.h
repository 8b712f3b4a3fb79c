// Footprints that depend on data or on a layout, and so are listed run by run.
#pragma once

#include <cstdint>
#include <span>

#include "foothill/device/call.h"
#include "foothill/isa/vector.h"

namespace foothill::device {

/// Collects up to `capacity` runs in scratch memory, and joins those that follow each other.
class RunList {
 public:
  RunList(const Call& call, uint64_t capacity) : runs_(call.scratch<Run>(capacity).data()) {}

  void add(uint64_t offset, uint64_t bytes) {
    if (count_ != 0 && offset == end_) {
      runs_[count_ - 1].bytes += bytes;
    } else {
      runs_[count_++] = {offset, bytes};
    }
    end_ = offset + bytes;
    bytes_ += bytes;
  }

  uint64_t bytes() const { return bytes_; }
  /// The runs as one row, repeated at a stride up to a total of `bytes`.
  Footprint repeated(uint64_t stride, uint64_t bytes) const {
    return Footprint::patterned({runs_, count_}, stride, bytes);
  }
  Footprint once() const { return repeated(0, bytes_); }

 private:
  Run* runs_;
  size_t count_ = 0;
  uint64_t end_ = 0;
  uint64_t bytes_ = 0;
};

/// The first `count` blocks of an operand, whatever the mask.
Footprint blocksOf(const Call& call, const isa::VectorOperand& operand, uint64_t count);

/// The `size` bytes at `base` plus each of the 32-bit `offsets`, which must be aligned to it.
Footprint footprintAt(const Call& call, const Access& offsets, uint32_t base, uint32_t size);

/// Gives `target` the elements of `source`, in order. All are read before any is written.
void gatherElements(const Call& call, const Access& target, const Access& source);

}  // namespace foothill::device
