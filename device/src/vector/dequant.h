#pragma once

#include "foothill/device/call.h"

namespace foothill::device {

/// The half that SetDeqScale gave. A kernel that has not called it is stopped.
float dequantScale(const Call& call);

/// Multiplies 32-bit integers by `scale` as floats, and rounds the products to halves.
void dequantise(const Call& call, float scale, std::byte* halves, const std::byte* integers,
                size_t count);

}  // namespace foothill::device
