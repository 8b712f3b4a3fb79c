// The named numbers that kernels use. Kernels say `using namespace AscendC` and define constants
// of their own, so a name belongs here only if Ascend C has it too.
#pragma once

#include <cstdint>

#include "foothill/catalog/families.h"
#include "foothill/isa/freed_ub.h"
#include "kernel_tiling/fractal_size.h"

namespace AscendC {

inline constexpr uint16_t ONE_BLK_SIZE = 32;
inline constexpr uint16_t ONE_REPEAT_BYTE_SIZE = 256;
inline constexpr uint8_t ONE_BYTE_BIT_SIZE = 8;
inline constexpr uint8_t MAX_REPEAT_TIMES = 255;
inline constexpr uint64_t FULL_MASK = UINT64_MAX;
inline constexpr uint8_t HALF_FACTOR = 2;
inline constexpr uint32_t BRCB_BROADCAST_NUMBER = 8;

inline constexpr uint8_t B8_BYTE_SIZE = 1;
inline constexpr uint8_t B16_BYTE_SIZE = 2;
inline constexpr uint8_t B32_BYTE_SIZE = 4;
inline constexpr uint8_t B64_BYTE_SIZE = 8;
inline constexpr uint32_t B8_DATA_NUM_PER_BLOCK = 32;
inline constexpr uint32_t B16_DATA_NUM_PER_BLOCK = 16;
inline constexpr uint32_t B32_DATA_NUM_PER_BLOCK = 8;
inline constexpr int32_t B16_DATA_NUM_PER_REPEAT = 128;
inline constexpr int32_t B32_DATA_NUM_PER_REPEAT = 64;
inline constexpr uint32_t ONE_BLK_HALF_NUM = 16;
inline constexpr uint32_t ONE_BLK_FLOAT_NUM = 8;
inline constexpr uint32_t ONE_REPEAT_HALF_SIZE = 128;
inline constexpr uint32_t ONE_REPEAT_FLOAT_SIZE = 64;

inline constexpr uint8_t HALF_DEFAULT_REPEAT_STRIDE = 4;
inline constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
inline constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1;
inline constexpr uint8_t DEFAULT_DATA_COPY_STRIDE = 0;

/// The bytes in a row of a fractal.
inline constexpr int32_t DEFAULT_C0_SIZE = 32;

// A build that tests these codes with #if defines them as macros.
#ifndef DT_FLOAT
// Unit tests of operators define this one alone, as bfloat16_t.
#pragma push_macro("DT_BF16")
#undef DT_BF16
/// The codes of element types, as the graph engine numbers them.
enum : uint8_t {
#define FOOTHILL_ELEMENT(Enumerator, fractionBits, code, number, ...) DT_##code = number,
#include "foothill/catalog/types.def"
};
#pragma pop_macro("DT_BF16")
#endif

namespace detail {

// Not inline, nor is what follows: the files of one program may be built for different chips.
#ifdef __NPU_ARCH__
constexpr auto kFamily = foothill::catalog::familyNumbered(__NPU_ARCH__);
#else
constexpr auto kFamily = foothill::catalog::familyNumbered(foothill::catalog::kDefaultNpuArch);
#endif

}  // namespace detail

constexpr uint32_t TOTAL_UB_SIZE = detail::kFamily.ubBytes;
constexpr uint32_t TOTAL_L1_SIZE = detail::kFamily.l1Bytes;
constexpr uint32_t TOTAL_L0A_SIZE = detail::kFamily.l0aBytes;
constexpr uint32_t TOTAL_L0B_SIZE = detail::kFamily.l0bBytes;
constexpr uint32_t TOTAL_L0C_SIZE = detail::kFamily.l0cBytes;
/// The end of UB, which some calls use as scratch space.
constexpr uint32_t TMP_UB_SIZE = 8 * 1024;
constexpr uint32_t TMP_UB_OFFSET = TOTAL_UB_SIZE - TMP_UB_SIZE;
constexpr uint32_t TOTAL_VEC_LOCAL_SIZE = TMP_UB_OFFSET;
constexpr uint64_t RESERVED_WORKSPACE = detail::kFamily.systemWorkspaceBytes;

}  // namespace AscendC

constexpr uint64_t ASC_UB_SIZE =
    AscendC::TOTAL_UB_SIZE - AscendC::detail::kFamily.messageBytes + FOOTHILL_FREED_UB_BYTES;
constexpr uint64_t ASC_L1_SIZE = AscendC::TOTAL_L1_SIZE - AscendC::detail::kFamily.messageBytes;
constexpr uint64_t ASC_L0A_SIZE = AscendC::TOTAL_L0A_SIZE;
constexpr uint64_t ASC_L0B_SIZE = AscendC::TOTAL_L0B_SIZE;
constexpr uint64_t ASC_L0C_SIZE = AscendC::TOTAL_L0C_SIZE;
constexpr uint64_t ASC_BT_SIZE = AscendC::detail::kFamily.biasTableBytes;
