// Running sums and arithmetic progressions.
#pragma once

#include <cstdint>

#include "foothill/ascendc/highlevel/common.h"
#include "foothill/ascendc/library/math.h"

namespace AscendC {

enum class CumSumAlgorithm : uint8_t { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };

struct CumSumConfig {
  bool isLastAxis = true;
  bool isReuseSource = false;  ///< reserved
  bool outputLastRow = false;
  CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};

inline constexpr CumSumConfig defaultCumSumConfig{true, false, true};

struct CumSumInfo {
  uint32_t outter = 0;
  uint32_t inner = 0;
};

namespace detail {

template <class T>
void cumSum(const CumSumConfig& config, const LocalTensor<T>& dst, const LocalTensor<T>& lastRow,
            const LocalTensor<T>& src, const LocalAddress* scratch, const CumSumInfo& shape,
            Site at) {
  runCumSum(
      {vectorType<T>(), config.isLastAxis,
       config.algorithm == CumSumAlgorithm::CUMSUM_ALGORITHM_SKLANSKY, shape.outter, shape.inner,
       scratch, &dst.address_, config.outputLastRow ? &lastRow.address_ : nullptr, &src.address_},
      at);
}

}  // namespace detail

template <class T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src,
            detail::Scratch sharedTmpBuffer, const CumSumInfo& shape, FOOTHILL_AT) {
  detail::cumSum(config, dst, lastRow, src, &sharedTmpBuffer.address_, shape, at);
}

template <class T, const CumSumConfig& config = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& lastRow, const LocalTensor<T>& src,
            const CumSumInfo& shape, FOOTHILL_AT) {
  detail::cumSum(config, dst, lastRow, src, nullptr, shape, at);
}

#define FOOTHILL_PROGRESSION(name, byOlderName)                                                  \
  template <class T>                                                                             \
  void name(const LocalTensor<T>& dst, PrimT<T> first, PrimT<T> step, int32_t count,             \
            FOOTHILL_AT) {                                                                       \
    const detail::ArangeCall request{                                                            \
        detail::vectorType<T>(),  byOlderName, count, &dst.address_, static_cast<double>(first), \
        static_cast<double>(step)};                                                              \
    if constexpr (detail::kElementType<PrimT<T>> == detail::ElementType::Int64) {                \
      detail::runWideArange(request, first, step, at);                                           \
    } else {                                                                                     \
      detail::runArange(request, at);                                                            \
    }                                                                                            \
  }
FOOTHILL_PROGRESSION(Arange, false)
FOOTHILL_PROGRESSION(ArithProgression, true)
#undef FOOTHILL_PROGRESSION

}  // namespace AscendC
