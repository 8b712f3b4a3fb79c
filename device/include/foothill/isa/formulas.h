// The 950's vector calls that work only by count, and its choices of precision.
#pragma once

#include <cstdint>

#include "foothill/isa/cast.h"
#include "foothill/isa/elementwise.h"

namespace foothill::isa {

enum class Precision : uint8_t {
  Usual,  ///< on the 950, subnormal operands and results count as zero
  KeepsSubnormals,
  FastInverse,  ///< the same, but a root of a float above 2^126 is that of zero
};

/// For Exp, Ln, Div, Reciprocal and the roots.
void runWithPrecision(const ElementwiseCall& request, Precision precision, Site at);

enum class Formula : uint8_t {
  Neg,
  Prelu,
  AbsSub,
  ExpSub,
  ComplexAbs,
  ShiftLeft,  ///< each element by the one beside it in `src1`, as for the next
  ShiftRight,
  Truncate,
};

struct FormulaCall {
  Formula formula;
  ElementType to;
  ElementType from;
  int64_t count;
  const LocalAddress* dst;
  const LocalAddress* src0;
  const LocalAddress* src1 = nullptr;
  RoundMode rounding = RoundMode::CAST_NONE;  ///< for Truncate
};

void runFormula(const FormulaCall& request, Site at);

/// A call with two destinations. Each operand has `count` elements.
struct PairCall {
  ElementType type;
  int64_t count;
  const LocalAddress* targets[2];
  const LocalAddress* sources[2];
};

/// The low words of the products go to the first destination, and the high ones to the second.
void multiplyLong(const PairCall& request, Site at);
void interleave(const PairCall& request, Site at);
/// With no second source, each destination has half of `count`.
void deinterleave(const PairCall& request, Site at);

}  // namespace foothill::isa
