// The steps that begin and end most aclnn functions. Each `l0op` function adds its work to the
// executor, and returns null on failure or if it is given null. It returns its input where that
// is already the answer.
#pragma once

#include "opdev/make_op_executor.h"

namespace l0op {

const aclTensor* Contiguous(const aclTensor* x, aclOpExecutor* executor);
const aclTensor* Cast(const aclTensor* self, op::DataType dstDtype, aclOpExecutor* executor);
/// Stores `x` in the view `y`, of the same type and size. Where it can, the step that makes `x`
/// writes there at once.
const aclTensor* ViewCopy(const aclTensor* x, const aclTensor* y, aclOpExecutor* executor);

}  // namespace l0op
