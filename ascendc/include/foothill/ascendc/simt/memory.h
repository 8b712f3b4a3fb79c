// A thread's loads and stores that say what to do with the cache, and the spaces of its pointers.
#pragma once

#include <type_traits>

#include "foothill/ascendc/basic/types.h"
#include "foothill/isa/lanes.h"

// The compiler checks the accesses of a constexpr function as its caller's own.

template <class T>
constexpr std::remove_cv_t<AscendC::PrimT<T>> asc_ldca(T* address) {
  return *address;
}

template <class T>
constexpr void asc_stcg(T* address, AscendC::PrimT<T> value) {
  *address = value;
}

template <class T>
constexpr void asc_stwt(T* address, AscendC::PrimT<T> value) {
  *address = value;
}

template <class T>
constexpr std::remove_cv_t<AscendC::PrimT<T>> asc_ldcg(T* address) {
  return *(T*)foothill::isa::foothill_lane_uncached((const void*)address);
}

template <class T>
FOOTHILL_INLINE void asc_dcci_single(T* address, FOOTHILL_AT) {
  foothill::isa::foothill_lane_invalidate((const void*)address, false, at);
}

template <class T>
FOOTHILL_INLINE void asc_dcci_entire(T* address, FOOTHILL_AT) {
  foothill::isa::foothill_lane_invalidate((const void*)address, true, at);
}

FOOTHILL_INLINE void asc_nop(FOOTHILL_AT) { foothill::isa::foothill_lane_idle(at); }

#define FOOTHILL_POINTER_SPACE(Name, name, space, base)                                         \
  FOOTHILL_INLINE unsigned int __is##Name(const void* pointer, FOOTHILL_AT) {                   \
    return foothill::isa::spaceOfPointer(pointer, at) == foothill::isa::PointerSpace::space;    \
  }                                                                                             \
  FOOTHILL_INLINE size_t __cvta_generic_to_##name(const void* pointer,                          \
                                                  [[maybe_unused]] FOOTHILL_AT) {               \
    return reinterpret_cast<uintptr_t>(pointer) - (base);                                       \
  }                                                                                             \
  FOOTHILL_INLINE void* __cvta_##name##_to_generic(size_t bits, [[maybe_unused]] FOOTHILL_AT) { \
    return reinterpret_cast<void*>(bits + (base));                                              \
  }
#define FOOTHILL_BASE_OF(space) \
  reinterpret_cast<uintptr_t>(foothill::isa::baseOf(foothill::isa::PointerSpace::space, at))
FOOTHILL_POINTER_SPACE(Global, global, Global, 0)
FOOTHILL_POINTER_SPACE(Ubuf, ubuf, Ub, FOOTHILL_BASE_OF(Ub))
FOOTHILL_POINTER_SPACE(Local, local, Stack, FOOTHILL_BASE_OF(Stack))
#undef FOOTHILL_BASE_OF
#undef FOOTHILL_POINTER_SPACE
