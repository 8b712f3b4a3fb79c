// How the device's functions on floats differ from C's. Those on 16-bit floats build on these.
#pragma once

#include <cmath>
#include <limits>

namespace foothill::device {

inline bool isSubnormal(float x) {
  return std::abs(x) < std::numeric_limits<float>::min() && x != 0;
}

/// Division, roots and exponentials take a subnormal operand or result for zero.
inline float flushed(float x) { return isSubnormal(x) ? std::copysign(0.0F, x) : x; }

/// These two take +0 for larger than -0, and pass over a NaN.
inline float larger(float x, float y) {
  return x > y || std::isnan(y) || (x == y && std::signbit(y)) ? x : y;
}
inline float smaller(float x, float y) { return -larger(-x, -y); }

}  // namespace foothill::device
