// What programs ask about the software, the chip, the devices and their peers.
#include <unistd.h>

#include <algorithm>
#include <string_view>

#include "acl/acl.h"
#include "foothill/device/settings.h"
#include "registry.h"
#include "scheduler.h"

using namespace foothill;
using namespace foothill::runtime;

namespace {

// The toolkit release whose interface Foothill follows.
constexpr std::string_view kToolkitVersion = "9.0.0";
constexpr int32_t kToolkitVersionNumber = 90000000;

constexpr aclCannAttr kCannAttributes[] = {ACL_CANN_ATTR_INF_NAN, ACL_CANN_ATTR_BF16,
                                           ACL_CANN_ATTR_JIT_COMPILE};

template <class Enum>
[[noreturn]] void rejectChoice(const char* name, Enum value) {
  reject(ACL_ERROR_RT_PARAM_INVALID, "{} {} is unknown", name, static_cast<int>(value));
}

[[noreturn]] void rejectUnmodelled(const char* what) {
  reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "{} is not modelled", what);
}

int64_t deviceAttribute(int64_t deviceId, aclrtDevAttr attribute) {
  const Lock lock;
  const catalog::Chip& chip = device::chipOfDevice(requireDevice(deviceId).id);
  switch (attribute) {
    case ACL_DEV_ATTR_AICORE_CORE_NUM:
    case ACL_DEV_ATTR_CUBE_CORE_NUM: return chip.cubeCores;
    case ACL_DEV_ATTR_VECTOR_CORE_NUM: return chip.vectorCores;
    case ACL_DEV_ATTR_UBUF_PER_VECTOR_CORE: return chip.capacity(device::Space::Ub);
    case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE: return device::deviceMemoryBytes();
    case ACL_DEV_ATTR_PHY_CHIP_ID: return deviceId;
    case ACL_DEV_ATTR_IS_VIRTUAL: return 0;
    case ACL_DEV_ATTR_NPU_ARCH: return chip.family.npuArch;
    case ACL_DEV_ATTR_L2_CACHE_SIZE:
      if (!chip.family.hasKnownL2Size) rejectUnmodelled("this chip's L2 cache");
      return int64_t{chip.memory.l2Mib} << 20;
    case ACL_DEV_ATTR_WARP_SIZE: return hasFeature(chip, Feature::Simt) ? 32 : 0;
    case ACL_DEV_ATTR_MAX_GRID_DIM_X:
    case ACL_DEV_ATTR_MAX_GRID_DIM_Y:
    case ACL_DEV_ATTR_MAX_GRID_DIM_Z:
    case ACL_DEV_ATTR_MAX_BLOCK_PER_GRID: return hasFeature(chip, Feature::Simt) ? 65535 : 0;
    case ACL_DEV_ATTR_MAX_THREAD_PER_VECTOR_CORE:
    case ACL_DEV_ATTR_MAX_THREADS_PER_BLOCK:
    case ACL_DEV_ATTR_MAX_BLOCK_DIM_X:
    case ACL_DEV_ATTR_MAX_BLOCK_DIM_Y:
    case ACL_DEV_ATTR_MAX_BLOCK_DIM_Z: return hasFeature(chip, Feature::Simt) ? 2048 : 0;
    case ACL_DEV_ATTR_AICPU_CORE_NUM:
    case ACL_DEV_ATTR_CUST_OP_PRIVILEGE: rejectUnmodelled("the AI CPU");
    case ACL_DEV_ATTR_SMP_ID:
    case ACL_DEV_ATTR_SUPER_POD_DEVICE_ID:
    case ACL_DEV_ATTR_SUPER_POD_SERVER_ID:
    case ACL_DEV_ATTR_SUPER_POD_ID:
    case ACL_DEV_ATTR_MAINBOARD_ID:
    case ACL_DEV_ATTR_HD_CONNECT_TYPE:
    case ACL_DEV_ATTR_DEVICE_FORM_FACTOR: rejectUnmodelled("the machine around the chip");
  }
  rejectChoice("attribute", attribute);
}

