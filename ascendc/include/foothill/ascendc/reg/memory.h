// Loads and stores between UB and registers.
#pragma once

#include "foothill/ascendc/reg/distributions.h"

namespace AscendC {
namespace detail {

/// The address of an access that has a stride. The pointer moves on after it, or else the stride is
/// an offset.
template <Reg::PostLiteral mode, class T>
FOOTHILL_INLINE T* stepped(T*& pointer, int64_t stride, int64_t unit = sizeof(T)) {
  T* const before = pointer;
  T* const after = advanced(before, stride * unit);
  if constexpr (mode == Reg::PostLiteral::POST_MODE_NORMAL) return after;
  pointer = after;
  return before;
}

/// The stride's field has 16 bits, so kernels step back with a large one.
template <Reg::PostLiteral mode, class T>
FOOTHILL_INLINE T* steppedByBlocks(T*& pointer, uint32_t blocks) {
  return stepped<mode>(pointer, static_cast<int16_t>(blocks), 32);
}

}  // namespace detail

namespace Reg {

#define FOOTHILL_LOAD LoadAlign
#define FOOTHILL_STORE StoreAlign
#define FOOTHILL_PRE LoadUnAlignPre
#define FOOTHILL_LOAD_UNALIGNED LoadUnAlign
#define FOOTHILL_STORE_UNALIGNED StoreUnAlign
#define FOOTHILL_POST StoreUnAlignPost
#define FOOTHILL_GATHER Gather
#define FOOTHILL_GATHER_BLOCKS GatherB
#define FOOTHILL_SCATTER Scatter
#include "foothill/ascendc/reg/aligned.inc"
#include "foothill/ascendc/reg/irregular.inc"

#define FOOTHILL_LOAD DataCopy
#define FOOTHILL_STORE DataCopy
#define FOOTHILL_PRE DataCopyUnAlignPre
#define FOOTHILL_LOAD_UNALIGNED DataCopyUnAlign
#define FOOTHILL_STORE_UNALIGNED DataCopyUnAlign
#define FOOTHILL_POST DataCopyUnAlignPost
#define FOOTHILL_GATHER DataCopyGather
#define FOOTHILL_GATHER_BLOCKS DataCopyGatherB
#define FOOTHILL_SCATTER DataCopyScatter
#include "foothill/ascendc/reg/aligned.inc"
#include "foothill/ascendc/reg/irregular.inc"

template <class T, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void Load(U& dstReg, const __ubuf__ T* srcAddr, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::Load));
  detail::reg::loadUnaligned(form, dstReg.reg, nullptr, (const void*)srcAddr, 0, at);
}

template <class T, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void Store(__ubuf__ T* dstAddr, const U& srcReg,
                           uint32_t count = U::REG_NUM * VECTOR_REG_WIDTH / sizeof(T),
                           FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::Store));
  detail::reg::storeUnaligned(form, (const void*)dstAddr, srcReg.reg, nullptr,
                              uint64_t{count} * sizeof(T), at);
}

}  // namespace Reg
}  // namespace AscendC

/// The compiler's own spelling of StoreUnAlignPost.
inline constexpr auto POST_UPDATE = AscendC::Reg::PostLiteral::POST_MODE_UPDATE;

template <class T>
FOOTHILL_INLINE void vstas(AscendC::Reg::UnalignReg& ureg, __ubuf__ T*& dstAddr, int32_t stride,
                           AscendC::Reg::PostLiteral /*POST_UPDATE*/, FOOTHILL_AT) {
  AscendC::Reg::StoreUnAlignPost(dstAddr, ureg, stride, at);
}
