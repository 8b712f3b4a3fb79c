// The devices.
#pragma once

#include <ATen/core/Tensor.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>

#include "NPUException.h"

namespace at_npu::key {

inline constexpr c10::DeviceType NativeDeviceType = c10::DeviceType::PrivateUse1;
inline constexpr c10::DispatchKey NativeDispatchKey = c10::DispatchKey::PrivateUse1;
inline constexpr c10::DispatchKey NativeAutogradDispatchKey = c10::DispatchKey::AutogradPrivateUse1;

inline bool isDeviceTensor(const at::Tensor& tensor) {
  return tensor.defined() && tensor.device().type() == NativeDeviceType;
}

}  // namespace at_npu::key

namespace torch_npu::utils {

inline c10::DeviceType get_npu_device_type() { return at_npu::key::NativeDeviceType; }
inline bool is_npu(const at::Tensor& tensor) { return at_npu::key::isDeviceTensor(tensor); }
inline bool is_npu(const c10::Device& device) { return device.type() == get_npu_device_type(); }
inline bool is_npu(const c10::TensorOptions& options) { return is_npu(options.device()); }

}  // namespace torch_npu::utils

namespace c10_npu {
namespace detail {

/// These headers reach the back end only through torch, so an extension links nothing of it.
inline const c10::impl::DeviceGuardImplInterface& backend() {
  TORCH_CHECK(c10::impl::hasDeviceGuardImpl(at_npu::key::NativeDeviceType),
              "there is no NPU device yet; import torch_npu in Python first");
  return *c10::impl::getDeviceGuardImpl(at_npu::key::NativeDeviceType);
}

/// -1 is the current one.
inline c10::Device deviceAt(c10::DeviceIndex index) {
  return index < 0 ? backend().getDevice() : c10::Device(at_npu::key::NativeDeviceType, index);
}

}  // namespace detail

inline c10::DeviceIndex device_count() { return detail::backend().deviceCount(); }
inline c10::DeviceIndex current_device() { return detail::backend().getDevice().index(); }
inline void set_device(c10::DeviceIndex index) {
  detail::backend().setDevice(detail::deviceAt(index));
}

inline aclError GetDevice(int32_t* index) {
  *index = static_cast<uint8_t>(current_device());
  return ACL_SUCCESS;
}

inline aclError SetDevice(c10::DeviceIndex index) {
  set_device(index);
  return ACL_SUCCESS;
}

}  // namespace c10_npu