aclrtDevAttr attributeOf(aclDeviceInfo info) {
  switch (info) {
    case ACL_DEVICE_INFO_AI_CORE_NUM: return ACL_DEV_ATTR_AICORE_CORE_NUM;
    case ACL_DEVICE_INFO_VECTOR_CORE_NUM: return ACL_DEV_ATTR_VECTOR_CORE_NUM;
    case ACL_DEVICE_INFO_L2_SIZE: return ACL_DEV_ATTR_L2_CACHE_SIZE;
    default: rejectChoice("info", info);
  }
}

uint32_t roomLeft(Limit limit) {
  const Lock lock;
  Device& device = currentDevice();
  const size_t most = limitOf(device::chipOfDevice(device.id), limit);
  return most - std::min(most, device.held[limit].size());
}

void requirePeers(int32_t deviceId, int32_t peerDeviceId) {
  if (requireDevice(deviceId).id == requireDevice(peerDeviceId).id) {
    reject(ACL_ERROR_RT_PARAM_INVALID, "device {} cannot be its own peer", deviceId);
  }
}

void setPeerAccess(int32_t peerDeviceId, bool enabled) {
  const Lock lock;
  Device& device = currentDevice();
  requirePeers(device.id, peerDeviceId);
  device.peers[peerDeviceId] = enabled;
}

}  // namespace

aclError aclrtGetVersion(int32_t* majorVersion, int32_t* minorVersion, int32_t* patchVersion) {
  return apiCall([&] {
    *required(majorVersion, "majorVersion") = ACL_MAJOR_VERSION;
    *required(minorVersion, "minorVersion") = ACL_MINOR_VERSION;
    *required(patchVersion, "patchVersion") = ACL_PATCH_VERSION;
  });
}

aclError aclsysGetVersionStr(const char* pkgName, char* versionStr) {
  return apiCall([&] {
    required(pkgName, "pkgName");
    *std::ranges::copy(kToolkitVersion, required(versionStr, "versionStr")).out = '\0';
  });
}

aclError aclsysGetVersionNum(const char* pkgName, int32_t* versionNum) {
  return apiCall([&] {
    required(pkgName, "pkgName");
    *required(versionNum, "versionNum") = kToolkitVersionNumber;
  });
}

aclError aclsysGetCANNVersion(aclCANNPackageName name, aclCANNPackageVersion* version) {
  return apiCall([&] {
    if (static_cast<uint32_t>(name) > ACL_PKG_NAME_DRIVER) rejectChoice("package", name);
    *required(version, "version") = {};
    kToolkitVersion.copy(version->version, sizeof version->version - 1);
    std::string_view rest = kToolkitVersion;
    for (char* part : {version->majorVersion, version->minorVersion, version->releaseVersion,
                       version->patchVersion}) {
      const size_t length = std::min(rest.find('.'), rest.size());
      (rest.empty() ? "0" : rest.substr(0, length)).copy(part, ACL_PKG_VERSION_PARTS_MAX_SIZE - 1);
      rest.remove_prefix(std::min(length + 1, rest.size()));
    }
  });
}

aclError aclGetCannAttributeList(const aclCannAttr** cannAttrList, size_t* num) {
  return apiCall([&] {
    *required(cannAttrList, "cannAttrList") = kCannAttributes;
    *required(num, "num") = std::size(kCannAttributes);
  });
}

aclError aclGetCannAttribute(aclCannAttr cannAttr, int32_t* value) {
  return apiCall([&] {
    if (std::ranges::count(kCannAttributes, cannAttr) == 0) rejectChoice("attribute", cannAttr);
    *required(value, "value") =
        cannAttr != ACL_CANN_ATTR_JIT_COMPILE && device::processChip().family.hostHasBFloat16;
  });
}

// The chip table's names are string literals, so they end in a null.
const char* aclrtGetSocName() {
  const char* name = nullptr;
  apiCall([&] { name = device::processChip().name.begin(); });
  return name;
}

aclError aclrtGetRunMode(aclrtRunMode* runMode) {
  return apiCall([&] { *required(runMode, "runMode") = ACL_HOST; });
}

aclError aclrtGetDeviceCount(uint32_t* count) {
  return apiCall([&] { *required(count, "count") = device::settings().devices; });
}

