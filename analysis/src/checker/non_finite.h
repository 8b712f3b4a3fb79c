#pragma once

#include "checker/check.h"
#include "checker/definedness.h"

namespace foothill::checker {

/// Names a core's first instruction that makes an infinity or a NaN from finite values.
/// `definedness` may be null.
std::unique_ptr<Check> checkFinite(device::Core& core, Definedness* definedness);

}  // namespace foothill::checker
