// The mode that a program was built in. The driver defines FOOTHILL_RUN_MODE.
#pragma once

#include <cstdint>

namespace foothill::isa {

/// A program whose files disagree runs in the last of their modes.
enum class RunMode : uint8_t { Cpu, Npu, Sim };

bool noteRunMode(RunMode mode);
RunMode runMode();

#ifdef FOOTHILL_RUN_MODE
[[maybe_unused]] static const bool kRunModeNoted = noteRunMode(RunMode::FOOTHILL_RUN_MODE);
#endif

}  // namespace foothill::isa
