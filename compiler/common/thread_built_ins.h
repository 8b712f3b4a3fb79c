#pragma once

#include <string_view>

namespace foothill::compiler {

/// The variables that a SIMT thread has without declaring them.
inline constexpr std::string_view kThreadBuiltIns[] = {"threadIdx", "blockIdx", "blockDim",
                                                       "gridDim", "warpSize"};

}  // namespace foothill::compiler
