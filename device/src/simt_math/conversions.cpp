#include <algorithm>
#include <bit>
#include <cmath>

#include "foothill/catalog/narrow_reals.h"
#include "foothill/device/control.h"
#include "foothill/device/convert.h"
#include "foothill/isa/simt_narrow.h"
#include "vector/rounding.h"

namespace foothill::isa::simt_math {
namespace {

using catalog::narrow::powerOfTwo;
using device::ControlRegister;

/// Keeps `fractionBits` after the leading bit, or after that of 2^`leastExponent` if it is higher.
double rounded(double value, int fractionBits, int leastExponent, RoundMode mode) {
  const auto bits = std::bit_cast<uint64_t>(value);
  const int exponent = static_cast<int>((bits >> 52) & 0x7FF) - 1023;
  const int lastPlace = std::max(exponent, leastExponent) - fractionBits;
  // With 55 bits dropped, all is already less than half of the last place.
  const int dropped = std::min(lastPlace - (exponent - 52), 55);
  if (dropped <= 0 || value == 0 || !std::isfinite(value)) return value;
  const uint64_t significand = (bits & ((uint64_t{1} << 52) - 1)) | (uint64_t{1} << 52);
  const uint64_t unit = uint64_t{1} << dropped;
  const uint64_t kept = significand >> dropped;
  const bool away = device::roundsAway(mode, value < 0, kept, significand & (unit - 1), unit / 2);
  const auto steps = static_cast<int64_t>(kept + (away ? 1 : 0));
  return std::copysign(static_cast<double>(steps) * powerOfTwo(lastPlace), value);
}

const ControlRegister* currentControl() {
  const device::Core* core = device::Core::currentOrNull();
  return core == nullptr ? nullptr : core->stateOrNull<ControlRegister>();
}

/// A control register that was never used has its first value, with which nothing saturates.
bool saturates(Saturation saturation) {
  const ControlRegister* control = currentControl();
  if (control == nullptr) return false;
  return saturation == Saturation::ByBit48
             ? kKeepsInfinity.of(control->bits) == 0
             : control->saturatesReals(saturation == Saturation::Asked);
}

template <int fractionBits>
Float16<fractionBits> toFloat16(double value, RoundMode mode, Saturation saturation) {
  using Format = Format16<fractionBits>;
  if (mode != RoundMode::CAST_RINT) value = rounded(value, fractionBits, 1 - Format::kBias, mode);
  Float16<fractionBits> result = value;
  if ((result.val & Format::kInfinity) == Format::kInfinity && saturates(saturation))
    result.val = std::isnan(value) ? 0 : result.val - 1;
  return result;
}

}  // namespace

float toWhole(float value, RoundMode mode) {
  return static_cast<float>(rounded(value, 52, 52, mode));
}

int64_t toSigned(float value, RoundMode mode, int bits) {
  if (std::isnan(value)) return 0;
  const double whole = rounded(value, 52, 52, mode);
  const double limit = powerOfTwo(bits - 1);
  return whole >= limit ? INT64_MAX >> (64 - bits) : static_cast<int64_t>(std::max(whole, -limit));
}

uint64_t toUnsigned(float value, RoundMode mode, int bits) {
  if (!(value > 0)) return 0;
  const double whole = rounded(value, 52, 52, mode);
  return whole >= powerOfTwo(bits) ? UINT64_MAX >> (64 - bits) : static_cast<uint64_t>(whole);
}

double unsignedAsDouble(uint64_t value) {
  // The bits that a double may lose leave one mark above them.
  constexpr uint64_t kLost = 0x7FF;
  if ((value >> 53) != 0 && (value & kLost) != 0) value = (value & ~kLost) | (kLost + 1);
  return static_cast<double>(value);
}

double signedAsDouble(int64_t value) {
  return value < 0 ? -unsignedAsDouble(-static_cast<uint64_t>(value)) : unsignedAsDouble(value);
}

float toFloat(double value, RoundMode mode) {
  return static_cast<float>(rounded(value, 23, -126, mode));
}

Half toHalf(double value, RoundMode mode, Saturation saturation) {
  return toFloat16<10>(value, mode, saturation);
}

BFloat16 toBFloat16(double value, RoundMode mode, Saturation saturation) {
  return toFloat16<7>(value, mode, saturation);
}

void convertPair(ElementType to, void* target, ElementType from, const void* source, RoundMode mode,
                 Saturation saturation) {
  const bool saturated = saturates(saturation);
  device::convert({.to = to,
                   .from = from,
                   .rounding = mode,
                   .saturateReals = saturated,
                   .keepNaN = saturated && currentControl()->keepsFp8Nan()},
                  target, source, 2);
}

}  // namespace foothill::isa::simt_math
