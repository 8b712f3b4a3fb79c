#include "vector/arithmetic.h"

#include <cmath>

#include "foothill/device/control.h"
#include "foothill/device/convert.h"
#include "simd/plain_loops.h"

namespace foothill::device {
namespace {

using isa::Elementwise;
using isa::Precision;

template <class Bits, int fractionBits>
struct Subnormals {
  static constexpr Bits kSign = Bits{1} << ((8 * sizeof(Bits)) - 1);

  static bool isOne(Bits bits) {
    return static_cast<Bits>((bits & ~kSign) - 1) < (Bits{1} << fractionBits) - 1;
  }
  static bool areAmong(const std::byte* elements, size_t count) {
    Bits found = 0;
    for (size_t at = 0; at < count; ++at) {
      Bits bits;
      std::memcpy(&bits, elements + (at * sizeof(Bits)), sizeof(Bits));
      found |= isOne(bits) ? 1 : 0;
    }
    return found != 0;
  }
  static void flush(std::byte* target, const std::byte* source, size_t count) {
    for (size_t at = 0; at < count * sizeof(Bits); at += sizeof(Bits)) {
      Bits bits;
      std::memcpy(&bits, source + at, sizeof(Bits));
      if (isOne(bits)) bits &= kSign;
      std::memcpy(target + at, &bits, sizeof(Bits));
    }
  }
};
using OfHalf = Subnormals<uint16_t, 10>;
using OfFloat = Subnormals<uint32_t, 23>;

bool hasSubnormals(ElementType type, const std::byte* elements, size_t count) {
  return (type == ElementType::Half ? OfHalf::areAmong : OfFloat::areAmong)(elements, count);
}

void flushSubnormals(ElementType type, std::byte* target, const std::byte* source, size_t count) {
  (type == ElementType::Half ? OfHalf::flush : OfFloat::flush)(target, source, count);
}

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
