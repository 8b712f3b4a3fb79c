// The atomic mode, in which transfers into global memory combine with what is there.
#pragma once

#include "foothill/ascendc/basic/types.h"
#include "foothill/isa/control.h"

namespace AscendC {

template <class T>
FOOTHILL_INLINE void SetAtomicAdd(FOOTHILL_AT) {
  detail::setAtomicMode(detail::AtomicKind::Add, detail::kElementType<T>, at);
}

template <class T>
FOOTHILL_INLINE void SetAtomicMax(FOOTHILL_AT) {
  detail::setAtomicMode(detail::AtomicKind::Max, detail::kElementType<T>, at);
}

template <class T>
FOOTHILL_INLINE void SetAtomicMin(FOOTHILL_AT) {
  detail::setAtomicMode(detail::AtomicKind::Min, detail::kElementType<T>, at);
}

template <class T>
FOOTHILL_INLINE void SetAtomicType(FOOTHILL_AT) {
  detail::setAtomicType(detail::kElementType<T>, at);
}

inline void DisableDmaAtomic() { detail::clearAtomicMode(); }
inline void SetAtomicNone() { detail::clearAtomicMode(); }

}  // namespace AscendC
