#include "foothill/device/core.h"
#include "foothill/isa/identity.h"
#include "foothill/isa/threads.h"
namespace foothill::isa {
extern "C" { __attribute__((weak)) __thread const ThreadPlace* foothill_running_place; }
#define running foothill_running_place
extern "C" __attribute__((weak)) const ThreadPlace* foothill_thread_place() { return running; }
__attribute__((weak)) void runThreads(const ThreadLaunch& l, Site) {
  ThreadPlace p{{}, {}, l.threads, l.blocks.x ? l.blocks : Extent{uint32_t(block_num), 1, 1}};
  uint32_t b = block_idx;
  p.block = {b % p.blocks.x, b / p.blocks.x % p.blocks.y, b / p.blocks.x / p.blocks.y};
  running = &p;
  for (uint32_t z = 0; z < l.threads.z; ++z)
    for (uint32_t y = 0; y < l.threads.y; ++y)
      for (uint32_t x = 0; x < l.threads.x; ++x) {
        p.thread = {x, y, z};
        l.body(l.arguments);
      }
  running = nullptr;
}
}  // namespace foothill::isa
