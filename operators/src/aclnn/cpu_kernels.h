// What a device would run on its AI CPU.
#pragma once

#include <string_view>
#include <vector>

#include "executor.h"

namespace foothill::aclnn {

/// `operands` are the inputs and then the output, all of one type. Throws 561003 if there is no
/// kernel called `name` for them.
void addCpuStep(Executor& executor, std::string_view name, std::vector<View> operands);

}  // namespace foothill::aclnn
