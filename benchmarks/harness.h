#pragma once

#include <benchmark/benchmark.h>

#include <cstdint>
#include <functional>

#include "device.h"

namespace foothill::bench {

/// Times `subject` and `baseline` in turn, and reports the best time of each and their `ratio`.
void compare(benchmark::State& state, const Work& subject, const Work& baseline);

/// Compares `work` with the checker and without, on one thread. `heap_KiB` is how far the heap
/// has grown when a checked core ends, at most.
void compareChecked(benchmark::State& state, const Work& work);

/// Calls `part(index)` on that many threads at once.
void onThreads(uint32_t threads, const std::function<void(uint32_t)>& part);

}  // namespace foothill::bench
