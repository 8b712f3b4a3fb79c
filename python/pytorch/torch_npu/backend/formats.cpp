#include "formats.h"

#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <c10/util/strides.h>

#include <algorithm>

namespace foothill::npu {
namespace {

using torch_npu::NPUBridge;
using torch_npu::NPUStorageDesc;

constexpr int64_t kBlockRows = 16;
/// These only say what the axes mean.
constexpr aclFormat kPlainFormats[] = {ACL_FORMAT_ND, ACL_FORMAT_NCHW, ACL_FORMAT_NCDHW,
                                       ACL_FORMAT_NCL};

/// The blocks as (matrices, padded rows, columns of blocks, columns in a block).
at::Tensor rowsOfBlocks(const NPUStorageDesc& format, void* blocks) {
  const c10::IntArrayRef sizes = format.storage_sizes_;
  const c10::IntArrayRef last = sizes.slice(sizes.size() - 4);
  const int64_t matrices = c10::multiply_integers(sizes.slice(0, sizes.size() - 4));
  return at::from_blob(blocks, {matrices, last[0], last[1] * last[2], last[3]}, format.data_type_)
      .transpose(1, 2);
}

/// The part of `padded`, which is shaped as the result of `rowsOfBlocks`, that holds elements.
at::Tensor withoutPadding(const NPUStorageDesc& format, const at::Tensor& padded) {
  const auto& sizes = format.base_sizes_;
  return padded.flatten(2).narrow(1, 0, sizes[sizes.size() - 2]).narrow(2, 0, sizes.back());
}

}  // namespace

void describeStorage(const at::Tensor& tensor) {
  NPUStorageDesc& format = NPUBridge::GetNpuStorageImplDesc(tensor);
  format.base_sizes_ = format.storage_sizes_ = tensor.sizes();
  format.base_strides_ = tensor.strides();
  format.data_type_ = tensor.dtype();
  const aclFormat byRank[] = {ACL_FORMAT_NCHW, ACL_FORMAT_NCDHW};
  format.origin_format_ = format.npu_format_ =
      tensor.dim() == 4 || tensor.dim() == 5 ? byRank[tensor.dim() - 4] : ACL_FORMAT_ND;
}

at::Tensor emptyWithFormat(const at::Tensor& like, c10::IntArrayRef sizes, int64_t format) {
  if (std::ranges::count(kPlainFormats, format) != 0) {
    at::Tensor tensor = at::empty(sizes, like.options());
    NPUBridge::GetNpuStorageImplDesc(tensor).npu_format_ = static_cast<aclFormat>(format);
    return tensor;
  }
  TORCH_CHECK_NOT_IMPLEMENTED(
      format == ACL_FORMAT_FRACTAL_NZ, "Foothill's torch_npu lacks the format ", format,
      "; it has NCHW (0), ND (2), FRACTAL_NZ (29), NCDHW (30) and NCL (47)");
  TORCH_CHECK(sizes.size() >= 2, "FRACTAL_NZ needs two dimensions or more, not ", sizes);
  const int64_t blockColumns = like.itemsize() == 1 ? 32 : 16;
  std::vector<int64_t> blocked = sizes.slice(0, sizes.size() - 2).vec();
  blocked.insert(blocked.end(), {(sizes.back() + blockColumns - 1) / blockColumns,
                                 (sizes[sizes.size() - 2] + kBlockRows - 1) / kBlockRows,
                                 kBlockRows, blockColumns});
  at::Tensor tensor = at::empty(blocked, like.options());
  tensor.unsafeGetTensorImpl()->set_sizes_contiguous(sizes);
  describeStorage(tensor);
  NPUBridge::GetNpuStorageImplDesc(tensor).storage_sizes_ = c10::IntArrayRef(blocked);
  NPUBridge::GetNpuStorageImplDesc(tensor).npu_format_ = ACL_FORMAT_FRACTAL_NZ;
  return tensor;
}

const NPUStorageDesc* blockedFormatOf(const at::Tensor& tensor) {
  // torch makes a few storages itself, as for at::from_blob.
  const auto* storage =
      dynamic_cast<torch_npu::NPUStorageImpl*>(tensor.storage().unsafeGetStorageImpl());
  return storage != nullptr && storage->npu_desc_.npu_format_ == ACL_FORMAT_FRACTAL_NZ
             ? &storage->npu_desc_
             : nullptr;
}

at::Tensor unpackBlocks(const NPUStorageDesc& format, void* blocks) {
  return withoutPadding(format, rowsOfBlocks(format, blocks)).clone(c10::MemoryFormat::Contiguous);
}

void packBlocks(const NPUStorageDesc& format, void* blocks, const at::Tensor& plain) {
  const at::Tensor target = rowsOfBlocks(format, blocks);
  const at::Tensor padded = target.new_zeros(target.sizes());
  withoutPadding(format, padded).copy_(plain);
  target.copy_(padded);
}

}  // namespace foothill::npu
