// What a loop of GetValue and SetValue costs for each element, with the checker and without.
#include <algorithm>
#include <numeric>

#include "harness.h"
#include "kernels/access_patterns.h"

namespace foothill::bench {
namespace {

void scalarLoop(benchmark::State& state, void (*kernel)(uint8_t*, uint8_t*, uint64_t)) {
  constexpr uint64_t kCount = 1 << 20;
  const DeviceMemory input(4 * kCount), output(4 * kCount);
  auto* x = input.data<int32_t>();
  std::iota(x, x + kCount, 1000);
  const auto run = [&](bool check) {
    configure(1, check);
    launch(8, [&] { kernel(input.data(), output.data(), kCount); });
  };
  compare(state, [&] { run(true); }, [&] { run(false); });
  state.counters["items"] = kCount;
  std::fill_n(output.data<int32_t>(), kCount, 0);
  run(true);
  if (!std::equal(x, x + kCount, output.data<int32_t>())) state.SkipWithError("wrong result");
}
BENCHMARK_CAPTURE(scalarLoop, local, localScalarsKernel)->Iterations(10);
BENCHMARK_CAPTURE(scalarLoop, global, globalScalarsKernel)->Iterations(10);

}  // namespace
}  // namespace foothill::bench
