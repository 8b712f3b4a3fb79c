// The add of halves: against a plain SIMD loop, and with the checker against without.
#include "kernels/add.h"

#include <hwy/highway.h>

#include <cstring>
#include <random>

#include "harness.h"

namespace foothill::bench {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Half = hwy::float16_t;

constexpr uint32_t kBlocks = 8;

class AddProblem {
 public:
  explicit AddProblem(uint64_t count) : count_(count) {
    std::minstd_rand random(1);
    for (const DeviceMemory* input : {&x_, &y_}) {
      // Finite values from 1/8 to 32.
      for (uint64_t i = 0; i < count; ++i)
        input->data<uint16_t>()[i] = 0x3000 + (random() % 0x2000);
    }
  }

  void runKernel(uint32_t tile) const {
    launch(kBlocks, [&] { addKernel(x_.data(), y_.data(), z_.data(), count_, tile); });
  }

  /// The checker then also has to note each byte that is written.
  void runKernelIntoNewMemory(uint32_t tile) const {
    const DeviceMemory z(bytes(), false);
    launch(kBlocks, [&] { addKernel(x_.data(), y_.data(), z.data(), count_, tile); });
  }

  void runLoop(uint32_t threads) const {
    onThreads(threads, [&](uint32_t part) {
      const hn::ScalableTag<float> wide;
      const hn::Rebind<Half, decltype(wide)> narrow;
      const Half* x = x_.data<Half>();
      const Half* y = y_.data<Half>();
      Half* z = expected_.data<Half>();
      const uint64_t end = count_ / threads * (part + 1);
      for (uint64_t at = count_ / threads * part; at < end; at += hn::Lanes(wide)) {
        const auto sum = hn::Add(hn::PromoteTo(wide, hn::LoadU(narrow, x + at)),
                                 hn::PromoteTo(wide, hn::LoadU(narrow, y + at)));
        hn::StoreU(hn::DemoteTo(narrow, sum), narrow, z + at);
      }
    });
  }

  void verify(benchmark::State& state) const {
    runLoop(1);
    if (std::memcmp(z_.data(), expected_.data(), bytes()) != 0) state.SkipWithError("wrong result");
  }

 private:
  size_t bytes() const { return count_ * sizeof(Half); }

  uint64_t count_;
  DeviceMemory x_{bytes()}, y_{bytes()}, z_{bytes()}, expected_{bytes()};
};

void addAgainstLoop(benchmark::State& state) {
  const auto tile = static_cast<uint32_t>(state.range(0));
  const auto threads = static_cast<uint32_t>(state.range(1));
  const AddProblem problem(16 << 20);
  configure(threads);
  compare(state, [&] { problem.runKernel(tile); }, [&] { problem.runLoop(threads); });
  problem.verify(state);
}
BENCHMARK(addAgainstLoop)
    ->ArgNames({"tile", "threads"})
    ->ArgsProduct({{8192, 128}, {1, 2}})
    ->Iterations(10);

void addCheckedAgainstUnchecked(benchmark::State& state) {
  const auto tile = static_cast<uint32_t>(state.range(0));
  const AddProblem problem(state.range(1) << 20);
  compareChecked(state, [&] { problem.runKernel(tile); });
  problem.verify(state);
}
BENCHMARK(addCheckedAgainstUnchecked)
    ->ArgNames({"tile", "M"})
    ->ArgsProduct({{8192, 128}, {16, 160}})
    ->Iterations(10);

void addIntoNewMemoryCheckedAgainstUnchecked(benchmark::State& state) {
  const AddProblem problem(state.range(1) << 20);
  compareChecked(state, [&] { problem.runKernelIntoNewMemory(state.range(0)); });
}
BENCHMARK(addIntoNewMemoryCheckedAgainstUnchecked)
    ->ArgNames({"tile", "M"})
    ->ArgsProduct({{8192, 128}, {16, 160}})
    ->Iterations(10);

}  // namespace
}  // namespace foothill::bench
