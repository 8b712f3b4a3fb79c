// New tensors, and the one format that reorders a tensor's elements: FRACTAL_NZ.
#pragma once

#include "torch_npu/csrc/core/NPUStorageImpl.h"

namespace foothill::npu {

/// Gives a tensor's storage the plain format that its number of dimensions suggests.
void describeStorage(const at::Tensor& tensor);

/// With the type and the device of `like`.
at::Tensor emptyWithFormat(const at::Tensor& like, c10::IntArrayRef sizes, int64_t format);

/// Null unless the tensor is stored in blocks. Its sizes and strides are then those of a plain
/// copy.
const torch_npu::NPUStorageDesc* blockedFormatOf(const at::Tensor& tensor);

/// Each takes the blocked bytes of a whole storage, and its plain copy on the host.
at::Tensor unpackBlocks(const torch_npu::NPUStorageDesc& format, void* blocks);
void packBlocks(const torch_npu::NPUStorageDesc& format, void* blocks, const at::Tensor& plain);

}  // namespace foothill::npu
