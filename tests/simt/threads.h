// Runs a lambda as the threads of each block.
#pragma once

#include "foothill/isa/raw_access.h"
#include "foothill/isa/threads.h"
#include "support/kernels.h"

namespace foothill::test {

inline Outcome tryThreads(uint32_t threads, const std::function<void()>& thread,
                          uint32_t blocks = 1) {
  const std::function<void()>* address = &thread;
  const auto body = [](const void* arguments) {
    (**static_cast<const std::function<void()>* const*>(arguments))();
  };
  return tryKernel(
      [&] {
        isa::foothill_check_raw_accesses();
        isa::runThreads({body, &address, sizeof(address), {threads, 1, 1}, isa::kMostBlockThreads},
                        isa::Site::here());
      },
      {.blocks = blocks, .chip = kOn950.chip});
}

inline void runThreads(uint32_t threads, const std::function<void()>& thread, uint32_t blocks = 1) {
  const Outcome outcome = tryThreads(threads, thread, blocks);
  EXPECT_TRUE(outcome.kinds.empty()) << outcome.text;
}

}  // namespace foothill::test
