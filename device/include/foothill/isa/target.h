// What the build says about the device. The driver and the CMake packages define the macros.
#pragma once

#include <cstdint>

#ifndef FOOTHILL_BUILD_SOC
#define FOOTHILL_BUILD_SOC nullptr
#endif

#ifndef FOOTHILL_AUTO_SYNC
#define FOOTHILL_AUTO_SYNC 1
#endif

namespace foothill::isa {

/// The cores that one block occupies on a chip with separate cube and vector cores. A "Mix" type
/// with one kind of core differs from the plain one in that it may use cross-core flags.
enum class KernelType : uint8_t { Vector, Cube, MixVector, MixCube, Mix1To1, Mix1To2 };

enum class Unit : uint8_t { Vector = 1, Cube = 2 };

/// Makes `soc` the process's chip, unless FOOTHILL_SOC chose one. Null changes nothing.
bool noteBuildChip(const char* soc);

// Each source file needs its own copy of these.
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

[[maybe_unused]] const bool kBuildChipNoted = noteBuildChip(FOOTHILL_BUILD_SOC);

inline uint8_t unitsOfThisFile = 0;

/// Naming `marked` in a template records, before `main`, that this file instantiates the template.
template <Unit unit, class Dependent>
struct UsesUnit {
  static inline const bool marked = (unitsOfThisFile |= static_cast<uint8_t>(unit)) != 0;
};

/// The type of this file's kernels that declare none.
[[maybe_unused]] inline KernelType inferredKernelType() {
  if (unitsOfThisFile == static_cast<uint8_t>(Unit::Cube)) return KernelType::Cube;
  return (unitsOfThisFile & static_cast<uint8_t>(Unit::Cube)) != 0 ? KernelType::Mix1To2
                                                                   : KernelType::Vector;
}

}  // namespace
}  // namespace foothill::isa
