// The variables that a kernel has declared in on-chip memory.
#pragma once

#include <vector>

#include "foothill/device/core.h"

namespace foothill::device {

class StaticArrays : public CoreState {
 public:
  struct Array {
    const void* key;  ///< stands for the declaration
    Space space;
    uint32_t begin;
    uint32_t end;  ///< after the padding that aligns the next one
  };

  /// Gives the declaration its memory, unless it has some. The kernel stops if it does not fit.
  const Array& place(Core& core, Space space, const void* key, uint64_t bytes, Site at);

  /// The array that holds this byte, or null.
  const Array* find(Space space, uint64_t offset) const {
    for (const Array& array : arrays_) {
      if (array.space == space && offset >= array.begin && offset < array.end) return &array;
    }
    return nullptr;
  }

  /// Whether a device has nothing in the `bytes` after the UB array that starts at `begin`. There
  /// the last array is the highest, but here it is the lowest.
  bool precedesFreeUb(Core& core, uint64_t begin, uint64_t bytes) const;

 private:
  std::vector<Array> arrays_;
};

}  // namespace foothill::device
