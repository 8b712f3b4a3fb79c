#pragma once

#include <cstddef>
#include <cstdint>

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
  Footprint footprint() const { return repeated(0, bytes_); }

 private:
  Run* runs_;
  size_t count_ = 0;
  uint64_t end_ = 0;
  uint64_t bytes_ = 0;
};

}  // namespace foothill::device
