// Holds a kernel's use of its Matmul objects against the rules: their types and tilings, the forms
// of their calls, and the order of those.
#pragma once

#include "foothill/device/call.h"
#include "matmul/rules.h"

namespace foothill::matmul {

/// With its tiling merged, but not yet clamped. `hasBias` is false for constants, which only allow
/// for one.
void checkInit(const device::Call& call, const Object& object, bool hasBias);

/// For each call that computes.
void checkProduct(const device::Call& call, const Object& object);
void checkPartialSum(const device::Call& call, const Object& object);
void checkBatch(const device::Call& call, const Object& object, bool splitsResult);
void checkOutput(const device::Call& call, const Object& object, const Output& output);

/// For a wait of a vector core for its cube core.
void checkWait(const device::Call& call, const Object& object);

}  // namespace foothill::matmul
