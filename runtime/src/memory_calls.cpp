// The ACL calls that allocate, free and register memory.
#include <span>

#include "acl/acl_rt_memory.h"
#include "blocks.h"
#include "foothill/device/settings.h"
#include "models/capture.h"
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

uint32_t pageBytesFor(uint32_t policy, uint64_t size) {
  constexpr uint32_t kOrdinary = 4 << 10;
  constexpr uint32_t kHuge = 2 << 20;
  switch (policy & 0xFF) {
    case ACL_MEM_MALLOC_HUGE_ONLY:
    case ACL_MEM_MALLOC_HUGE_ONLY_P2P: return kHuge;
    case ACL_MEM_MALLOC_NORMAL_ONLY:
    case ACL_MEM_MALLOC_NORMAL_ONLY_P2P: return kOrdinary;
    case ACL_MEM_MALLOC_HUGE1G_ONLY:
    case ACL_MEM_MALLOC_HUGE1G_ONLY_P2P: return 1 << 30;
    default: return size > kHuge / 2 ? kHuge : kOrdinary;
  }
}

void checkConfig(const aclrtMallocConfig* config) {
  if (config == nullptr || config->numAttrs == 0) return;
  const Lock lock;
  for (const auto& [attr, value] : std::span(required(config->attrs, "attrs"), config->numAttrs)) {
    if (static_cast<uint32_t>(attr) > ACL_RT_MEM_ATTR_DEVICE_ID) {
      reject(ACL_ERROR_RT_PARAM_INVALID, "attribute {} is not for device memory",
             static_cast<int>(attr));
    }
    if (attr == ACL_RT_MEM_ATTR_DEVICE_ID && int64_t{value.deviceId} != currentDevice().id) {
      reject(ACL_ERROR_RT_PARAM_INVALID, "device {} is not the current one", value.deviceId);
    }
  }
}

/// The host and a device always see the same bytes, so there is only the range to check.
void requireCachedRange(const void* address, size_t size) {
  const Lock lock;
  requireDeviceRange(address, requireSize(size), "devPtr");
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
  findBlock(reinterpret_cast<uintptr_t>(*devPtr))->pageBytes = pageBytesFor(policy, size);
}

void release(void* address, MemoryKind kind, bool synchronize) {
  required(address, "the pointer");
  Lock lock;
  if (synchronize) synchronizeDevice(lock, currentDevice().id, std::nullopt);
  freeBlock(address, kind)->history.noteFreed();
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

aclError aclrtMallocCached(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return apiCall([&] { allocate(devPtr, size, policy, true); });
}

aclError aclrtMallocWithCfg(void** devPtr, size_t size, aclrtMemMallocPolicy policy,
                            aclrtMallocConfig* cfg) {
  return apiCall([&] {
    checkConfig(cfg);
    allocate(devPtr, size, policy, true);
  });
}

aclError aclrtMemFlush(void* devPtr, size_t size) {
  return apiCall([&] { requireCachedRange(devPtr, size); });
}

aclError aclrtMemInvalidate(void* devPtr, size_t size) {
  return apiCall([&] { requireCachedRange(devPtr, size); });
}

aclError aclrtCmoAsync(void* src, size_t size, aclrtCmoType cmoType, aclrtStream stream) {
  return apiCall([&] {
    if (cmoType != ACL_RT_CMO_TYPE_PREFETCH) {
      reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "cmoType is not ACL_RT_CMO_TYPE_PREFETCH");
    }
    Lock lock;
    requireDeviceRange(src, requireSize(size), "src");
    enqueueOrKeep(lock, requireOwnStream(stream), {currentCall(), {Task::Kind::Device}});
  });
}

aclError aclrtPointerGetAttributes(const void* ptr, aclrtPtrAttributes* attributes) {
  return apiCall([&] {
    required(attributes, "attributes");
    const Lock lock;
    const Range range = requireRange(ptr, 1, "ptr");
    *attributes = {{0, ACL_MEM_LOCATION_TYPE_HOST}, range.block ? range.block->pageBytes : 4096};
    if (range.memory == Range::Memory::Device) {
      attributes->location = {
          static_cast<uint32_t>(range.block ? range.block->allocation.device : 0),
          ACL_MEM_LOCATION_TYPE_DEVICE};
    } else if (range.memory == Range::Memory::OrdinaryHost) {
      attributes->location.type = ACL_MEM_LOCATION_TYPE_UNREGISTERED;
    }
  });
}

aclError aclrtMemGetAddressRange(void* ptr, void** pbase, size_t* psize) {
  return apiCall([&] {
    const Lock lock;
    const Range range = requireRange(ptr, 1, "ptr");
    if (!range.block) reject(ACL_ERROR_RT_PARAM_INVALID, "{} is not memory from ACL", ptr);
    const foothill::device::Allocation& whole = range.block->allocation;
    std::pair bounds(whole.begin, whole.begin + whole.requested);
    if (range.block->mappings) bounds = *std::prev(range.block->mappings->upper_bound(range.begin));
    if (psize == nullptr) required(pbase, "pbase");
    if (pbase != nullptr) *pbase = reinterpret_cast<void*>(bounds.first);
    if (psize != nullptr) *psize = bounds.second - bounds.first;
  });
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
