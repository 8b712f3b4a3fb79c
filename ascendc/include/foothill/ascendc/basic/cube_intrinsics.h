// The compiler's built-in functions for the matrix product and the ways out of L0C.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/copy_intrinsics.h"
#include "foothill/ascendc/basic/cube_copy.h"
#include "foothill/ascendc/basic/cube_inner_names.h"
#include "foothill/ascendc/basic/cube_load_intrinsics.h"
#include "foothill/ascendc/basic/fixpipe.h"
#include "foothill/ascendc/basic/mmad.h"
#include "foothill/isa/cube_modes.h"

namespace AscendC::detail {

/// `params.cmatrixSource` says whether `bias`, an address in the bias table, is used.
template <class Sum, class Left, class Right>
void multiplyAt(void* dst, const void* left, const void* right, uint64_t bias,
                const MmadParams& params, Site at) {
  const auto sums = tensorAt<Sum>(dst, Position::CO1, at);
  const auto a = tensorAt<Left>(left, Position::A2, at);
  const auto b = tensorAt<Right>(right, Position::B2, at);
  if (!params.cmatrixSource) return Mmad(sums, a, b, params, at);
  Mmad(sums, a, b, tensorAt<Sum>(reinterpret_cast<const void*>(bias), Position::C2, at), params,
       at);
}

inline MmadParams rawProductOf(uint16_t m, uint16_t k, uint16_t n, uint8_t unitFlag,
                               bool depthInSixteens, bool fromBias, bool fromZero) {
  MmadParams params(m, n, k, unitFlag, fromBias, fromZero);
  params.kDirectionAlign = depthInSixteens;
  return params;
}

}  // namespace AscendC::detail

// The sizes come as m, k, n. Devices ignore the offsets, as they do those of MmadParams.
#define FOOTHILL_RAW_PRODUCT(name, Left, Right)                                                   \
  template <class T, class U, class S>                                                            \
  void name(T* c, const U* a, const S* b, uint64_t bias, uint16_t m, uint16_t k, uint16_t n,      \
            uint8_t unitFlag, bool kDirectionAlign, bool fromBias, bool fromZero, FOOTHILL_AT) {  \
    using namespace AscendC::detail;                                                              \
    multiplyAt<T, Left, Right>(                                                                   \
        c, a, b, bias, rawProductOf(m, k, n, unitFlag, kDirectionAlign, fromBias, fromZero), at); \
  }                                                                                               \
  template <class T, class U, class S>                                                            \
  void name(T* c, const U* a, const S* b, uint16_t m, uint16_t k, uint16_t n, uint8_t unitFlag,   \
            bool kDirectionAlign, bool fromBias, bool fromZero, FOOTHILL_AT) {                    \
    name(c, a, b, 0, m, k, n, unitFlag, kDirectionAlign, fromBias, fromZero, at);                 \
  }                                                                                               \
  template <class T, class U, class S>                                                            \
  void name(T* c, const U* a, const S* b, uint16_t m, uint16_t k, uint16_t n, bool fromZero,      \
            FOOTHILL_AT) {                                                                        \
    name(c, a, b, 0, m, k, n, 0, false, false, fromZero, at);                                     \
  }                                                                                               \
  template <class T, class U, class S>                                                            \
  void name(T* c, const U* a, const S* b, uint16_t m, uint16_t k, uint16_t n,                     \
            uint8_t /*featOffset*/, uint8_t /*smaskOffset*/, uint8_t unitFlag,                    \
            bool kDirectionAlign, bool /*isWeightOffset*/, bool fromBias, bool fromZero,          \
            FOOTHILL_AT) {                                                                        \
    name(c, a, b, 0, m, k, n, unitFlag, kDirectionAlign, fromBias, fromZero, at);                 \
  }                                                                                               \
  template <class T, class U, class S>                                                            \
  void name(T* c, const U* a, const S* b, uint64_t bias, uint16_t m, uint16_t k, uint16_t n,      \
            uint8_t /*featOffset*/, uint8_t /*smaskOffset*/, uint8_t unitFlag,                    \
            bool kDirectionAlign, bool /*isWeightOffset*/, bool fromBias, bool fromZero,          \
            FOOTHILL_AT) {                                                                        \
    name(c, a, b, bias, m, k, n, unitFlag, kDirectionAlign, fromBias, fromZero, at);              \
  }

