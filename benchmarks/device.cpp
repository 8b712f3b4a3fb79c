#include "device.h"

#include <stdexcept>

#include "acl/acl.h"
#include "foothill/launch.h"

namespace foothill::bench {
namespace {

void useDevice() { [[maybe_unused]] static const bool ready = (require(aclrtSetDevice(0)), true); }

}  // namespace

void require(int32_t status) {
  if (status != ACL_SUCCESS) throw std::runtime_error(aclGetRecentErrMsg());
}

void launch(uint32_t blocks, const Work& kernel, isa::KernelType type) {
  useDevice();
  const KernelEntry entry = [](const void* work) { (**static_cast<const Work* const*>(work))(); };
  const Work* work = &kernel;
  require(launchKernel({"benchmark", {}, type, entry}, {blocks, nullptr}, &work, sizeof(void*)));
  require(aclrtSynchronizeStream(nullptr));
}

DeviceMemory::DeviceMemory(size_t bytes, bool isCleared) {
  useDevice();
  require(aclrtMalloc(&address_, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  if (isCleared) require(aclrtMemset(address_, bytes, 0, bytes));
}

DeviceMemory::~DeviceMemory() { aclrtFree(address_); }

}  // namespace foothill::bench
