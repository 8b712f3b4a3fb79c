#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <cstdint>
#include <functional>

#include "foothill/isa/target.h"

namespace foothill::bench {

using Work = std::function<void()>;

/// Times `subject` and `baseline` in turn, and reports the best time of each and their `ratio`.
void compare(benchmark::State& state, const Work& subject, const Work& baseline);

/// Compares `work` with the checker and without, on one thread. `heap_KiB` is how far the heap
/// has grown when a checked core ends, at most.
void compareChecked(benchmark::State& state, const Work& work);

/// Launches through a stream, as a user's program does, and waits for the kernel.
void launch(uint32_t blocks, const Work& kernel, isa::KernelType type = isa::KernelType::Vector);

/// Sets how the launches that follow are run.
void configure(uint32_t threads, bool check = true);

/// Calls `part(index)` on that many threads at once.
void onThreads(uint32_t threads, const std::function<void(uint32_t)>& part);

/// Device memory, which a baseline can also use, since it is the host's.
class DeviceMemory {
 public:
  explicit DeviceMemory(size_t bytes);
  ~DeviceMemory();
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;

  template <class T = uint8_t>
  T* data() const {
    return static_cast<T*>(address_);
  }

 private:
  void* address_ = nullptr;
};

}  // namespace foothill::bench
