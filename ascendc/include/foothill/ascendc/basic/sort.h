// Sorting and merging by descending score: of scores with indices, and of region proposals.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/mask.h"
#include "foothill/isa/sort.h"

namespace AscendC {

inline constexpr uint8_t MRG_SORT_ELEMENT_LEN = detail::kMostMergedLists;

struct MrgSort4Info {
  MrgSort4Info() = default;
  MrgSort4Info(const uint16_t* lengths, bool stopsAtFirstEnd, uint16_t validLists, uint16_t repeats)
      : elementLengths{lengths[0], lengths[1], lengths[2], lengths[3]},
        ifExhaustedSuspension(stopsAtFirstEnd),
        validBit(validLists),
        repeatTimes(repeats) {}

  uint16_t elementLengths[MRG_SORT_ELEMENT_LEN] = {};
  bool ifExhaustedSuspension = false;
  uint16_t validBit = 0;
  uint16_t repeatTimes = 1;
};

template <class T>
struct MrgSortSrcList {
  MrgSortSrcList() = default;
  MrgSortSrcList(const LocalTensor<T>& first, const LocalTensor<T>& second,
                 const LocalTensor<T>& third, const LocalTensor<T>& fourth)
      : src1(first), src2(second), src3(third), src4(fourth) {}

  LocalTensor<T> src1, src2, src3, src4;
};

template <class T>
FOOTHILL_INLINE void Sort32(const LocalTensor<T>& dst, const LocalTensor<T>& scores,
                            const LocalTensor<uint32_t>& indices, int32_t repeats, FOOTHILL_AT) {
  detail::sortScores(detail::vectorType<T>(), dst.address_, scores.address_, indices.address_,
                     repeats, at);
}

template <class T>
FOOTHILL_INLINE void RpSort16(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeats,
                              FOOTHILL_AT) {
  detail::sortProposals(detail::vectorType<T>(), dst.address_, src.address_, repeats, at);
}

#define FOOTHILL_MERGE(name, record)                                                       \
  template <class T>                                                                       \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const MrgSortSrcList<T>& src,       \
                            const MrgSort4Info& params, FOOTHILL_AT) {                     \
    detail::mergeSorted(                                                                   \
        {detail::Record::record,                                                           \
         detail::vectorType<T>(),                                                          \
         &dst.address_,                                                                    \
         {&src.src1.address_, &src.src2.address_, &src.src3.address_, &src.src4.address_}, \
         params.elementLengths,                                                            \
         params.validBit,                                                                  \
         params.ifExhaustedSuspension,                                                     \
         params.repeatTimes},                                                              \
        at);                                                                               \
  }
FOOTHILL_MERGE(MrgSort, Scored)
FOOTHILL_MERGE(MrgSort4, Proposal)
#undef FOOTHILL_MERGE

inline void GetMrgSortResult(uint16_t& first, uint16_t& second, uint16_t& third, uint16_t& fourth,
                             FOOTHILL_AT) {
  const uint64_t taken = detail::readResult(detail::ResultRegister::Merged, at);
  first = static_cast<uint16_t>(taken);
  second = static_cast<uint16_t>(taken >> 16);
  third = static_cast<uint16_t>(taken >> 32);
  fourth = static_cast<uint16_t>(taken >> 48);
}

#define FOOTHILL_FIELD(name, intoProposals)                                                        \
  template <class T>                                                                               \
  FOOTHILL_INLINE void name(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t repeats, \
                            int32_t field, FOOTHILL_AT) {                                          \
    detail::moveProposalField(detail::vectorType<T>(), dst.address_, src.address_, repeats, field, \
                              intoProposals, at);                                                  \
  }
FOOTHILL_FIELD(ProposalConcat, true)
FOOTHILL_FIELD(ProposalExtract, false)
// Their names in 2023.
FOOTHILL_FIELD(Concat, true)
FOOTHILL_FIELD(Extract, false)
#undef FOOTHILL_FIELD

}  // namespace AscendC
