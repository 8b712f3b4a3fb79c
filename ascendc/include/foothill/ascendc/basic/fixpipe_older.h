// Fixpipe with the older parameters: into L1, and with a scale for each column.
#pragma once

#include "foothill/ascendc/basic/fixpipe.h"

namespace AscendC {

namespace detail {

template <class Target, class U>
void fixpipeOlder(const Target& dst, const LocalTensor<U>& src, const LocalAddress* scales,
                  const FixpipeParams<PrimT<U>>& older, Site at) {
  using Result = typename Target::PrimType;
  // A row of a column of fractals has 16 sums, which are two blocks.
  FixpipeParamsV220 params;
  params.mSize = older.burstLen / 2;
  params.srcStride = (older.burstLen + older.srcStride) / 2;
  params.dstStride = older.dstStride;
  params.quantPre = older.quantParams.preQuantMode;
  params.deqScalar = older.quantParams.deqScalar;
  params.reluEn = older.reluEn;
  params.unitFlag = older.unitFlag;
  const Nz2NdParams& nd = older.nz2ndParams;
  if (nd.nz2ndEn) {
    params.nSize = nd.originalNSize;
    params.ndNum = nd.ndNum;
    params.srcNdStride = nd.srcNdStride;
    params.dstNdStride = static_cast<uint16_t>(nd.dstNdStride);
  } else {
    params.nSize = 16 * older.cburstNum;
    params.dstStride += sizeof(Result) == sizeof(float) ? older.burstLen : params.mSize;
  }
  fixpipe(endOf(dst), kElementType<Result>, onCube(src),
          nd.nz2ndEn ? CO2Layout::ROW_MAJOR : CO2Layout::NZ, params, scales, at);
}

}  // namespace detail

template <class T, class U>
void Fixpipe(const LocalTensor<T>& dst, const LocalTensor<U>& src,
             const FixpipeParams<PrimT<U>>& older, FOOTHILL_AT) {
  detail::fixpipeOlder(dst, src, nullptr, older, at);
}

template <class T, class U, template <class> class Target>
void Fixpipe(const Target<T>& dst, const LocalTensor<U>& src, const LocalTensor<uint64_t>& scales,
             const FixpipeParams<PrimT<U>>& older, FOOTHILL_AT) {
  detail::fixpipeOlder(dst, src, &scales.address_, older, at);
}

}  // namespace AscendC
