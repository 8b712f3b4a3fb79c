// New tensors for an operator's outputs.
#pragma once

#include "../../core/npu/NPUFormat.h"

namespace at_npu::native {

struct OpPreparation {
  static at::Tensor apply_tensor_without_format(c10::IntArrayRef sizes,
                                                const c10::TensorOptions& options) {
    return at::empty(sizes, options);
  }
  static at::Tensor apply_tensor_without_format(const at::Tensor& like, c10::IntArrayRef sizes) {
    return at::empty(sizes, like.options());
  }
  static at::Tensor apply_tensor_without_format(const at::Tensor& like) {
    return at::empty(like.sizes(), like.options());
  }

  static at::Tensor apply_tensor_with_format(c10::IntArrayRef sizes,
                                             const c10::TensorOptions& options, int64_t format,
                                             bool keepsFormat = false) {
    return empty_with_format(sizes, options, format, keepsFormat);
  }

  /// Each keeps the format of `like`.
  static at::Tensor apply_tensor(c10::IntArrayRef sizes, const c10::TensorOptions& options,
                                 const at::Tensor& like) {
    return empty_with_format(sizes, options, get_npu_format(like));
  }
  static at::Tensor apply_tensor(const at::Tensor& like, const c10::TensorOptions& options) {
    return apply_tensor(like.sizes(), options, like);
  }
  static at::Tensor apply_tensor(const at::Tensor& like, c10::IntArrayRef sizes) {
    return apply_tensor(sizes, like.options(), like);
  }
  static at::Tensor apply_tensor(const at::Tensor& like) {
    return apply_tensor(like, like.sizes());
  }

  static at::Tensor unsafe_empty_workspace(uint64_t bytes) {
    return at::empty({static_cast<int64_t>(bytes)},
                     c10::TensorOptions(key::NativeDeviceType).dtype(c10::kByte));
  }
};

}  // namespace at_npu::native
