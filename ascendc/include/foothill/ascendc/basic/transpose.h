#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/mask.h"
#include "foothill/isa/transpose.h"

namespace AscendC {

inline constexpr int32_t NCHW_CONV_ADDR_LIST_SIZE = detail::kListedBlocks;

enum class TransposeType : uint8_t {
  TRANSPOSE_TYPE_NONE,
  TRANSPOSE_NZ2ND_0213,
  TRANSPOSE_NZ2NZ_0213,
  TRANSPOSE_NZ2NZ_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITH_N,
  TRANSPOSE_NZ2ND_012_WITHOUT_N,
  TRANSPOSE_NZ2NZ_012_WITHOUT_N,
  TRANSPOSE_ND2ND_ONLY,
  TRANSPOSE_ND_UB_GM,
  TRANSPOSE_GRAD_ND_UB_GM,
  TRANSPOSE_ND2ND_B16,
  TRANSPOSE_NCHW2NHWC,
  TRANSPOSE_NHWC2NCHW,
  TRANSPOSE_ND2ND_021,
  TRANSPOSE_ND2ND_102,
  TRANSPOSE_ND2ND_210,
  TRANSPOSE_ND2NZ_WITH_INTLV,
};

struct TransposeParamsExt {
  TransposeParamsExt() = default;
  TransposeParamsExt(uint16_t n, uint16_t c, uint16_t h, uint16_t w, TransposeType type)
      : nSize(n), cSize(c), hSize(h), wSize(w), transposeType(type) {}

  uint16_t nSize = 0, cSize = 0, hSize = 0, wSize = 0;
  TransposeType transposeType = TransposeType::TRANSPOSE_ND2ND_B16;
};

struct TransDataTo5HDParams {
  TransDataTo5HDParams() = default;
  TransDataTo5HDParams(bool dstHigh, bool srcHigh, uint8_t repeats, uint16_t dstRepeat,
                       uint16_t srcRepeat)
      : dstHighHalf(dstHigh),
        srcHighHalf(srcHigh),
        repeatTimes(repeats),
        dstRepStride(dstRepeat),
        srcRepStride(srcRepeat) {}

  bool dstHighHalf = false, srcHighHalf = false;
  uint8_t repeatTimes = 1;
  uint16_t dstRepStride = 0, srcRepStride = 0;
};

template <class T>
FOOTHILL_INLINE void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src, FOOTHILL_AT) {
  detail::transposeSquare(detail::vectorType<T>(), dst.address_, src.address_, at);
}

template <class T>
void Transpose(const LocalTensor<T>& dst, const LocalTensor<T>& src,
               const LocalTensor<uint8_t>& work, const TransposeParamsExt& shape, FOOTHILL_AT) {
  const TransposeType type = shape.transposeType;
  if (type == TransposeType::TRANSPOSE_ND2ND_B16) {
    Transpose(dst, src, at);
  } else if (type == TransposeType::TRANSPOSE_NCHW2NHWC ||
             type == TransposeType::TRANSPOSE_NHWC2NCHW) {
    detail::transposeImages({detail::vectorType<T>(), &dst.address_, &src.address_, &work.address_,
                             shape.nSize, shape.cSize, uint32_t{shape.hSize} * shape.wSize,
                             type == TransposeType::TRANSPOSE_NHWC2NCHW},
                            at);
  } else if (type != TransposeType::TRANSPOSE_TYPE_NONE) {
    detail::rejectTransposeType(static_cast<int64_t>(type), at);
  }
}

namespace detail {

template <class T>
FOOTHILL_INLINE BlockTranspose blockTransposeOf(const TransDataTo5HDParams& params) {
  return {vectorType<T>(),     params.repeatTimes, params.dstRepStride,
          params.srcRepStride, params.dstHighHalf, params.srcHighHalf};
}

}  // namespace detail

template <class T>
void TransDataTo5HD(const LocalTensor<T> (&dstList)[NCHW_CONV_ADDR_LIST_SIZE],
                    const LocalTensor<T> (&srcList)[NCHW_CONV_ADDR_LIST_SIZE],
                    const TransDataTo5HDParams& params, FOOTHILL_AT) {
  detail::LocalAddress dst[NCHW_CONV_ADDR_LIST_SIZE];
  detail::LocalAddress src[NCHW_CONV_ADDR_LIST_SIZE];
  for (int32_t row = 0; row < NCHW_CONV_ADDR_LIST_SIZE; ++row) {
    dst[row] = dstList[row].address_;
    src[row] = srcList[row].address_;
  }
  detail::transposeBlocks(detail::blockTransposeOf<T>(params), dst, src, at);
}

template <class T>
FOOTHILL_INLINE void TransDataTo5HD(const uint64_t* dstList, const uint64_t* srcList,
                                    const TransDataTo5HDParams& params, FOOTHILL_AT) {
  detail::transposeBlocksAt(detail::blockTransposeOf<T>(params), dstList, srcList, at);
}

template <class T>
FOOTHILL_INLINE void TransDataTo5HD(const LocalTensor<uint64_t>& dstList,
                                    const LocalTensor<uint64_t>& srcList,
                                    const TransDataTo5HDParams& params, FOOTHILL_AT) {
  detail::transposeBlocksListedIn(detail::blockTransposeOf<T>(params), dstList.address_,
                                  srcList.address_, at);
}

}  // namespace AscendC
