// What one SIMT thread computes on floats. Nothing here is an instruction that an observer sees.
#pragma once

#include "foothill/isa/site.h"

namespace foothill::isa::simt_math {

// Outside a kernel, a replaced function is C's.
#define FOOTHILL_EXACT(Result, name, shape)                 \
  FOOTHILL_INLINE Result name FOOTHILL_PARAMETERS_##shape { \
    return __builtin_##name FOOTHILL_ARGUMENTS_##shape;     \
  }
#define FOOTHILL_REPLACED(Result, name, shape) Result name FOOTHILL_PARAMETERS_##shape;
#include "foothill/isa/simt_math.def"

/// The components of a vector, as far as its length depends on them.
struct Squares {
  double sum = 0;
  float largest = 0;  ///< magnitude, NaN aside

  FOOTHILL_INLINE constexpr void add(float component) {
    sum += static_cast<double>(component) * component;
    if (__builtin_fabsf(component) > largest) largest = __builtin_fabsf(component);
  }
};

float length(Squares squares);
float reciprocalLength(Squares squares);

}  // namespace foothill::isa::simt_math
