// The checker's cost on awkward kernels, each at two sizes to show how it grows.
#include "harness.h"
#include "kernels/access_patterns.h"

namespace foothill::bench {
namespace {

using PatternKernel = void (*)(uint8_t*, uint8_t*, uint64_t);

void checkedAgainstUnchecked(benchmark::State& state, PatternKernel kernel) {
  const auto blocks = static_cast<uint32_t>(state.range(0));
  const uint64_t count = state.range(1);
  const DeviceMemory x(4 * count), y(4 * count);
  compareChecked(state, [&] { launch(blocks, [&] { kernel(x.data(), y.data(), count); }); });
}

#define PATTERN(name) \
  BENCHMARK_CAPTURE(checkedAgainstUnchecked, name, name##Kernel)->ArgNames({"blocks", "elements"})

PATTERN(columns)->Args({8, 16 << 20})->Args({8, 160 << 20})->Iterations(3);
PATTERN(oneTile)->Args({6553, 6553 * 256})->Args({65535, 65535 * 256})->Iterations(5);
PATTERN(oneTile)->Args({1, 8})->Args({8, 64})->Iterations(500);
PATTERN(barriers)->Args({8, 4 << 20})->Args({8, 40 << 20})->Iterations(5);
PATTERN(globalScalars)->Args({8, 1 << 20})->Args({8, 10 << 20})->Iterations(3);
PATTERN(localScalars)->Args({8, 1 << 20})->Args({8, 10 << 20})->Iterations(3);

}  // namespace
}  // namespace foothill::bench
