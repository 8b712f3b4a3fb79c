// Each job at two sizes, one ten times the other. Where growth is linear, both ratios are about 10.
#include <malloc.h>

#include <algorithm>
#include <fstream>
#include <span>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "foothill/finding_claim.h"
#include "foothill/launch.h"
#include "harness.h"
#include "kernel_operator.h"
#include "kernels/access_patterns.h"
#include "kernels/add.h"

namespace foothill::bench {
namespace {

/// Doubles halves in place.
template <uint32_t kTile>
class Elements {
 public:
  explicit Elements(uint64_t count) : memory_(2 * count), halves_(memory_.data<uint16_t>(), count) {
    std::ranges::fill(halves_, kOne);
  }
  void run() {
    uint8_t* x = memory_.data();
    launch(8, [&] { addKernel(x, x, x, halves_.size(), kTile); });
  }
  bool isRight() const { return std::ranges::count(halves_, kTwo) == std::ssize(halves_); }

 private:
  static constexpr uint16_t kOne = 0x3C00, kTwo = 0x4000;

  DeviceMemory memory_;
  std::span<uint16_t> halves_;
};

class Copy {
 public:
  using Kernel = void (*)(uint8_t*, uint8_t*, uint64_t);

  Copy(Kernel kernel, uint32_t blocks, uint64_t count)
      : kernel_(kernel), blocks_(blocks), count_(count), x_(4 * count), y_(4 * count) {
    std::fill_n(x_.data<int32_t>(), count, kValue);
    std::fill_n(y_.data<int32_t>(), count, 0);
  }
  void run() {
    launch(blocks_, [&] { kernel_(x_.data(), y_.data(), count_); });
  }
  bool isRight() const {
    return std::ranges::all_of(std::span(y_.data<int32_t>(), count_),
                               [](int32_t value) { return value == kValue; });
  }

 private:
  static constexpr int32_t kValue = 0x12345678;

  Kernel kernel_;
  uint32_t blocks_;
  uint64_t count_;
  DeviceMemory x_, y_;
};

struct Barriers : Copy {
  explicit Barriers(uint64_t barriers) : Copy(barriersKernel, 8, barriers / 2 * 8 * 2048) {}
};

struct Blocks : Copy {
  explicit Blocks(uint64_t blocks) : Copy(oneTileKernel, blocks, blocks * 256) {}
};

/// Each block counts itself and then reads the count, so it learns of all blocks before it.
class Tally {
 public:
  explicit Tally(uint64_t blocks) : blocks_(blocks) {}
  void run() {
    const FindingClaim race("core-race");  // with the blocks that count later
    launch(blocks_, [&] { tallyKernel(count_.data<int32_t>()); });
  }
  bool isRight() const { return *count_.data<uint32_t>() == blocks_; }

 private:
  static void tallyKernel(int32_t* memory) {
    using namespace AscendC;
    const LocalTensor<int32_t> one(TPosition::VECCALC, 0, 8);
    GlobalTensor<int32_t> count;
    count.SetGlobalBuffer(memory);
    Duplicate(one, 1, 8);
    PipeBarrier<PIPE_ALL>();
    SetAtomicAdd<int32_t>();
    DataCopy(count, one, 8);
    SetAtomicNone();
    PipeBarrier<PIPE_ALL>();
    ReadGmByPassDCache(memory);
  }

  uint32_t blocks_;
  DeviceMemory count_{32};
};

/// Launches that each add 1 to the same word.
class Counting {
 public:
  explicit Counting(uint64_t launches) : launches_(launches) {}
  bool isRight() const { return *word_.data<uint64_t>() == launches_; }

 protected:
  void count(aclrtStream stream) const {
    const KernelEntry entry = [](const void* word) { ++**static_cast<uint64_t* const*>(word); };
    const auto* word = word_.data<uint64_t>();
    require(launchKernel({"count", {}, isa::KernelType::Vector, entry}, {1, stream}, &word,
                         sizeof word));
  }

  uint64_t launches_;
  DeviceMemory word_{sizeof(uint64_t)};
};

struct Launches : Counting {
  using Counting::Counting;
  void run() {
    for (uint64_t done = 0; done < launches_; ++done) count(nullptr);
    require(aclrtSynchronizeStream(nullptr));
  }
};

/// Each stream waits for the one before it, and all wait before the first may start.
struct Streams : Counting {
  using Counting::Counting;
  void run() {
    std::vector<aclrtStream> streams(launches_);
    for (aclrtStream& stream : streams) require(aclrtCreateStream(&stream));
    aclrtNotify gate = nullptr;
    aclrtEvent done = nullptr;
    require(aclrtCreateNotify(&gate, 0));
    require(aclrtCreateEvent(&done));
    require(aclrtWaitAndResetNotify(gate, streams.front(), 0));
    for (aclrtStream stream : streams) {
      require(aclrtStreamWaitEvent(stream, done));
      count(stream);
      require(aclrtRecordEvent(done, stream));
    }
    require(aclrtRecordNotify(gate, nullptr));
    require(aclrtSynchronizeDevice());
    for (aclrtStream stream : streams) require(aclrtDestroyStream(stream));
    require(aclrtDestroyEvent(done));
    require(aclrtDestroyNotify(gate));
  }
};

double statusKib(const std::string& field) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != field;) {
  }
  double kib = 0;
  status >> kib;
  return kib;
}

/// How far resident memory rises, at most. A vector's unused capacity is not resident.
double peakKibOf(const Work& work) {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";  // resets the peak
  const double before = statusKib("VmRSS:");
  work();
  return statusKib("VmHWM:") - before;
}

template <class Job>
void growth(benchmark::State& state) {
  configure(1);
  Job small(state.range(0) / 10), large(state.range(0));
  const double smallKib = peakKibOf([&] { small.run(); });
  const double largeKib = peakKibOf([&] { large.run(); });
  if (!small.isRight() || !large.isRight()) return state.SkipWithError("wrong result");
  compare(state, [&] { large.run(); }, [&] { small.run(); });
  state.counters["subject_KiB"] = largeKib;
  state.counters["baseline_KiB"] = smallKib;
}

BENCHMARK(growth<Elements<128>>)->Arg(160 << 20)->Iterations(3);
BENCHMARK(growth<Elements<8192>>)->Arg(int64_t{2560} << 20)->Iterations(3);  // 5 GiB
BENCHMARK(growth<Barriers>)->Arg(5120)->Arg(51200)->Iterations(3);
BENCHMARK(growth<Blocks>)->Arg(65535)->Iterations(5);
BENCHMARK(growth<Tally>)->Arg(65535)->Iterations(3);
BENCHMARK(growth<Launches>)->Arg(1'000'000)->Iterations(3);
BENCHMARK(growth<Streams>)->Arg(1000)->Iterations(5);

}  // namespace
}  // namespace foothill::bench
