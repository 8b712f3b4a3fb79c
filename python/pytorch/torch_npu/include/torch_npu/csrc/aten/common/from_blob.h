// A tensor over device memory that the caller owns.
#pragma once

#include <ATen/ops/empty.h>
#include <c10/util/strides.h>

#include "../../core/NPUStorageImpl.h"

namespace at_npu::native {

inline at::Tensor from_blob(void* data, c10::IntArrayRef sizes, c10::IntArrayRef strides,
                            int64_t offset, const std::function<void(void*)>& deleter,
                            const c10::TensorOptions& options = {},
                            std::optional<c10::Device> target = std::nullopt) {
  const c10::Device asked = target.value_or(options.device());
  TORCH_CHECK(torch_npu::utils::is_npu(asked), "from_blob needs an NPU device, not ", asked);
  TORCH_CHECK(sizes.size() == strides.size(), "from_blob needs a stride for each size");
  const c10::Device device = c10_npu::detail::deviceAt(asked.index());
  int64_t elements = offset + 1;
  for (size_t axis = 0; axis < sizes.size(); ++axis) elements += (sizes[axis] - 1) * strides[axis];
  if (c10::multiply_integers(sizes) == 0) elements = 0;

  at::Tensor tensor = at::empty({0}, options.device(device));
  torch_npu::NPUStorageImpl& storage = *torch_npu::NPUBridge::GetNpuStorageImpl(tensor);
  storage.set_data_ptr_noswap(
      deleter ? c10::InefficientStdFunctionContext::makeDataPtr(data, deleter, device)
              : c10::DataPtr(data, device));
  storage.set_nbytes(elements * tensor.itemsize());
  storage.set_resizable(false);
  storage.npu_desc_.base_sizes_ = storage.npu_desc_.storage_sizes_ = sizes;
  storage.npu_desc_.base_strides_ = strides;
  tensor.unsafeGetTensorImpl()->set_sizes_and_strides(sizes, strides, offset);
  return tensor;
}

inline at::Tensor from_blob(void* data, c10::IntArrayRef sizes, c10::IntArrayRef strides,
                            int64_t offset, const c10::TensorOptions& options = {},
                            std::optional<c10::Device> target = std::nullopt) {
  return from_blob(data, sizes, strides, offset, nullptr, options, target);
}

inline at::Tensor from_blob(void* data, c10::IntArrayRef sizes, c10::IntArrayRef strides,
                            const c10::TensorOptions& options = {},
                            std::optional<c10::Device> target = std::nullopt) {
  return from_blob(data, sizes, strides, 0, nullptr, options, target);
}

inline at::Tensor from_blob(void* data, c10::IntArrayRef sizes,
                            const std::function<void(void*)>& deleter,
                            const c10::TensorOptions& options = {},
                            std::optional<c10::Device> target = std::nullopt) {
  return from_blob(data, sizes, c10::contiguous_strides(sizes), 0, deleter, options, target);
}

inline at::Tensor from_blob(void* data, c10::IntArrayRef sizes,
                            const c10::TensorOptions& options = {},
                            std::optional<c10::Device> target = std::nullopt) {
  return from_blob(data, sizes, c10::contiguous_strides(sizes), 0, nullptr, options, target);
}

}  // namespace at_npu::native
