// How a tensor's elements are laid out. A format is an aclFormat.
#pragma once

#include <ATen/ops/empty.h>

#include "../NPUStorageImpl.h"
#include "NPUStream.h"

namespace at_npu::native {

inline int64_t get_npu_format(const at::Tensor& tensor) {
  return torch_npu::NPUBridge::GetNpuStorageImplDesc(tensor).npu_format_;
}

inline std::vector<int64_t> get_npu_storage_sizes(const at::Tensor& tensor) {
  const auto& sizes = torch_npu::NPUBridge::GetNpuStorageImplDesc(tensor).storage_sizes_;
  return {sizes.begin(), sizes.end()};
}

inline at::Tensor empty_with_format(c10::IntArrayRef sizes, const c10::TensorOptions& options,
                                    int64_t format, bool /*keepsFormat*/ = false) {
  const at::Tensor like = at::empty({0}, options);
  std::vector<c10::IValue> stack = {like, sizes, format};
  c10::Dispatcher::singleton()
      .findSchemaOrThrow("foothill_npu::empty_with_format", "")
      .callBoxed(stack);
  return stack.front().toTensor();
}

inline at::Tensor npu_format_cast(const at::Tensor& tensor, int64_t format) {
  if (get_npu_format(tensor) == format) return tensor;
  return empty_with_format(tensor.sizes(), tensor.options(), format).copy_(tensor);
}

}  // namespace at_npu::native
