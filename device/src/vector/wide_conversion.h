#pragma once

#include "foothill/device/convert.h"

namespace foothill::device {

/// `convert`, but also for the pairs of casts.def that have a double or complex type.
void convertAnyPair(const Conversion& conversion, void* target, const void* source, size_t count);

}  // namespace foothill::device