FOOTHILL_RAW_PRODUCT(mad, U, S)
FOOTHILL_RAW_PRODUCT(mad_s4, int4b_t, int4b_t)

#undef FOOTHILL_RAW_PRODUCT

template <class T>
void copy_cbuf_to_bt(uint64_t dst, const T* src, uint16_t fromHalves, uint16_t rows,
                     uint16_t length, uint16_t srcGap, uint16_t dstGap, FOOTHILL_AT) {
  using namespace AscendC;
  const auto table =
      AscendC::detail::tensorAt<float>(reinterpret_cast<const void*>(dst), TPosition::C2, at);
  const auto bias = AscendC::detail::tensorAt<T>(src, TPosition::C1, at);
  if (fromHalves != 0) {
    DataCopy(table, bias.template ReinterpretCast<half>(), {rows, length, srcGap, dstGap}, at);
  } else {
    DataCopy(table.ReinterpretCast<PrimT<T>>(), bias, {rows, length, srcGap, dstGap}, at);
  }
}

inline void copy_cbuf_to_fbuf(void* dst, const void* src, uint16_t rows, uint16_t length,
                              uint16_t srcGap, uint16_t dstGap, FOOTHILL_AT) {
  using namespace AscendC;
  DataCopy(AscendC::detail::tensorAt<uint64_t>(dst, TPosition::C2PIPE2GM, at),
           AscendC::detail::tensorAt<uint64_t>(src, TPosition::C1, at),
           {rows, length, srcGap, dstGap}, at);
}

#define FOOTHILL_RAW_SUM_STORE(name, target)                                                      \
  template <class T, class U>                                                                     \
  void name(T* dst, const U* src, uint8_t /*streamId*/, uint16_t n, uint16_t m,                   \
            uint32_t dstStride, uint16_t srcStride, uint8_t unitFlag, uint64_t quantization,      \
            uint8_t relu, bool split, bool rowMajor, FOOTHILL_AT) {                               \
    using namespace AscendC::detail;                                                              \
    AscendC::DataCopyCO12DstParams params(                                                        \
        n, m, dstStride, srcStride, rawStoreMode(quantization, relu, at), relu, split, rowMajor); \
    params.unitFlag = unitFlag;                                                                   \
    AscendC::DataCopy(target, tensorAt<U>(src, Position::CO1, at), params, at);                   \
  }

FOOTHILL_RAW_SUM_STORE(copy_matrix_cc_to_cbuf, tensorAt<T>(dst, Position::C1, at))
FOOTHILL_RAW_SUM_STORE(copy_matrix_cc_to_gm, globalTensorAt<T>(dst))

#undef FOOTHILL_RAW_SUM_STORE

/// The arguments of SetFixpipeNz2ndFlag, in 16 bits each from the lowest up.
inline void set_nd_para(uint64_t config, FOOTHILL_AT) {
  using AscendC::detail::fieldOf;
  AscendC::SetFixpipeNz2ndFlag(fieldOf(config, 0, 16), fieldOf(config, 16, 16),
                               fieldOf(config, 32, 16), at);
}

inline void set_quant_pre(uint64_t scale, FOOTHILL_AT) {
  AscendC::SetFixpipePreQuantFlag(scale, at);
}

/// The address of the scales, in units of 128 bytes, starts at bit 8. Bit 63 clears the unit flags.
inline void set_fpc(uint64_t config, FOOTHILL_AT) {
  using namespace AscendC;
  const auto* scales = reinterpret_cast<const void*>((config & INT64_MAX) >> 8 << 7);
  SetFixPipeConfig(AscendC::detail::tensorAt<uint64_t>(scales, TPosition::C2PIPE2GM, at),
                   config >> 63 != 0, at);
}
