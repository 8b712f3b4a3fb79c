// The template arguments of a register's loads and stores.
#pragma once

#include "foothill/ascendc/reg/types.h"

namespace AscendC {
namespace detail {

/// The value of a distribution. With no `bytes`, the elements are those of the pointer.
constexpr uint8_t distribution(reg::Spread spread, int bytes = 0) {
  return static_cast<uint8_t>((static_cast<int>(spread) * 16) + bytes);
}

/// Of a load or a store of register `R` through a pointer to `T`.
template <class R, class T, class Distribution>
constexpr reg::Form transferForm(reg::Opcode opcode, Distribution dist) {
  reg::Form form = formOf<R>(opcode, Reg::MaskMergeMode::ZEROING, static_cast<int>(dist) / 16);
  const int bytes = static_cast<int>(dist) % 16;
  form.source.laneBytes = static_cast<uint8_t>(bytes != 0 ? bytes : sizeof(T));
  return form;
}

template <class T>
FOOTHILL_INLINE T* advanced(T* pointer, int64_t bytes) {
  return (T*)((uintptr_t)pointer + static_cast<uintptr_t>(bytes));
}

}  // namespace detail

namespace Reg {

#define FOOTHILL_DIST(spread, ...) detail::distribution(detail::reg::Spread::spread, __VA_ARGS__)

enum class LoadDist : uint8_t {
  DIST_NORM = FOOTHILL_DIST(Whole, 0),
  DIST_BRC_B8 = FOOTHILL_DIST(One, 1),
  DIST_BRC_B16 = FOOTHILL_DIST(One, 2),
  DIST_BRC_B32 = FOOTHILL_DIST(One, 4),
  DIST_US_B8 = FOOTHILL_DIST(Twice, 1),
  DIST_US_B16 = FOOTHILL_DIST(Twice, 2),
  DIST_DS_B8 = FOOTHILL_DIST(Halved, 1),
  DIST_DS_B16 = FOOTHILL_DIST(Halved, 2),
  DIST_UNPACK_B8 = FOOTHILL_DIST(Wide, 1),
  DIST_UNPACK_B16 = FOOTHILL_DIST(Wide, 2),
  DIST_UNPACK_B32 = FOOTHILL_DIST(Wide, 4),
  DIST_UNPACK4_B8 = FOOTHILL_DIST(Wider, 1),
  DIST_BLK = FOOTHILL_DIST(Block, 0),
  DIST_E2B_B16 = FOOTHILL_DIST(ToBlocks, 2),
  DIST_E2B_B32 = FOOTHILL_DIST(ToBlocks, 4),
  DIST_DINTLV_B8 = FOOTHILL_DIST(Paired, 1),
  DIST_DINTLV_B16 = FOOTHILL_DIST(Paired, 2),
  DIST_DINTLV_B32 = FOOTHILL_DIST(Paired, 4),
};

enum class StoreDist : uint8_t {
  DIST_NORM = FOOTHILL_DIST(Whole, 0),
  DIST_NORM_B8 = FOOTHILL_DIST(Whole, 1),
  DIST_NORM_B16 = FOOTHILL_DIST(Whole, 2),
  DIST_NORM_B32 = FOOTHILL_DIST(Whole, 4),
  DIST_FIRST_ELEMENT_B8 = FOOTHILL_DIST(One, 1),
  DIST_FIRST_ELEMENT_B16 = FOOTHILL_DIST(One, 2),
  DIST_FIRST_ELEMENT_B32 = FOOTHILL_DIST(One, 4),
  DIST_PACK_B16 = FOOTHILL_DIST(Wide, 1),
  DIST_PACK_B32 = FOOTHILL_DIST(Wide, 2),
  DIST_PACK_B64 = FOOTHILL_DIST(Wide, 4),
  DIST_PACK4_B32 = FOOTHILL_DIST(Wider, 1),
  DIST_INTLV_B8 = FOOTHILL_DIST(Paired, 1),
  DIST_INTLV_B16 = FOOTHILL_DIST(Paired, 2),
  DIST_INTLV_B32 = FOOTHILL_DIST(Paired, 4),
};

enum class MaskDist : uint8_t {
  DIST_NORM = FOOTHILL_DIST(Whole, 1),
  DIST_US = FOOTHILL_DIST(Twice, 1),
  DIST_DS = FOOTHILL_DIST(Halved, 1),
  DIST_PACK = FOOTHILL_DIST(Wide, 1),
};

#undef FOOTHILL_DIST

enum class PostLiteral : uint8_t { POST_MODE_NORMAL, POST_MODE_UPDATE };
enum class DataCopyMode : uint8_t { DATA_BLOCK_COPY };

template <class T>
FOOTHILL_INLINE AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0) {
  const uint32_t stride = stride0 * static_cast<uint32_t>(sizeof(T));
  return {index0 * stride, stride};
}

/// Up to four pairs of an index and a stride, the outermost first.
template <class T, class... Rest>
FOOTHILL_INLINE AddrReg CreateAddrReg(uint16_t index0, uint32_t stride0, uint16_t index1,
                                      uint32_t stride1, Rest... rest) {
  static_assert(sizeof...(rest) <= 4, "an AddrReg follows at most four loops");
  AddrReg inner = CreateAddrReg<T>(index1, stride1, rest...);
  inner.offset += CreateAddrReg<T>(index0, stride0).offset;
  return inner;
}

}  // namespace Reg
}  // namespace AscendC
