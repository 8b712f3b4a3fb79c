// half, bfloat16_t and the like, which the device's compiler has built in.
#pragma once

#include "foothill/isa/element_type.h"

#define FOOTHILL_CLASS_ELEMENT(Class, Enumerator, fractionBits, code, number, category, bits, \
                               name, KernelType)                                              \
  using KernelType = foothill::isa::Class;
#ifdef FOOTHILL_NO_NEWER_ELEMENTS
#define FOOTHILL_NEWER_ELEMENT(...)
#endif
#include "foothill/catalog/types.def"

#ifndef FOOTHILL_NO_NEWER_ELEMENTS
using int4x2_t = foothill::isa::Int4Pair;
using float8_e4m3_t = fp8_e4m3fn_t;
using fp8_e4m3_t = fp8_e4m3fn_t;
using float8_e5m2_t = fp8_e5m2_t;
using float8_e8m0_t = fp8_e8m0_t;
using float4_e2m1x2_t = fp4x2_e2m1_t;
using float4_e1m2x2_t = fp4x2_e1m2_t;
#endif
