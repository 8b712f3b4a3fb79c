#pragma once

#include <cstdint>

namespace foothill::isa {

/// `clock()` in device code: the host's time since the first call, in the chip's cycles. Each of a
/// core's readings exceeds the one before.
uint64_t readClock();

}  // namespace foothill::isa
