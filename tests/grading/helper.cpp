// Gives Python what pytorch_npu_helper.hpp makes of each kind of argument.
#include "pytorch_npu_helper.hpp"

namespace {

at::Tensor addcdiv(const at::Tensor& self, const at::Tensor& top, const at::Tensor& bottom,
                   const at::Tensor& factor, bool convertsItself) {
  at::Tensor out = at::empty(self.sizes(), self.options());
  if (convertsItself) {
    aclScalar* scalar = ConvertTensorToAclScaler(factor);
    EXEC_NPU_CMD(aclnnAddcdiv, ConvertType(self), top, bottom, scalar, out);
  } else {
    EXEC_NPU_CMD(aclnnAddcdiv, self, std::optional(top), bottom, factor.item(), out);
  }
  return out;
}

std::vector<uint64_t> lengths(const std::vector<at::Tensor>& tensors) {
  std::vector<uint64_t> found(4);
  const std::vector<at::Scalar> scalars = {1, 2.0, true};
  aclGetTensorListSize(ConvertType(at::TensorList(tensors)), found.data());
  aclGetIntArraySize(ConvertType(tensors[0].sizes()), &found[1]);
  aclGetScalarListSize(ConvertType(at::ArrayRef(scalars)), &found[2]);
  aclGetBoolArraySize(ConvertType(std::array<bool, 5>{}), &found[3]);
  return found;
}

}  // namespace

PYBIND11_MODULE(helper, module) {
  module.def("addcdiv", &addcdiv);
  module.def("lengths", &lengths);
  module.def("missing", [](const at::Tensor& x) { EXEC_NPU_CMD(aclnnNothing, x); });
}
