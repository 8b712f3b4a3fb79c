// What a kernel on the 950 can reset, ask and mark, beyond the calls of state.h.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/constants.h"
#include "foothill/ascendc/basic/state.h"
#include "foothill/ascendc/basic/sync.h"

namespace AscendC {

template <int8_t startBit, int8_t endBit>
void ResetCtrlSpr(FOOTHILL_AT) {
  static_assert(0 <= startBit && startBit <= endBit && endBit < 64, "no such bits in CTRL");
  detail::resetControlField({startBit, endBit}, at);
}

static constexpr uint32_t GetUBSizeInBytes() { return TOTAL_UB_SIZE; }
inline uint32_t GetRuntimeUBSize(FOOTHILL_AT) { return detail::runtimeUbBytes(at); }

/// A mark is for a card's own trace, so this only checks the call.
template <pipe_t pipe>
FOOTHILL_INLINE void MarkStamp(uint16_t index, FOOTHILL_AT) {
  detail::markStamp(index, at);
}

template <pipe_t pipe, uint16_t index>
FOOTHILL_INLINE void MarkStamp(FOOTHILL_AT) {
  detail::markStamp(index, at);
}

/// It only lets time pass, and no order may depend on that.
template <int count = 1>
FOOTHILL_INLINE void Nop() {
  static_assert(count >= 0, "a delay cannot be negative");
}

/// Of a pair of 4-bit numbers, the first.
template <class T, class U = float,
          std::enable_if_t<foothill::catalog::infoOf(detail::kElementType<T>).category ==
                               foothill::catalog::Category::Narrow,
                           int> = 0>
constexpr U Cast(T value) {
  return static_cast<float>(value);
}

}  // namespace AscendC
