// The 950's atomic calls on one element, for threads and for scalar code.
#pragma once

#include <type_traits>

#include "foothill/ascendc/basic/mask.h"
#include "foothill/ascendc/simt/vectors.h"
#include "foothill/isa/lanes.h"

namespace foothill::simt {

template <class T>
struct NumberOf {
  using Type = T;
};
template <int fractionBits>
struct NumberOf<isa::Float16Pair<fractionBits>> {
  using Type = isa::Float16<fractionBits>;
};

template <class T>
using AtomicValue = std::remove_cv_t<AscendC::PrimT<T>>;

template <class T>
FOOTHILL_INLINE T update(isa::ScalarAtomic kind, void* address, T value, T expected, isa::Site at) {
  using Number = typename NumberOf<T>::Type;
  return AscendC::detail::fromScalarBits<T>(isa::foothill_lane_atomic(
      {kind, isa::kElementType<Number>, address, isa::scalarBits(value), isa::scalarBits(expected)},
      std::is_same_v<T, Number> ? 1 : 2, at));
}

template <class T>
FOOTHILL_INLINE T opposite(T value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(0 - static_cast<uint64_t>(value));
  } else {
    return -value;
  }
}

}  // namespace foothill::simt

// clang-format off
#define FOOTHILL_ATOMIC(name, kind, operand)                                                     \
  template <class T, class Value = foothill::simt::AtomicValue<T>>                               \
  FOOTHILL_INLINE Value name(T* address, foothill::simt::AtomicValue<T> value, FOOTHILL_AT) {    \
    return foothill::simt::update<Value>(foothill::isa::ScalarAtomic::kind, (void*)address,      \
                                         operand, {}, at);                                       \
  }
#define FOOTHILL_ATOMICS(add, sub, max, min, inc, dec, bitAnd, bitOr, bitXor, exch, cas)         \
  FOOTHILL_ATOMIC(add,    Add,       value)                                                      \
  FOOTHILL_ATOMIC(sub,    Add,       foothill::simt::opposite(value))                            \
  FOOTHILL_ATOMIC(max,    Max,       value)                                                      \
  FOOTHILL_ATOMIC(min,    Min,       value)                                                      \
  FOOTHILL_ATOMIC(inc,    Increment, value)                                                      \
  FOOTHILL_ATOMIC(dec,    Decrement, value)                                                      \
  FOOTHILL_ATOMIC(bitAnd, And,       value)                                                      \
  FOOTHILL_ATOMIC(bitOr,  Or,        value)                                                      \
  FOOTHILL_ATOMIC(bitXor, Xor,       value)                                                      \
  FOOTHILL_ATOMIC(exch,   Exchange,  value)                                                      \
  template <class T, class Value = foothill::simt::AtomicValue<T>>                               \
  FOOTHILL_INLINE Value cas(T* address, foothill::simt::AtomicValue<T> expected,                 \
                            foothill::simt::AtomicValue<T> value, FOOTHILL_AT) {                 \
    return foothill::simt::update<Value>(foothill::isa::ScalarAtomic::CompareAndSwap,            \
                                         (void*)address, value, expected, at);                   \
  }

FOOTHILL_ATOMICS(asc_atomic_add, asc_atomic_sub, asc_atomic_max, asc_atomic_min, asc_atomic_inc,
                 asc_atomic_dec, asc_atomic_and, asc_atomic_or, asc_atomic_xor, asc_atomic_exch,
                 asc_atomic_cas)

namespace AscendC::Simt {
FOOTHILL_ATOMICS(AtomicAdd, AtomicSub, AtomicMax, AtomicMin, AtomicInc, AtomicDec, AtomicAnd,
                 AtomicOr, AtomicXor, AtomicExch, AtomicCas)
}
// clang-format on

#undef FOOTHILL_ATOMICS
#undef FOOTHILL_ATOMIC
