// Short ways to ask a tiling context about the chip. Operator projects compile this as C++11.
#pragma once

#include <cstdint>

#include "exe_graph/runtime/tiling_context.h"
#include "log/log.h"
#include "tiling/platform/platform_ascendc.h"

namespace foothill {

inline platform_ascendc::PlatformAscendC platformOf(const gert::PlatformContext* context) {
  return platform_ascendc::PlatformAscendC(context == nullptr ? nullptr
                                                              : context->GetPlatformInfo());
}

}  // namespace foothill

namespace Ops {
namespace Base {

inline uint32_t GetUbBlockSize(const void* /*context*/) { return 32; }
inline uint32_t GetVRegSize(const void* /*context*/) { return 256; }
inline uint32_t GetCacheLineSize(const void* /*context*/) { return 256; }
inline uint32_t GetSectorCacheLineSize(const void* /*context*/) { return 128; }
inline uint32_t GetNddmaDcacheSize(const void* /*context*/) { return 8192; }
inline uint32_t GetSimtMaxDCacheSize(const void* /*context*/) { return 128 * 1024; }
inline uint32_t GetSimtMaxThreadNum(const void* /*context*/) { return 2048; }

inline uint32_t GetAivCoreNum(const gert::PlatformContext* context) {
  return foothill::platformOf(context).GetCoreNumAiv();
}
inline uint32_t GetAicCoreNum(const gert::PlatformContext* context) {
  return foothill::platformOf(context).GetCoreNumAic();
}
inline uint32_t GetWorkspaceSize(const gert::PlatformContext* context) {
  return foothill::platformOf(context).GetLibApiWorkSpaceSize();
}
inline uint32_t GetUbSize(const gert::PlatformContext* context) {
  uint64_t bytes = 0;
  foothill::platformOf(context).GetCoreMemSize(platform_ascendc::CoreMemType::UB, bytes);
  return static_cast<uint32_t>(bytes);
}
inline bool IsRegbaseSocVersion(const gert::PlatformContext* context) {
  return foothill::platformOf(context).GetVecRegLen() != 0;
}

}  // namespace Base
}  // namespace Ops
