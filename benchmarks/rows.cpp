// Softmax and layer norm of 4096 x 4096 floats, with the checker on, against plain loops.
#include "kernels/rows.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "harness.h"

namespace foothill::bench {
namespace {

constexpr uint32_t kSide = 4096;
constexpr size_t kCount = size_t{kSide} * kSide;
constexpr float kEpsilon = 1e-5F;

void softmaxLoop(std::span<const float> x, std::span<float> y) {
  const float max = std::ranges::max(x);
  std::ranges::transform(x, y.begin(), [&](float value) { return std::exp(value - max); });
  const float sum = std::reduce(y.begin(), y.end());
  for (float& value : y) value /= sum;
}

void layerNormLoop(std::span<const float> x, std::span<float> y) {
  const float mean = std::reduce(x.begin(), x.end()) / kSide;
  std::ranges::transform(x, y.begin(), [&](float value) { return value - mean; });
  const float variance = std::transform_reduce(y.begin(), y.end(), y.begin(), 0.0F) / kSide;
  const float deviation = std::sqrt(variance + kEpsilon);
  for (float& value : y) value /= deviation;
}

void rowsAgainstLoop(benchmark::State& state, void (*kernel)(float*, float*),
                     void (*loop)(std::span<const float>, std::span<float>)) {
  const DeviceMemory input(4 * kCount), output(4 * kCount), expected(4 * kCount);
  float* x = input.data<float>();
  float* y = output.data<float>();
  float* z = expected.data<float>();
  for (size_t at = 0; at < kCount; ++at) x[at] = static_cast<float>(at % 997) / 100;
  const auto runLoop = [&] {
    for (size_t at = 0; at < kCount; at += kSide) loop({x + at, kSide}, {z + at, kSide});
  };
  configure(1);
  compare(state, [&] { launch(8, [&] { kernel(x, y); }); }, runLoop);
  const auto close = [](float one, float other) { return std::abs(one - other) < 1e-5F; };
  if (!std::equal(y, y + kCount, z, close)) state.SkipWithError("wrong result");
}

void softmaxOfSquare(float* x, float* y) { softmaxKernel(x, y, kSide); }
void layerNormOfSquare(float* x, float* y) { layerNormKernel(x, y, kSide, kEpsilon); }

BENCHMARK_CAPTURE(rowsAgainstLoop, softmax, softmaxOfSquare, softmaxLoop)->Iterations(10);
BENCHMARK_CAPTURE(rowsAgainstLoop, layerNorm, layerNormOfSquare, layerNormLoop)->Iterations(10);

}  // namespace
}  // namespace foothill::bench
