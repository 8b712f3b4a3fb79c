// What all high-level calls share. A call fills a descriptor for the library, in which a null
// scratch address means "borrow the free rest of UB".
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/mask.h"

namespace AscendC::detail {

/// The type of a `sharedTmpBuffer` parameter.
using Scratch = const LocalTensor<uint8_t>&;

}  // namespace AscendC::detail

/// Defines a call without and with its `sharedTmpBuffer` parameter. `FORM(scratch, ...)` gets the
/// address for the descriptor, and the parameter with its comma, if there is one.
#define FOOTHILL_SCRATCH_FORMS(FORM) \
  FORM(nullptr, )                    \
  FORM(&sharedTmpBuffer.address_, detail::Scratch sharedTmpBuffer, )
/// The same for a `FORM` that first takes arguments of its own.
#define FOOTHILL_SCRATCH_FORMS_OF(FORM, ...) \
  FORM(__VA_ARGS__, nullptr, )               \
  FORM(__VA_ARGS__, &sharedTmpBuffer.address_, detail::Scratch sharedTmpBuffer, )
