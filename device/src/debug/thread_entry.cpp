#include "foothill/isa/thread_entry.h"

#include <fmt/core.h>

#include "foothill/device/core.h"
#include "foothill/isa/threads.h"

namespace foothill::isa {

using namespace device;

void refuseOutsideThread(Site at) {
  Core& core = Core::current();
  core.fault({Kind::BadParameter,
              at.file != nullptr ? at : core.info().kernelSite,
              "code for SIMT threads runs here, but no thread has been started",
              {{{},
                "start a __simt_vf__ function with asc_vf_call<function>(dim3(threads), ...), and "
                "a kernel with <<<grid, block, bytes, stream>>>"}}});
}

void refuseBlockSize(uint32_t mostThreads, Site at) {
  const Extent threads = foothill_thread_place()->threads;
  Core::current().fault(
      {Kind::BadParameter,
       at,
       fmt::format("this function is started with {} threads, but allows at most {}",
                   threads.x * threads.y * threads.z, mostThreads),
       {{{}, "start fewer, or raise its __launch_bounds__, which is 1024 by default"}}});
}

}  // namespace foothill::isa
