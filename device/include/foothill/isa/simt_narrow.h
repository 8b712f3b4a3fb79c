// The conversions of one SIMT thread, and what it computes on 16-bit floats.
#pragma once

#include <cstdint>

#include "foothill/isa/cast.h"
#include "foothill/isa/element_type.h"
#include "foothill/isa/float16.h"

namespace foothill::isa::simt_math {

/// When a result has its largest number for infinity, and zero for NaN. Never outside a kernel.
enum class Saturation : uint8_t {
  Unasked,  ///< while bit 60 of the control register is set, and bit 48 is clear
  Asked,    ///< the same, and also while bit 60 is clear
  ByBit48,  ///< while bit 48 is clear
};

float toWhole(float value, RoundMode mode);
/// These clamp to the range of an integer of `bits`, and give zero for NaN.
int64_t toSigned(float value, RoundMode mode, int bits);
uint64_t toUnsigned(float value, RoundMode mode, int bits);

/// A double that any mode rounds to a float, or to less, as it would `value`.
double signedAsDouble(int64_t value);
double unsignedAsDouble(uint64_t value);

/// A result overflows if, rounded with no limit on its exponent, it is above the largest number.
float toFloat(double value, RoundMode mode);
Half toHalf(double value, RoundMode mode, Saturation saturation);
BFloat16 toBFloat16(double value, RoundMode mode, Saturation saturation);

/// Two elements, to or from a type of 8 bits.
void convertPair(ElementType to, void* target, ElementType from, const void* source, RoundMode mode,
                 Saturation saturation);

enum class Function16 : uint8_t {
  Add,
  Subtract,
  Multiply,
  Divide,
  MultiplyAdd,
  MultiplyAddRelu,
  Negate,
  Abs,
  AbsOfPair,
  Max,  ///< the other operand, if one is NaN
  Min,
  MaxOrNaN,
  MinOrNaN,
  MaxOfPair,
  MinOfPair,
  Ceil,
  Floor,
  Rint,
  Trunc,
  Cos,
  Sin,
  Tanh,
  Exp,
  Exp2,
  Exp10,
  Log,
  Log2,
  Log10,
  Reciprocal,
  Sqrt,
  Rsqrt,
};

Half compute(Function16 function, Half x, Half y = {}, Half z = {});
BFloat16 compute(Function16 function, BFloat16 x, BFloat16 y = {}, BFloat16 z = {});

}  // namespace foothill::isa::simt_math
