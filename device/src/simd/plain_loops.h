// Element-wise loops in plain C++, for what SIMD targets lack or disagree on.
#pragma once

#include "foothill/device/simd/elementwise.h"

namespace foothill::device::simd {

/// For integer and complex types, and Duplicate of any type. With no second source, a loop uses
/// its scalar. `saturates` clamps integer results that would otherwise keep their low bits.
ElementwiseKernel::Loop findPlainLoop(isa::Elementwise opcode, isa::ElementType type,
                                      bool saturates = false);

}  // namespace foothill::device::simd
