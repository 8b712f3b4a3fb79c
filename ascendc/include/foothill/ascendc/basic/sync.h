// Flags and barriers between the pipes of one core.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/types.h"
#include "foothill/isa/pipe.h"

enum pipe_t {
  PIPE_S,
  PIPE_V,
  PIPE_M,
  PIPE_MTE1,
  PIPE_MTE2,
  PIPE_MTE3,
  PIPE_ALL,
  PIPE_FIX = 10,
};

enum event_t : int32_t {
  EVENT_ID0,
  EVENT_ID1,
  EVENT_ID2,
  EVENT_ID3,
  EVENT_ID4,
  EVENT_ID5,
  EVENT_ID6,
  EVENT_ID7,
};

namespace AscendC {

using TEventID = int8_t;

namespace detail {

FOOTHILL_INLINE constexpr Pipe pipeOf(pipe_t pipe) {
  if (pipe == PIPE_ALL) return Pipe::All;
  return pipe == PIPE_FIX ? Pipe::Fix : static_cast<Pipe>(pipe);
}

}  // namespace detail

/// Each value holds its two pipes.
enum class HardEvent : uint8_t {
#define FOOTHILL_EVENT(from, to) \
  from##_##to = (8 * int(detail::pipeOf(PIPE_##from))) + int(detail::pipeOf(PIPE_##to)),
  // clang-format off
  FOOTHILL_EVENT(S, V) FOOTHILL_EVENT(S, MTE1) FOOTHILL_EVENT(S, MTE2) FOOTHILL_EVENT(S, MTE3)
  FOOTHILL_EVENT(S, M) FOOTHILL_EVENT(S, FIX)
  FOOTHILL_EVENT(V, S) FOOTHILL_EVENT(V, V) FOOTHILL_EVENT(V, M) FOOTHILL_EVENT(V, MTE1)
  FOOTHILL_EVENT(V, MTE2) FOOTHILL_EVENT(V, MTE3) FOOTHILL_EVENT(V, FIX)
  FOOTHILL_EVENT(M, S) FOOTHILL_EVENT(M, V) FOOTHILL_EVENT(M, MTE1) FOOTHILL_EVENT(M, MTE2)
  FOOTHILL_EVENT(M, MTE3) FOOTHILL_EVENT(M, FIX)
  FOOTHILL_EVENT(MTE1, S) FOOTHILL_EVENT(MTE1, V) FOOTHILL_EVENT(MTE1, M) FOOTHILL_EVENT(MTE1, MTE2)
  FOOTHILL_EVENT(MTE1, MTE3) FOOTHILL_EVENT(MTE1, FIX)
  FOOTHILL_EVENT(MTE2, S) FOOTHILL_EVENT(MTE2, V) FOOTHILL_EVENT(MTE2, M) FOOTHILL_EVENT(MTE2, MTE1)
  FOOTHILL_EVENT(MTE2, MTE3) FOOTHILL_EVENT(MTE2, FIX)
  FOOTHILL_EVENT(MTE3, S) FOOTHILL_EVENT(MTE3, V) FOOTHILL_EVENT(MTE3, M) FOOTHILL_EVENT(MTE3, MTE1)
  FOOTHILL_EVENT(MTE3, MTE2) FOOTHILL_EVENT(MTE3, FIX)
  FOOTHILL_EVENT(FIX, S) FOOTHILL_EVENT(FIX, V) FOOTHILL_EVENT(FIX, M) FOOTHILL_EVENT(FIX, MTE1)
  FOOTHILL_EVENT(FIX, MTE2) FOOTHILL_EVENT(FIX, MTE3) FOOTHILL_EVENT(FIX, FIX)
  MAX
// clang-format on
#undef FOOTHILL_EVENT
};

namespace detail {

FOOTHILL_INLINE constexpr Event eventOf(HardEvent event) {
  return {static_cast<Pipe>(static_cast<int>(event) / 8),
          static_cast<Pipe>(static_cast<int>(event) % 8)};
}

}  // namespace detail

template <HardEvent event>
FOOTHILL_INLINE void SetFlag(int32_t id, FOOTHILL_AT) {
  detail::setFlag(detail::eventOf(event), id, at);
}

template <HardEvent event>
FOOTHILL_INLINE void WaitFlag(int32_t id, FOOTHILL_AT) {
  detail::waitFlag(detail::eventOf(event), id, at);
}

template <pipe_t from, pipe_t to>
class TQueSync {
 public:
  FOOTHILL_INLINE void SetFlag(int32_t id, FOOTHILL_AT) const {
    detail::setFlag({detail::pipeOf(from), detail::pipeOf(to)}, id, at);
  }
  FOOTHILL_INLINE void WaitFlag(int32_t id, FOOTHILL_AT) const {
    detail::waitFlag({detail::pipeOf(from), detail::pipeOf(to)}, id, at);
  }
};

template <pipe_t pipe>
FOOTHILL_INLINE void PipeBarrier(FOOTHILL_AT) {
  detail::pipeBarrier(detail::pipeOf(pipe), at);
}

}  // namespace AscendC
