// The 950's element-wise functions whose operands differ in type, or may be scalars.
#pragma once

#include <cstdint>

#include "foothill/isa/element_type.h"
#include "foothill/isa/memory.h"

// clang-format off
// ROW(name)
#define FOOTHILL_POINTWISE_FUNCTIONS(ROW) \
  ROW(BitwiseAnd) ROW(BitwiseNot) ROW(BitwiseOr) ROW(BitwiseXor) ROW(LogicalAnd) \
  ROW(LogicalAnds) ROW(LogicalNot) ROW(LogicalOr) ROW(LogicalOrs) ROW(LogicalXor) ROW(Clamp) \
  ROW(Fma) ROW(Hypot) ROW(IsFinite) ROW(IsInf) ROW(IsNan) ROW(Rint) ROW(SinCos) ROW(Where)
// clang-format on

namespace foothill::isa {

enum class Pointwise : uint8_t {
#define FOOTHILL_ROW(name) name,
  FOOTHILL_POINTWISE_FUNCTIONS(FOOTHILL_ROW)
#undef FOOTHILL_ROW
};

struct PointwiseSource {
  const LocalAddress* tensor = nullptr;  ///< null for a scalar
  uint64_t bits = 0;                     ///< of the scalar
  bool isOneElement = false;             ///< the tensor's first element stands for all
};

struct PointwiseCall {
  Pointwise function;
  ElementType to;
  ElementType from;
  uint32_t count;
  const LocalAddress* scratch;
  const LocalAddress* dst;
  PointwiseSource sources[3];             ///< as many as the function takes; a condition is last
  const LocalAddress* cosines = nullptr;  ///< the second result of SinCos
};

void runPointwise(const PointwiseCall& request, Site at);

}  // namespace foothill::isa
