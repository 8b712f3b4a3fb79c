// The storage of a tensor on the device. Some extensions cast it to their own copy of the vendor's
// class, so the fields have that order.
#pragma once

#include <c10/core/StorageImpl.h>
#include <c10/util/SmallVector.h>

#include "npu/NPUFunctions.h"

namespace torch_npu {

struct NPUStorageDesc {
  c10::SmallVector<int64_t, 5> base_sizes_;  ///< of the tensor that the storage was made for
  c10::SmallVector<int64_t, 5> base_strides_;
  c10::SmallVector<int64_t, 5> storage_sizes_;  ///< in `npu_format_`
  int64_t base_offset_ = 0;
  char unused_ = 0;
  aclFormat origin_format_ = ACL_FORMAT_ND;
  aclFormat npu_format_ = ACL_FORMAT_ND;
  caffe2::TypeMeta data_type_ = caffe2::TypeMeta::Make<uint8_t>();
};

struct NPUStorageImpl : c10::StorageImpl {
  using StorageImpl::StorageImpl;

  NPUStorageDesc get_npu_desc() const { return npu_desc_; }

  NPUStorageDesc npu_desc_;
};

struct NPUBridge {
  static NPUStorageImpl* GetNpuStorageImpl(const at::Tensor& tensor) {
    TORCH_CHECK(utils::is_npu(tensor), "the tensor is not on an NPU, but on ", tensor.device());
    return static_cast<NPUStorageImpl*>(tensor.storage().unsafeGetStorageImpl());
  }
  static NPUStorageDesc& GetNpuStorageImplDesc(const at::Tensor& tensor) {
    return GetNpuStorageImpl(tensor)->npu_desc_;
  }
};

}  // namespace torch_npu
