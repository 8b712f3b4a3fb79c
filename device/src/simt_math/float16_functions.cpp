#include <bit>
#include <cmath>

#include "foothill/isa/simt_math.h"
#include "foothill/isa/simt_narrow.h"
#include "simt_math/float_rules.h"

namespace foothill::isa::simt_math {
namespace {

using enum Function16;

/// An inexact sum is made odd, so that rounding it again is the same as rounding once.
double multiplyAdd(float x, float y, float z) {
  const double product = double{x} * y;
  const double sum = product + z;
  const double ofZ = sum - product;
  const double error = (product - (sum - ofZ)) + (z - ofZ);
  const auto bits = std::bit_cast<int64_t>(sum);
  if (!std::isfinite(sum) || error == 0 || bits % 2 != 0) return sum;
  return std::bit_cast<double>(bits + ((error < 0) == (sum < 0) ? 1 : -1));
}

/// No half is subnormal as a float, so only bfloat16_t is flushed.
double valueOf(Function16 function, float x, float y, float z) {
  switch (function) {
    case Add: return double{x} + y;
    case Subtract: return double{x} - y;
    case Multiply: return double{x} * y;
    case Divide: return fdividef(x, y);
    case MultiplyAdd: return multiplyAdd(x, y, z);
    case MultiplyAddRelu: {
      const double sum = multiplyAdd(x, y, z);
      return sum <= 0 ? 0 : sum;
    }
    case Negate: return -x;
    case Abs:
    case AbsOfPair: return std::abs(x);
    case Max: return device::larger(x, y);
    case Min: return device::smaller(x, y);
    case MaxOrNaN:
    case MaxOfPair: return std::isunordered(x, y) ? NAN : device::larger(x, y);
    case MinOrNaN:
    case MinOfPair: return std::isunordered(x, y) ? NAN : device::smaller(x, y);
    case Ceil: return ceilf(x);
    case Floor: return floorf(x);
    case Rint: return rintf(x);
    case Trunc: return truncf(x);
    case Cos: return cosf(x);
    case Sin: return sinf(x);
    case Tanh: return tanhf(x);
    case Exp: return expf(x);
    case Exp2: return exp2f(x);
    case Exp10: return exp10f(x);
    case Log: return logf(x);
    case Log2: return log2f(x);
    case Log10: return log10f(x);
    case Reciprocal: return 1 / device::flushed(x);
    case Sqrt: return sqrtf(x);
    case Rsqrt: return rsqrtf(x);
  }
  return NAN;
}

bool neverSaturates(Function16 function) {
  return function == Abs || (function >= Max && function <= MinOrNaN);
}

/// The others are worked out in float, and saturate as they are converted.
bool isNativeToBFloat16(Function16 function) { return function < Ceil && function != Divide; }

}  // namespace

Half compute(Function16 function, Half x, Half y, Half z) {
  const auto narrowed = [](double value) {
    return toHalf(value, RoundMode::CAST_RINT, Saturation::ByBit48);
  };
  // The root of a negative number saturates to zero before the division.
  if (function == Rsqrt && !(x > 0)) return narrowed(1 / narrowed(std::sqrt(x.ToFloat())));
  const double value = valueOf(function, x, y, z);
  return neverSaturates(function) ? Half(value) : narrowed(value);
}

BFloat16 compute(Function16 function, BFloat16 x, BFloat16 y, BFloat16 z) {
  const double value = valueOf(function, x, y, z);
  return isNativeToBFloat16(function)
             ? BFloat16(value)
             : toBFloat16(value, RoundMode::CAST_RINT, Saturation::ByBit48);
}

}  // namespace foothill::isa::simt_math
