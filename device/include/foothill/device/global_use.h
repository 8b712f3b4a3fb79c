// What a task of a stream did to global memory, for the check that tasks and the host are ordered.
#pragma once

#include <cstdint>
#include <vector>

namespace foothill::device {

/// `rows` runs of `bytes` each, whose starts are `stride` apart.
struct GlobalUse {
  enum class Kind : uint8_t { Read, Write, Atomic };

  Kind kind;
  uintptr_t begin;
  uint64_t bytes;
  uint64_t stride = 0;  ///< more than `bytes`, if there are several rows
  uint64_t rows = 1;

  bool operator==(const GlobalUse&) const = default;
  uintptr_t end() const { return begin + ((rows - 1) * stride) + bytes; }
};

using GlobalUses = std::vector<GlobalUse>;

struct TaskUses {
  GlobalUses seen;
  bool areAll = true;  ///< false for a kernel whose raw accesses are not checked
};

}  // namespace foothill::device
