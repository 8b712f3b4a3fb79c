#include "host_task.h"

#include <ATen/ops/empty_like.h>

#include <algorithm>

#include "acl/acl.h"
#include "allocators.h"
#include "devices.h"
#include "formats.h"

namespace foothill::npu {
namespace {

/// A CPU kernel that enlarges its output gets device memory, so that nothing need be copied.
struct ViewAllocator final : c10::Allocator {
  c10::DataPtr allocate(size_t bytes) override {
    c10::DataPtr data = deviceAllocator().allocate(bytes);
    data.unsafe_set_device(c10::kCPU);
    return data;
  }
  void copy_data(void* target, const void* source, size_t bytes) const override {
    default_copy_data(target, source, bytes);
  }
};

ViewAllocator viewAllocator;

foothillAccess accessOf(const at::Tensor& tensor, uint32_t flags) {
  if (tensor.numel() == 0) return {nullptr, 0, flags};
  const c10::Storage& storage = tensor.storage();
  if (blockedFormatOf(tensor) != nullptr) {
    return {storage.data(), storage.nbytes(), flags | FOOTHILL_ACCESS_HAS_GAPS};
  }
  int64_t spanned = 1;
  int64_t distinct = 1;
  for (int64_t axis = 0; axis < tensor.dim(); ++axis) {
    spanned += (tensor.size(axis) - 1) * tensor.stride(axis);
    if (tensor.stride(axis) != 0) distinct *= tensor.size(axis);
  }
  if (spanned != distinct) flags |= FOOTHILL_ACCESS_HAS_GAPS;
  return {tensor.const_data_ptr(), spanned * tensor.itemsize(), flags};
}

}  // namespace

void HostTask::declare(const at::Tensor& tensor, uint32_t flags) {
  accesses_.push_back(accessOf(tensor, flags));
  operandOf(tensor).isWritten |= (flags & FOOTHILL_ACCESS_WRITES) != 0;
}

void HostTask::begin() {
  aclrtStream stream = handleOf(currentStream(-1));
  checkWait(foothillBeginHostTask(name_, accesses_.data(), accesses_.size(), stream));
  accesses_.clear();
}

void HostTask::noteHostWaited() { checkWait(aclrtSynchronizeStream(handleOf(currentStream(-1)))); }

// Kernels ask whether two arguments are one tensor or share a storage, so views do so likewise.
HostTask::Operand& HostTask::operandOf(const at::Tensor& tensor) {
  const auto found = std::ranges::find_if(
      operands_, [&](const Operand& each) { return each.tensor.is_same(tensor); });
  return found != operands_.end() ? *found : operands_.emplace_back(Operand{tensor, false, {}});
}

HostTask::ViewedStorage& HostTask::storageOf(const at::Tensor& tensor) {
  const c10::Storage& device = tensor.storage();
  for (ViewedStorage& each : storages_) {
    if (each.device.is_alias_of(device)) return each;
  }
  if (const torch_npu::NPUStorageDesc* format = blockedFormatOf(tensor)) {
    const at::Tensor unpacked = unpackBlocks(*format, device.mutable_data());
    return storages_.emplace_back(ViewedStorage{device, unpacked.storage(), unpacked});
  }
  const c10::Storage host({}, device.nbytes(), c10::DataPtr(device.mutable_data(), c10::kCPU),
                          &viewAllocator, device.resizable());
  return storages_.emplace_back(ViewedStorage{device, host, {}});
}

at::Tensor HostTask::view(const at::Tensor& tensor) {
  at::Tensor& view = operandOf(tensor).view;
  if (view.defined()) return view;
  view = at::detail::make_tensor<c10::TensorImpl>(c10::Storage(storageOf(tensor).host),
                                                  c10::DispatchKeySet(c10::DispatchKey::CPU),
                                                  tensor.dtype());
  view.unsafeGetTensorImpl()->set_sizes_and_strides(tensor.sizes(), tensor.strides(),
                                                    tensor.storage_offset());
  view._set_conj(tensor.is_conj());
  view._set_neg(tensor.is_neg());
  return view;
}

void HostTask::passOn(const Operand& operand) {
  const auto& [tensor, isWritten, view] = operand;
  const auto [device, host, unpacked] = storageOf(tensor);
  if (!view.storage().is_alias_of(host)) {
    tensor.resize_(view.sizes()).copy_(view);
    return;
  }
  const bool isResized = view.sizes() != tensor.sizes() || view.strides() != tensor.strides();
  if (unpacked.defined()) {
    TORCH_CHECK(!isResized, name_, " cannot resize a tensor in the format FRACTAL_NZ");
    return packBlocks(*blockedFormatOf(tensor), device.mutable_data(), unpacked);
  }
  if (!isResized) return;
  tensor.unsafeGetTensorImpl()->set_sizes_and_strides(view.sizes(), view.strides(),
                                                      view.storage_offset());
  if (host.data() != device.data()) {
    c10::DataPtr enlarged = host.set_data_ptr(c10::DataPtr(host.mutable_data(), c10::kCPU));
    enlarged.unsafe_set_device(tensor.device());
    device.set_data_ptr_noswap(std::move(enlarged));
    device.set_nbytes(host.nbytes());
    describeStorage(tensor);
  }
  accesses_.push_back(accessOf(tensor, FOOTHILL_ACCESS_WRITES));
}

void HostTask::end() {
  for (const Operand& operand : operands_) {
    if (operand.isWritten && operand.view.defined()) passOn(operand);
  }
  if (!accesses_.empty()) begin();
}

at::Tensor HostTask::toDevice(const at::Tensor& result) {
  TORCH_CHECK_NOT_IMPLEMENTED(
      result.layout() == c10::kStrided && !result.is_quantized(), name_,
      " gives a sparse or quantized tensor, which Foothill's torch_npu cannot hold");
  at::Tensor tensor = at::empty_like(result, result.options().device(guard_.current_device()));
  declare(tensor, FOOTHILL_ACCESS_WRITES);
  begin();
  view(tensor).copy_(result);
  return tensor;
}

}  // namespace foothill::npu
