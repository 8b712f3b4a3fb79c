// The C API's system variables and atomic modes, on both families.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/atomic.h"
#include "foothill/ascendc/basic/identity.h"
#include "foothill/ascendc/basic/intrinsics.h"
#include "foothill/ascendc/basic/state.h"
#include "foothill/ascendc/c_api/common.h"

// These follow `if`, with no parentheses of the kernel's own.
#define ASC_IS_AIV ASCEND_IS_AIV
#define ASC_IS_AIC ASCEND_IS_AIC

inline void asc_init() { AscendC::InitSocState(); }

inline int64_t asc_get_block_idx() { return get_block_idx(); }
inline int64_t asc_get_block_num() { return get_block_num(); }
inline int64_t asc_get_sub_block_id() { return get_subblockid(); }
inline int64_t asc_get_sub_block_num() { return get_subblockdim(); }
/// No block is tied to a physical core here, so this counts the launch's cores of one kind.
inline int64_t asc_get_core_id() { return AscendC::GetBlockIdx(); }
inline uint64_t asc_get_phy_buf_addr(uint64_t offset) { return get_imm(offset); }

inline int64_t asc_get_ctrl() { return get_ctrl(); }
inline int64_t asc_get_system_cycle(FOOTHILL_AT) { return AscendC::GetSystemCycle(at); }
FOOTHILL_INLINE int64_t asc_get_program_counter(FOOTHILL_AT) {
  return AscendC::GetProgramCounter(at);
}

FOOTHILL_ASC((), set_ctrl, (uint64_t bits), set_ctrl(bits, at))
FOOTHILL_ASC((), get_arch_ver, (uint32_t& version), version = archVersion(at))

#define FOOTHILL_ASC_ATOMIC_MODES(suffix, T)                                             \
  inline void asc_set_atomic_add_##suffix(FOOTHILL_AT) { AscendC::SetAtomicAdd<T>(at); } \
  inline void asc_set_atomic_max_##suffix(FOOTHILL_AT) { AscendC::SetAtomicMax<T>(at); } \
  inline void asc_set_atomic_min_##suffix(FOOTHILL_AT) { AscendC::SetAtomicMin<T>(at); }
FOOTHILL_ASC_ATOMIC_MODES(int8, int8_t)
FOOTHILL_ASC_ATOMIC_MODES(int16, int16_t)
FOOTHILL_ASC_ATOMIC_MODES(int, int32_t)
FOOTHILL_ASC_ATOMIC_MODES(bfloat, bfloat16_t)
FOOTHILL_ASC_ATOMIC_MODES(float16, half)
FOOTHILL_ASC_ATOMIC_MODES(float, float)
#undef FOOTHILL_ASC_ATOMIC_MODES

inline void asc_set_atomic_none() { AscendC::DisableDmaAtomic(); }

inline void asc_get_store_atomic_config(asc_store_atomic_config& config, FOOTHILL_AT) {
  const foothill::isa::StoreAtomics held = foothill::isa::storeAtomics(at);
  config.config = (held.type & 7U) | ((held.operation & 3U) << 3);
}
