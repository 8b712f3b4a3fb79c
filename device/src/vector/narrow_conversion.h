#pragma once

#include "foothill/device/convert.h"

namespace foothill::device {

/// `convert`, where either type is a real one of at most 8 bits.
void convertNarrow(const Conversion& conversion, void* target, const void* source, size_t count);

}  // namespace foothill::device
