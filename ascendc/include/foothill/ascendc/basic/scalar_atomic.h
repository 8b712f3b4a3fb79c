// Atomic operations of the scalar unit on global memory. Each returns the element's old value.
#pragma once

#include "foothill/ascendc/basic/mask.h"
#include "foothill/isa/scalar_atomic.h"

namespace AscendC {
namespace detail {

template <class T>
FOOTHILL_INLINE T updated(ScalarAtomic kind, void* address, T value, T expected, Site at) {
  return fromScalarBits<T>(updateAtomically(
      {kind, kElementType<T>, address, scalarBits(value), scalarBits(expected)}, at));
}

}  // namespace detail

#define FOOTHILL_ATOMIC(name, kind)                                                    \
  template <class T>                                                                   \
  FOOTHILL_INLINE PrimT<T> name(T* address, PrimT<T> value, FOOTHILL_AT) {             \
    return detail::updated(detail::ScalarAtomic::kind, (void*)address, value, {}, at); \
  }
FOOTHILL_ATOMIC(AtomicAdd, Add)
FOOTHILL_ATOMIC(AtomicMax, Max)
FOOTHILL_ATOMIC(AtomicMin, Min)
FOOTHILL_ATOMIC(AtomicExch, Exchange)
#undef FOOTHILL_ATOMIC

template <class T>
FOOTHILL_INLINE PrimT<T> AtomicCas(T* address, PrimT<T> expected, PrimT<T> value, FOOTHILL_AT) {
  return detail::updated(detail::ScalarAtomic::CompareAndSwap, (void*)address, value, expected, at);
}

}  // namespace AscendC
