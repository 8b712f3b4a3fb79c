// Fixpipe, and the form of DataCopy that takes sums out of L0C.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/load_data.h"
#include "foothill/isa/fixpipe.h"

namespace AscendC {

using ::QuantMode_t;

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };

struct FixpipeConfig {
  CO2Layout format;
  bool isToUB = false;  ///< only the 950 can store there
};

inline constexpr FixpipeConfig CFG_NZ{CO2Layout::NZ};
inline constexpr FixpipeConfig CFG_ROW_MAJOR{CO2Layout::ROW_MAJOR};

// The constructors take the fields in order.
// clang-format off
struct FixpipeParamsV220 {
  FixpipeParamsV220() = default;
  FixpipeParamsV220(uint16_t n, uint16_t m, uint16_t sourceStride, uint32_t targetStride, bool relu,
                    QuantMode_t mode = NoQuant, uint64_t scale = 0, uint16_t matrices = 1,
                    uint16_t sourceMatrixStride = 0, uint16_t targetMatrixStride = 0,
                    uint8_t flag = 0, bool split = false)
      : nSize(n), mSize(m), srcStride(sourceStride), dstStride(targetStride), reluEn(relu),
        quantPre(mode), deqScalar(scale), ndNum(matrices), srcNdStride(sourceMatrixStride),
        dstNdStride(targetMatrixStride), unitFlag(flag), isChannelSplit(split) {}

  uint16_t nSize = 0, mSize = 0;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;
  bool reluEn = false;
  QuantMode_t quantPre = NoQuant;
  uint64_t deqScalar = 0;
  uint16_t ndNum = 1;
  uint16_t srcNdStride = 0, dstNdStride = 0;
  uint8_t unitFlag = 0;
  bool isChannelSplit = false;
};

struct DataCopyCO12DstParams {
  DataCopyCO12DstParams() = default;
  DataCopyCO12DstParams(uint16_t n, uint16_t m, uint32_t targetStride, uint16_t sourceStride,
                        QuantMode_t mode, uint8_t relu, bool split, bool rowMajor)
      : nSize(n), mSize(m), dstStride(targetStride), srcStride(sourceStride), quantPre(mode),
        reluPre(relu), channelSplit(split), nz2ndEn(rowMajor) {}

  uint16_t nSize = 0, mSize = 0;
  uint32_t dstStride = 0;
  uint16_t srcStride = 0;
  QuantMode_t quantPre = NoQuant;
  uint8_t reluPre = 0;
  bool channelSplit = false;
  bool nz2ndEn = false;
  uint8_t sid = 0;
  uint8_t unitFlag = 0;
  uint8_t clipReluPre = 0;
  uint8_t eltWiseOp = 0;
};
// clang-format on

using FixpipeParamsM300 = FixpipeParamsV220;

struct QuantParams {
  QuantMode_t preQuantMode = NoQuant;
  uint64_t deqScalar = 0;
};

/// The older parameters use all of it, and those of the 950 the middle three fields.
struct Nz2NdParams {
  Nz2NdParams() = default;
  Nz2NdParams(bool enabled, uint16_t matrices = 1, uint16_t sourceStride = 0,
              uint32_t targetStride = 0, uint16_t columns = 0)
      : nz2ndEn(enabled),
        ndNum(matrices),
        srcNdStride(sourceStride),
        dstNdStride(targetStride),
        originalNSize(columns) {}
  template <class Count, std::enable_if_t<!std::is_same_v<Count, bool>, int> = 0>
  Nz2NdParams(Count matrices, uint16_t sourceStride, uint32_t targetStride)
      : Nz2NdParams(false, static_cast<uint16_t>(matrices), sourceStride, targetStride) {}

  bool nz2ndEn = false;
  uint16_t ndNum = 1;
  uint16_t srcNdStride = 0;
  uint32_t dstNdStride = 0;
  uint16_t originalNSize = 0;
};

/// The older parameters describe columns of fractals, with lengths and gaps in 32-byte blocks.
template <class Sum = int32_t>
struct FixpipeParams {
  FixpipeParams() = default;
  FixpipeParams(uint16_t columns, uint16_t length, uint16_t sourceGap, uint32_t targetGap)
      : cburstNum(columns), burstLen(length), srcStride(sourceGap), dstStride(targetGap) {}

  uint16_t cburstNum = 1;
  uint16_t burstLen = 1;
  uint16_t srcStride = 0;
  uint32_t dstStride = 0;  ///< with `nz2ndEn`, the elements from row to row
  QuantParams quantParams;
  bool reluEn = false;
  Nz2NdParams nz2ndParams;
  uint8_t unitFlag = 0;
};

