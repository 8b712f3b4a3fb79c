// Parts of a memory that the stages of a kernel use one after another.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/queue.h"

namespace AscendC {

namespace detail {

/// What a TPipe and a TBufPool both do. `Owner::source()` gives the pool, or null for the TPipe.
template <class Owner>
class Reserver {
 public:
  template <TPosition from, TPosition to, int32_t depth, auto mask>
  bool InitBuffer(TQueBind<from, to, depth, mask>& queue, uint32_t count, uint32_t bytes,
                  FOOTHILL_AT) {
    addQueueBuffers(queue.create(at), count, next(bytes), at);
    return true;
  }

  template <TPosition position>
  bool InitBuffer(TBuf<position>& buffer, uint32_t bytes, FOOTHILL_AT) {
    reserveBuffer(position, next(bytes), buffer.address_, at);
    return true;
  }

  template <class Pool>
  bool InitBufPool(Pool& pool, uint32_t bytes, FOOTHILL_AT) {
    reservePool(pool.pool_, next(bytes), nullptr, at);
    return true;
  }

  template <class Pool, class Shared, class = decltype(Shared::pool_)>
  bool InitBufPool(Pool& pool, uint32_t bytes, Shared& shared, FOOTHILL_AT) {
    reservePool(pool.pool_, next(bytes), &shared.pool_, at);
    return true;
  }

 protected:
  template <class Queue>
  static Handle create(Queue& queue, Site at) {
    return queue.create(at);
  }

 private:
  Placement next(uint32_t bytes) { return {bytes, static_cast<Owner*>(this)->source()}; }
};

}  // namespace detail

template <TPosition position, uint32_t bufIDSize = 4>
class TBufPool : public detail::Reserver<TBufPool<position, bufIDSize>> {
 public:
  void Reset(FOOTHILL_AT) { detail::resetPool(pool_, at); }

  detail::BufferPool pool_{position, bufIDSize};

 private:
  friend detail::Reserver<TBufPool>;

  detail::BufferPool* source() { return &pool_; }
};

}  // namespace AscendC

/// The members of a pool that places its buffers itself, through InitBufHandle. A buffer is known
/// by its queue and address here, so GetBufHandle has nothing to point to but the pool.
#define EXTERN_IMPL_BUFPOOL(Pool, position, bufferLimit)                            \
 public:                                                                            \
  void Init() { pool_ = {position, bufferLimit}; }                                  \
  void Reset(FOOTHILL_AT) { ::foothill::isa::resetPool(pool_, at); }                \
  ::AscendC::TBufHandle GetBufHandle(uint8_t /*index*/) {                           \
    return reinterpret_cast<::AscendC::TBufHandle>(&pool_);                         \
  }                                                                                 \
  uint32_t GetCurAddr() const { return pool_.next; }                                \
  void SetCurAddr(uint32_t address) { pool_.next = address; }                       \
  uint8_t GetCurBufSize() const { return static_cast<uint8_t>(pool_.bufferCount); } \
  void SetCurBufSize(uint8_t count) { pool_.bufferCount = count; }                  \
  ::foothill::isa::BufferPool pool_{position, bufferLimit};
