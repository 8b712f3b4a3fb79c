// The numbers of a product. Nothing here checks an operand's bounds or tells an observer.
#pragma once

#include "foothill/device/sum_conversion.h"
#include "matmul/layouts.h"

namespace foothill::matmul {

/// Rows of `columns` sums that lie side by side.
device::OutputMatrix denseSums(const Object& object, std::byte* data, uint32_t columns);

/// `sums` starts from what it holds if `accumulate` is set, or else from the bias.
void multiplyOperands(const Call& call, const Object& object, const Operands& operands,
                      const device::OutputMatrix& sums, bool accumulate);

/// From sums to elements of C. The caller adds the scales, if the mode takes one for each column.
device::SumConversion conversionOf(const Call& call, const Object& object);

/// Turns dense `sums`, which it may overwrite, into the elements of `target`, side by side in the
/// order of its footprint. They last as long as `call`.
const std::byte* convertSums(const Call& call, const device::SumConversion& conversion,
                             std::byte* sums, uint32_t firstColumn, const StoredMatrix& target);

}  // namespace foothill::matmul
