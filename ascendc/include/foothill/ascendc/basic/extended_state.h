// What a kernel on the 950 can reset, ask and mark, beyond the calls of state.h.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/constants.h"
#include "foothill/ascendc/basic/state.h"

namespace AscendC {

template <int8_t startBit, int8_t endBit>
void ResetCtrlSpr(FOOTHILL_AT) {
  static_assert(0 <= startBit && startBit <= endBit && endBit < 64, "no such bits in CTRL");
  detail::resetControlField({startBit, endBit}, at);
}

}  // namespace AscendC
