// An extension that uses each header of the stand-in, in the ways that projects do.
#include <torch/csrc/utils/pybind.h>
#include <torch/library.h>

#include "aclnn/acl_meta.h"
#include "torch_npu/csrc/aten/NPUNativeFunctions.h"
#include "torch_npu/csrc/aten/common/from_blob.h"
#include "torch_npu/csrc/core/npu/DeviceUtils.h"
#include "torch_npu/csrc/framework/OpCommand.h"

extern "C" void launch_copy(int blocks, void* stream, void* x, void* y, bool waits);

namespace {

using at_npu::native::OpCommand;

at::Tensor copy(const at::Tensor& x) {
  const c10_npu::OptionalNPUGuard guard(x.device());
  at::Tensor y = at_npu::native::OpPreparation::apply_tensor_without_format(x);
  aclrtStream stream = c10_npu::getCurrentNPUStream().stream(false);
  OpCommand::RunOpApi("Copy", [&] {
    launch_copy(static_cast<int>(x.numel() / 64), stream, x.data_ptr(), y.data_ptr(), true);
    return 0;
  });
  return y;
}

template <class Result, class... Arguments>
Result callByName(const char* name, Arguments... arguments) {
  void* function = dlsym(dlopen("libopapi.so", RTLD_LAZY), name);
  ASCEND_LOGI("%s is at %p", name, function);
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

aclTensor* describe(const at::Tensor& tensor) {
  const int64_t stored = static_cast<int64_t>(tensor.storage().nbytes() / tensor.itemsize());
  return aclCreateTensor(tensor.sizes().data(), tensor.dim(), ACL_FLOAT, tensor.strides().data(),
                         tensor.storage_offset(), ACL_FORMAT_ND, &stored, 1,
                         tensor.storage().mutable_data());
}

/// As EXEC_NPU_CMD does, it finds the functions by name and drops the workspace before the launch.
at::Tensor addcdiv(const at::Tensor& x, const at::Tensor& top, const at::Tensor& bottom) {
  at::Tensor out = at::empty(x.sizes(), x.options());
  float one = 1;
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  NPU_CHECK_ERROR(callByName<int>("aclnnAddcdivGetWorkspaceSize", describe(x), describe(top),
                                  describe(bottom), aclCreateScalar(&one, ACL_FLOAT), describe(out),
                                  &size, &executor));
  TORCH_CHECK(size != 0, "this test needs a workspace", OPS_ERROR(ErrCode::PARAM));
  const at::TensorOptions options(torch_npu::utils::get_npu_device_type());
  void* workspace = at::empty({static_cast<int64_t>(size)}, options.dtype(at::kByte)).data_ptr();
  aclrtStream stream = c10_npu::getCurrentNPUStream();
  OpCommand command;
  command.Name("aclnnAddcdiv");
  command.SetCustomHandler(
      [=] { return callByName<int>("aclnnAddcdiv", workspace, size, executor, stream); });
  command.Run();
  return out;
}

}  // namespace

TORCH_LIBRARY(foothill_test, library) { library.def("copy(Tensor x) -> Tensor"); }
TORCH_LIBRARY_IMPL(foothill_test, PrivateUse1, library) { library.impl("copy", copy); }

PYBIND11_MODULE(extension, module) {
  module.def("addcdiv", addcdiv);
  module.def("fail", [] { OpCommand::RunOpApi("Refused", [] { return aclrtFree(nullptr); }); });
  module.def("device", [] {
    int32_t index = -1;
    c10_npu::GetDevice(&index);
    c10_npu::npuSynchronizeDevice();
    return index;
  });
  module.def("columns", [](const at::Tensor& x) {
    return at_npu::native::from_blob(x.data_ptr(), {2, 3}, {1, 2}, 1, x.options());
  });
  module.def("in_blocks", [](const at::Tensor& x) {
    const at::Tensor blocked = at_npu::native::npu_format_cast(x, ACL_FORMAT_FRACTAL_NZ);
    return std::pair(blocked, at_npu::native::get_npu_storage_sizes(blocked));
  });
}
