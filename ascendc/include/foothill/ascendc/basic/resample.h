// Two calls for images: weighted sums of gathered blocks, and the padding of borders.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/mask.h"
#include "foothill/isa/resample.h"

namespace AscendC {

template <class T>
void BilinearInterpolation(const LocalTensor<T>& dst, const LocalTensor<T>& src0,
                           const LocalTensor<uint32_t>& src0Offset, const LocalTensor<T>& src1,
                           detail::Mask mask, int64_t hRepeat, bool repeatMode,
                           uint16_t dstBlkStride, uint16_t vROffset, int64_t vRepeat,
                           const LocalTensor<uint8_t>& work, FOOTHILL_AT) {
  detail::runInterpolation({detail::vectorType<T>(), mask.repeated<true, T>(vRepeat), &dst.address_,
                            dstBlkStride, vROffset, &src0.address_, &src0Offset.address_,
                            &src1.address_, &work.address_, hRepeat, repeatMode},
                           at);
}

template <class T>
void VectorPadding(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t padMode,
                   bool padSide, uint32_t count, FOOTHILL_AT) {
  detail::runPadding({detail::vectorType<T>(), detail::firstElements(count), detail::operandOf(dst),
                      detail::operandOf(src), padMode, padSide},
                     at);
}

template <class T, bool isSetMask = true>
void VectorPadding(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint8_t padMode,
                   bool padSide, detail::Mask mask, int64_t repeats,
                   const UnaryRepeatParams& strides, FOOTHILL_AT) {
  detail::runPadding({detail::vectorType<T>(), mask.repeated<isSetMask, T>(repeats),
                      FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src), padMode, padSide},
                     at);
}

}  // namespace AscendC
