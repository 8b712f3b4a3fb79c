// The ACL calls that set and read how long a kernel may take.
#include <algorithm>
#include <atomic>

#include "acl/acl_rt_kernel.h"
#include "foothill/runtime/api_call.h"
#include "foothill/runtime/chip_support.h"
#include "foothill/runtime/device_time.h"

using namespace foothill::runtime;

namespace {

// All times here are in microseconds.
constexpr uint64_t kSecond = 1'000'000;
constexpr uint64_t kMostIntervals = 254;

constinit std::atomic<uint64_t> chosenTimeout = 0;

uint64_t timeoutInterval() {
  return limitOf(likelyChip(), Limit::LongestKernelSeconds) * kSecond / kMostIntervals;
}

/// Returns the timeout that takes effect: a whole number of intervals. Zero asks for the longest.
uint64_t chooseTimeout(uint64_t wanted) {
  const uint64_t interval = timeoutInterval();
  const uint64_t count = wanted == 0 ? kMostIntervals : ((wanted - 1) / interval) + 1;
  return chosenTimeout = std::min(count, kMostIntervals) * interval;
}

}  // namespace

std::optional<std::chrono::microseconds> foothill::runtime::kernelTimeout() {
  const uint64_t chosen = chosenTimeout;
  return chosen == 0 ? std::nullopt : std::optional(std::chrono::microseconds(chosen));
}

aclError aclrtGetOpTimeOutInterval(uint64_t* interval) {
  return apiCall([&] { *required(interval, "interval") = timeoutInterval(); });
}

aclError aclrtSetOpExecuteTimeOut(uint32_t timeout) {
  return apiCall([&] { chooseTimeout(timeout * kSecond); });
}

aclError aclrtSetOpExecuteTimeOutV2(uint64_t timeout, uint64_t* actualTimeout) {
  return apiCall([&] {
    required(actualTimeout, "actualTimeout");
    *actualTimeout = chooseTimeout(timeout);
  });
}

aclError aclrtGetOpExecuteTimeout(uint32_t* timeoutMs) {
  return apiCall([&] {
    const std::chrono::seconds standard(limitOf(likelyChip(), Limit::DefaultKernelSeconds));
    *required(timeoutMs, "timeoutMs") =
        kernelTimeout().value_or(standard) / std::chrono::milliseconds(1);
  });
}
