// The C API's locks, scalar atomics and other scalar calls that only the 950 has.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/scalar.h"
#include "foothill/ascendc/c_api/sync.h"
#include "foothill/isa/mutex.h"
#include "foothill/isa/scalar_atomic.h"

enum ascMutexExecuteMode : uint8_t { ASC_LOCK_BLOCK, ASC_LOCK_NON_BLOCK };

namespace AscendC::detail {

/// For an operation that looks only at the bits of a `T`.
template <class T>
using BitsOf = std::conditional_t<sizeof(T) == sizeof(uint64_t), uint64_t,
                                  std::conditional_t<sizeof(T) == sizeof(uint32_t), uint32_t, T>>;

/// Works on the element as an `As`, and returns its old value.
template <class As, class T>
FOOTHILL_INLINE T updateAs(ScalarAtomic kind, void* address, T value, T expected, Site at) {
  return fromScalarBits<T>(updateAtomically(
      {kind, kElementType<As>, address, scalarBits(value), scalarBits(expected)}, at));
}

}  // namespace AscendC::detail

// clang-format off
FOOTHILL_ASC((), lock, (pipe_t pipe, uint8_t id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK),
             lockMutex(pipeOf(pipe), id, mode == ASC_LOCK_BLOCK, at))
FOOTHILL_ASC((), unlock, (pipe_t pipe, uint8_t id, ascMutexExecuteMode mode = ASC_LOCK_BLOCK),
             unlockMutex(pipeOf(pipe), id, mode == ASC_LOCK_BLOCK, at))

FOOTHILL_ASC_CROSS_CORE(intra, 4)

/// A device drops the lines that it has not yet written back. Here they reach memory.
FOOTHILL_INLINE void asc_dci(FOOTHILL_AT) { asc_dcci_entire_out(at); }

FOOTHILL_ASC((template <class T>), store_dev, (T* address, AscendC::PrimT<T> value),
             AscendC::WriteGmByPassDCache(address, value, at))
FOOTHILL_ASC((), set_store_atomic_config_v2, (uint16_t type, uint16_t operation),
             setStoreAtomics({type, operation}, at))

#define FOOTHILL_ATOMIC(name, kind, As, operand)                                              \
  template <class T, class Element = AscendC::PrimT<T>>                                       \
  FOOTHILL_INLINE Element asc_atomic_##name(T* address, AscendC::PrimT<T> value, FOOTHILL_AT) { \
    using namespace AscendC::detail;                                                          \
    return updateAs<As, Element>(ScalarAtomic::kind, (void*)address, operand, {}, at);        \
  }
FOOTHILL_ATOMIC(add,  Add,       Element,         value)
FOOTHILL_ATOMIC(sub,  Add,       Element,         negated(value))
FOOTHILL_ATOMIC(max,  Max,       Element,         value)
FOOTHILL_ATOMIC(min,  Min,       Element,         value)
FOOTHILL_ATOMIC(inc,  Increment, Element,         value)
FOOTHILL_ATOMIC(dec,  Decrement, Element,         value)
FOOTHILL_ATOMIC(and,  And,       BitsOf<Element>, value)
FOOTHILL_ATOMIC(or,   Or,        BitsOf<Element>, value)
FOOTHILL_ATOMIC(xor,  Xor,       BitsOf<Element>, value)
FOOTHILL_ATOMIC(exch, Exchange,  BitsOf<Element>, value)
#undef FOOTHILL_ATOMIC

template <class T, class Element = AscendC::PrimT<T>>
FOOTHILL_INLINE Element asc_atomic_cas(T* address, AscendC::PrimT<T> expected,
                                       AscendC::PrimT<T> value, FOOTHILL_AT) {
  using namespace AscendC::detail;
  return updateAs<BitsOf<Element>, Element>(ScalarAtomic::CompareAndSwap, (void*)address, value,
                                            expected, at);
}

#define FOOTHILL_SCALAR_CAST(suffix, mode)                                            \
  inline int32_t asc_float2int32_##suffix(float value, FOOTHILL_AT) {                 \
    return AscendC::Cast<float, int32_t, AscendC::RoundMode::CAST_##mode>(value, at); \
  }
FOOTHILL_SCALAR_CAST(rn, RINT)
FOOTHILL_SCALAR_CAST(rna, ROUND)
FOOTHILL_SCALAR_CAST(rd, FLOOR)
FOOTHILL_SCALAR_CAST(ru, CEIL)
#undef FOOTHILL_SCALAR_CAST
// clang-format on
