#pragma once

#include "foothill/isa/cast.h"

namespace foothill::isa {

/// The scalar unit's conversion of a float. `result` is an element of type `to`.
void castScalar(void* result, ElementType to, float value, RoundMode mode, Site at);

}  // namespace foothill::isa
