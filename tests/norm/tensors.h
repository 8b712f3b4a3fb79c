// Tensors in UB that a test fills and reads as doubles.
#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>
#include <random>
#include <vector>

#include "foothill/device/align.h"
#include "support/kernels.h"
#include "support/numbers.h"

namespace foothill::test {

using Values = std::vector<double>;

/// The bounds of docs/numerics.md.
template <class T>
constexpr double kBound = std::is_same_v<T, half> ? 0x1p-10 : 0x1p-18;

/// `columns` of each `stride` elements count.
struct Layout {
  uint32_t rows, columns, stride;
  bool isNz = false;

  size_t size() const { return size_t{rows} * stride; }
  size_t at(size_t row, size_t column) const {
    return isNz ? (((column / 16 * rows) + row) * 16) + (column % 16) : (row * stride) + column;
  }
};

constexpr Layout flat(uint32_t count) { return {1, count, count}; }

template <class T>
struct Tensor : AscendC::LocalTensor<T> {
  Layout layout;

  Values row(size_t index = 0) const {
    Values values;
    for (size_t column = 0; column < layout.columns; ++column) {
      values.push_back(static_cast<double>(loadNumber(isa::kElementType<T>, cell(index, column))));
    }
    return values;
  }
  void set(size_t row, size_t column, double value) const {
    storeNumber(isa::kElementType<T>, value, cell(row, column));
  }

 private:
  T* cell(size_t row, size_t column) const { return elementsOf<T>(*this) + layout.at(row, column); }
};

/// Hands out UB from the bottom, inside a kernel.
class Ub {
 public:
  template <class T>
  Tensor<T> blank(const Layout& layout) {
    const auto elements = static_cast<uint32_t>(layout.size());
    const Tensor<T> tensor{{AscendC::TPosition::VECCALC, next_, elements}, layout};
    next_ += device::alignUp(elements * sizeof(T), device::kBlockBytes);
    return tensor;
  }

  /// The padding of a real type is NaN, which spoils any result that takes it in.
  template <class T>
  Tensor<T> random(const Layout& layout, double low = -4, double high = 4) {
    const Tensor<T> tensor = blank<T>(layout);
    std::uniform_real_distribution<double> draw(low, high);
    const double padding = isReal(isa::kElementType<T>) ? NAN : 1;
    for (size_t row = 0; row < layout.rows; ++row) {
      for (size_t column = 0; column < layout.stride; ++column) {
        const double value = std::is_integral_v<T> ? std::floor(draw(random_)) : draw(random_);
        tensor.set(row, column, column < layout.columns ? value : padding);
      }
    }
    return tensor;
  }

  Tensor<uint8_t> scratch(uint32_t bytes) { return blank<uint8_t>(flat(bytes)); }

 private:
  // Calls that borrow the free rest of UB start at address 0, since there is no TPipe.
  uint32_t next_ = 32 * 1024;
  std::mt19937_64 random_{7};
};

inline double sumOf(const Values& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

inline Values eachOf(size_t count, const std::function<double(size_t)>& value) {
  Values values(count);
  for (size_t index = 0; index < count; ++index) values[index] = value(index);
  return values;
}

/// Each error must be within `bound` times the larger of the exact value and `scale`.
inline testing::AssertionResult near(const Values& actual, const Values& exact, double bound,
                                     double scale = 1) {
  if (actual.size() != exact.size()) return testing::AssertionFailure() << "the sizes differ";
  for (size_t at = 0; at < exact.size(); ++at) {
    if (actual[at] == exact[at] || (std::isnan(actual[at]) && std::isnan(exact[at]))) continue;
    const double allowed = bound * std::fmax(std::fabs(exact[at]), scale);
    if (std::isfinite(exact[at]) && std::fabs(actual[at] - exact[at]) <= allowed) continue;
    return testing::AssertionFailure()
           << "element " << at << " is " << actual[at] << ", not " << exact[at];
  }
  return testing::AssertionSuccess();
}

inline testing::AssertionResult allNear(const Values& actual, double exact, double bound,
                                        double scale = 1) {
  return near(actual, Values(actual.size(), exact), bound, scale);
}

}  // namespace foothill::test
