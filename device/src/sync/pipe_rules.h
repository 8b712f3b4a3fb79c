#pragma once

#include "foothill/device/call.h"

namespace foothill::device {

inline bool hasPipe(const Core& core, Pipe pipe) {
  const CoreType type = core.id().type;
  switch (pipe) {
    case Pipe::V: return type != CoreType::AIC;
    case Pipe::M:
    case Pipe::Mte1: return type != CoreType::AIV;
    case Pipe::Fix: return type != CoreType::AIV && core.chip().family.hasFixpipe;
    default: return true;
  }
}

[[gnu::cold]] void reportMissingPipe(const Call& call, Pipe pipe);

/// For a flag or a barrier that names `pipe`.
inline void checkPipe(const Call& call, Pipe pipe) {
  if (!hasPipe(call.core(), pipe)) reportMissingPipe(call, pipe);
}

}  // namespace foothill::device
