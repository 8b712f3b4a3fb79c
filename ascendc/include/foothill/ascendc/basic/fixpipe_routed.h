// The 950's Fixpipe, which can also store columns, and into the UB of either vector core.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/fixpipe.h"

namespace AscendC {

inline constexpr FixpipeConfig CFG_COLUMN_MAJOR{CO2Layout::COLUMN_MAJOR};

/// The source's strides count rows of a fractal, and the target's elements.
struct Nz2DnParams {
  uint16_t dnNum = 1;
  uint16_t srcNzMatrixStride = 0;
  uint32_t dstDnMatrixStride = 0;
  uint16_t srcNzC0Stride = 0;
};

template <CO2Layout format>
struct TransformParams {
  using PARAMS = std::conditional_t<
      format == CO2Layout::NZ, uint8_t,
      std::conditional_t<format == CO2Layout::ROW_MAJOR, Nz2NdParams, Nz2DnParams>>;
};

// clang-format off
template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 {
  FixpipeParamsArch3510() = default;
  FixpipeParamsArch3510(uint16_t n, uint16_t m, uint16_t sourceStride, uint32_t targetStride)
      : nSize(n), mSize(m), srcStride(sourceStride), dstStride(targetStride) {}

  uint16_t nSize = 0, mSize = 0;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;  ///< in elements, for every layout
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  bool reluEn = false;
  uint8_t unitFlag = 0;
  typename TransformParams<format>::PARAMS params{};
  /// Kernels use the first spelling, and the reference has the second.
  union {
    uint8_t dualDstCtl = 0;
    uint8_t dualDstCtrl;
  };
  uint8_t subBlockId = 0;
  bool isChannelSplit = false;
};
// clang-format on

template <CO2Layout format = CO2Layout::ROW_MAJOR>
using FixpipeParamsC310 = FixpipeParamsArch3510<format>;

namespace detail {

template <CO2Layout format>
void routeSums(CopyEnd target, ElementType type, TypedAddress source, bool toUb,
               const FixpipeParamsArch3510<format>& store, const LocalAddress* scales, Site at) {
  MatrixBatch batch{1, 0, 0};
  SumRoute route{toUb, store.dualDstCtl, store.subBlockId, 1};
  if constexpr (format == CO2Layout::ROW_MAJOR) {
    batch = {store.params.ndNum, store.params.srcNdStride, store.params.dstNdStride};
  } else if constexpr (format == CO2Layout::COLUMN_MAJOR) {
    batch = {store.params.dnNum, store.params.srcNzMatrixStride, store.params.dstDnMatrixStride};
    route.sourceRowStep = store.params.srcNzC0Stride;
  }
  storeRoutedSums(target, type, source, storeOf(store, format, store.isChannelSplit, store.reluEn),
                  route, batch, store.deqScalar, scales, at);
}

}  // namespace detail

#define FOOTHILL_ROUTED_STORES(Target)                                                         \
  template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR>                     \
  void Fixpipe(const Target<T>& dst, const LocalTensor<U>& src,                                \
               const FixpipeParamsArch3510<config.format>& params, FOOTHILL_AT) {              \
    detail::routeSums(detail::endOf(dst), detail::kElementType<PrimT<T>>, detail::onCube(src), \
                      config.isToUB, params, nullptr, at);                                     \
  }                                                                                            \
  template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR>                     \
  void Fixpipe(const Target<T>& dst, const LocalTensor<U>& src,                                \
               const LocalTensor<uint64_t>& scales,                                            \
               const FixpipeParamsArch3510<config.format>& params, FOOTHILL_AT) {              \
    detail::routeSums(detail::endOf(dst), detail::kElementType<PrimT<T>>, detail::onCube(src), \
                      config.isToUB, params, &scales.address_, at);                            \
  }

FOOTHILL_ROUTED_STORES(GlobalTensor)
FOOTHILL_ROUTED_STORES(LocalTensor)

#undef FOOTHILL_ROUTED_STORES

}  // namespace AscendC
