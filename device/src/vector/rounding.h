#pragma once

#include <cstdint>

#include "foothill/isa/cast.h"

namespace foothill::device {

/// Whether a magnitude goes up from `kept` when `rest`, out of twice `half`, is dropped.
constexpr bool roundsAway(isa::RoundMode mode, bool negative, uint64_t kept, uint64_t rest,
                          uint64_t half) {
  using enum isa::RoundMode;
  switch (mode) {
    case CAST_FLOOR: return negative && rest != 0;
    case CAST_CEIL: return !negative && rest != 0;
    case CAST_ROUND: return rest >= half;
    case CAST_TRUNC: return false;
    case CAST_ODD: return rest != 0 && kept % 2 == 0;
    default: return rest > half - (kept % 2);
  }
}

}  // namespace foothill::device
