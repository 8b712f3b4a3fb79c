#pragma once

#include "foothill/device/catalog.h"
#include "foothill/isa/freed_ub.h"

namespace foothill::device {

/// All of UB, with the parts that the compiler keeps.
inline uint32_t wholeUbBytes(const Family& family) {
  return kFamilies[family.column].ubBytes + family.vectorStackBytes + family.freeableLibraryBytes;
}

/// A twin of `chip` with the larger UB that was noted for this kernel, or null if none was.
const Chip* withFreedUb(const Chip& chip, void (*entry)(const void*));

}  // namespace foothill::device
