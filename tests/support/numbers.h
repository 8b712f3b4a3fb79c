// Number formats by their definitions, as an oracle. Nothing here uses the product's conversions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <span>

#include "foothill/isa/element_type.h"

namespace foothill::test {

using isa::ElementType;

size_t sizeOf(ElementType type);
bool isReal(ElementType type);

/// The value of the element at `address`. A long double holds every 64-bit integer.
long double loadNumber(ElementType type, const void* address);

/// Rounds a real type to nearest even, with all fraction bits set in a NaN; wraps an integer type.
void storeNumber(ElementType type, long double value, void* address);

/// `value` as `type` would hold it.
long double roundTo(ElementType type, long double value);

/// The distance from `actual` to `exact`, in units of the type's last place. Zero if they are the
/// same infinity or both NaN.
double ulpError(ElementType type, long double actual, long double exact);

/// A mix of ordinary values, any bit patterns and special values.
void fillRandom(ElementType type, std::span<std::byte> memory, std::mt19937_64& random);

}  // namespace foothill::test
