#include "vector/wide_conversion.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "foothill/device/catalog.h"
#include "vector/integers.h"

namespace foothill::device {
namespace {

using enum isa::RoundMode;

/// It holds every double and every int64_t.
using Exact = long double;
static_assert(std::numeric_limits<Exact>::digits >= 64);

template <class T>
T rounded(Exact exact, isa::RoundMode mode) {
  const auto nearest = static_cast<T>(exact);
  if (nearest == exact || std::isnan(exact)) return nearest;
  const T infinity = std::numeric_limits<T>::infinity();
  const T other = std::nextafter(nearest, exact > nearest ? infinity : -infinity);
  const auto [down, up] = std::minmax(nearest, other);
  const T inner = exact < 0 ? up : down;
  const T outer = exact < 0 ? down : up;
  switch (mode) {
    case CAST_FLOOR: return down;
    case CAST_CEIL: return up;
    case CAST_TRUNC: return inner;
    case CAST_ROUND: return exact - down == up - exact ? outer : nearest;
    case CAST_ODD: return isa::scalarBits(nearest) % 2 != 0 ? nearest : other;
    default: return nearest;
  }
}

void fromDouble(const Conversion& how, void* target, double value) {
  if (infoOf(how.to).isInteger()) {
    const Exact least = std::numeric_limits<int64_t>::min();
    const auto whole =
        std::isnan(value) ? 0 : static_cast<int64_t>(std::clamp<Exact>(value, least, -least - 1));
    storeIntegers(how.to, &whole, target, 1, how.wrapIntegers);
    return;
  }
  // Rounding to odd first makes the second rounding as good as a single one.
  const bool isFinal = how.to == ElementType::Float;
  const float near = std::isnan(value) ? isa::bitCast<float>(0x7FFFFFFFU)
                                       : rounded<float>(value, isFinal ? how.rounding : CAST_ODD);
  convert(
      {how.to, ElementType::Float, isFinal ? CAST_NONE : how.rounding, false, how.saturateReals},
      target, &near, 1);
}

ElementType partOf(ElementType complex) {
  return complex == ElementType::Complex32 ? ElementType::Half : ElementType::Float;
}

}  // namespace

void convertAnyPair(const Conversion& conversion, void* target, const void* source, size_t count) {
  if (kComplex.has(conversion.from)) {
    Conversion parts = conversion;
    parts.from = partOf(conversion.from);
    parts.to = partOf(conversion.to);
    return convert(parts, target, source, 2 * count);
  }
  if (conversion.from != ElementType::Double && conversion.to != ElementType::Double) {
    return convert(conversion, target, source, count);
  }
  for (size_t at = 0; at < count; ++at) {
    int64_t bits = 0;
    std::memcpy(&bits, static_cast<const std::byte*>(source) + (at * sizeof bits), sizeof bits);
    std::byte* result = static_cast<std::byte*>(target) + (at * bitsOf(conversion.to) / 8);
    if (conversion.from == ElementType::Double) {
      fromDouble(conversion, result, isa::bitCast<double>(bits));
    } else {
      const auto value = rounded<double>(bits, conversion.rounding);
      std::memcpy(result, &value, sizeof value);
    }
  }
}

}  // namespace foothill::device
