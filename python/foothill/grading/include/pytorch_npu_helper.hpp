// EXEC_NPU_CMD(aclnnName, arguments...), for the bindings that `foothill grade` builds. It turns
// torch's values into aclnn's, and runs both phases of the function on the current stream.
#ifndef PYTORCH_NPU_HELPER_HPP_
#define PYTORCH_NPU_HELPER_HPP_

#include <torch/csrc/autograd/custom_function.h>
#include <torch/extension.h>
#include <torch/library.h>
// Bindings count on these.
#include <array>
#include <fstream>
#include <memory>
#include <vector>

#include "aclnn/acl_meta.h"
#include "torch_npu/csrc/aten/NPUNativeFunctions.h"
#include "torch_npu/csrc/framework/OpCommand.h"

namespace foothill::binding {

inline aclDataType typeOf(at::ScalarType type) {
  static constexpr std::pair<at::ScalarType, aclDataType> kTypes[] = {
      {at::kBool, ACL_BOOL},
      {at::kByte, ACL_UINT8},
      {at::kChar, ACL_INT8},
      {at::kShort, ACL_INT16},
      {at::kInt, ACL_INT32},
      {at::kLong, ACL_INT64},
      {at::kUInt16, ACL_UINT16},
      {at::kUInt32, ACL_UINT32},
      {at::kUInt64, ACL_UINT64},
      {at::kHalf, ACL_FLOAT16},
      {at::kBFloat16, ACL_BF16},
      {at::kFloat, ACL_FLOAT},
      {at::kDouble, ACL_DOUBLE},
      {at::kComplexFloat, ACL_COMPLEX64},
      {at::kComplexDouble, ACL_COMPLEX128}};
  for (const auto& row : kTypes) {
    if (row.first == type) return row.second;
  }
  TORCH_CHECK(false, "EXEC_NPU_CMD cannot pass the type ", c10::toString(type));
}

/// The candidate's own function, or else a built-in one.
inline void* functionNamed(const std::string& name) {
  const char* package = std::getenv("ASCEND_CUSTOM_OPP_PATH");
  const std::string own =
      std::string(package != nullptr ? package : "") + "/op_api/lib/libcust_opapi.so";
  for (const char* path : {own.c_str(), "libopapi.so"}) {
    void* library = dlopen(path, RTLD_LAZY);
    void* function = library != nullptr ? dlsym(library, name.c_str()) : nullptr;
    if (function != nullptr) return function;
  }
  TORCH_CHECK(false, name, " is neither the operator's function nor a built-in one");
}

inline aclScalar* scalarOf(const at::Tensor& tensor) {
  TORCH_CHECK(tensor.numel() != 0, "an empty tensor is no scalar");
  return aclCreateScalar(tensor.cpu().data_ptr(), typeOf(tensor.scalar_type()));
}

/// Makes aclnn's objects, and owns them.
class Converter {
 public:
  aclTensor* convert(const at::Tensor& tensor) { return keep(make(tensor), aclDestroyTensor); }
  aclScalar* convert(const at::Scalar& scalar) { return keep(make(scalar), aclDestroyScalar); }
  static aclDataType convert(at::ScalarType type) { return typeOf(type); }

  aclIntArray* convert(at::IntArrayRef values) {
    return keep(aclCreateIntArray(values.data(), values.size()), aclDestroyIntArray);
  }
  aclBoolArray* convert(at::ArrayRef<bool> values) {
    return keep(aclCreateBoolArray(values.data(), values.size()), aclDestroyBoolArray);
  }
  template <size_t count>
  aclBoolArray* convert(const std::array<bool, count>& values) {
    return convert(at::ArrayRef<bool>(values));
  }

  // A list destroys its elements.
  aclTensorList* convert(at::TensorList tensors) {
    std::vector<const aclTensor*> made;
    for (const at::Tensor& tensor : tensors) made.push_back(make(tensor));
    return keep(aclCreateTensorList(made.data(), made.size()), aclDestroyTensorList);
  }
  aclScalarList* convert(at::ArrayRef<at::Scalar> scalars) {
    std::vector<const aclScalar*> made;
    for (const at::Scalar& scalar : scalars) made.push_back(make(scalar));
    return keep(aclCreateScalarList(made.data(), made.size()), aclDestroyScalarList);
  }

