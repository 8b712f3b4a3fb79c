// What all high-level calls share. A call fills a descriptor for the library, in which a null
// scratch address means "borrow the free rest of UB".
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/mask.h"

namespace AscendC::detail {

/// The type of a `sharedTmpBuffer` parameter.
using Scratch = const LocalTensor<uint8_t>&;

}  // namespace AscendC::detail
