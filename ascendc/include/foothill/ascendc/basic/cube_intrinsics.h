// The compiler's built-in functions for the cube unit, and the library's inner names for its calls.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/copy_intrinsics.h"
#include "foothill/ascendc/basic/cube_copy.h"
#include "foothill/ascendc/basic/fixpipe.h"
#include "foothill/ascendc/basic/load_data_3d.h"
#include "foothill/ascendc/basic/mmad.h"

namespace AscendC {

template <class T, class U, class S>
void MmadImpl(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
              const MmadParams& params, FOOTHILL_AT) {
  Mmad(dst, fm, filter, params, at);
}

template <class T, class Source, class Params>
void LoadDataImpl(const LocalTensor<T>& dst, const Source& src, const Params& load, FOOTHILL_AT) {
  LoadData(dst, src, load, at);
}

namespace detail {

template <class T>
LocalTensor<T> tensorAt(const T* pointer, Position position, Site at) {
  return LocalTensor<T>(addressOfPointer(pointer, position, at));
}

}  // namespace detail
}  // namespace AscendC

template <class T>
void copy_cbuf_to_bt(uint64_t dst, const T* src, uint16_t fromHalves, uint16_t rows,
                     uint16_t length, uint16_t srcGap, uint16_t dstGap, FOOTHILL_AT) {
  using namespace AscendC;
  const auto table = detail::tensorAt(reinterpret_cast<const float*>(dst), TPosition::C2, at);
  const LocalTensor<T> bias = detail::tensorAt(src, TPosition::C1, at);
  if (fromHalves != 0) {
    DataCopy(table, bias.template ReinterpretCast<half>(), {rows, length, srcGap, dstGap}, at);
  } else {
    DataCopy(table.ReinterpretCast<T>(), bias, {rows, length, srcGap, dstGap}, at);
  }
}

template <class T, class U>
void copy_matrix_cc_to_cbuf(T* dst, const U* src, uint8_t /*streamId*/, uint16_t n, uint16_t m,
                            uint32_t dstStride, uint16_t srcStride, uint8_t unitFlag,
                            uint64_t quantization, uint8_t relu, bool split, bool rowMajor,
                            FOOTHILL_AT) {
  using namespace AscendC;
  DataCopyCO12DstParams params(n, m, dstStride, srcStride, static_cast<QuantMode_t>(quantization),
                               relu, split, rowMajor);
  params.unitFlag = unitFlag;
  DataCopy(detail::tensorAt(dst, TPosition::C1, at), detail::tensorAt(src, TPosition::CO1, at),
           params, at);
}
