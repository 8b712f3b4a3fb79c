// The half type of an operator's host code. This needs C++17.
#pragma once

#include "foothill/isa/float16.h"

namespace Ops::Base {

using fp16_t = foothill::isa::Half;

}  // namespace Ops::Base
