// Sort with a SortConfig.
#pragma once

#include <cstdint>

#include "foothill/ascendc/highlevel/common.h"
#include "foothill/ascendc/highlevel/transform_config.h"
#include "foothill/ascendc/library/sorting.h"

namespace AscendC {

inline constexpr SortConfig DEFAULT_SORT_CONFIG{};

#define FOOTHILL_OPTIONS bool isReuseSource = false, const SortConfig &config = DEFAULT_SORT_CONFIG
#define FOOTHILL_SORT(Index, dstIndices, srcIndices, scratch)                                    \
  detail::runElementSort({detail::vectorType<T>(), detail::kElementType<PrimT<Index>>,           \
                          config.type == SortType::MERGE_SORT, config.isDescend, isReuseSource,  \
                          count, &dst.address_, dstIndices, &src.address_, srcIndices, scratch}, \
                         at)

#define FOOTHILL_SORTS(scratch, ...)                                                              \
  template <class T, FOOTHILL_OPTIONS>                                                            \
  void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& src, __VA_ARGS__ uint32_t count,     \
            FOOTHILL_AT) {                                                                        \
    FOOTHILL_SORT(uint32_t, nullptr, nullptr, scratch);                                           \
  }                                                                                               \
  template <class T, FOOTHILL_OPTIONS>                                                            \
  void Sort(const LocalTensor<T>& dst, const LocalTensor<uint32_t>& dstIndex,                     \
            const LocalTensor<T>& src, __VA_ARGS__ uint32_t count, FOOTHILL_AT) {                 \
    FOOTHILL_SORT(uint32_t, &dstIndex.address_, nullptr, scratch);                                \
  }                                                                                               \
  template <class T, class U, FOOTHILL_OPTIONS>                                                   \
  void Sort(const LocalTensor<T>& dst, const LocalTensor<U>& dstIndex, const LocalTensor<T>& src, \
            const LocalTensor<U>& srcIndex, __VA_ARGS__ uint32_t count, FOOTHILL_AT) {            \
    FOOTHILL_SORT(U, &dstIndex.address_, &srcIndex.address_, scratch);                            \
  }
FOOTHILL_SCRATCH_FORMS(FOOTHILL_SORTS)

#undef FOOTHILL_SORTS
#undef FOOTHILL_SORT
#undef FOOTHILL_OPTIONS

}  // namespace AscendC
