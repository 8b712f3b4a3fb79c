// The C API's calls between registers, other than casts. Sources are references, to spare a copy.
#pragma once

#include <cstdint>

#include "foothill/ascendc/c_api/register_types.h"

// clang-format off
#define FOOTHILL_CALL(head, name, parameters, ...) \
  FOOTHILL_ASC(head, name, parameters, using namespace AscendC::Reg; AscendC::Reg::__VA_ARGS__)
#define FOOTHILL_VECTOR(T) AscendC::Reg::RegTensor<T>

#define FOOTHILL_UNARY(name, ...)                                                               \
  FOOTHILL_CALL((template <class A, class B>), name,                                            \
                (A& dst, const B& src, const vector_bool& mask), __VA_ARGS__(dst, src, mask, at))

#define FOOTHILL_BINARY(name, ...)                                               \
  FOOTHILL_CALL((template <class A, class B, class C>), name,                    \
                (A& dst, const B& src0, const C& src1, const vector_bool& mask), \
                __VA_ARGS__(dst, src0, src1, mask, at))

#define FOOTHILL_SCALAR(name, Scalar, ...)                                                    \
  FOOTHILL_CALL((template <class A, class T>), name,                                          \
                (A& dst, const FOOTHILL_VECTOR(T)& src, AscendC::PrimT<Scalar> value,         \
                 const vector_bool& mask),                                                    \
                __VA_ARGS__(dst, src, value, mask, at))

#define FOOTHILL_RESIZE(name, call, part)                                         \
  FOOTHILL_CALL((template <class A, class B>), name, (A& dst, const B& src),      \
                call<DefaultType, DefaultType, HighLowPart::part>(dst, src, at))  \
  FOOTHILL_CALL((), name, (vector_bool& dst, const vector_bool& src),             \
                call<HighLowPart::part>(dst, src, at))

#define FOOTHILL_TWO_AND_TWO(head, name, R, ...)                                     \
  FOOTHILL_CALL(head, name, (R& dst0, R& dst1, const R& src0, const R& src1),        \
                __VA_ARGS__(dst0, dst1, src0, src1, at))
#define FOOTHILL_INTERLEAVE(name, call)                             \
  FOOTHILL_TWO_AND_TWO((template <class R>), name, R, call)         \
  FOOTHILL_TWO_AND_TWO((), name##_b8, vector_bool, call<uint8_t>)   \
  FOOTHILL_TWO_AND_TWO((), name##_b16, vector_bool, call<uint16_t>) \
  FOOTHILL_TWO_AND_TWO((), name##_b32, vector_bool, call<uint32_t>)

#define FOOTHILL_CARRY(name, call)                                                           \
  FOOTHILL_CALL((template <class R>), name,                                                  \
      (vector_bool& carry, R& dst, const R& src0, const R& src1, const vector_bool& mask),   \
      call(carry, dst, src0, src1, mask, at))                                                \
  FOOTHILL_CALL((template <class R>), name##c,                                               \
      (vector_bool& carry, R& dst, const R& src0, const R& src1, const vector_bool& carryIn, \
       const vector_bool& mask),                                                             \
      call##C(carry, dst, src0, src1, carryIn, mask, at))

#include "foothill/ascendc/c_api/register_calls.def"

FOOTHILL_CALL((template <class R>), mull,
    (R& low, R& high, const R& src0, const R& src1, const vector_bool& mask),
    Mull(low, high, src0, src1, mask, at))

FOOTHILL_CALL((template <class T>), duplicate_scalar,
    (FOOTHILL_VECTOR(T)& dst, AscendC::PrimT<T> value), Duplicate(dst, value, at))
FOOTHILL_CALL((template <class T>), duplicate_scalar,
    (FOOTHILL_VECTOR(T)& dst, AscendC::PrimT<T> value, const vector_bool& mask),
    Duplicate(dst, value, mask, at))

FOOTHILL_CALL((template <class T>), arange, (FOOTHILL_VECTOR(T)& dst, AscendC::PrimT<T> first),
    Arange(dst, first, at))
FOOTHILL_CALL((template <class T>), arange_descend, (FOOTHILL_VECTOR(T)& dst, AscendC::PrimT<T> last),
    Arange<T, IndexOrder::DECREASE_ORDER>(dst, last, at))

FOOTHILL_CALL((template <class R>), unsqueeze, (R& dst, const vector_bool& mask),
    Unsqueeze(dst, mask, at))
FOOTHILL_CALL((template <class R, class I>), gather, (R& dst, const R& src, const I& indices),
    Gather(dst, src, indices, at))

inline void asc_copy(vector_bool& dst, const vector_bool& src) { dst = src; }

/// Each bit of one part of `src` enables a lane of the same width.
FOOTHILL_ASC((template <class T>), copy, (vector_bool& dst, const FOOTHILL_VECTOR(T)& src, int16_t part),
    reg::Form form = formOf<FOOTHILL_VECTOR(T)>(reg::Opcode::MaskGenWithRegTensor);
    form.slot = static_cast<uint8_t>(part < 0 || part > UINT8_MAX ? UINT8_MAX : part);
    reg::expandMask(form, dst, src.reg, at))
// clang-format on

#undef FOOTHILL_CARRY
#undef FOOTHILL_INTERLEAVE
#undef FOOTHILL_TWO_AND_TWO
#undef FOOTHILL_RESIZE
#undef FOOTHILL_SCALAR
#undef FOOTHILL_BINARY
#undef FOOTHILL_UNARY
#undef FOOTHILL_VECTOR
#undef FOOTHILL_CALL
