// Devices, streams and events, as torch asks for them.
#include <c10/core/DeviceGuard.h>
#include <torch/version.h>

#include <memory>
#include <mutex>

#include "acl/acl.h"
#include "devices.h"

namespace foothill::npu {
namespace {

/// Estimates slow kernels down, so they are made only while an event may ask for its time.
class EstimateClaim {
 public:
  EstimateClaim() { check(foothillOpenClaim("", FOOTHILL_CLAIM_ESTIMATES, &claim_)); }
  ~EstimateClaim() { foothillCloseClaim(claim_); }
  EstimateClaim(const EstimateClaim&) = delete;
  EstimateClaim& operator=(const EstimateClaim&) = delete;

  /// Shares the open one. Only the streams' clocks matter, so its results are dropped.
  static std::shared_ptr<EstimateClaim> hold() {
    static std::mutex mutex;
    static std::weak_ptr<EstimateClaim> open;
    const std::lock_guard lock(mutex);
    std::shared_ptr<EstimateClaim> held = open.lock();
    if (!held) open = held = std::make_shared<EstimateClaim>();
    const foothillResult* result = nullptr;
    while (foothillTakeResult(held->claim_, &result) == ACL_SUCCESS && result != nullptr) {
      foothillFreeResult(result);
    }
    return held;
  }

 private:
  foothillClaim claim_ = nullptr;
};

struct Event {
  aclrtEvent handle = nullptr;
  std::shared_ptr<EstimateClaim> estimates;
};

aclrtEvent handleOfEvent(void* event) { return static_cast<Event*>(event)->handle; }

double microsecondsAt(void* event) {
  double microseconds = 0;
  checkWait(aclrtSynchronizeEvent(handleOfEvent(event)));
  check(foothillGetEventEstimate(handleOfEvent(event), &microseconds));
  return microseconds;
}

using Interface = c10::impl::DeviceGuardImplInterface;
// Older releases of torch forbid exceptions in two of these.
constexpr bool kStreamsNeverThrow =
    noexcept(std::declval<Interface>().getStream(std::declval<c10::Device>()));

struct Guard final : Interface {
  c10::DeviceType type() const override { return kNpu; }
  c10::DeviceIndex deviceCount() const noexcept override {
    uint32_t count = 0;
    aclrtGetDeviceCount(&count);
    return static_cast<c10::DeviceIndex>(count);
  }

  c10::Device getDevice() const override { return {kNpu, currentDevice()}; }
  void setDevice(c10::Device device) const override { npu::setDevice(device.index()); }
  c10::Device exchangeDevice(c10::Device device) const override {
    const c10::Device before = getDevice();
    if (device != before) setDevice(device);
    return before;
  }
  void uncheckedSetDevice(c10::Device device) const noexcept override {
    try {
      exchangeDevice(device);
    } catch (const c10::Error& error) {
      TORCH_WARN(error.what_without_backtrace());
    }
  }

  c10::Stream getStream(c10::Device device) const noexcept(kStreamsNeverThrow) override {
    return currentStream(device.index());
  }
  c10::Stream exchangeStream(c10::Stream stream) const noexcept(kStreamsNeverThrow) override {
    const c10::Stream before = currentStream(stream.device_index());
    setCurrentStream(stream);
    return before;
  }
  c10::Stream getDefaultStream(c10::Device device) const override {
    return defaultStream(device.index());
  }
  c10::Stream getNewStream(c10::Device device, int /*priority*/) const override {
    return nextPooledStream(device.index());
  }
  c10::Stream getStreamFromGlobalPool(c10::Device device, bool /*isHighPriority*/) const override {
    return nextPooledStream(device.index());
  }
  bool queryStream(const c10::Stream& stream) const override {
    aclrtStreamStatus status{};
    check(aclrtStreamQuery(handleOf(stream), &status));
    return status == ACL_STREAM_STATUS_COMPLETE;
  }
  void synchronizeStream(const c10::Stream& stream) const override {
    checkWait(aclrtSynchronizeStream(handleOf(stream)));
  }
#if TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR >= 206
  void synchronizeDevice(c10::DeviceIndex index) const override { npu::synchronizeDevice(index); }
#endif

  void record(void** event, const c10::Stream& stream, c10::DeviceIndex /*index*/,
              c10::EventFlag flag) const override {
    const c10::DeviceGuard guard(stream.device());
    useCurrentDevice();
    if (*event == nullptr) {
      auto made = std::make_unique<Event>();
      check(aclrtCreateEvent(&made->handle));
      *event = made.release();
    }
    // This flag is how torch says enable_timing.
    if (flag == c10::EventFlag::BACKEND_DEFAULT)
      static_cast<Event*>(*event)->estimates = EstimateClaim::hold();
    check(aclrtRecordEvent(handleOfEvent(*event), handleOf(stream)));
  }
  void destroyEvent(void* event, c10::DeviceIndex /*index*/) const noexcept override {
    const std::unique_ptr<Event> owned(static_cast<Event*>(event));
    if (owned) aclrtDestroyEvent(owned->handle);
  }
  void block(void* event, const c10::Stream& stream) const override {
    if (event == nullptr) return;
    const c10::DeviceGuard guard(stream.device());
    useCurrentDevice();
    check(aclrtStreamWaitEvent(handleOf(stream), handleOfEvent(event)));
  }
  bool queryEvent(void* event) const override {
    aclrtEventRecordedStatus status = ACL_EVENT_RECORDED_STATUS_COMPLETE;
    if (event != nullptr) check(aclrtQueryEventStatus(handleOfEvent(event), &status));
    return status == ACL_EVENT_RECORDED_STATUS_COMPLETE;
  }
  void synchronizeEvent(void* event) const override {
    if (event != nullptr) checkWait(aclrtSynchronizeEvent(handleOfEvent(event)));
  }
  double elapsedTime(void* start, void* end, c10::DeviceIndex /*index*/) const override {
    TORCH_CHECK(start != nullptr && end != nullptr, "both events must have been recorded");
    return (microsecondsAt(end) - microsecondsAt(start)) / 1000;
  }
};

C10_REGISTER_GUARD_IMPL(PrivateUse1, Guard);

}  // namespace
}  // namespace foothill::npu
