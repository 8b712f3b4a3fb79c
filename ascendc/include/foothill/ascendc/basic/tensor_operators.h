// Statements such as `dst = a + b` and `bits = a < b`, which work on whole tensors.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/constants.h"
#include "foothill/ascendc/basic/elementwise.h"
#include "foothill/ascendc/basic/select.h"

namespace AscendC {
namespace detail {

/// An operator has no default argument, so its right operand captures the caller's line.
template <class T>
struct Located {
  using Self = Located;  ///< keeps a parameter out of deduction

  Located(const LocalTensor<T>& operand, FOOTHILL_AT) : tensor(operand), site(at) {}

  LocalTensor<T> tensor;
  Site site;
};

/// An operator's result, which is computed when a tensor is assigned it.
template <class T, class Opcode>
struct TensorExpression {
  void assignTo(const LocalTensor<T>& dst, Elementwise instruction) const {
    const bool onBits = kFamily.bitwiseCallsCountShorts &&
                        (instruction == Elementwise::And || instruction == Elementwise::Or);
    const uint32_t parts = onBits && std::is_integral_v<T> && sizeof(T) == 4 ? 2 : 1;
    runElementwise({instruction,
                    vectorType<T>(),
                    firstElements(dst.GetSize() * parts),
                    0,
                    {operandOf(dst), operandOf(left), operandOf(right.tensor)}},
                   right.site);
  }

  template <class U>
  void assignTo(const LocalTensor<U>& dst, CMPMODE mode) const {
    Compare(dst, left, right.tensor, mode, left.GetSize(), right.site);
  }

  Opcode opcode;
  LocalTensor<T> left;
  Located<T> right;
};

}  // namespace detail

#define FOOTHILL_OPERATOR(symbol, opcode)                                            \
  template <class T>                                                                 \
  detail::TensorExpression<T, decltype(opcode)> operator symbol(                     \
      const LocalTensor<T>& left, const typename detail::Located<T>::Self & right) { \
    return {opcode, left, right};                                                    \
  }
FOOTHILL_OPERATOR(+, detail::Elementwise::Add)
FOOTHILL_OPERATOR(-, detail::Elementwise::Sub)
FOOTHILL_OPERATOR(*, detail::Elementwise::Mul)
FOOTHILL_OPERATOR(/, detail::Elementwise::Div)
FOOTHILL_OPERATOR(&, detail::Elementwise::And)
FOOTHILL_OPERATOR(|, detail::Elementwise::Or)
FOOTHILL_OPERATOR(<, CMPMODE::LT)
FOOTHILL_OPERATOR(>, CMPMODE::GT)
FOOTHILL_OPERATOR(==, CMPMODE::EQ)
FOOTHILL_OPERATOR(<=, CMPMODE::LE)
FOOTHILL_OPERATOR(>=, CMPMODE::GE)
FOOTHILL_OPERATOR(!=, CMPMODE::NE)
#undef FOOTHILL_OPERATOR

}  // namespace AscendC
