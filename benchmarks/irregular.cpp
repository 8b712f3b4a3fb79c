// Masks, padded rows and indices: with the checker against without, or against a plain add.
#include "kernels/irregular.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>
#include <vector>

#include "harness.h"

namespace foothill::bench {
namespace {

using enum Irregular;

class IrregularProblem {
 public:
  IrregularProblem(Irregular loop, uint32_t rounds) : loop_(loop), rounds_(rounds) {
    for (uint32_t at = 0; at < kIrregularElements; ++at) x_.data<float>()[at] = inputAt(at);
  }

  void run(bool check) const { run(loop_, check); }
  void run(Irregular loop, bool check) const {
    configure(1, check);
    launch(1, [&] { irregularKernel(loop, x_.data<float>(), y_.data<float>(), rounds_); });
  }

  void verify(benchmark::State& state) const {
    state.counters["items"] = rounds_;
    auto* y = y_.data<float>();
    std::fill_n(y, kIrregularElements, 0);
    run(true);
    const auto isClose = [](float wanted, float got) { return std::abs(got - wanted) < 1e-3F; };
    const std::vector<float> wanted = expected();
    if (!std::equal(wanted.begin(), wanted.end(), y, isClose)) state.SkipWithError("wrong result");
  }

 private:
  static constexpr size_t kBytes = kIrregularElements * sizeof(float);

  static float inputAt(uint32_t at) { return static_cast<float>(1 + ((at + 2) % 5)); }

  /// The start of `y`.
  std::vector<float> expected() const {
    uint32_t state = 1;
    if (loop_ == HalfUndefined) return {inputAt(0) + 2};
    if (loop_ == BroadcastBlocks) return {inputAt(0) * inputAt(0)};
    if (loop_ == RowMaxima || loop_ == SortedGroups) return {inputAt(2)};
    if (loop_ == Compaction) return {inputAt(0)};
    if (loop_ == TableLookup) return {inputAt(nextRandom(state) % kIrregularTile)};
    if (loop_ != PaddedRows && loop_ != Histogram && loop_ != Scatter) return {2 * inputAt(0)};
    std::vector<float> y(loop_ == PaddedRows ? 2000 : kHistogramBins);
    for (uint32_t at = 0; loop_ == PaddedRows && at < y.size(); ++at) {
      y[at] = inputAt(at) * std::exp(inputAt(at));
    }
    for (uint32_t round = 0; loop_ != PaddedRows && round < rounds_; ++round) {
      const uint32_t drawn = nextRandom(state);
      if (loop_ == Histogram) y[drawn % kHistogramBins] += inputAt(round % kIrregularElements);
      if (loop_ == Scatter && drawn % kIrregularElements < y.size()) y[drawn] = 1;
    }
    return y;
  }

  Irregular loop_;
  uint32_t rounds_;
  DeviceMemory x_{kBytes}, y_{kBytes};
};

void irregularOnAgainstOff(benchmark::State& state, Irregular loop, uint32_t rounds) {
  const IrregularProblem problem(loop, rounds);
  compare(state, [&] { problem.run(true); }, [&] { problem.run(false); });
  problem.verify(state);
}
BENCHMARK_CAPTURE(irregularOnAgainstOff, halfUndefined, HalfUndefined, 20'000)->Iterations(3);
BENCHMARK_CAPTURE(irregularOnAgainstOff, changingMask, ChangingMask, 50'000)->Iterations(3);
BENCHMARK_CAPTURE(irregularOnAgainstOff, paddedRows, PaddedRows, 4'000)->Iterations(3);
BENCHMARK_CAPTURE(irregularOnAgainstOff, scatter, Scatter, 1'000'000)->Iterations(3);
BENCHMARK_CAPTURE(irregularOnAgainstOff, histogram, Histogram, 1'000'000)->Iterations(3);

void irregularAgainstPlain(benchmark::State& state, Irregular loop) {
  const IrregularProblem problem(loop, 20'000);
  compare(state, [&] { problem.run(true); }, [&] { problem.run(PlainAdd, true); });
  problem.verify(state);
}
BENCHMARK_CAPTURE(irregularAgainstPlain, alternateMask, AlternateMask)->Iterations(3);
BENCHMARK_CAPTURE(irregularAgainstPlain, tableLookup, TableLookup)->Iterations(3);
BENCHMARK_CAPTURE(irregularAgainstPlain, broadcastBlocks, BroadcastBlocks)->Iterations(3);
BENCHMARK_CAPTURE(irregularAgainstPlain, rowMaxima, RowMaxima)->Iterations(3);
BENCHMARK_CAPTURE(irregularAgainstPlain, compaction, Compaction)->Iterations(3);
BENCHMARK_CAPTURE(irregularAgainstPlain, sortedGroups, SortedGroups)->Iterations(3);

/// A line of /proc/self/status.
double megabytesOf(const std::string& field) {
  std::ifstream status("/proc/self/status");
  std::string word;
  while (status >> word && word != field) {
  }
  double kibibytes = NAN;
  status >> kibibytes;
  return kibibytes / 1024;
}

/// The peak is the process's, so it is too high unless this runs alone.
void histogramMemory(benchmark::State& state) {
  const IrregularProblem problem(Histogram, 10'000'000);
  const double before = megabytesOf("VmRSS:");
  for ([[maybe_unused]] auto iteration : state) problem.run(true);
  state.counters["peak_MB"] = megabytesOf("VmHWM:") - before;
  problem.verify(state);
}
BENCHMARK(histogramMemory)->Iterations(1);

}  // namespace
}  // namespace foothill::bench
