#include "foothill/isa/run_mode.h"

#include <atomic>

namespace foothill::isa {
namespace {

std::atomic<RunMode> processMode = RunMode::Cpu;

}  // namespace

// Only static initialisers call it, and the dynamic loader runs those one at a time.
bool noteRunMode(RunMode mode) {
  if (mode > processMode) processMode = mode;
  return true;
}

RunMode runMode() { return processMode; }

}  // namespace foothill::isa
