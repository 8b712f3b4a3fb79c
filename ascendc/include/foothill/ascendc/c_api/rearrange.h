// The C API's vector calls on UB that both families have. They sort, transpose or copy.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/vector_intrinsics.h"
#include "foothill/ascendc/c_api/common.h"

// clang-format off
FOOTHILL_ASC_BLOCK_COPY(copy_ub2ub, VECCALC, VECCALC)

FOOTHILL_ASC_TWINS((template <class T>), bitsort,
    (T* dst, const T* scores, const uint32_t* indices, int32_t repeats),
    vbitsort(dst, scores, indices, repeats, at))

FOOTHILL_ASC_TWINS((template <class T>), mrgsort4,
    (T* dst, T* const* lists, uint8_t repeats, uint64_t length0, uint64_t length1, uint64_t length2,
     uint64_t length3, bool stopsAtFirstEnd, uint8_t validLists),
    const auto field = [](uint64_t length, int list) { return (length & UINT16_MAX) << 16 * list; };
    vmrgsort4(dst, lists, field(length0, 0) | field(length1, 1) | field(length2, 2) | field(length3, 3),
              repeats | (validLists & 15U) << 8 | (stopsAtFirstEnd ? 1U : 0U) << 12, at))

FOOTHILL_ASC_TWINS((template <class T>), transpose, (T* dst, const T* src), vtranspose(dst, src, at))

FOOTHILL_ASC((template <class T>), set_va_reg, (ub_addr8_t target, T* const* blocks),
    uint64_t* addresses = addressRegister(target, at);
    for (int block = 0; block < 8; ++block) addresses[block] = (uint64_t)blocks[block])

#define FOOTHILL_ASC_BLOCK_TRANSPOSE(bits, halves, ...)                                            \
  FOOTHILL_ASC_TWINS((template <class T = uint##bits##_t>), transto5hd_b##bits,                    \
      (ub_addr8_t dst, ub_addr8_t src, int64_t repeats, uint16_t dstRepeat,                        \
       uint16_t srcRepeat FOOTHILL_UNWRAP halves),                                                 \
      scatter_vnchwconv_b##bits<T>(dst, src, repeats, dstRepeat, srcRepeat, __VA_ARGS__, at))
FOOTHILL_ASC_BLOCK_TRANSPOSE(8, (, bool dstHighHalf, bool srcHighHalf), dstHighHalf, srcHighHalf)
FOOTHILL_ASC_BLOCK_TRANSPOSE(16, (), false, false)
FOOTHILL_ASC_BLOCK_TRANSPOSE(32, (), false, false)
#undef FOOTHILL_ASC_BLOCK_TRANSPOSE
// clang-format on
