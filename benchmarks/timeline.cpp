// What sim mode adds to a checked run: the model, and the text of all its outputs.
#include "foothill/analysis/timeline.h"

#include "harness.h"
#include "kernels/access_patterns.h"
#include "kernels/add.h"

namespace foothill::bench {
namespace {

void renderAll(const timeline::Profile& profile) {
  for (const auto render :
       {timeline::renderSummary, timeline::renderOpBasicInfo, timeline::renderPipeUtilization,
        timeline::renderTrace, timeline::renderHtml}) {
    benchmark::DoNotOptimize(render(profile));
  }
}

void compareWithChecked(benchmark::State& state, uint32_t blocks, const Work& kernel) {
  configure(1);
  const auto modelled = [&] {
    const device::ObserverRegistration registration(
        [](device::Launch& launch) { return timeline::observe(launch, {}, renderAll); });
    launch(blocks, kernel);
  };
  compare(state, modelled, [&] { launch(blocks, kernel); });
}

void modelledAdd(benchmark::State& state) {
  constexpr uint64_t kCount = 16 << 20;
  const DeviceMemory x(2 * kCount), y(2 * kCount), z(2 * kCount);
  compareWithChecked(state, 8,
                     [&] { addKernel(x.data(), y.data(), z.data(), kCount, state.range(0)); });
}
BENCHMARK(modelledAdd)->ArgName("tile")->Arg(128)->Arg(8192)->Iterations(10);

void modelledPattern(benchmark::State& state, void (*kernel)(uint8_t*, uint8_t*, uint64_t)) {
  const uint64_t count = state.range(1);
  const DeviceMemory x(4 * count), y(4 * count);
  compareWithChecked(state, state.range(0), [&] { kernel(x.data(), y.data(), count); });
}

#define MODELLED(name) \
  BENCHMARK_CAPTURE(modelledPattern, name, name##Kernel)->ArgNames({"blocks", "elements"})

MODELLED(columns)->Args({8, 16 << 20})->Iterations(3);
MODELLED(oneTile)->Args({6553, 6553 * 256})->Iterations(5);
MODELLED(barriers)->Args({8, 40 << 20})->Iterations(3);
MODELLED(globalScalars)->Args({8, 1 << 20})->Iterations(3);
MODELLED(localScalars)->Args({8, 1 << 20})->Iterations(3);

}  // namespace
}  // namespace foothill::bench
