// The aclnn status codes that the framework gives.
#pragma once

#include "foothill/runtime/api_call.h"
#include "opdev/op_errno.h"

namespace foothill::operators {

inline constexpr aclError kInvalidParameter = ACLNN_ERR_PARAM_INVALID;
inline constexpr aclError kInferenceFailed = ACLNN_ERR_INNER_INFERSHAPE_ERROR;
inline constexpr aclError kTilingFailed = ACLNN_ERR_INNER_TILING_ERROR;
inline constexpr aclError kNoKernel = ACLNN_ERR_INNER_FIND_KERNEL_ERROR;

}  // namespace foothill::operators
