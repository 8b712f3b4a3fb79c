#include "launch/thread_launch.h"

#include <fmt/core.h>

#include <atomic>

#include "foothill/launcher/executor.h"
#include "foothill/runtime/api_call.h"
#include "foothill/thread_launch.h"

namespace foothill {
namespace {

/// The list only grows, and so needs no lock.
struct ThreadKernel {
  Kernel kernel;
  uint32_t mostThreads;
  const ThreadKernel* next;
};

std::atomic<const ThreadKernel*> threadKernels;
thread_local const ThreadChevrons* innermostChevrons = nullptr;

bool isSameSite(isa::Site one, isa::Site other) {
  return one.file == other.file && one.line == other.line;
}

std::string describe(dim3 size) {
  if (size.y == 1 && size.z == 1) return std::to_string(size.x);
  return fmt::format("{} x {} x {}", size.x, size.y, size.z);
}

}  // namespace

bool noteThreadKernel(const Kernel& kernel, uint32_t mostThreads) {
  auto* noted = new ThreadKernel{kernel, mostThreads, threadKernels};
  while (!threadKernels.compare_exchange_weak(noted->next, noted)) {
  }
  return true;
}

ThreadChevrons::ThreadChevrons(dim3 blocksInGrid, dim3 threadsInBlock, size_t ubBytes,
                               void* onStream, isa::Site at)
    : LaunchConfig{launcher::countOf(blocksInGrid), onStream, ubBytes, at},
      grid(blocksInGrid),
      block(threadsInBlock),
      outer_(innermostChevrons) {
  innermostChevrons = this;
}

ThreadChevrons::~ThreadChevrons() { innermostChevrons = outer_; }

uint64_t launcher::countOf(dim3 size) {
  uint64_t count = 0;
  return __builtin_mul_overflow(uint64_t{size.x} * size.y, size.z, &count) ? UINT64_MAX : count;
}

std::optional<uint32_t> launcher::mostThreadsOf(const Kernel& kernel) {
  for (const ThreadKernel* noted = threadKernels; noted != nullptr; noted = noted->next) {
    // After a library has been unloaded, another kernel may have the same address.
    if (noted->kernel.entry == kernel.entry && noted->kernel.name == kernel.name &&
        isSameSite(noted->kernel.site, kernel.site))
      return noted->mostThreads;
  }
  return std::nullopt;
}

// The arguments of a SIMT launch may call a function that makes an ordinary launch.
std::optional<launcher::ThreadShape> launcher::shapeInChevrons(const LaunchConfig& config) {
  const ThreadChevrons* chevrons = innermostChevrons;
  if (chevrons == nullptr || !isSameSite(chevrons->site, config.site)) return std::nullopt;
  return ThreadShape{chevrons->grid, chevrons->block};
}

std::optional<isa::ThreadLaunch> launcher::planThreads(const Kernel& kernel,
                                                       const std::optional<ThreadShape>& shape,
                                                       size_t argumentBytes) {
  using runtime::reject;
  const std::optional<uint32_t> mostThreads = mostThreadsOf(kernel);
  if (!shape && !mostThreads) return std::nullopt;
  if (!mostThreads) {
    reject(ACL_ERROR_RT_PARAM_INVALID,
           "the launch gives a block of SIMT threads, but the kernel was compiled without "
           "--enable-simt");
  }
  if (!shape) {
    reject(ACL_ERROR_RT_PARAM_INVALID,
           "a SIMT kernel needs the size of its blocks; launch it with <<<grid, block, bytes, "
           "stream>>> in a file that has --enable-simt, or with aclrtLaunchSIMTKernelWithHostArgs");
  }
  const auto& [grid, block] = *shape;
  if (countOf(grid) == 0 || countOf(grid) > kMostBlocks) {
    reject(ACL_ERROR_RT_PARAM_INVALID, "the grid has {} blocks, which is outside 1 to {}",
           describe(grid), kMostBlocks);
  }
  if (countOf(block) == 0 || countOf(block) > *mostThreads) {
    reject(
        ACL_ERROR_RT_PARAM_INVALID,
        "a block has {} threads, which is outside 1 to {}; __launch_bounds__ can allow up to 2048",
        describe(block), *mostThreads);
  }
  return isa::ThreadLaunch{.body = kernel.entry,
                           .argumentBytes = argumentBytes,
                           .threads = {block.x, block.y, block.z},
                           .mostThreads = *mostThreads,
                           .blocks = {grid.x, grid.y, grid.z},
                           .isWholeKernel = true};
}

}  // namespace foothill
