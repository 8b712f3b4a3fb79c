#pragma once

#include "foothill/ascendc/basic/types.h"
#include "foothill/isa/cross_core.h"

namespace AscendC {

template <bool isAIVOnly = true>
FOOTHILL_INLINE void SyncAll(FOOTHILL_AT) {
  detail::syncAll(isAIVOnly, at);
}

}  // namespace AscendC
