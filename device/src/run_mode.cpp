#include "foothill/isa/run_mode.h"

#include <atomic>

#include "foothill/isa/cpu_debug.h"

namespace foothill::isa {
namespace {

std::atomic<RunMode> processMode = RunMode::Cpu;
std::atomic<bool> hasCpuDebugCode = false;

}  // namespace

// Only static initialisers call it, and the dynamic loader runs those one at a time.
bool noteRunMode(RunMode mode) {
  if (mode > processMode) processMode = mode;
  return true;
}

RunMode runMode() { return processMode; }

bool noteCpuDebugBuild() { return hasCpuDebugCode = true; }

bool isCpuDebugBuild() { return hasCpuDebugCode; }

}  // namespace foothill::isa
