// An element-wise instruction's arithmetic, under the chip's rules and the core's modes.
#pragma once

#include "foothill/device/call.h"
#include "foothill/device/simd/elementwise.h"
#include "foothill/isa/formulas.h"

namespace foothill::device {

/// What an instruction does beyond applying its lane function.
enum class LaneRule : uint8_t {
  None,
  Accumulates,     ///< its repeats may add up in one destination
  KeepsBits,       ///< it only moves values, so the saturation mode leaves them alone
  LimitsShift,     ///< its scalar is at most the element's width
  MayFlush,        ///< see `Family::flushesSubnormalResults`
  Estimate,        ///< see `Family::estimatesReciprocals`; it may also flush
  MayCountShorts,  ///< see `Family::bitwiseCallsCountShorts`
};

inline constexpr LaneRule kLaneRules[] = {
#define ELEMENTWISE(name, form, lane, cost, rule, ...) LaneRule::rule,
#include "foothill/catalog/calls/elementwise.def"
#undef ELEMENTWISE
};

constexpr LaneRule ruleOf(isa::Elementwise opcode) {
  return kLaneRules[static_cast<size_t>(opcode)];
}
constexpr bool mayFlush(LaneRule rule) {
  return rule == LaneRule::MayFlush || rule == LaneRule::Estimate;
}
constexpr const Operation& operationOf(isa::Elementwise opcode) {
  return calls::kElementwise[static_cast<size_t>(opcode)];
}

class Arithmetic {
 public:
  Arithmetic(const Call& call, isa::Elementwise opcode, ElementType type,
             isa::Precision precision = isa::Precision::Usual);

  /// The loop alone, which neither flushes nor saturates real numbers.
  simd::ElementwiseKernel kernel() const { return kernel_; }

  /// On `count` elements side by side. Sources that the form lacks are null.
  void run(std::byte* target, const std::byte* first, const std::byte* second, uint64_t scalar,
           size_t count) const;

 private:
  const std::byte* flushed(const std::byte* source, size_t count) const;

  const Call& call_;
  ElementType type_;
  simd::ElementwiseKernel kernel_{nullptr};
  bool flushes_;
  bool saturates_;
  bool limitsRoots_;
};

/// `count` copies of a scalar, in the call's scratch memory.
const std::byte* repeatedScalar(const Call& call, ElementType type, uint64_t scalar, size_t count);

}  // namespace foothill::device
