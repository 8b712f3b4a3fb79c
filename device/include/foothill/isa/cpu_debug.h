// Code that tests ASCENDC_CPU_DEBUG may differ from what a device gets, so reports mention it.
#pragma once

namespace foothill::isa {

bool noteCpuDebugBuild();
/// Whether any of the program's kernels was built with the macro.
bool isCpuDebugBuild();

#ifdef ASCENDC_CPU_DEBUG
[[maybe_unused]] static const bool kCpuDebugBuildNoted = noteCpuDebugBuild();
#endif

}  // namespace foothill::isa
