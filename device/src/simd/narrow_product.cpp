#include "simd/narrow_product.h"

#include <cstdlib>
#include <cstring>
#include <map>
#include <vector>

#include "foothill/catalog/narrow_reals.h"
#include "foothill/device/align.h"

namespace foothill::device::simd {
namespace {

using isa::ElementType;

constexpr int kScaleBias = 127;
/// Inputs lie within 2^-16 and 2^16, so two of them with such scales multiply exactly.
constexpr int kMostOrdinaryExponent = 46;

NarrowValues decodeAll(ElementType type) {
  NarrowValues values{};
  for (uint32_t code = 0; code < 1U << catalog::bitsOf(type); ++code) {
    values[code] = catalog::narrowValue(type, code);
  }
  return values;
}

bool isExtreme(const InputMatrix& scales, uint32_t lines, uint32_t groups) {
  for (uint32_t line = 0; line < lines; ++line) {
    for (uint32_t group = 0; group < groups; ++group) {
      const auto code = static_cast<int>(codeAt(scales.data, scales.offsetOf(line, group), 8));
      if (std::abs(code - kScaleBias) > kMostOrdinaryExponent) return true;
    }
  }
  return false;
}

/// Each line of `matrix` over all of k, times its scales.
std::vector<double> scaledLines(const InputMatrix& matrix, const InputMatrix& scales,
                                uint32_t lines, uint32_t k) {
  const NarrowValues& values = valuesOf(matrix.type);
  const NarrowValues& factors = valuesOf(scales.type);
  const uint32_t bits = catalog::bitsOf(matrix.type);
  std::vector<double> scaled;
  scaled.reserve(size_t{lines} * k);
  for (uint32_t line = 0; line < lines; ++line) {
    for (uint32_t step = 0; step < k; ++step) {
      scaled.push_back(double{values[codeAt(matrix.data, matrix.offsetOf(line, step), bits)]} *
                       factors[codeAt(scales.data, scales.offsetOf(line, step / kScaledGroup), 8)]);
    }
  }
  return scaled;
}

}  // namespace

const NarrowValues& valuesOf(ElementType type) {
  static const auto tables = [] {
    std::array<NarrowValues, catalog::kElementCount> all{};
    for (size_t each = 0; each < all.size(); ++each) {
      if (catalog::kElements[each].category != catalog::Category::Narrow) continue;
      all[each] = decodeAll(static_cast<ElementType>(each));
    }
    return all;
  }();
  return tables[static_cast<size_t>(type)];
}

const NarrowPairs& pairsOf(ElementType type) {
  const auto decode = [](ElementType each) {
    const NarrowValues& values = valuesOf(each);
    NarrowPairs pairs{};
    for (size_t byte = 0; byte < pairs.size(); ++byte)
      pairs[byte] = {values[byte % 16], values[byte / 16]};
    return pairs;
  };
  static const auto tables = [&] {
    std::map<ElementType, NarrowPairs> all;
    for (size_t each = 0; each < catalog::kElementCount; ++each) {
      const auto narrow = static_cast<ElementType>(each);
      if (catalog::bitsOf(narrow) == 4) all[narrow] = decode(narrow);
    }
    return all;
  }();
  return tables.at(type);
}

bool hasExtremeScales(const MatrixProduct& product) {
  if (!product.scalesOfA || !product.scalesOfB) return false;
  const auto groups = static_cast<uint32_t>(divideUp(product.k, kScaledGroup));
  return isExtreme(*product.scalesOfA, product.m, groups) ||
         isExtreme(product.scalesOfB->transposed(), product.n, groups);
}

void addProductInDoubles(const MatrixProduct& product) {
  const size_t k = product.k;
  const std::vector<double> a = scaledLines(product.a, *product.scalesOfA, product.m, k);
  const std::vector<double> b =
      scaledLines(product.b.transposed(), product.scalesOfB->transposed(), product.n, k);
  for (uint32_t row = 0; row < product.m; ++row) {
    for (uint32_t column = 0; column < product.n; ++column) {
      std::byte* const place = product.c.data + (product.c.offsetOf(row, column) * sizeof(float));
      float sum = 0;
      std::memcpy(&sum, place, sizeof(sum));
      for (size_t step = 0; step < k; ++step) {
        sum = static_cast<float>(sum + (a[(row * k) + step] * b[(column * k) + step]));
      }
      std::memcpy(place, &sum, sizeof(sum));
    }
  }
}

}  // namespace foothill::device::simd
