#include "foothill/device/sum_conversion.h"

#include <algorithm>
#include <cmath>

#include "foothill/device/convert.h"

namespace foothill::device {
namespace {

enum class Scales : uint8_t { None, One, EachColumn };

struct ModeRow {
  std::string_view name;
  TypeSet from;
  TypeSet to;
  Scales scales;
  isa::RoundMode rounding = isa::RoundMode::CAST_NONE;
};

// By QuantMode_t.
constexpr ModeRow kModes[] = {
    {"NoQuant", kFloat | kInt32, kFloat | kInt32, Scales::None},
    {"F322F16", kFloat, kHalf, Scales::None},
    {"F322BF16", kFloat, kBFloat16, Scales::None},
#define WITH_SCALES(name, from, to, ...)                 \
  {#name, from, to, Scales::One, __VA_ARGS__}, {         \
    "V" #name, from, to, Scales::EachColumn, __VA_ARGS__ \
  }
    WITH_SCALES(DEQF16, kInt32, kHalf),
    WITH_SCALES(QF322B8_PRE, kFloat, kInteger8),
    WITH_SCALES(REQ8, kInt32, kInteger8),
    WITH_SCALES(QF322F16_PRE, kFloat, kHalf),
    WITH_SCALES(QF322BF16_PRE, kFloat, kBFloat16),
    WITH_SCALES(QF322F32_PRE, kFloat, kFloat),
    WITH_SCALES(QF322FP8_PRE, kFloat, kFp8E4M3),
    WITH_SCALES(QF322HIF8_PRE, kFloat, kHiFloat8, isa::RoundMode::CAST_ROUND),
    WITH_SCALES(QF322HIF8_PRE_HYBRID, kFloat, kHiFloat8, isa::RoundMode::CAST_HYBRID),
    WITH_SCALES(QS322BF16_PRE, kInt32, kBFloat16),
#undef WITH_SCALES
};
static_assert(std::size(kModes) == VQS322BF16_PRE + 1);

bool converts(size_t mode, ElementType from, ElementType to) {
  return kModes[mode].from.has(from) && kModes[mode].to.has(to) && (mode != NoQuant || from == to);
}

bool takesScales(QuantMode_t mode) { return kModes[mode].scales != Scales::None; }

Scale scaleOf(const SumConversion& conversion, size_t column) {
  Scale scale = conversion.scale;
  if (scalesEachColumn(conversion.mode)) {
    std::memcpy(&scale, conversion.scales + (column * sizeof(scale)), sizeof(scale));
  }
  if (!conversion.heedsShifts) scale.bits &= ~Scale::kShiftsFirst;
  return scale;
}

template <class T>
void zeroNegatives(std::byte* sums, size_t count) {
  for (T& sum : std::span(reinterpret_cast<T*>(sums), count)) {
    if (sum <= 0) sum = 0;
  }
}

}  // namespace

bool scalesEachColumn(QuantMode_t mode) {
  return mode < std::size(kModes) && kModes[mode].scales == Scales::EachColumn;
}

void applyRelu(ElementType type, std::byte* sums, size_t count) {
  if (type == ElementType::Float) zeroNegatives<float>(sums, count);
  if (type == ElementType::Half) zeroNegatives<isa::Half>(sums, count);
  if (type == ElementType::Int32) zeroNegatives<int32_t>(sums, count);
}

float Scale::prepare(int32_t sum) const {
  return static_cast<float>(shiftsFirst() ? std::clamp(sum >> shift(), INT16_MIN, INT16_MAX) : sum);
}

uint8_t Scale::toByte(float scaled) const {
  const float bounded = std::isnan(scaled) ? 0 : std::clamp(scaled, -256.0F, 255.0F);
  const int value = static_cast<int>(std::rint(bounded)) + offset();
  return static_cast<uint8_t>(isSigned() ? std::clamp(value, INT8_MIN, INT8_MAX)
                                         : std::clamp(value, 0, UINT8_MAX));
}

void SumConversion::require(const Call& call) const {
  call.requireRange("quantPre", mode, 0, call.family().quantModes - 1);
  if (converts(mode, from, to)) return;
  Finding finding = call.finding(Kind::BadParameter, "cannot turn {} into {} with the mode {}",
                                 nameOf(from), nameOf(to), kModes[mode].name);
  for (size_t other = 0; other < call.family().quantModes; ++other) {
    if (!converts(other, from, to)) continue;
    finding.notes.push_back({{}, fmt::format("set quantPre to {}", kModes[other].name)});
    break;
  }
  call.core().fault(std::move(finding));
}

void SumConversion::checkScales(const Call& call, size_t columns) const {
  if (!takesScales(mode)) return;
  for (size_t column = 0; column < (scalesEachColumn(mode) ? columns : 1); ++column) {
    const float factor = scaleOf(*this, column).factor();
    if (factor == 0 || std::isnormal(factor)) continue;
    return call.warn(Kind::BadParameter,
                     "got the scale {} for column {}, but takes none that is infinite, NaN or "
                     "subnormal; a scale is the bits of a float",
                     factor, column);
  }
}

void SumConversion::run(std::byte* sums, size_t rows, size_t firstColumn, size_t columns,
                        std::byte* out) const {
  const size_t count = rows * columns;
  if (relu) applyRelu(from, sums, count);
  if (mode == NoQuant) {
    std::memmove(out, sums, count * sizeof(float));
    return;
  }
  const std::span values(reinterpret_cast<float*>(sums), count);
  const bool isScaled = takesScales(mode);
  const bool isToBytes = infoOf(to).isInteger();
  for (size_t column = 0; isScaled && column < columns; ++column) {
    const Scale own = scaleOf(*this, firstColumn + column);
    for (size_t at = column; at < count; at += columns) {
      float& value = values[at];
      if (from == ElementType::Int32) value = own.prepare(isa::bitCast<int32_t>(value));
      value *= own.factor();
      if (isToBytes) out[at] = std::byte{own.toByte(value)};
    }
  }
  if (isToBytes) return;
  if (bitsOf(to) == 8) {
    return convert({.to = to,
                    .from = ElementType::Float,
                    .rounding = kModes[mode].rounding,
                    .saturateReals = saturates,
                    .keepNaN = keepsFp8Nan},
                   out, values.data(), count);
  }
  fromFloats(to, values.data(), out, count);
  if (saturates || mode == DEQF16 || mode == VDEQF16) saturateReals(to, out, count);
}

}  // namespace foothill::device
