#include "devices.h"

#include <c10/core/DeviceGuard.h>

#include <array>
#include <mutex>

#include "acl/acl.h"

namespace foothill::npu {
namespace {

constexpr size_t kPooledStreams = 32;

struct DeviceState {
  aclrtContext context = nullptr;
  aclrtStream defaultStream = nullptr;
  std::array<aclrtStream, kPooledStreams> pool{};
  size_t streamsHandedOut = 0;
};

std::mutex devicesMutex;
std::array<DeviceState, kMostDevices> devices;
thread_local std::array<aclrtStream, kMostDevices> currentStreams{};

c10::DeviceIndex resolved(c10::DeviceIndex index) {
  return index < 0 ? currentDevice() : indexOf(index);
}

c10::Stream streamOf(c10::DeviceIndex index, aclrtStream handle) {
  return c10::Stream(c10::Stream::UNSAFE, {kNpu, index}, reinterpret_cast<c10::StreamId>(handle));
}

std::string takeErrors() {
  static foothillClaim claim = [] {
    foothillClaim shared = nullptr;
    check(foothillGetSharedClaim(&shared));
    return shared;
  }();
  std::string text;
  const foothillResult* result = nullptr;
  while (foothillTakeResult(claim, &result) == ACL_SUCCESS && result != nullptr) {
    for (size_t at = 0; at < result->findingCount; ++at) text += result->findings[at]->text;
    foothillFreeResult(result);
  }
  return text;
}

}  // namespace

void check(aclError code) { TORCH_CHECK(code == ACL_SUCCESS, c10_npu::detail::recentError()); }

void checkWait(aclError code) {
  const std::string reason = code == ACL_SUCCESS ? "" : c10_npu::detail::recentError();
  const std::string errors = takeErrors();
  // Python is about to raise KeyboardInterrupt in its main thread, and nothing may come before
  // that.
  if (code == ACL_ERROR_RT_STREAM_ABORT && reason.find("Ctrl-C") != std::string::npos &&
      gettid() == getpid()) {
    std::fputs(errors.c_str(), stderr);
    return;
  }
  TORCH_CHECK(errors.empty(), "Foothill has found errors:\n", errors);
  TORCH_CHECK(code == ACL_SUCCESS, reason);
}

c10::DeviceIndex deviceCount() {
  uint32_t count = 0;
  check(aclrtGetDeviceCount(&count));
  return static_cast<c10::DeviceIndex>(count);
}

c10::DeviceIndex indexOf(int64_t number) {
  TORCH_CHECK(number >= 0 && number < deviceCount(), "there is no npu:", number,
              "; FOOTHILL_DEVICES is ", int{deviceCount()});
  return static_cast<c10::DeviceIndex>(number);
}

c10::DeviceIndex currentDevice() {
  int32_t id = 0;
  if (aclrtGetDevice(&id) != ACL_SUCCESS) {
    // Reading these clears them, so that an extension does not take the failure for its own.
    aclGetRecentErrMsg();
    aclrtGetLastError(ACL_RT_THREAD_LEVEL);
  }
  return static_cast<c10::DeviceIndex>(id);
}

void setDevice(c10::DeviceIndex index) {
  index = resolved(index);
  const std::lock_guard lock(devicesMutex);
  DeviceState& device = devices[index];
  if (device.defaultStream != nullptr) return check(aclrtSetCurrentContext(device.context));
  check(aclrtSetDevice(index));
  check(aclrtGetCurrentContext(&device.context));
  check(aclrtCreateStream(&device.defaultStream));
}

c10::DeviceIndex useCurrentDevice() {
  const c10::DeviceIndex index = currentDevice();
  setDevice(index);
  return index;
}

aclrtStream handleOf(const c10::Stream& stream) {
  const c10::StreamId id =
      stream.id() == 0 ? defaultStream(stream.device_index()).id() : stream.id();
  return reinterpret_cast<aclrtStream>(id);
}

c10::Stream defaultStream(c10::DeviceIndex index) {
  const c10::DeviceIndex current = useCurrentDevice();
  if (index < 0 || index == current) return streamOf(current, devices[current].defaultStream);
  const c10::DeviceGuard guard({kNpu, index});
  return streamOf(index, devices[index].defaultStream);
}

c10::Stream currentStream(c10::DeviceIndex index) {
  const c10::Stream usual = defaultStream(index);
  aclrtStream chosen = currentStreams[usual.device_index()];
  return chosen == nullptr ? usual : streamOf(usual.device_index(), chosen);
}

c10::Stream nextPooledStream(c10::DeviceIndex index) {
  const c10::DeviceGuard guard({kNpu, resolved(index)});
  index = useCurrentDevice();
  const std::lock_guard lock(devicesMutex);
  aclrtStream& handle = devices[index].pool[devices[index].streamsHandedOut++ % kPooledStreams];
  if (handle == nullptr) check(aclrtCreateStream(&handle));
  return streamOf(index, handle);
}

void setCurrentStream(const c10::Stream& stream) {
  currentStreams[resolved(stream.device_index())] = handleOf(stream);
}

void synchronizeDevice(c10::DeviceIndex index) {
  const c10::DeviceGuard guard({kNpu, resolved(index)});
  useCurrentDevice();
  checkWait(aclrtSynchronizeDevice());
}

}  // namespace foothill::npu
