// A core's modes and special registers.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/types.h"
#include "foothill/isa/control.h"
#include "foothill/isa/identity.h"

namespace AscendC {

/// Puts the mask, the atomic mode and the modes of the cube in their default state, as a new TPipe
/// does.
void InitSocState();

template <int8_t startBit, int8_t endBit>
int64_t GetCtrlSpr(FOOTHILL_AT) {
  static_assert(0 <= startBit && startBit <= endBit && endBit < 64, "no such bits in CTRL");
  return static_cast<int64_t>(detail::getControlField({startBit, endBit}, at));
}

template <int8_t startBit, int8_t endBit>
void SetCtrlSpr(int64_t value, FOOTHILL_AT) {
  static_assert(0 <= startBit && startBit <= endBit && endBit < 64, "no such bits in CTRL");
  detail::setControlField({startBit, endBit}, value, at);
}

inline void GetArchVersion(uint32_t& version, FOOTHILL_AT) { version = detail::archVersion(at); }
inline int64_t GetSystemCycle(FOOTHILL_AT) { return detail::systemCycle(at); }
FOOTHILL_INLINE int64_t GetProgramCounter(FOOTHILL_AT) { return detail::programCounter(at); }
constexpr int16_t GetDataBlockSizeInBytes() { return 32; }

inline void ICachePreLoad(int64_t pages, FOOTHILL_AT) { detail::preloadInstructions(pages, at); }
inline int64_t GetICachePreloadStatus(FOOTHILL_AT) {
  return detail::pendingInstructionPreloads(at);
}

// GCC takes a scoped enumerator for a shadow of the name outside.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
enum class EngineType : uint8_t { AIC = detail::AIC, AIV = detail::AIV };
#pragma GCC diagnostic pop

/// Calls `function` on one kind of core only.
template <EngineType engine, auto function, class... Args>
void Async(Args... args) {
  if (detail::isEngine(static_cast<int32_t>(engine))) function(args...);
}

}  // namespace AscendC
