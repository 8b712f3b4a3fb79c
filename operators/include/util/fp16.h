// The 16-bit reals of an operator's host code. This needs C++17.
#pragma once

#include "foothill/isa/float16.h"

namespace Ops::Base {

using fp16_t = foothill::isa::Half;
using bfloat16 = foothill::isa::BFloat16;

}  // namespace Ops::Base
