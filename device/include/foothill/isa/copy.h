#pragma once

#include <cstdint>

#include "foothill/isa/element_type.h"
#include "foothill/isa/memory.h"

namespace foothill::isa {

/// One end of a copy: a local tensor, or else global memory.
struct CopyEnd {
  const LocalAddress* local;
  const void* global;
};

/// Rows of a copy. Lengths and gaps are in 32-byte blocks.
struct BlockRows {
  int64_t count;
  int64_t length;
  int64_t sourceGap;
  int64_t targetGap;
};

/// As on a device, the length is rounded down to whole blocks.
void copyElements(CopyEnd target, CopyEnd source, ElementType type, uint32_t elementBits,
                  uint64_t count, Site at);
void copyBlocks(CopyEnd target, CopyEnd source, ElementType type, const BlockRows& rows, Site at);

}  // namespace foothill::isa
