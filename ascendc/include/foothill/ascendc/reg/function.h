// Vector functions, their barriers, and the register that counts what Squeeze keeps.
#pragma once

#include <utility>

#include "foothill/ascendc/basic/debug.h"
#include "foothill/ascendc/reg/types.h"
#include "foothill/ascendc/simt/call.h"

namespace foothill {

/// The rewriter puts one at the start of each `__simd_vf__` function.
struct VectorFunctionScope {
  FOOTHILL_INLINE explicit VectorFunctionScope(FOOTHILL_AT) { isa::reg::openFunction(at); }
  FOOTHILL_INLINE ~VectorFunctionScope() { isa::reg::closeFunction(); }
  VectorFunctionScope(const VectorFunctionScope&) = delete;
  VectorFunctionScope& operator=(const VectorFunctionScope&) = delete;
};

}  // namespace foothill

#define __VEC_SCOPE__                                               \
  if (const ::foothill::VectorFunctionScope foothillScope; false) { \
  } else

namespace AscendC {

/// With one argument more than the function takes, it starts SIMT threads: see simt/call.h.
template <auto function, class... Args>
FOOTHILL_INLINE
std::enable_if_t<sizeof...(Args) != foothill::simt::kParameterCount<decltype(function)> + 1>
asc_vf_call(Args&&... args) {
  // It has no line: the function's own scope, or its first instruction, gives one.
  const foothill::VectorFunctionScope scope{detail::Site()};
  function(std::forward<Args>(args)...);
}

template <auto function, class... Args>
FOOTHILL_INLINE void VF_CALL(Args&&... args) {
  asc_vf_call<function>(std::forward<Args>(args)...);
}

enum class SpecialPurposeReg : uint8_t { AR };

template <SpecialPurposeReg>
int64_t GetSpr() {
  return detail::reg::squeezedBytes();
}

template <SpecialPurposeReg>
void ClearSpr() {
  detail::reg::clearSqueezedBytes();
}

namespace Reg {

using AscendC::ClearSpr;
using AscendC::GetSpr;

enum class MemType : uint8_t {
  VEC_STORE = detail::reg::kVectorStores,
  VEC_LOAD = detail::reg::kVectorLoads,
  SCALAR_STORE = detail::reg::kScalarStores,
  SCALAR_LOAD = detail::reg::kScalarLoads,
  VEC_ALL = VEC_STORE | VEC_LOAD,
  SCALAR_ALL = SCALAR_STORE | SCALAR_LOAD,
};

template <MemType src, MemType dst>
FOOTHILL_INLINE void LocalMemBar(FOOTHILL_AT) {
  detail::reg::orderAccesses(static_cast<uint8_t>(src), static_cast<uint8_t>(dst), at);
}

}  // namespace Reg
}  // namespace AscendC

using AscendC::asc_vf_call;

#define FOOTHILL_REGISTER_DUMP(name)                                                           \
  template <class T, class R, AscendC::detail::IfRegister<R> = 0>                              \
  void name(const R& input, uint32_t label, uint32_t count, FOOTHILL_AT) {                     \
    if (!FOOTHILL_DUMPS) return;                                                               \
    foothill::isa::reg::dump(AscendC::detail::shapeOf<T>(R::REG_NUM), input.reg, label, count, \
                             at);                                                              \
  }

FOOTHILL_REGISTER_DUMP(asc_dump)
FOOTHILL_REGISTER_DUMP(asc_dump_reg)

#undef FOOTHILL_REGISTER_DUMP
