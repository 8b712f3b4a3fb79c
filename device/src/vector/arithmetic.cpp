#include "vector/arithmetic.h"

#include <cmath>

#include "foothill/device/control.h"
#include "foothill/device/convert.h"
#include "simd/plain_loops.h"
#include "simd/subnormals.h"

namespace foothill::device {
namespace {

using isa::Elementwise;
using isa::Precision;
using simd::flushSubnormals;
using simd::hasSubnormals;

/// The fast way to a root goes through a reciprocal, and takes a larger number for zero.
const std::byte* withinFastRange(const Call& call, const std::byte* source, size_t count) {
  constexpr float kLargest = 0x1.000002p126F;
  const std::span<float> values = call.scratch<float>(count);
  std::memcpy(values.data(), source, values.size_bytes());
  for (float& value : values) {
    if (value > kLargest && std::isfinite(value)) value = 0;
  }
  return std::as_bytes(values).data();
}

}  // namespace

Arithmetic::Arithmetic(const Call& call, Elementwise opcode, ElementType type, Precision precision)
    : call_(call), type_(type) {
  const LaneRule rule = ruleOf(opcode);
  const auto& control = call.core().state<ControlRegister>();
  flushes_ = mayFlush(rule) && kReal.has(type) && call.family().flushesSubnormalResults &&
             precision == Precision::Usual;
  // Only conversions saturate a bfloat16_t.
  saturates_ = control.saturatesReals() && type == ElementType::Half && rule != LaneRule::KeepsBits;
  limitsRoots_ = precision == Precision::FastInverse && type == ElementType::Float;
  if (rule == LaneRule::Estimate && kReal.has(type) && call.family().estimatesReciprocals) {
    kernel_ = simd::findEstimate(opcode, type);
  } else if (control.saturatesIntegers() && infoOf(type).isInteger()) {
    kernel_ = simd::ElementwiseKernel(simd::findPlainLoop(opcode, type, true));
  } else {
    kernel_ = simd::findElementwise(opcode, type);
  }
}

void Arithmetic::run(std::byte* target, const std::byte* first, const std::byte* second,
                     uint64_t scalar, size_t count) const {
  if (limitsRoots_) first = withinFastRange(call_, first, count);
  kernel_.run(target, flushed(first, count), flushed(second, count), scalar,
              count * bitsOf(type_) / 8);
  if (flushes_ && hasSubnormals(type_, target, count)) {
    flushSubnormals(type_, target, target, count);
  }
  if (saturates_) saturateReals(type_, target, count);
}

const std::byte* Arithmetic::flushed(const std::byte* source, size_t count) const {
  if (!flushes_ || source == nullptr || !hasSubnormals(type_, source, count)) return source;
  std::byte* copy = call_.scratch(count * bitsOf(type_) / 8).data();
  flushSubnormals(type_, copy, source, count);
  return copy;
}

const std::byte* repeatedScalar(const Call& call, ElementType type, uint64_t scalar, size_t count) {
  const std::span<std::byte> copies = call.scratch(count * bitsOf(type) / 8);
  simd::findElementwise(Elementwise::Duplicate, type)
      .run(copies.data(), nullptr, nullptr, scalar, copies.size());
  return copies.data();
}

}  // namespace foothill::device
