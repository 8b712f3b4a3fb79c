// Broadcast along any axes.
#pragma once

#include <cstdint>

#include "foothill/ascendc/highlevel/common.h"
#include "foothill/ascendc/library/reshape.h"

namespace AscendC {

/// The vendor does not document its fields. Broadcast gets the shapes again, and works from those.
struct BroadcastTiling {
  uint32_t rank = 0;
  bool srcInnerPad = false;
};

template <class T, int constRank = -1, uint32_t* constDstShape = nullptr,
          uint32_t* constSrcShape = nullptr>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t* /*dstShape*/,
                            const uint32_t* /*srcShape*/, bool srcInnerPad,
                            BroadcastTiling& tiling) {
  tiling = {rank, srcInnerPad};
}

template <class T, int constRank = -1, uint32_t* constDstShape = nullptr,
          uint32_t* constSrcShape = nullptr, bool constSrcInnerPad = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* dstShape,
               const uint32_t* srcShape, const BroadcastTiling* tiling, FOOTHILL_AT) {
  const BroadcastTiling given = tiling != nullptr ? *tiling : BroadcastTiling{};
  detail::runAxesBroadcast({{detail::vectorType<T>(), &dst.address_, &src.address_, nullptr},
                            given.rank,
                            constRank,
                            given.srcInnerPad || constSrcInnerPad,
                            dstShape,
                            srcShape},
                           at);
}

}  // namespace AscendC
