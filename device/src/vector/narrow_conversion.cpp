#include "vector/narrow_conversion.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "foothill/catalog/narrow_reals.h"
#include "foothill/device/operation.h"
#include "vector/rounding.h"

namespace foothill::device {
namespace {

using enum isa::RoundMode;
using Values = std::array<float, 256>;

constexpr size_t kBatch = 256;

const Values& valuesOf(ElementType type) {
  static const auto all = [] {
    std::array<Values, catalog::kElementCount> tables{};
    for (size_t index = 0; index < tables.size(); ++index) {
      const auto each = static_cast<ElementType>(index);
      for (size_t code = 0; kNarrow.has(each) && code < Values().size(); ++code) {
        tables[index][code] = catalog::narrowValue(each, code);
      }
    }
    return tables;
  }();
  return all[static_cast<size_t>(type)];
}

void widen(ElementType type, const uint8_t* codes, float* values, size_t count) {
  const Values& table = valuesOf(type);
  const bool isPacked = bitsOf(type) == 4;
  for (size_t at = 0; at < count; ++at) {
    values[at] = table[isPacked ? codes[at / 2] >> (4 * (at % 2)) : codes[at]];
  }
}

/// CAST_HYBRID takes the source's lowest bits for a random number, out of 2^64.
uint64_t thresholdOf(float value, ElementType from) {
  if (from == ElementType::Half) return uint64_t{((isa::Half(value).val & 1U) * 2) + 1} << 62;
  return uint64_t{std::bit_cast<uint32_t>(value)} << 50;
}

uint8_t codeOf(const Conversion& how, float value) {
  const bool keepsNaN = how.to == ElementType::Fp8E8M0 || (how.keepNaN && kFp8.has(how.to));
  if (how.saturateReals && !keepsNaN && std::isnan(value)) return 0;
  if (how.rounding == CAST_NONE)
    return catalog::nearestNarrowCode(how.to, value, how.saturateReals);
  return catalog::narrowCode(how.to, value, how.saturateReals, [&](const catalog::Between& number) {
    const bool isRandom = how.rounding == CAST_HYBRID && std::abs(number.exponent) > 3;
    if (isRandom) return number.exponent >= -23 && number.rest >= thresholdOf(value, how.from);
    return roundsAway(how.rounding == CAST_HYBRID ? CAST_ROUND : how.rounding, number.isNegative,
                      number.below, number.rest, uint64_t{1} << 63);
  });
}

void narrow(const Conversion& how, const float* values, uint8_t* codes, size_t count) {
  const bool isPacked = bitsOf(how.to) == 4;
  for (size_t at = 0; at < count; ++at) {
    const uint8_t code = codeOf(how, values[at]);
    if (isPacked && at % 2 != 0) {
      codes[at / 2] |= code << 4;
    } else {
      codes[isPacked ? at / 2 : at] = code;
    }
  }
}

}  // namespace

void convertNarrow(const Conversion& conversion, void* target, const void* source, size_t count) {
  float values[kBatch];
  for (size_t done = 0; done < count; done += kBatch) {
    const size_t batch = std::min(kBatch, count - done);
    const auto* in = static_cast<const uint8_t*>(source) + (done * bitsOf(conversion.from) / 8);
    auto* out = static_cast<uint8_t*>(target) + (done * bitsOf(conversion.to) / 8);
    if (kNarrow.has(conversion.from)) {
      widen(conversion.from, in, values, batch);
    } else {
      toFloats(conversion.from, in, values, batch);
    }
    if (kNarrow.has(conversion.to)) {
      narrow(conversion, values, out, batch);
    } else if (conversion.to == ElementType::Float) {
      convert({conversion.to, ElementType::Float}, out, values, batch);
    } else {
      Conversion rest = conversion;
      rest.from = ElementType::Float;
      convert(rest, out, values, batch);
    }
  }
}

}  // namespace foothill::device
