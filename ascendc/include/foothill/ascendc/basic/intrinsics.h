// The compiler's built-in functions, which kernels call without a namespace and on raw pointers.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/sync.h"
#include "foothill/isa/copy.h"
#include "foothill/isa/identity.h"

inline int64_t get_block_idx() { return foothill::isa::block_idx; }
inline int64_t get_block_num() { return foothill::isa::block_num; }
inline int64_t get_subblockid() { return foothill::isa::subBlockIndex(); }
inline int64_t get_subblockdim() { return foothill::isa::subBlockCount(); }

FOOTHILL_INLINE void pipe_barrier(pipe_t pipe, FOOTHILL_AT) {
  foothill::isa::pipeBarrier(AscendC::detail::pipeOf(pipe), at);
}

FOOTHILL_INLINE void set_flag(pipe_t from, pipe_t to, int32_t id, FOOTHILL_AT) {
  foothill::isa::setFlag({AscendC::detail::pipeOf(from), AscendC::detail::pipeOf(to)}, id, at);
}

FOOTHILL_INLINE void wait_flag(pipe_t from, pipe_t to, int32_t id, FOOTHILL_AT) {
  foothill::isa::waitFlag({AscendC::detail::pipeOf(from), AscendC::detail::pipeOf(to)}, id, at);
}

/// Kernels cast the result to a UB pointer and read through it, so it is a host address.
inline uint64_t get_imm(uint64_t offset) {
  using namespace foothill::isa;
  return reinterpret_cast<uint64_t>(
      rawPointer({Position::VECCALC, static_cast<uint32_t>(offset), 0}));
}

inline void copy_gm_to_ubuf(void* dst, const void* src, uint8_t /*streamId*/, uint16_t rows,
                            uint16_t blocks, uint16_t srcGap, uint16_t dstGap, FOOTHILL_AT) {
  using namespace foothill::isa;
  const LocalAddress target = addressOfPointer(dst, Position::VECCALC, at);
  copyBlocks({&target, nullptr}, {nullptr, src}, ElementType::Other, {rows, blocks, srcGap, dstGap},
             at);
}

inline void copy_ubuf_to_gm(void* dst, const void* src, uint8_t /*streamId*/, uint16_t rows,
                            uint16_t blocks, uint16_t srcGap, uint16_t dstGap, FOOTHILL_AT) {
  using namespace foothill::isa;
  const LocalAddress source = addressOfPointer(src, Position::VECCALC, at);
  copyBlocks({nullptr, dst}, {&source, nullptr}, ElementType::Other, {rows, blocks, srcGap, dstGap},
             at);
}
