// Converts runs of elements in host memory, with the same bits on every SIMD target.
#pragma once

#include <cstddef>

#include "foothill/isa/cast.h"

namespace foothill::device {

/// Any two types but `Double`, `UInt64`, complex ones and `Other`. By default an integer result
/// saturates, with zero for a NaN, and a real one overflows to infinity, or to what stands for it.
struct Conversion {
  isa::ElementType to;
  isa::ElementType from;
  /// From float to float, any mode but CAST_NONE rounds to a whole number.
  isa::RoundMode rounding = isa::RoundMode::CAST_NONE;
  bool wrapIntegers = false;
  /// A result narrower than float has its largest number for infinity, and zero for NaN.
  bool saturateReals = false;
  bool keepNaN = false;  ///< of fp8_e4m3fn_t and fp8_e5m2_t, even then
};

/// Neither run needs alignment. They may coincide if the types have one size, and must otherwise
/// be apart.
void convert(const Conversion& conversion, void* target, const void* source, size_t count);

inline void toFloats(isa::ElementType from, const void* source, float* target, size_t count) {
  convert({isa::ElementType::Float, from}, target, source, count);
}

inline void fromFloats(isa::ElementType to, const float* source, void* target, size_t count) {
  convert({to, isa::ElementType::Float}, target, source, count);
}

/// Makes each infinity of a 16-bit real type its largest number, and each NaN zero. Leaves other
/// types alone.
void saturateReals(isa::ElementType type, void* elements, size_t count);

}  // namespace foothill::device
