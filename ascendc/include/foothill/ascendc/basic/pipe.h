#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/queue.h"
#include "foothill/ascendc/basic/sync.h"

namespace AscendC {

/// Hands out a core's on-chip memory and event ids. The state itself is the core's.
class TPipe {
 public:
  TPipe(FOOTHILL_AT) : createdAt_(at) { Init(at); }
  ~TPipe() { detail::forgetPipe(this, createdAt_); }
  TPipe(const TPipe&) = delete;
  TPipe& operator=(const TPipe&) = delete;

  void Init(FOOTHILL_AT) { detail::openPipe(this, at); }
  void Reset(FOOTHILL_AT) { detail::resetPipe(at); }
  void Destroy(FOOTHILL_AT) { detail::closePipe(true, at); }
  void DestroyWithoutPipeAll(FOOTHILL_AT) { detail::closePipe(false, at); }

  template <TPosition from, TPosition to, int32_t depth, auto mask>
  bool InitBuffer(TQueBind<from, to, depth, mask>& queue, uint32_t count, uint32_t bytes,
                  FOOTHILL_AT) {
    queue.handle_ = detail::reserveQueue({{from, to}, depth, count, bytes}, at);
    return true;
  }

  template <TPosition position>
  bool InitBuffer(TBuf<position>& buffer, uint32_t bytes, FOOTHILL_AT) {
    detail::reserveBuffer(position, bytes, buffer.address_, at);
    return true;
  }

  template <HardEvent event>
  TEventID FetchEventID(FOOTHILL_AT) {
    return FetchEventID(event, at);
  }
  TEventID FetchEventID(HardEvent event, FOOTHILL_AT) {
    return static_cast<TEventID>(detail::fetchEventId(detail::eventOf(event), at));
  }
  template <HardEvent event>
  TEventID AllocEventID(FOOTHILL_AT) {
    return static_cast<TEventID>(detail::allocateEventId(detail::eventOf(event), at));
  }
  template <HardEvent event>
  void ReleaseEventID(int32_t id, FOOTHILL_AT) {
    detail::releaseEventId(detail::eventOf(event), id, at);
  }

 private:
  detail::Site createdAt_;
};

}  // namespace AscendC

inline AscendC::TPipe* GetTPipePtr() {
  return static_cast<AscendC::TPipe*>(foothill::isa::currentPipe());
}

namespace AscendC {
using ::GetTPipePtr;
}
