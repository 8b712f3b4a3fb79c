// An empty launch and its synchronise, against handing as many empty tasks to a pool of threads.
#include <algorithm>
#include <array>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "foothill/device/core.h"
#include "harness.h"

namespace foothill::bench {
namespace {

constexpr uint32_t kBlocks = 48;
constexpr uint32_t kTrips = 1000;

/// Its threads sleep between jobs, and so does the caller during one.
class ThreadPool {
 public:
  explicit ThreadPool(uint32_t threads) {
    while (threads_.size() < threads) threads_.emplace_back([this] { serve(); });
  }

  ~ThreadPool() {
    const std::lock_guard lock(mutex_);
    closed_ = true;
    posted_.notify_all();
  }

  void run(const Work& task, uint32_t count) {
    std::unique_lock lock(mutex_);
    task_ = &task;
    unclaimed_ = unfinished_ = count;
    lock.unlock();
    posted_.notify_all();
    lock.lock();
    finished_.wait(lock, [this] { return unfinished_ == 0; });
  }

 private:
  void serve() {
    for (;;) {
      std::unique_lock lock(mutex_);
      posted_.wait(lock, [this] { return closed_ || unclaimed_ != 0; });
      if (closed_) return;
      --unclaimed_;
      lock.unlock();
      (*task_)();
      lock.lock();
      if (--unfinished_ != 0) continue;
      lock.unlock();
      finished_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable posted_, finished_;
  const Work* task_ = nullptr;
  uint32_t unclaimed_ = 0;
  uint32_t unfinished_ = 0;
  bool closed_ = false;
  std::vector<std::jthread> threads_;
};

void emptyLaunch(benchmark::State& state) {
  const auto threads = static_cast<uint32_t>(state.range(0));
  configure(threads);
  ThreadPool pool(threads);
  const Work nothing = [] {};
  const auto repeated = [](Work trip) -> Work {
    return [trip = std::move(trip)] {
      for (uint32_t done = 0; done < kTrips; ++done) trip();
    };
  };
  compare(state, repeated([&] { launch(kBlocks, nothing); }),
          repeated([&] { pool.run(nothing, kBlocks); }));
  state.counters["items"] = kTrips;

  std::array<std::atomic<uint32_t>, kBlocks> runs{};
  launch(kBlocks, [&] { ++runs.at(device::Core::currentOrNull()->id().block); });
  if (std::count(runs.begin(), runs.end(), 1U) != kBlocks)
    state.SkipWithError("a block did not run once");
}
BENCHMARK(emptyLaunch)->ArgName("threads")->Arg(1)->Arg(2)->Iterations(40);

}  // namespace
}  // namespace foothill::bench
