// The scales of an MX product. Every layout keeps two neighbours along K side by side, so a
// `StoredMatrix` of scales has such pairs as its elements: a row of them for each row of A, or for
// each column of B.
#pragma once

#include "matmul/stored_matrix.h"

namespace foothill::matmul {

enum class Input : uint8_t { A, B };

/// For the core's whole share. Stops the kernel if they are not set, and reports broken rules.
StoredMatrix scalesOf(const Call& call, const Object& object, Input input);

/// The pairs that belong to a part of K.
Range pairsOver(Range depth);

/// The same rows, with single scales as their elements.
device::InputMatrix eachScaleOf(const StoredMatrix& pairs);

}  // namespace foothill::matmul
