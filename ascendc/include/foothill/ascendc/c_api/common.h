// The types of the C API, and the macros that define its functions.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/copy_intrinsics.h"
#include "foothill/ascendc/basic/sync.h"

// The L2 cache is coherent, so these hints change no result.
enum class asc_load_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM,
  NORMAL_LAST_VICTIM,
  NORMAL_PERSISTENT,
  NOTALLOC_KEEP = 4,
  NOTALLOC_CLEAN,
  NOTALLOC_DROP,
};

enum class asc_store_l2_cache_mode : uint8_t {
  NORMAL_FIRST_VICTIM,
  NORMAL_LAST_VICTIM,
  NORMAL_PERSISTENT,
  NOTALLOC_CLEAN = 4,
};

inline constexpr uint32_t ASC_C_API_MRGSORT_ELEMENT_LEN = 4;
inline constexpr uint32_t ASC_VDEQ_SIZE = 16;

inline constexpr uint64_t ASC_FILL_VALUE_DEFAULT_VALUE = 0;
inline constexpr uint64_t ASC_DEFAULT_L13D_FMATRIX_CONFIG_VALUE = 0;
inline constexpr uint64_t ASC_DEFAULT_LOAD3D_V2_CONFIG_VALUE = 0x10000;
inline constexpr uint64_t ASC_DEFAULT_NDIM_PAD_COUNT_CONFIG_VALUE = 0;
inline constexpr uint64_t ASC_STORE_ATOMIC_DEFAULT_VALUE = 0;

// Each of these is a register, as one word or as its fields.

union asc_fill_value_config {
  uint64_t config = ASC_FILL_VALUE_DEFAULT_VALUE;
  __extension__ struct {
    uint64_t repeat : 15, reserved1 : 1, blk_num : 15, reserved2 : 1, dst_gap : 15, reserved3 : 17;
  };
};

union asc_l13d_fmatrix_config {
  uint64_t config = ASC_DEFAULT_L13D_FMATRIX_CONFIG_VALUE;
  __extension__ struct {
    uint16_t l1_height, l1_width;
    uint8_t padding_left_size, padding_right_size, padding_top_size, padding_bottom_size;
  };
};

union asc_load3d_v2_config {
  uint64_t config = ASC_DEFAULT_LOAD3D_V2_CONFIG_VALUE;
  __extension__ struct {
    uint64_t rpt_stride : 16, rpt_time : 8, rpt_mode : 1, reserved2 : 39;
  };
};

union asc_ndim_pad_count_config {
  uint64_t config = ASC_DEFAULT_NDIM_PAD_COUNT_CONFIG_VALUE;
  __extension__ struct {
    uint8_t loop1_lp_count, loop1_rp_count, loop2_lp_count, loop2_rp_count;
    uint8_t loop3_lp_count, loop3_rp_count, loop4_lp_count, loop4_rp_count;
  };
};

union asc_store_atomic_config {
  uint64_t config = ASC_STORE_ATOMIC_DEFAULT_VALUE;
  __extension__ struct {
    uint64_t atomic_type : 3, atomic_op : 2, reserved1 : 59;
  };
};

namespace AscendC::detail {

/// The least integer wraps round to itself, so that adding the result still subtracts it.
template <class T>
T negated(T value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(0 - static_cast<uint64_t>(value));
  } else {
    return static_cast<T>(-static_cast<float>(value));
  }
}

}  // namespace AscendC::detail

#define FOOTHILL_UNWRAP(...) __VA_ARGS__

/// Defines the function `asc_<name>`. `head` is a template head or nothing; it and `parameters` are
/// in parentheses.
#define FOOTHILL_ASC(head, name, parameters, ...)                                                 \
  FOOTHILL_UNWRAP head FOOTHILL_INLINE void asc_##name(FOOTHILL_UNWRAP parameters, FOOTHILL_AT) { \
    using namespace AscendC::detail;                                                              \
    __VA_ARGS__;                                                                                  \
  }

/// The same, and its twin `asc_<name>_sync`, which then waits for all pipes.
#define FOOTHILL_ASC_TWINS(head, name, parameters, ...) \
  FOOTHILL_ASC(head, name, parameters, __VA_ARGS__)     \
  FOOTHILL_ASC(head, name##_sync, parameters, __VA_ARGS__; pipeBarrier(Pipe::All, at))

/// In a function with `dst` and `src`: a transfer of `T` between the memories of two positions.
#define FOOTHILL_ASC_TRANSFER(T, to, from) \
  RawTransfer<AscendC::PrimT<T>, Position::to, Position::from>(dst, src, at)

/// A copy of whole blocks, by its size in bytes or in rows.
#define FOOTHILL_ASC_BLOCK_COPY(name, to, from)                                         \
  FOOTHILL_ASC_TWINS((), name, (void* dst, const void* src, uint32_t bytes),            \
                     copyElements(FOOTHILL_ASC_TRANSFER(uint8_t, to, from), bytes, at)) \
  FOOTHILL_ASC(                                                                         \
      (), name,                                                                         \
      (void* dst, const void* src, uint16_t rows, uint16_t blocks, uint16_t srcGap,     \
       uint16_t dstGap),                                                                \
      copyBlocks(FOOTHILL_ASC_TRANSFER(uint8_t, to, from), {rows, blocks, srcGap, dstGap}, at))
