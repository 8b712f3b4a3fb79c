// The ACL calls that allocate, free and register memory.
#include "acl/acl_rt_memory.h"
#include "blocks.h"
#include "foothill/device/settings.h"
#include "registry.h"

using namespace foothill::runtime;
using foothill::device::MemoryKind;

namespace {

uint64_t requireSize(uint64_t size) {
  if (size == 0) reject(ACL_ERROR_INVALID_PARAM, "size is 0");
  return size;
}

/// Returns whether the policy asks for pages of 1 GiB.
bool checkPolicy(uint32_t policy) {
  const bool isHuge =
      policy == ACL_MEM_MALLOC_HUGE1G_ONLY || policy == ACL_MEM_MALLOC_HUGE1G_ONLY_P2P;
  if (isHuge) checkChipHas(Feature::GibibytePages);
  if (policy >= ACL_MEM_MALLOC_HUGE_FIRST_P2P && policy <= ACL_MEM_MALLOC_NORMAL_ONLY_P2P) {
    checkChipHas(Feature::PeerMemory);
  }
  return isHuge;
}

void allocate(void** devPtr, size_t size, uint32_t policy, bool padded) {
  required(devPtr, "devPtr");
  const Lock lock;
  requireSize(size);
  // Hosts allocate before they load an operator's library, which may yet decide the chip.
  const auto& family = foothill::device::likelyChipOfDevice(currentDevice().id).family;
  // Pages of 1 GiB get no spare block, but the rest of the page makes an overrun harmless.
  if (checkPolicy(policy) && foothill::device::settings().strict) padded = false;
  *devPtr = allocateDevice(size, padded ? family.allocationSlack : 0);
}

void release(void* address, MemoryKind kind, bool synchronize) {
  required(address, "the pointer");
  Lock lock;
  if (synchronize) synchronizeDevice(lock, currentDevice().id, std::nullopt);
  freeBlock(address, kind);
}

void registerMemory(void* address, uint64_t size, uint32_t flags) {
  if (flags == 0 || (flags & ~(ACL_HOST_REG_MAPPED | ACL_HOST_REG_PINNED)) != 0) {
    reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "registration flag {:#x} is not supported", flags);
  }
  const Lock lock;
  registerHost(address, requireSize(size), (flags & ACL_HOST_REG_MAPPED) != 0);
}

}  // namespace

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return apiCall([&] { allocate(devPtr, size, policy, true); });
}

aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return apiCall([&] { allocate(devPtr, size, policy, false); });
}

aclError aclrtFree(void* devPtr) {
  return apiCall([&] { release(devPtr, MemoryKind::Device, false); });
}

aclError aclrtFreeWithDevSync(void* devPtr) {
  return apiCall([&] { release(devPtr, MemoryKind::Device, true); });
}

aclError aclrtGetMemInfo(aclrtMemAttr /*attr*/, size_t* free, size_t* total) {
  return apiCall([&] {
    const Lock lock;
    *required(total, "total") = foothill::device::deviceMemoryBytes();
    *required(free, "free") = currentDevice().freeBytes();
  });
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return apiCall([&] {
    required(hostPtr, "hostPtr");
    const Lock lock;
    *hostPtr = allocatePinned(requireSize(size));
  });
}

aclError aclrtFreeHost(void* hostPtr) {
  return apiCall([&] { release(hostPtr, MemoryKind::PinnedHost, false); });
}

aclError aclrtFreeHostWithDevSync(void* hostPtr) {
  return apiCall([&] { release(hostPtr, MemoryKind::PinnedHost, true); });
}

aclError aclrtHostRegister(void* ptr, uint64_t size, aclrtHostRegisterType type, void** devPtr) {
  return apiCall([&] {
    required(devPtr, "devPtr");
    // The other types have the values of the flags with the same meaning.
    registerMemory(ptr, size, ACL_HOST_REG_MAPPED | type);
    *devPtr = ptr;
  });
}

aclError aclrtHostRegisterV2(void* ptr, uint64_t size, uint32_t flag) {
  return apiCall([&] { registerMemory(ptr, size, flag); });
}

aclError aclrtHostGetDevicePointer(void* pHost, void** pDevice, uint32_t flag) {
  return apiCall([&] {
    if (flag != 0) reject(ACL_ERROR_RT_PARAM_INVALID, "flag is {}, not 0", flag);
    const Lock lock;
    if (requireRange(pHost, 1, "pHost").memory != Range::Memory::MappedHost) {
      reject(ACL_ERROR_RT_PARAM_INVALID, "{} is not registered with ACL_HOST_REG_MAPPED", pHost);
    }
    *required(pDevice, "pDevice") = pHost;
  });
}

aclError aclrtHostUnregister(void* ptr) {
  return apiCall([&] {
    const Lock lock;
    unregisterHost(required(ptr, "ptr"));
  });
}