namespace detail {

template <class Params>
SumStore storeOf(const Params& params, CO2Layout format, bool split, bool relu) {
  SumLayout layout = split ? SumLayout::SplitFractal : SumLayout::Fractal;
  if (format == CO2Layout::ROW_MAJOR) layout = SumLayout::RowMajor;
  if (format == CO2Layout::COLUMN_MAJOR) layout = SumLayout::ColumnMajor;
  return {params.mSize,    params.nSize, params.srcStride, params.dstStride, layout,
          params.quantPre, relu,         params.unitFlag};
}

inline void fixpipe(CopyEnd target, ElementType type, TypedAddress source, CO2Layout layout,
                    const FixpipeParamsV220& params, const LocalAddress* scales, Site at) {
  storeSums(target, type, source, storeOf(params, layout, params.isChannelSplit, params.reluEn),
            {params.ndNum, params.srcNdStride, params.dstNdStride}, params.deqScalar, scales, at);
}

}  // namespace detail

#define FOOTHILL_SUM_STORES(Target)                                                              \
  template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR>                       \
  void Fixpipe(const Target<T>& dst, const LocalTensor<U>& src, const FixpipeParamsV220& params, \
               FOOTHILL_AT) {                                                                    \
    detail::fixpipe(detail::endOf(dst), detail::kElementType<PrimT<T>>, detail::onCube(src),     \
                    config.format, params, nullptr, at);                                         \
  }                                                                                              \
  template <class T, class U, const FixpipeConfig& config = CFG_ROW_MAJOR, class S = uint64_t>   \
  void Fixpipe(const Target<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& scales,    \
               const FixpipeParamsV220& params, FOOTHILL_AT) {                                   \
    static_assert(std::is_same_v<PrimT<S>, uint64_t>, "the scales of Fixpipe are uint64_t");     \
    detail::fixpipe(detail::endOf(dst), detail::kElementType<PrimT<T>>, detail::onCube(src),     \
                    config.format, params, &scales.address_, at);                                \
  }                                                                                              \
  template <class T, class U>                                                                    \
  void DataCopy(const Target<T>& dst, const LocalTensor<U>& src,                                 \
                const DataCopyCO12DstParams& params, FOOTHILL_AT) {                              \
    detail::copySums(                                                                            \
        detail::endOf(dst), detail::kElementType<PrimT<T>>, detail::onCube(src),                 \
        detail::storeOf(params, params.nz2ndEn ? CO2Layout::ROW_MAJOR : CO2Layout::NZ,           \
                        params.channelSplit, params.reluPre != 0),                               \
        params.clipReluPre != 0, params.eltWiseOp, at);                                          \
  }

FOOTHILL_SUM_STORES(GlobalTensor)
FOOTHILL_SUM_STORES(LocalTensor)

#undef FOOTHILL_SUM_STORES

template <class T, class U>
void Fixpipe(const GlobalTensor<T>& dst, const LocalTensor<U>& src,
             const FixpipeParams<PrimT<U>>& older, FOOTHILL_AT) {
  constexpr uint32_t kBlocksPerRow = 2;
  const Nz2NdParams& nd = older.nz2ndParams;
  const uint32_t rows = older.burstLen / kBlocksPerRow;
  const uint32_t columnBlocks = sizeof(PrimT<T>) == sizeof(float) ? older.burstLen : rows;
  const FixpipeParamsV220 params(nd.nz2ndEn ? nd.originalNSize : 16 * older.cburstNum, rows,
                                 (older.burstLen + older.srcStride) / kBlocksPerRow,
                                 older.dstStride + (nd.nz2ndEn ? 0 : columnBlocks), older.reluEn,
                                 older.quantParams.preQuantMode, older.quantParams.deqScalar,
                                 nd.ndNum, nd.srcNdStride, static_cast<uint16_t>(nd.dstNdStride),
                                 older.unitFlag);
  detail::fixpipe(detail::endOf(dst), detail::kElementType<PrimT<T>>, detail::onCube(src),
                  nd.nz2ndEn ? CO2Layout::ROW_MAJOR : CO2Layout::NZ, params, nullptr, at);
}

inline void SetFixpipeNz2ndFlag(uint16_t ndNum, uint16_t srcNdStride, uint32_t dstNdStride,
                                FOOTHILL_AT) {
  detail::setStoreBatch({ndNum, srcNdStride, dstNdStride}, at);
}

inline void SetFixpipePreQuantFlag(uint64_t scale, FOOTHILL_AT) {
  detail::setStoreScale(scale, at);
}

template <class T, bool setRelu = false>
void SetFixPipeConfig(const LocalTensor<T>& scales, bool clearUnitFlags = false, FOOTHILL_AT) {
  static_assert(!setRelu, "SetFixPipeConfig takes only a tensor of scales");
  detail::setStoreScales(scales.address_, clearUnitFlags, at);
}

/// No device uses the first tensor.
template <class T>
void SetFixPipeConfig(const LocalTensor<T>& /*reluPre*/, const LocalTensor<T>& scales,
                      bool clearUnitFlags = false, FOOTHILL_AT) {
  SetFixPipeConfig(scales, clearUnitFlags, at);
}

inline void SetFixPipeClipRelu(uint64_t limit, FOOTHILL_AT) { detail::setStoreClip(limit, at); }

template <class T>
void SetFixPipeAddr(const LocalTensor<T>& operand, uint16_t stride, FOOTHILL_AT) {
  detail::setStoreOperand(detail::onCube(operand), stride, at);
}

}  // namespace AscendC
