#include "support/numbers.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace foothill::test {
namespace {

struct Layout {
  int bits;
  int fractionBits;  ///< zero for an integer
  bool isSigned;

  int bias() const { return (1 << (bits - fractionBits - 2)) - 1; }
  uint64_t signBit() const { return uint64_t{1} << (bits - 1); }
  uint64_t infinity() const { return uint64_t{(2U * bias()) + 1} << fractionBits; }

  /// The power of two of the last place of a value of this size.
  int lastPlace(long double value) const {
    return std::clamp(value == 0 ? -bias() : std::ilogb(value), 1 - bias(), bias()) - fractionBits;
  }
};

const Layout& layoutOf(ElementType type) {
  static const Layout kLayouts[] = {{8, 0, false},  {4, 0, true},   {8, 0, true},   {8, 0, false},
                                    {16, 0, true},  {16, 0, false}, {32, 0, true},  {32, 0, false},
                                    {64, 0, true},  {64, 0, false}, {16, 10, true}, {16, 7, true},
                                    {32, 23, true}, {64, 52, true}};
  return kLayouts[static_cast<size_t>(type)];
}

uint64_t encodeReal(const Layout& layout, long double value) {
  if (std::isnan(value)) return layout.signBit() - 1;
  const uint64_t sign = std::signbit(value) ? layout.signBit() : 0;
  const long double size = std::fabs(value);
  if (size >= std::ldexp(1.0L, layout.bias() + 1)) return sign | layout.infinity();
  const int place = layout.lastPlace(size);
  const auto steps = static_cast<uint64_t>(std::rint(std::ldexp(size, -place)));
  const auto binade = static_cast<uint64_t>(place - layout.lastPlace(0));
  return sign | ((binade << layout.fractionBits) + steps);
}

}  // namespace

size_t sizeOf(ElementType type) { return (layoutOf(type).bits + 7) / 8; }

bool isReal(ElementType type) { return layoutOf(type).fractionBits != 0; }

long double loadNumber(ElementType type, const void* address) {
  const Layout& layout = layoutOf(type);
  uint64_t bits = 0;
  std::memcpy(&bits, address, sizeOf(type));
  const uint64_t rest = bits & (layout.signBit() - 1);
  const bool top = (bits & layout.signBit()) != 0;
  if (!isReal(type)) {
    const auto weight = static_cast<long double>(top ? layout.signBit() : 0);
    return static_cast<long double>(rest) + (layout.isSigned ? -weight : weight);
  }
  if (rest > layout.infinity()) return NAN;
  const int binade = std::max(static_cast<int>(rest >> layout.fractionBits) - 1, 0);
  const uint64_t steps = rest - (static_cast<uint64_t>(binade) << layout.fractionBits);
  const long double size = rest == layout.infinity() ? INFINITY
                                                     : std::ldexp(static_cast<long double>(steps),
                                                                  layout.lastPlace(0) + binade);
  return top ? -size : size;
}

void storeNumber(ElementType type, long double value, void* address) {
  uint64_t bits = 0;
  if (isReal(type)) {
    bits = encodeReal(layoutOf(type), value);
  } else {
    bits = value < 0 ? -static_cast<uint64_t>(-value) : static_cast<uint64_t>(value);
  }
  std::memcpy(address, &bits, sizeOf(type));
}

long double roundTo(ElementType type, long double value) {
  uint64_t stored = 0;
  storeNumber(type, value, &stored);
  return loadNumber(type, &stored);
}

double ulpError(ElementType type, long double actual, long double exact) {
  if (std::isnan(actual) || std::isnan(exact)) {
    return std::isnan(actual) && std::isnan(exact) ? 0 : INFINITY;
  }
  if (std::isinf(actual) || std::isinf(exact)) return actual == roundTo(type, exact) ? 0 : INFINITY;
  return static_cast<double>(
      std::ldexp(std::fabs(actual - exact), -layoutOf(type).lastPlace(exact)));
}

void fillRandom(ElementType type, std::span<std::byte> memory, std::mt19937_64& random) {
  const Layout& layout = layoutOf(type);
  const uint64_t edge = isReal(type) ? layout.infinity() : layout.signBit();
  const uint64_t specials[] = {0, 1, edge - 1, edge, edge + 1};
  for (size_t at = 0; at + sizeOf(type) <= memory.size(); at += sizeOf(type)) {
    uint64_t bits = random();
    const uint64_t choice = random() % 8;
    if (choice == 0) bits = specials[random() % std::size(specials)] ^ (bits & layout.signBit());
    std::memcpy(&memory[at], &bits, sizeOf(type));
    if (choice > 3) {
      storeNumber(type, static_cast<int16_t>(bits) / (isReal(type) ? 3000.0L : 300.0L),
                  &memory[at]);
    }
  }
}

}  // namespace foothill::test
