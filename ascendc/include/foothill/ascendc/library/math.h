// The high-level maths library. A null `scratch` borrows the free rest of UB.
#pragma once

#include <cstdint>

#include "foothill/isa/element_type.h"
#include "foothill/isa/memory.h"

namespace foothill::isa {

enum class Math : uint8_t {
#define MATH(name, ...) name,
#include "foothill/catalog/calls/math.def"
#undef MATH
};

/// As a count: as many elements as the first source holds.
inline constexpr int64_t kWholeTensor = -1;

struct MathCall {
  Math function;
  ElementType type;
  int64_t count;
  const LocalAddress* scratch;
  const LocalAddress* dst;
  const LocalAddress* src0;  ///< null where `scalar` takes its place
  const LocalAddress* src1;  ///< the same, or where there is no second operand
  double scalar;             ///< or a parameter of the function; exact for every element type
  bool reusesSource = false;
};

void runMath(const MathCall& request, Site at);

struct AxpyCall {
  ElementType to;
  ElementType from;
  uint32_t count;
  const LocalAddress* scratch;
  const LocalAddress* dst;
  const LocalAddress* src;
};

/// Checks the high-level Axpy's arguments, and returns the bytes of scratch space that it may use.
uint32_t checkAxpy(const AxpyCall& request, Site at);

struct CumSumCall {
  ElementType type;
  bool alongRows;
  bool byHalves;  ///< Sklansky's order of additions
  uint32_t rows;
  uint32_t columns;
  const LocalAddress* scratch;
  const LocalAddress* dst;
  const LocalAddress* lastRow;  ///< null if it is not wanted
  const LocalAddress* src;
};

void runCumSum(const CumSumCall& request, Site at);

struct ArangeCall {
  ElementType type;
  bool byOlderName;
  int32_t count;
  const LocalAddress* dst;
  double first;
  double step;
};

void runArange(const ArangeCall& request, Site at);
/// For int64_t, whose values the doubles of `request` cannot hold.
void runWideArange(const ArangeCall& request, int64_t first, int64_t step, Site at);

}  // namespace foothill::isa
