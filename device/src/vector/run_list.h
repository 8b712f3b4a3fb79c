// Footprints that depend on data or on a layout, and so are listed run by run.
#pragma once

#include <cstdint>
#include <span>

#include "foothill/device/call.h"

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

/// The eight blocks of each repeat of an operand that has no mask.
inline Footprint blocksOf(const Call& call, uint32_t blockStride, uint32_t repeatStride,
                          uint64_t repeats) {
  constexpr uint64_t kBlocks = 8;
  RunList blocks(call, kBlocks);
  for (uint64_t block = 0; block < kBlocks; ++block) {
    blocks.add(block * blockStride * kBlockBytes, kBlockBytes);
  }
  return blocks.repeated(uint64_t{repeatStride} * kBlockBytes, repeats * blocks.bytes());
}

/// Gives `target` the elements of `source`, in order. All are read before any is written.
inline void gatherElements(const Call& call, const Access& target, const Access& source) {
  std::byte* const packed = call.scratch(source.footprint.bytes()).data();
  std::byte* next = packed;
  source.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    // Most runs are one element, which a copy of a fixed size moves much faster.
    if (bytes == 2) {
      std::memcpy(next, source.data + offset, 2);
    } else if (bytes == 4) {
      std::memcpy(next, source.data + offset, 4);
    } else {
      std::memcpy(next, source.data + offset, bytes);
    }
    next += bytes;
  });
  unpack(target, packed);
}

}  // namespace foothill::device
