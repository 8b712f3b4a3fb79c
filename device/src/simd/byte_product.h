#pragma once

#include "foothill/device/matrix_product.h"

namespace foothill::device::simd {

/// Adds a product of 8-bit integers to signed sums, several steps of k at a time. False, with
/// nothing done, for other types, and on a CPU that has no wide instruction for that.
bool addByteProduct(const MatrixProduct& product);

}  // namespace foothill::device::simd
