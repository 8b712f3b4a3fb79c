// Launches of pure SIMT kernels, whose function each thread calls. Users compile this as C++17.
#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/compiled_kernel.h"
#include "foothill/isa/dim3.h"

namespace foothill {

/// Says that `kernel` is a pure SIMT one, with at most so many threads in a block. Returns true.
bool noteThreadKernel(const Kernel& kernel, uint32_t mostThreads);

/// What stood between `<<<` and `>>>`. A `LaunchConfig` has no room for the two shapes, so the
/// launch finds them here, for as long as this temporary exists.
class ThreadChevrons : public LaunchConfig {
 public:
  ThreadChevrons(dim3 blocksInGrid, dim3 threadsInBlock, size_t ubBytes, void* onStream,
                 isa::Site at);
  ThreadChevrons(const ThreadChevrons&) = delete;
  ThreadChevrons& operator=(const ThreadChevrons&) = delete;
  ~ThreadChevrons();

  const dim3 grid;
  const dim3 block;

 private:
  const ThreadChevrons* outer_;
};

namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces): as for describeKernel

template <uint32_t mostThreads, auto kernel>
CompiledKernel describeThreadKernel(const char* name, isa::Site site) {
  const CompiledKernel compiled = describeKernel<kernel>(name, site, isa::KernelType::Vector);
  [[maybe_unused]] static const bool noted = noteThreadKernel(compiled.kernel, mostThreads);
  return compiled;
}

}  // namespace
}  // namespace foothill
