#include "foothill/isa/clock.h"

#include <algorithm>
#include <chrono>

#include "foothill/device/core.h"

namespace foothill::isa {
namespace {

struct LastReading : device::CoreState {
  uint64_t cycles = 0;
};

}  // namespace

uint64_t readClock() {
  using Clock = std::chrono::steady_clock;
  static const Clock::time_point start = Clock::now();
  device::Core& core = device::Core::current();
  const std::chrono::duration<double, std::micro> elapsed = Clock::now() - start;
  uint64_t& last = core.state<LastReading>().cycles;
  last = std::max(last + 1, static_cast<uint64_t>(elapsed.count() * core.chip().megahertz));
  return last;
}

}  // namespace foothill::isa
