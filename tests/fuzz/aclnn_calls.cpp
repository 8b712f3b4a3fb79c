// The objects of aclnn, and the operators that need no compiler.
#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_mul.h"
#include "host_program.h"

namespace foothill::fuzz::host {
namespace {

using enum Made;

aclDataType dataType(HostProgram& any) {
  if (any.strays()) return static_cast<aclDataType>(static_cast<int>(any.in(0, 43)) - 1);
  return any.among({ACL_FLOAT, ACL_FLOAT, ACL_FLOAT, ACL_FLOAT16, ACL_INT32});
}

aclFormat format(HostProgram& any) {
  return any.strays() ? any.upTo(ACL_FORMAT_FRACTAL_NZ_C0_8) : ACL_FORMAT_ND;
}

/// Mostly 4 by 6 elements, or a shape that broadcasts to that.
struct Layout {
  explicit Layout(HostProgram& any) : rank(any.strays() ? any.in(0, dims.size()) : 2) {
    dims.fill(1);
    dims[0] = any.i64(any.oneIn(8) ? 1 : 4);
    dims[1] = any.i64(6);
    dims[2] = any.i64(1);
    strides = {any.i64(any.among({6, 6, 12, 1, 0})), any.i64(any.among({1, 1, 4})), any.i64(1)};
  }

  std::array<int64_t, 40> dims;
  std::array<int64_t, 40> strides;
  uint64_t rank;
};

aclError createTensor(HostProgram& any) {
  const Layout view(any);
  const Layout storage(any);
  return any.keep(
      Tensor, aclCreateTensor(any.strays() ? nullptr : view.dims.data(), view.rank, dataType(any),
                              any.flag() ? nullptr : view.strides.data(), any.i32(0, 2),
                              format(any), any.flag() ? nullptr : storage.dims.data(), storage.rank,
                              any.deviceAddress()));
}

aclError changeTensor(HostProgram& any) {
  const Layout view(any);
  return aclInitTensor(any.get(Tensor), view.dims.data(), view.rank, dataType(any),
                       view.strides.data(), any.i32(0), format(any), nullptr, 0,
                       any.deviceAddress());
}

aclError askShape(HostProgram& any) {
  int64_t* dims = nullptr;
  const auto ask = any.among({aclGetViewShape, aclGetStorageShape, aclGetViewStrides});
  const aclnnStatus status = ask(any.get(Tensor), &dims, any.result<uint64_t>());
  delete[] dims;
  return status;
}

aclError createScalar(HostProgram& any) {
  uint64_t value[] = {any.bits(), any.bits()};
  return any.keep(Scalar, aclCreateScalar(any.strays() ? nullptr : value, dataType(any)));
}

aclError createList(HostProgram& any) {
  const aclTensor* members[] = {any.get(Tensor), any.get(Tensor), any.get(Tensor)};
  return any.keep(TensorList, aclCreateTensorList(any.strays() ? nullptr : members, any.in(0, 3)));
}

aclError describe(HostProgram& any) {
  const Layout view(any);
  const int rank = any.strays() ? -1 : static_cast<int>(view.rank);
  return any.keep(Description,
                  aclCreateTensorDesc(dataType(any), rank, view.dims.data(), format(any)));
}

aclError askDescription(HostProgram& any) {
  aclGetTensorDescSize(any.get(Description));
  aclGetTensorDescNumDims(any.get(Description));
  return aclGetTensorDescDimV2(any.get(Description), any.u64(0, 1), any.result<int64_t>());
}

aclError plan(HostProgram& any) {
  aclOpExecutor* executor = nullptr;
  auto* size = any.result<uint64_t>();
  const auto tensor = [&] { return any.get(Tensor); };
  if (const aclError code = any.flag() ? createTensor(any) : ACL_SUCCESS) return code;
  aclnnStatus status = 0;
  switch (any.in(0, 3)) {
    case 0:
      status =
          aclnnAddGetWorkspaceSize(tensor(), tensor(), any.get(Scalar), tensor(), size, &executor);
      break;
    case 1: status = aclnnMulGetWorkspaceSize(tensor(), tensor(), tensor(), size, &executor); break;
    case 2: status = aclnnInplaceMulGetWorkspaceSize(tensor(), tensor(), size, &executor); break;
    default:
      status = aclnnInplaceAddsGetWorkspaceSize(tensor(), any.get(Scalar), any.get(Scalar), size,
                                                &executor);
  }
  return status != 0 ? status : any.keep(Executor, executor);
}

aclError run(HostProgram& any) {
  if (any.flag()) plan(any);
  void* workspace = nullptr;
  const uint64_t bytes = any.size(8192);
  aclrtMalloc(&workspace, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
  const aclnnStatus status = aclnnAdd(any.strays() ? any.deviceAddress() : workspace,
                                      any.u64(bytes), any.get(Executor), any.stream());
  aclrtFree(workspace);
  return status;
}

// clang-format off
constexpr HostCall kAclnnCalls[] = {
  {"aclCreateTensor", createTensor},
  {"aclCreateScalar", createScalar},
  {"aclInitTensor", changeTensor},
  {"aclGetViewShape", askShape},
  CALL(aclSetRawTensorAddr, any.get(Tensor), any.deviceAddress()),
  CALL(aclDestroyTensor, any.oneIn(4) ? any.get(Tensor) : any.get(Scalar)),
  CALL(aclDestroyScalar, any.oneIn(4) ? any.get(Scalar) : any.get(Tensor)),
  MAKE(Array, aclCreateIntArray, any.result<int64_t>(), any.in(0, 8)),
  CALL(aclGetIntArraySize, any.get(Array), any.result<uint64_t>()),
  {"aclCreateTensorList", createList},
  CALL(aclDestroyTensorList, any.get(TensorList)),
  {"aclCreateTensorDesc", describe},
  {"aclGetTensorDescDimV2", askDescription},
  {"aclnnAddGetWorkspaceSize", plan},
  {"aclnnAdd", run},
  CALL(aclSetAclOpExecutorRepeatable, any.get(Executor)),
  CALL(aclDestroyAclOpExecutor, any.get(Executor)),
  CALL(aclSetTensorAddr, any.get(Executor), any.u64(0, 2), any.get(Tensor), any.deviceAddress()),
  CALL(aclSetDynamicTensorAddr, any.get(Executor), any.u64(0, 2), any.u64(0), any.get(TensorList), any.deviceAddress()),
};
// clang-format on

}  // namespace

std::span<const HostCall> aclnnCalls() { return kAclnnCalls; }

}  // namespace foothill::fuzz::host
