// The instructions that a tiling implies, for observers that ask for `Detail::Steps`. These only
// emit events, on the core of `call`.
#pragma once

#include "matmul/layouts.h"

namespace foothill::matmul {

/// The loads and products of one base block of C. `operands` are the core's whole share.
void describeProduct(const Call& call, const Object& object, const Operands& operands,
                     const Block& block);

/// The way of that block out of L0C.
void describeStore(const Call& call, const Object& object, const Block& block,
                   const Access& target);

}  // namespace foothill::matmul
