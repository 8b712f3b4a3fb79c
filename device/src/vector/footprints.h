// Footprints that depend on data or on a layout, and so are listed run by run.
#pragma once

#include <cstdint>

#include "foothill/device/call.h"
#include "foothill/isa/vector.h"
#include "memory/run_list.h"

namespace foothill::device {

/// The first `count` blocks of an operand, whatever the mask.
Footprint blocksOf(const Call& call, const isa::VectorOperand& operand, uint64_t count);

/// The `size` bytes at `base` plus each of the 32-bit `offsets`, which must be aligned to it.
Footprint footprintAt(const Call& call, const Access& offsets, uint32_t base, uint32_t size);

/// Gives `target` the elements of `source`, in order. All are read before any is written.
void gatherElements(const Call& call, const Access& target, const Access& source);

}  // namespace foothill::device
