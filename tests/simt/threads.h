// Runs a lambda as the threads of each block.
#pragma once

#include "foothill/isa/raw_access.h"
#include "foothill/isa/threads.h"
#include "support/kernels.h"

namespace foothill::test {

inline Outcome tryThreads(uint32_t threads, const std::function<void()>& thread,
                          uint32_t blocks = 1) {
  const auto reference = std::cref(thread);
  const auto body = [](const void* arguments) {
    (*static_cast<decltype(reference)*>(arguments))();
  };
  return tryKernel(
      [&] {
        isa::foothill_check_raw_accesses();
        isa::runThreads(
            {body, &reference, sizeof(reference), {threads, 1, 1}, isa::kMostBlockThreads},
            isa::Site::here());
      },
      {.blocks = blocks, .chip = kOn950.chip});
}

inline void runThreads(uint32_t threads, const std::function<void()>& thread, uint32_t blocks = 1) {
  const Outcome outcome = tryThreads(threads, thread, blocks);
  EXPECT_TRUE(outcome.kinds.empty()) << outcome.text;
}

}  // namespace foothill::test
