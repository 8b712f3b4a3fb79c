// Short ways for an operator's kernel to ask about the chip, and to divide.
#pragma once

#include <cstdint>

#include "util/math_util.h"

namespace Ops::Base {

constexpr uint32_t GetUbBlockSize() { return 32; }
constexpr uint32_t GetVRegSize() { return 256; }

}  // namespace Ops::Base
