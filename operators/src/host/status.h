// The aclnn status codes that the framework gives.
#pragma once

#include "foothill/runtime/api_call.h"

namespace foothill::operators {

inline constexpr aclError kInvalidParameter = 161002;
inline constexpr aclError kInferenceFailed = 561001;
inline constexpr aclError kTilingFailed = 561002;
inline constexpr aclError kNoKernel = 561003;

}  // namespace foothill::operators
