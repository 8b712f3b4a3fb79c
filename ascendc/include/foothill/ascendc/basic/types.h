#pragma once

#include <cstdint>

#include "foothill/ascendc/element_names.h"
#include "foothill/ascendc/qualifiers.h"
#include "foothill/isa/element_type.h"
#include "foothill/isa/memory.h"
#include "foothill/isa/target.h"

namespace AscendC {

using ::int4b_t;
#ifndef FOOTHILL_NO_NEWER_ELEMENTS
using ::fp4x2_e1m2_t, ::fp4x2_e2m1_t, ::fp8_e4m3fn_t, ::fp8_e5m2_t, ::fp8_e8m0_t, ::hifloat8_t;
using foothill::isa::Complex;
#endif
using TPosition = foothill::isa::Position;
using QuePosition = TPosition;

/// Kernels say `using namespace AscendC`, so what is not Ascend C's own stays in here.
namespace detail {

using namespace foothill::isa;

template <class T>
struct Primitive {
  using Type = T;
};

#ifdef FOOTHILL_REAL_SPACES
// What a built-in function deduces from a pointer.
template <class T>
struct Primitive<__gm__ T> : Primitive<T> {};
template <class T>
struct Primitive<__ubuf__ T> : Primitive<T> {};
template <class T>
struct Primitive<__cbuf__ T> : Primitive<T> {};
#endif

}  // namespace detail

/// A tensor's element type. As a parameter's type, it also keeps that argument out of deduction.
template <class T>
using PrimT = typename detail::Primitive<T>::Type;

namespace detail {

/// The element type of a call that runs on `unit`. Instantiating it marks the source file, from
/// which the type of a kernel that declares none is inferred.
template <Unit unit, class T>
FOOTHILL_INLINE constexpr ElementType typeOn() {
  static_cast<void>(&UsesUnit<unit, T>::marked);
  return kElementType<PrimT<T>>;
}

}  // namespace detail
}  // namespace AscendC

/// The last parameter of a call, which captures the caller's line. It spells out `Site::here()`,
/// since each layer costs at -O0.
#define FOOTHILL_AT \
  ::foothill::isa::Site at = ::foothill::isa::Site(__builtin_FILE(), __builtin_LINE())
