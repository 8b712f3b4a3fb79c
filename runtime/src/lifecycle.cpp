// Starting and ending the use of ACL, of a device and of a context.
#include <algorithm>
#include <utility>

#include "acl/acl.h"
#include "blocks.h"
#include "failures.h"
#include "foothill/device/settings.h"
#include "init_config.h"
#include "registry.h"
#include "unfinished_tasks.h"

using namespace foothill;
using namespace foothill::runtime;

namespace {

uint64_t initCalls = 0;  // since the last finalize
bool finalized = false;

/// The host may have changed its environment since the library last looked.
void rereadSettings() {
  if (device::isAnyDeviceInUse()) return;
  device::forgetSettings();
  if (const std::optional<std::string> problem = device::settingsProblem()) {
    throw Error(ACL_ERROR_INVALID_PARAM, *problem);
  }
}

bool hasContext(int32_t device) {
  return std::ranges::any_of(registry().contexts.all(),
                             [&](const auto& entry) { return entry.second->device == device; });
}

void finishStreams(Lock& lock, const std::function<bool(const Stream&)>& chosen) {
  const std::vector<Point> ends = lastTasks(chosen);
  finishOrDropTasks(lock, chosen);
  for (const Point& end : ends) noteAwaited(end);
}

void destroyContext(Lock& lock, aclrtContext handle) {
  const int32_t id = registry().contexts.take(handle)->device;
  const auto isItsStream = [&](const Stream& stream) { return stream.context == handle; };
  finishStreams(lock, isItsStream);
  for (const Point& end : lastTasks(isItsStream)) {
    callStreamCallbacks(lock, *end.stream, ACL_RT_STREAM_STATE_DESTROY_PRE);
  }
  for (const Point& end : lastTasks(isItsStream)) removeStream(end.stream->handle);
  if (!hasContext(id)) device::endUsingDevice(id);
}

void resetDevice(int32_t id, bool force) {
  Lock lock;
  Device& device = requireDevice(id);
  if (!device.open) reject(ACL_ERROR_RT_CONTEXT_NULL, "device {} is not in use", id);
  if (!force && device.references > 1) {
    --device.references;
    return;
  }
  aclrtContext context = device.defaultContext;
  device = {.id = id, .allocatedBytes = device.allocatedBytes};
  if (context != nullptr) destroyContext(lock, context);
  finishStreams(lock, [&](const Stream& stream) { return stream.device == id; });
  if (!hasContext(id)) reportLeaks(id, fmt::format("the reset of device {}", id));
}

void apply(const InitConfig& config) {
  registry().defaultDevice = config.defaultDevice;
  shareErrorTexts(config.errorTextPerProcess);
}

void finalize(Lock& lock) {
  if (std::exchange(finalized, true)) reject(ACL_ERROR_REPEAT_FINALIZE, "ACL is finalized already");
  initCalls = 0;
  apply({});
  finishStreams(lock, [](const Stream&) { return true; });
  reportLeaks(std::nullopt, "aclFinalize");
}

}  // namespace

aclError aclInit(const char* configPath) {
  return apiCall([&] {
    const Lock lock;
    rereadSettings();
    const InitConfig config = readInitConfig(configPath);
    finalized = false;
    if (++initCalls > 1) reject(ACL_ERROR_REPEAT_INITIALIZE, "ACL is initialized already");
    apply(config);
  });
}

aclError aclFinalize() {
  return apiCall([] {
    Lock lock;
    finalize(lock);
  });
}

aclError aclFinalizeReference(uint64_t* refCount) {
  return apiCall([&] {
    Lock lock;
    if (initCalls > 0) --initCalls;
    if (refCount != nullptr) *refCount = initCalls;
    if (initCalls == 0) finalize(lock);
  });
}

aclError aclrtSetDevice(int32_t deviceId) {
  return apiCall([&] {
    Lock lock;
    rereadSettings();
    Device& device = requireDevice(deviceId);
    ++device.references;
    if (device.defaultContext != nullptr) {
      setCurrentContext(device.defaultContext, deviceId);
      return;
    }
    const std::shared_ptr<Context> context = addContext(device);
    device.defaultContext = context->handle;
    callStreamCallbacks(lock, *context->defaultStream, ACL_RT_STREAM_STATE_CREATE_POST);
  });
}

aclError aclrtResetDevice(int32_t deviceId) {
  return apiCall([&] { resetDevice(deviceId, false); });
}

aclError aclrtResetDeviceForce(int32_t deviceId) {
  return apiCall([&] { resetDevice(deviceId, true); });
}

aclError aclrtGetDevice(int32_t* deviceId) {
  return apiCall([&] {
    const Lock lock;
    *required(deviceId, "deviceId") = currentDevice().id;
  });
}

aclError aclrtSynchronizeDevice() {
  return apiCall([] {
    Lock lock;
    synchronizeDevice(lock, currentDevice().id, std::nullopt);
  });
}

aclError aclrtSynchronizeDeviceWithTimeout(int32_t timeout) {
  return apiCall([&] {
    Lock lock;
    synchronizeDevice(lock, currentDevice().id, Timeout::ofCall(timeout));
  });
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
  return apiCall([&] {
    required(context, "context");
    Lock lock;
    rereadSettings();
    checkRoomForStream(requireDevice(deviceId));
    const std::shared_ptr<Context> created = addContext(requireDevice(deviceId));
    *context = created->handle;
    callStreamCallbacks(lock, *created->defaultStream, ACL_RT_STREAM_STATE_CREATE_POST);
  });
}

aclError aclrtDestroyContext(aclrtContext context) {
  return apiCall([&] {
    Lock lock;
    if (context == requireDevice(registry().contexts.get(context)->device).defaultContext) {
      reject(ACL_ERROR_RT_PARAM_INVALID, "only aclrtResetDevice ends a device's default context");
    }
    destroyContext(lock, context);
  });
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  return apiCall([&] {
    const Lock lock;
    setCurrentContext(context, registry().contexts.get(context)->device);
  });
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  return apiCall([&] {
    const Lock lock;
    *required(context, "context") = currentContext()->handle;
  });
}

aclError aclrtCtxGetCurrentDefaultStream(aclrtStream* stream) {
  return apiCall([&] {
    const Lock lock;
    *required(stream, "stream") = currentContext()->defaultStream->handle;
  });
}
