#include "foothill/ascendc/basic/state.h"

#include "foothill/device/core.h"

void AscendC::InitSocState() { foothill::device::Core::current().resetModes(); }
