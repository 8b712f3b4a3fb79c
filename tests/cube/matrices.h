// Plain matrices, as the oracle of the cube's tests.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>
#include <span>
#include <vector>

#include "foothill/device/operation.h"
#include "support/kernels.h"
#include "support/numbers.h"

namespace foothill::test {

using device::Space;

inline constexpr Launching kOnCube{.type = isa::KernelType::Cube};
inline constexpr Launching kOn310P{.chip = "Ascend310P1"};

constexpr size_t padded(size_t size, size_t unit = 16) { return (size + unit - 1) / unit * unit; }
/// The elements in a row of a fractal.
constexpr size_t stripOf(ElementType type) { return 256 / device::bitsOf(type); }

struct Random : std::mt19937_64 {
  using std::mt19937_64::mt19937_64;

  uint16_t below(size_t end) { return static_cast<uint16_t>((*this)() % end); }
  void fill(std::span<std::byte> memory) {
    for (std::byte& byte : memory) byte = static_cast<std::byte>((*this)());
  }
};

inline void storeElement(ElementType type, double value, std::byte* data, size_t index) {
  if (type != ElementType::Int4) {
    storeNumber(type, value, data + (index * sizeOf(type)));
    return;
  }
  const size_t shift = 4 * (index % 2);
  data[index / 2] &= std::byte{0xF0} >> shift;
  data[index / 2] |= static_cast<std::byte>(static_cast<int>(value) & 0xF) << shift;
}

struct Matrix {
  Matrix(ElementType elementType, size_t height, size_t width)
      : type(elementType), rows(height), columns(width), values(height * width) {}

  /// Reals of several magnitudes, so that the order of a sum matters.
  static Matrix random(ElementType type, size_t rows, size_t columns, Random& random) {
    Matrix matrix(type, rows, columns);
    const bool isUnsigned = type == ElementType::UInt8 || type == ElementType::UInt32;
    const int span = 1 << std::min(device::bitsOf(type), 15U);
    for (double& value : matrix.values) {
      value = random.below(span) - (isUnsigned ? 0 : span / 2);
      if (!isReal(type)) continue;
      value = static_cast<double>(roundTo(type, std::ldexp(value / 3, -8 - random.below(6))));
    }
    return matrix;
  }

  double& operator()(size_t row, size_t column) { return values[(row * columns) + column]; }
  double operator()(size_t row, size_t column) const { return values[(row * columns) + column]; }

  template <class Visit>
  void forEach(Visit visit) const {
    for (size_t at = 0; at < values.size(); ++at) visit(at / columns, at % columns);
  }

  Matrix transposed() const {
    Matrix other(type, columns, rows);
    forEach([&](size_t y, size_t x) { other(x, y) = (*this)(y, x); });
    return other;
  }

  /// The first row, `count` times.
  Matrix repeated(size_t count) const {
    Matrix other(type, count, columns);
    other.forEach([&](size_t row, size_t column) { other(row, column) = values[column]; });
    return other;
  }

  template <class Index>
  void store(void* data, Index indexOf) const {
    forEach([&](size_t row, size_t column) {
      storeElement(type, (*this)(row, column), static_cast<std::byte*>(data), indexOf(row, column));
    });
  }

  /// Strips of `width` columns, `stride` rows apart: L1, L0C, and L0B when transposed.
  void storeNz(void* data, size_t width, size_t stride) const {
    store(data, [&](size_t row, size_t column) {
      return (((column / width * stride) + row) * width) + (column % width);
    });
  }

  /// Rows of fractals, `stride` columns apart: L0A.
  void storeZz(void* data, size_t stride) const {
    const size_t width = stripOf(type);
    store(data, [&](size_t row, size_t column) {
      return (row / 16 * 16 * stride) + (((column / width * 16) + (row % 16)) * width) +
             (column % width);
    });
  }

  std::vector<std::byte> rowMajor() const {
    std::vector<std::byte> bytes(values.size() * sizeOf(type));
    storeNz(bytes.data(), columns, 0);
    return bytes;
  }

  ElementType type;
  size_t rows;
  size_t columns;
  std::vector<double> values;
};

struct ProductTypes {
  ElementType left;
  ElementType right;
  ElementType sums;
};

inline constexpr ProductTypes kProductTypes[] = {
    {ElementType::Half, ElementType::Half, ElementType::Float},
    {ElementType::BFloat16, ElementType::BFloat16, ElementType::Float},
    {ElementType::Float, ElementType::Float, ElementType::Float},
    {ElementType::Int4, ElementType::Int4, ElementType::Int32},
    {ElementType::Int8, ElementType::Int8, ElementType::Int32},
    {ElementType::UInt8, ElementType::Int8, ElementType::Int32},
    {ElementType::UInt8, ElementType::UInt8, ElementType::UInt32}};

/// Adds the products to `sums` in the order of k, rounding each product and each real sum to float.
inline Matrix productOf(const Matrix& a, const Matrix& b, Matrix sums) {
  sums.forEach([&](size_t row, size_t column) {
    double& sum = sums(row, column);
    for (size_t step = 0; step < a.columns; ++step) {
      const auto product = static_cast<float>(a(row, step) * b(step, column));
      sum = isReal(sums.type) ? static_cast<float>(sum) + product : sum + product;
    }
  });
  return sums;
}

inline testing::AssertionResult sameBytes(std::span<const std::byte> actual,
                                          std::span<const std::byte> expected) {
  if (std::memcmp(actual.data(), expected.data(), expected.size()) == 0) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << "byte " << std::ranges::mismatch(actual, expected).in1 - actual.begin() << " differs";
}

/// Inside a kernel: fills the start of a memory with noise, and returns a copy of that part.
inline std::vector<std::byte> scramble(Space space, size_t bytes, Random& random) {
  const std::span<std::byte> part = onChip(space).first(bytes);
  random.fill(part);
  return {part.begin(), part.end()};
}

/// A tensor that only its memory bounds.
template <class T>
AscendC::LocalTensor<T> tensorAt(isa::Position position, uint32_t address = 0) {
  return AscendC::LocalTensor<T>(isa::LocalAddress(position, address, 0));
}

}  // namespace foothill::test