  aclTensor* convert(const std::optional<at::Tensor>& value) {
    return value ? convert(*value) : nullptr;
  }
  aclScalar* convert(const std::optional<at::Scalar>& value) {
    return value ? convert(*value) : nullptr;
  }
  aclIntArray* convert(const std::optional<at::IntArrayRef>& value) {
    return value ? convert(*value) : nullptr;
  }

  /// Anything else is passed as it is, like a card's harness does. The function's real parameters
  /// are not known here, so an `int` for an `int64_t` or a `float` for a `double` is a mistake.
  template <class Value>
  static Value convert(Value value) {
    return value;
  }

 private:
  template <class Object, class Destroy>
  Object* keep(Object* object, Destroy destroy) {
    if (object != nullptr) owned_.emplace_back(object, destroy);
    return object;
  }

  aclTensor* make(const at::Tensor& given) {
    if (!given.defined()) return nullptr;
    // A Python number that torch has made a tensor of is still on the host.
    const bool isNumber = given.unsafeGetTensorImpl()->is_wrapped_number();
    tensors_.push_back(isNumber ? given.to(at::kPrivateUse1) : given);
    const at::Tensor& tensor = tensors_.back();
    constexpr aclFormat kFormatOfRank[] = {ACL_FORMAT_ND,  ACL_FORMAT_ND,   ACL_FORMAT_ND,
                                           ACL_FORMAT_NCL, ACL_FORMAT_NCHW, ACL_FORMAT_NCDHW};
    const auto rank = static_cast<uint64_t>(tensor.dim());
    const auto stored = static_cast<int64_t>(tensor.storage().nbytes() / tensor.itemsize());
    return aclCreateTensor(tensor.sizes().data(), rank, typeOf(tensor.scalar_type()),
                           tensor.strides().data(), tensor.storage_offset(),
                           rank < std::size(kFormatOfRank) ? kFormatOfRank[rank] : ACL_FORMAT_ND,
                           &stored, 1, tensor.storage().mutable_data());
  }

  static aclScalar* make(const at::Scalar& scalar) {
    return scalarOf(at::scalar_tensor(scalar, at::dtype(scalar.type())));
  }

  std::vector<at::Tensor> tensors_;
  std::vector<std::shared_ptr<void>> owned_;
};

inline void check(const std::string& name, int status) {
  TORCH_CHECK(status == 0, name, " has failed with ", status, ": ", c10_npu::detail::recentError());
}

inline void launch(const std::string& name, uint64_t bytes, aclOpExecutor* executor,
                   aclrtStream stream) {
  using Launch = int (*)(void*, uint64_t, aclOpExecutor*, aclrtStream);
  const at::TensorOptions options = at::dtype(at::kByte).device(at::kPrivateUse1);
  const at::Tensor workspace = at::empty({static_cast<int64_t>(bytes)}, options);
  const auto function = reinterpret_cast<Launch>(functionNamed(name));
  check(name, function(workspace.data_ptr(), bytes, executor, stream));
}

template <class... Arguments>
void call(const std::string& name, const Arguments&... arguments) {
  // This also gives the thread its ACL context.
  aclrtStream stream = c10_npu::getCurrentNPUStream().stream();
  Converter converter;
  using Plan = int (*)(decltype(converter.convert(arguments))..., uint64_t*, aclOpExecutor**);
  const auto plan = reinterpret_cast<Plan>(functionNamed(name + "GetWorkspaceSize"));
  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  check(name, plan(converter.convert(arguments)..., &bytes, &executor));
  launch(name, bytes, executor, stream);
}

}  // namespace foothill::binding

#define EXEC_NPU_CMD(function, ...) ::foothill::binding::call(#function, __VA_ARGS__)

// Some bindings convert an argument themselves, and never free it. It lasts as long as the process.
template <class Value>
auto ConvertType(const Value& value) {
  static auto* const converter = new foothill::binding::Converter;
  return converter->convert(value);
}

/// The tensor's first element, in the tensor's own type.
inline aclScalar* ConvertTensorToAclScaler(const at::Tensor& tensor) {
  return foothill::binding::scalarOf(tensor);
}

#endif
