// Sorting that hides the chip's kind of record, and TopK.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/sort.h"
#include "foothill/ascendc/highlevel/common.h"
#include "foothill/ascendc/highlevel/transform_config.h"
#include "foothill/ascendc/library/sorting.h"
#include "kernel_tiling/transform_tiling.h"

namespace AscendC {

/// The room that `count` records take, in elements of T.
template <class T>
uint32_t GetSortLen(uint32_t count) {
  return count * detail::recordElements(detail::kElementType<PrimT<T>>);
}

template <class T>
uint32_t GetSortOffset(uint32_t index) {
  return GetSortLen<T>(index);
}

/// Makes `concat` a view of `src`, or of `tmp` on a chip that sorts proposals.
template <class T>
void Concat(LocalTensor<T>& concat, const LocalTensor<T>& src, const LocalTensor<T>& tmp,
            int32_t repeats, FOOTHILL_AT) {
  concat.SetAddr(
      detail::runConcat(detail::vectorType<T>(), src.address_, tmp.address_, repeats, at));
}

template <class T, bool isFullSort>
void Sort(const LocalTensor<T>& dst, const LocalTensor<T>& concat,
          const LocalTensor<uint32_t>& index, const LocalTensor<T>& tmp, int32_t repeats,
          FOOTHILL_AT) {
  detail::runSort({detail::vectorType<T>(), isFullSort, repeats, &dst.address_, &concat.address_,
                   &index.address_, &tmp.address_},
                  at);
}

template <class T>
void Extract(const LocalTensor<T>& dstValue, const LocalTensor<uint32_t>& dstIndex,
             const LocalTensor<T>& sorted, int32_t repeats, FOOTHILL_AT) {
  detail::runExtract(detail::vectorType<T>(), dstValue.address_, dstIndex.address_, sorted.address_,
                     repeats, at);
}

template <class T, bool isExhaustedSuspension = false>
void MrgSort(const LocalTensor<T>& dst, const MrgSortSrcList<T>& lists, const uint16_t lengths[4],
             uint32_t sortedNum[4], uint16_t validBit, int32_t repeats, FOOTHILL_AT) {
  const MrgSort4Info params(lengths, isExhaustedSuspension, validBit,
                            static_cast<uint16_t>(repeats));
  if (detail::recordOfChip() == detail::Record::Scored) {
    MrgSort(dst, lists, params, at);
  } else {
    MrgSort4(dst, lists, params, at);
  }
  if (!isExhaustedSuspension) return;
  uint16_t taken[MRG_SORT_ELEMENT_LEN];
  GetMrgSortResult(taken[0], taken[1], taken[2], taken[3], at);
  for (int list = 0; list < MRG_SORT_ELEMENT_LEN; ++list) sortedNum[list] = taken[list];
}

struct TopKInfo {
  int32_t outter = 1;
  int32_t inner = 0;
  int32_t n = 0;
};

inline constexpr TopKConfig defaultTopKConfig{};

namespace detail {

inline void topK(const TopKConfig& config, TopKCall request, Site at) {
  if (config.order != TopKOrder::UNSET) request.takesLargest = config.order == TopKOrder::LARGEST;
  if (config.algo == TopKAlgo::RADIX_SELECT) return runRadixTopK(request, config.sorted, at);
  runTopK(request, at);
}

}  // namespace detail

#define FOOTHILL_TOP_K(scratch, ...)                                                              \
  template <class T, bool isInitIndex = false, bool isHasfinish = false, bool isReuseSrc = false, \
            TopKMode mode = TopKMode::TOPK_NORMAL, const TopKConfig& config = defaultTopKConfig>  \
  void TopK(const LocalTensor<T>& dstValue, const LocalTensor<int32_t>& dstIndex,                 \
            const LocalTensor<T>& src, const LocalTensor<int32_t>& srcIndex,                      \
            const LocalTensor<bool>& finish, __VA_ARGS__ int32_t k,                               \
            const tiling::TopkTiling& tiling, const TopKInfo& info, bool isLargest = true,        \
            FOOTHILL_AT) {                                                                        \
    detail::topK(                                                                                 \
        config,                                                                                   \
        {detail::vectorType<T>(), mode == TopKMode::TOPK_NSMALL, isLargest,                       \
         tiling.tmpLocalSize != 0, k, info.outter, info.inner, info.n, &dstValue.address_,        \
         &dstIndex.address_, &src.address_, isInitIndex ? &srcIndex.address_ : nullptr,           \
         isHasfinish ? &finish.address_ : nullptr, scratch},                                      \
        at);                                                                                      \
  }
FOOTHILL_SCRATCH_FORMS(FOOTHILL_TOP_K)
#undef FOOTHILL_TOP_K

}  // namespace AscendC
