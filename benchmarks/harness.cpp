#include "harness.h"

#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <thread>
#include <vector>

#include "foothill/device/observer.h"

namespace foothill::bench {
namespace {

double secondsOf(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

size_t heapBytes() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

struct HeapGauge : device::CoreObserver, device::LaunchObserver {
  explicit HeapGauge(size_t& most) : most(most) {}

  std::unique_ptr<CoreObserver> observe(device::Core& /*core*/) override {
    return std::make_unique<HeapGauge>(most);
  }
  void onInstruction(const device::Instruction& /*instruction*/) override {}
  void onSync(const device::Sync& /*sync*/, isa::Site /*at*/) override {}
  void onKernelEnd() override { most = std::max(most, heapBytes()); }

  size_t& most;
};

}  // namespace

void compare(benchmark::State& state, const Work& subject, const Work& baseline) {
  double bestSubject = INFINITY;
  double bestBaseline = INFINITY;
  for ([[maybe_unused]] auto iteration : state) {
    bestBaseline = std::min(bestBaseline, secondsOf(baseline));
    bestSubject = std::min(bestSubject, secondsOf(subject));
  }
  state.counters["subject_ms"] = 1e3 * bestSubject;
  state.counters["baseline_ms"] = 1e3 * bestBaseline;
  state.counters["ratio"] = bestSubject / bestBaseline;
}

void compareChecked(benchmark::State& state, const Work& work) {
  const auto run = [&](bool check) {
    configure(1, check);
    work();
  };
  compare(state, [&] { run(true); }, [&] { run(false); });

  const size_t before = heapBytes();
  size_t most = before;
  const device::ObserverRegistration gauge(
      [&](device::Launch&) { return std::make_unique<HeapGauge>(most); });
  run(true);
  state.counters["heap_KiB"] = static_cast<double>(most - before) / 1024;
}

void onThreads(uint32_t threads, const std::function<void(uint32_t)>& part) {
  std::vector<std::jthread> others;
  for (uint32_t index = 1; index < threads; ++index) others.emplace_back(part, index);
  part(0);
}

}  // namespace foothill::bench
