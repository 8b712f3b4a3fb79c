// The functions of the maths library that kernels spend their time in.
#pragma once

#include <cstddef>
#include <cstdint>

namespace foothill::device::simd {

enum class Curve : uint8_t {
  Ceil,
  ClampMax,
  ClampMin,
  Cos,
  Erf,
  FasterGelu,
  Floor,
  Frac,
  GatedGelu,
  GatedSwish,
  Gelu,
  Round,
  Sigmoid,
  Sign,
  Sin,
  Swish,
  Tanh,
  Trunc,
};

/// A whole number of vectors, on every target.
inline constexpr size_t kCurveChunk = 8;

/// Replaces each of `values` by the curve's value, which is worked out in double and rounded once.
/// A gated curve instead multiplies it by the curve's value at its gate. `scalar` is Swish's
/// beta, or a clamp's limit. `count` is a multiple of `kCurveChunk`.
void evaluate(Curve curve, float* values, const float* gates, double scalar, size_t count);

}  // namespace foothill::device::simd
