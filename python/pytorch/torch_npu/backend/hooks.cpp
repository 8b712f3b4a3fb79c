// What torch asks of an accelerator besides its operators and its device guard.
#include <ATen/core/GeneratorForPrivateuseone.h>
#include <ATen/detail/PrivateUse1HooksInterface.h>
#include <torch/version.h>

#include "acl/acl.h"
#include "allocators.h"
#include "devices.h"
#include "generators.h"

namespace foothill::npu {
namespace {

struct Hooks final : at::PrivateUse1HooksInterface {
  bool hasPrimaryContext(c10::DeviceIndex /*index*/) const override { return true; }
  c10::DeviceIndex deviceCount() const override { return npu::deviceCount(); }
  c10::DeviceIndex getCurrentDevice() const override { return currentDevice(); }
  void setCurrentDevice(c10::DeviceIndex index) const override { setDevice(index); }
  c10::DeviceIndex exchangeDevice(c10::DeviceIndex index) const override {
    return c10_npu::detail::backend().exchangeDevice({kNpu, index}).index();
  }
  c10::DeviceIndex maybeExchangeDevice(c10::DeviceIndex index) const override {
    return exchangeDevice(index);
  }

  const at::Generator& getDefaultGenerator(c10::DeviceIndex index) const override {
    return defaultGenerator(index);
  }
#if TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR >= 207
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  at::Generator getNewGenerator(c10::DeviceIndex index) const override {
    return makeGenerator(index);
  }
#endif

  c10::Allocator* getPinnedMemoryAllocator() const override { return &pinnedAllocator(); }
  bool isPinnedPtr(const void* data) const override {
    aclrtPtrAttributes attributes{};
    return data != nullptr && aclrtPointerGetAttributes(data, &attributes) == ACL_SUCCESS &&
           attributes.location.type == ACL_MEM_LOCATION_TYPE_HOST;
  }
  c10::Device getDeviceFromPtr(void* data) const override {
    aclrtPtrAttributes attributes{};
    check(aclrtPointerGetAttributes(data, &attributes));
    return {kNpu, static_cast<c10::DeviceIndex>(attributes.location.id)};
  }
  void resizePrivateUse1Bytes(const c10::Storage& storage, size_t bytes) const override {
    resizeStorage(storage, bytes);
  }
};

[[gnu::constructor]] void registerHooks() { at::RegisterPrivateUse1HooksInterface(new Hooks); }

}  // namespace

#if TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR < 207
REGISTER_GENERATOR_PRIVATEUSE1(makeGenerator)
#endif

}  // namespace foothill::npu
