// The operators that make, resize and copy tensors. fallback.cpp runs all others.
#include <ATen/EmptyTensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <torch/library.h>

#include "allocators.h"
#include "devices.h"
#include "formats.h"
#include "host_task.h"

namespace foothill::npu {
namespace {

using std::optional;
using torch_npu::utils::is_npu;

at::Tensor emptyStrided(c10::IntArrayRef sizes, c10::IntArrayRef strides,
                        optional<c10::ScalarType> type, optional<c10::Layout> /*layout*/,
                        optional<c10::Device> device, optional<bool> isPinned) {
  TORCH_CHECK(!isPinned.value_or(false), "Only dense CPU tensors can be pinned");
  at::detail::check_size_nonnegative(sizes);
  const c10::OptionalDeviceGuard guard(device);
  const caffe2::TypeMeta element = c10::scalarTypeToTypeMeta(c10::dtype_or_default(type));
  at::Tensor tensor = at::detail::make_tensor<c10::TensorImpl>(
      makeStorage(at::detail::computeStorageNbytes(sizes, strides, element.itemsize())),
      c10::DispatchKeySet(c10::DispatchKey::PrivateUse1), element);
  tensor.unsafeGetTensorImpl()->set_sizes_and_strides(sizes, strides);
  describeStorage(tensor);
  return tensor;
}

at::Tensor empty(c10::IntArrayRef sizes, optional<c10::ScalarType> type,
                 optional<c10::Layout> layout, optional<c10::Device> device,
                 optional<bool> isPinned, optional<c10::MemoryFormat> order) {
  const at::TensorBase shape = at::detail::empty_meta(sizes, c10::kByte, order);
  return emptyStrided(sizes, shape.strides(), type, layout, device, isPinned);
}

/// For a CPU kernel that touches no element.
void runWithoutViews(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  op.redispatchBoxed(c10::DispatchKeySet(c10::DispatchKey::CPU), stack);
}

void resize(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const at::Tensor tensor = torch::jit::peek(*stack, 0, 3).toTensor();
  const std::vector<int64_t> sizes = torch::jit::peek(*stack, 1, 3).toIntVector();
  at::detail::check_size_nonnegative(sizes);
  const bool changes = tensor.sizes() != sizes;
  TORCH_CHECK(!changes || blockedFormatOf(tensor) == nullptr,
              "a tensor in the format FRACTAL_NZ cannot be resized");
  const size_t bytes =
      at::detail::computeStorageNbytesContiguous(sizes, tensor.itemsize(), tensor.storage_offset());
  const bool grows =
      changes && c10::multiply_integers(sizes) != 0 && bytes > tensor.storage().nbytes();
  if (grows) resizeStorage(tensor.storage(), bytes);
  runWithoutViews(op, stack);
  if (grows) describeStorage(tensor);
}

at::Tensor& setToEmpty(at::Tensor& tensor) { return tensor.set_(tensor.new_empty({0})); }

bool holdsSameBytes(const at::Tensor& source, const at::Tensor& target) {
  return source.device() == target.device() && source.dtype() == target.dtype() &&
         source.sizes() == target.sizes() && source.is_contiguous() && target.is_contiguous() &&
         source.is_conj() == target.is_conj() && source.is_neg() == target.is_neg() &&
         !source.is_alias_of(target) && blockedFormatOf(source) == nullptr &&
         blockedFormatOf(target) == nullptr;
}

at::Tensor copyFrom(const at::Tensor& source, const at::Tensor& target, bool isAsynchronous) {
  // Such a copy hands on which bytes are unwritten, and the host need not wait for it.
  if (holdsSameBytes(source, target)) {
    const c10::DeviceGuard guard(target.device());
    deviceAllocator().copy_data(target.data_ptr(), source.const_data_ptr(), target.nbytes());
    return target;
  }
  if (is_npu(source) && is_npu(target) && source.device() != target.device()) {
    return copyFrom(source.cpu(), target, isAsynchronous);
  }
  HostTask task("aten::copy_", (is_npu(target) ? target : source).device());
  if (is_npu(source))
    task.declare(source, is_npu(target) ? FOOTHILL_ACCESS_NEEDS_OUTPUT : FOOTHILL_ACCESS_NEEDS_ALL);
  if (is_npu(target)) task.declare(target, FOOTHILL_ACCESS_WRITES);
  task.begin();
  (is_npu(target) ? task.view(target) : target).copy_(is_npu(source) ? task.view(source) : source);
  task.end();
  if (!isAsynchronous && source.device() != target.device()) HostTask::noteHostWaited();
  return target;
}

at::Tensor copyFromAndResize(const at::Tensor& source, const at::Tensor& target) {
  return copyFrom(source, target.resize_(source.sizes()), false);
}

/// Memory is freed only after the tasks of all streams, so there is nothing to note.
void recordStream(at::Tensor& /*tensor*/, c10::Stream /*stream*/) {}

/// Lets `parameter.data = ...` move a parameter between the host and a device.
bool canTakeDataOf(const at::Tensor& tensor, const at::Tensor& other) {
  const auto isDense = [](const at::Tensor& each) {
    return each.layout() == c10::kStrided && !each.is_quantized() &&
           (each.is_cpu() || is_npu(each));
  };
  return isDense(tensor) && isDense(other);
}

TORCH_LIBRARY_IMPL(aten, PrivateUse1, library) {
  library.impl("empty.memory_format", empty);
  library.impl("empty_strided", emptyStrided);
  library.impl("resize_", torch::CppFunction::makeFromBoxedFunction<resize>());
  library.impl("set_", setToEmpty);
  for (const char* name : {"set_.source_Tensor", "set_.source_Storage",
                           "set_.source_Storage_storage_offset", "is_set_to"}) {
    library.impl(name, torch::CppFunction::makeFromBoxedFunction<runWithoutViews>());
  }
  library.impl("_copy_from", copyFrom);
  library.impl("_copy_from_and_resize", copyFromAndResize);
  library.impl("record_stream", recordStream);
  library.impl("_has_compatible_shallow_copy_type", canTakeDataOf);
}

// torch would resolve these two bits by a copy, and so come back here for ever.
TORCH_LIBRARY_IMPL(aten, Conjugate, library) {
  library.impl("_copy_from", torch::CppFunction::makeFallthrough());
}
TORCH_LIBRARY_IMPL(aten, Negative, library) {
  library.impl("_copy_from", torch::CppFunction::makeFallthrough());
}

}  // namespace
}  // namespace foothill::npu
