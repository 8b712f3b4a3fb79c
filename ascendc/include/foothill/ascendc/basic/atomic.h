// The atomic mode, in which transfers into global memory combine with what is there.
#pragma once

#include <cstdint>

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

enum class AtomicDtype : uint8_t {
  ATOMIC_NONE,
  ATOMIC_F32,
  ATOMIC_F16,
  ATOMIC_S16,
  ATOMIC_S32,
  ATOMIC_S8,
  ATOMIC_BF16
};
enum class AtomicOp : uint8_t { ATOMIC_SUM };

/// The reference does not say which stores obey this, so any store to GM under it is a fault.
template <AtomicDtype type, AtomicOp operation>
void SetStoreAtomicConfig(FOOTHILL_AT) {
  detail::setStoreAtomics({static_cast<uint16_t>(type), static_cast<uint16_t>(operation)}, at);
}

inline void GetStoreAtomicConfig(uint16_t& type, uint16_t& operation, FOOTHILL_AT) {
  const detail::StoreAtomics config = detail::storeAtomics(at);
  type = config.type;
  operation = config.operation;
}

}  // namespace AscendC
