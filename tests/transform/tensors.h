// What the tests of sorts, quantisation, transforms and filters share.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <vector>

#include "support/kernels.h"
#include "support/numbers.h"
#include "tiling/transform_tiling.h"

namespace foothill::test {

using Values = std::vector<double>;

inline const Launching kOn310P{.chip = "Ascend310P3"};

/// UB holds six of these, after room for the scratch space that a call borrows.
template <class T>
AscendC::LocalTensor<T> slot(uint32_t index, size_t count) {
  return {AscendC::TPosition::VECCALC, (index + 1) * 24 * 1024, static_cast<uint32_t>(count)};
}

/// Inside a kernel: a slot that holds `values`.
template <class T>
AscendC::LocalTensor<T> slotOf(uint32_t index, const Values& values) {
  const auto tensor = slot<T>(index, values.size());
  std::ranges::transform(values, elementsOf(tensor), [](double x) { return static_cast<T>(x); });
  return tensor;
}

inline AscendC::LocalTensor<uint8_t> scratchOf(size_t bytes) { return slot<uint8_t>(5, bytes); }

template <class T>
Values valuesOf(const AscendC::LocalTensor<T>& tensor) {
  return Values(elementsOf(tensor), elementsOf(tensor) + tensor.GetSize());
}

inline Values generated(size_t count, const std::function<double(size_t)>& valueAt) {
  Values values(count);
  for (size_t at = 0; at < count; ++at) values[at] = valueAt(at);
  return values;
}

/// From 1 up, and exact in every type of 16 bits or more but bfloat16_t.
inline Values counting(size_t count) {
  return generated(count, [](size_t at) { return (at % 2039) + 1; });
}

/// Multiples of `step`, at most `limit` steps from zero.
inline Values randomValues(size_t count, int limit, double step = 1) {
  std::mt19937 random(count + limit);
  std::uniform_int_distribution<int> steps(-limit, limit);
  return generated(count, [&](size_t) { return steps(random) * step; });
}

template <class T>
double rounded(double value) {
  return static_cast<double>(roundTo(isa::kElementType<T>, value));
}

inline AscendC::TensorShape shapeOf(const std::vector<int64_t>& extents) {
  return AscendC::TensorShape(extents);
}

inline platform_ascendc::PlatformAscendC platformOf(const Launching& how = {}) {
  fe::PlatFormInfos chip{how.chip};
  return platform_ascendc::PlatformAscendC(&chip);
}

/// Both results of a Get...MaxMinTmpSize function.
struct Bounds {
  uint32_t most = 0;
  uint32_t least = 0;
};

inline testing::AssertionResult refuses(const std::function<void()>& kernel,
                                        const std::string& phrase, const Launching& how = {}) {
  return found(tryKernel(kernel, how), "bad-parameter", {phrase});
}

}  // namespace foothill::test
