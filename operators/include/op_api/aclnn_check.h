#pragma once

#include "opdev/platform.h"

namespace op {

/// Whether the chip's vector unit works on registers.
inline bool IsRegBase(NpuArch arch = GetCurrentPlatformInfo().GetCurNpuArch()) {
  return arch == NpuArch::DAV_3510;
}

}  // namespace op
