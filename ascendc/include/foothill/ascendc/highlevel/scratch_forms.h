#pragma once

#include "foothill/ascendc/highlevel/common.h"

/// Defines a call without and with its `sharedTmpBuffer` parameter. `FORM(scratch, ...)` gets the
/// address for the descriptor, and the parameter with its comma, if there is one.
#define FOOTHILL_SCRATCH_FORMS(FORM) \
  FORM(nullptr, )                    \
  FORM(&sharedTmpBuffer.address_, detail::Scratch sharedTmpBuffer, )