aclError aclrtQueryDeviceStatus(int32_t deviceId, aclrtDeviceStatus* deviceStatus) {
  return apiCall([&] {
    requireDevice(deviceId);
    *required(deviceStatus, "deviceStatus") = ACL_RT_DEVICE_STATUS_NORMAL;
  });
}

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t* value) {
  return apiCall([&] { *required(value, "value") = deviceAttribute(deviceId, attr); });
}

aclError aclGetDeviceCapability(uint32_t deviceId, aclDeviceInfo deviceInfo, int64_t* value) {
  return apiCall(
      [&] { *required(value, "value") = deviceAttribute(deviceId, attributeOf(deviceInfo)); });
}

aclError aclrtGetDeviceCapability(int32_t deviceId, aclrtDevFeatureType devFeatureType,
                                  int32_t* value) {
  return apiCall([&] {
    requireDevice(deviceId);
    if (devFeatureType != ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV &&
        devFeatureType != ACL_FEATURE_SYSTEM_MEMQ_EVENT_CROSS_DEV) {
      rejectChoice("feature", devFeatureType);
    }
    const bool isThere = devFeatureType == ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV &&
                         hasFeature(device::chipOfDevice(deviceId), Feature::TaskUpdate);
    *required(value, "value") = isThere ? ACL_DEV_FEATURE_SUPPORT : ACL_DEV_FEATURE_NOT_SUPPORT;
  });
}

aclError aclrtGetDeviceUtilizationRate(int32_t deviceId, aclrtUtilizationInfo* utilizationInfo) {
  return apiCall([&] {
    const Lock lock;
    const int32_t percent = isDeviceWorking(requireDevice(deviceId).id) ? 100 : 0;
    *required(utilizationInfo, "utilizationInfo") = {percent, percent, 0, -1, nullptr};
  });
}

aclError aclrtDeviceGetStreamPriorityRange(int32_t* leastPriority, int32_t* greatestPriority) {
  return apiCall([&] {
    *required(leastPriority, "leastPriority") = kLeastPriority;
    *required(greatestPriority, "greatestPriority") = 0;
  });
}

aclError aclrtCheckArchCompatibility(const char* socVersion, int32_t* canCompatible) {
  return apiCall([&] {
    const catalog::Chip* chip = catalog::findChip(required(socVersion, "socVersion"));
    if (chip == nullptr)
      throw Error(ACL_ERROR_RT_PARAM_INVALID, catalog::unknownChipMessage(socVersion));
    *required(canCompatible, "canCompatible") = &chip->family == &device::processChip().family;
  });
}

aclError aclrtDeviceGetBareTgid(int32_t* pid) {
  return apiCall([&] { *required(pid, "pid") = getpid(); });
}

aclError aclrtGetStreamAvailableNum(uint32_t* streamCount) {
  return apiCall([&] { *required(streamCount, "streamCount") = roomLeft(Limit::Streams); });
}

aclError aclrtGetEventAvailNum(uint32_t* eventCount) {
  return apiCall([&] { *required(eventCount, "eventCount") = roomLeft(Limit::SyncEvents); });
}

aclError aclrtDeviceCanAccessPeer(int32_t* canAccessPeer, int32_t deviceId, int32_t peerDeviceId) {
  return apiCall([&] {
    const Lock lock;
    requirePeers(deviceId, peerDeviceId);
    *required(canAccessPeer, "canAccessPeer") = 1;
  });
}

aclError aclrtDeviceEnablePeerAccess(int32_t peerDeviceId, uint32_t flags) {
  return apiCall([&] {
    if (flags != 0) reject(ACL_ERROR_RT_PARAM_INVALID, "flags is {}, not 0", flags);
    setPeerAccess(peerDeviceId, true);
  });
}

aclError aclrtDeviceDisablePeerAccess(int32_t peerDeviceId) {
  return apiCall([&] { setPeerAccess(peerDeviceId, false); });
}

aclError aclrtDevicePeerAccessStatus(int32_t deviceId, int32_t peerDeviceId, int32_t* status) {
  return apiCall([&] {
    const Lock lock;
    requirePeers(deviceId, peerDeviceId);
    *required(status, "status") = requireDevice(deviceId).peers[peerDeviceId];
  });
}
