// The end of every transfer into global memory, which obeys the core's atomic mode.
#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/device/call.h"

namespace foothill::device {

/// `Call::global` for the operand "dst" of a transfer: a `Write`, or under an atomic mode `Atomic`.
Access bindGlobalTarget(const Call& call, const void* address, uint16_t elementBits,
                        const Footprint& footprint, ElementType tensorType = ElementType::Other);

/// Writes `packed`, the operand's elements side by side, or combines them with what memory holds.
/// `target` comes from `bindGlobalTarget`, and the instruction has been issued.
void storeGlobal(const Call& call, const Access& target, const std::byte* packed);

}  // namespace foothill::device
