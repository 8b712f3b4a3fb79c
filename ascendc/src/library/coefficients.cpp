#include "library/coefficients.h"

#include <cstring>

#include "foothill/device/control.h"
#include "foothill/device/convert.h"

namespace foothill::library {
namespace {

using isa::RoundMode;

RoundMode roundingInto(ElementType type, RoundMode asked) {
  if (type == ElementType::HiFloat8) {
    return asked == RoundMode::CAST_HYBRID ? asked : RoundMode::CAST_ROUND;
  }
  const bool isDirected = asked >= RoundMode::CAST_FLOOR && asked <= RoundMode::CAST_TRUNC;
  return isDirected && !kFp8.has(type) ? asked : RoundMode::CAST_RINT;
}

}  // namespace

Coefficients::Coefficients(LibraryCall& call, isa::Coefficient given, const char* name,
                           ElementType type, uint64_t count)
    : call_(call), value_(given.value) {
  if (given.tensor != nullptr) operand_ = call.read(*given.tensor, name, type, count);
}

std::span<float> Coefficients::load() {
  if (!operand_) return {&value_, 1};
  if (operand_->type != ElementType::UInt64) return call_.load(*operand_);
  // The low half of each word is a float, and the high half is not used.
  const std::span<float> values = call_.scratch<float>(operand_->count());
  for (size_t i = 0; i < values.size(); ++i) {
    std::memcpy(&values[i], operand_->as<const uint64_t>() + i, sizeof(float));
  }
  return values;
}

void storeQuantized(const LibraryCall& call, const LibraryOperand& dst,
                    std::span<const float> values, RoundMode asked) {
  convert({.to = dst.type,
           .from = ElementType::Float,
           .rounding = roundingInto(dst.type, asked),
           .saturateReals = true,
           .keepNaN = call.core().state<ControlRegister>().keepsFp8Nan()},
          dst.access.data, values.data(), values.size());
}

}  // namespace foothill::library
