// The functions of acl_meta.h.
#include <unistd.h>

#include <algorithm>
#include <atomic>

#include "executor.h"

using namespace foothill::aclnn;

namespace {

using foothill::runtime::rejectIfStrict;

void* aligned(void* address, const char* call) {
  constexpr uintptr_t kAlignment = 32;
  if (const uintptr_t excess = reinterpret_cast<uintptr_t>(address) % kAlignment; excess != 0) {
    rejectIfStrict(call, ACLNN_ERR_PARAM_INVALID,
                   fmt::format("the tensor's address is {} bytes past a multiple of {}; pass an "
                               "aligned address, and the rest as the view's offset",
                               excess, kAlignment));
  }
  return address;
}

Tensor callersTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                     const int64_t* stride, int64_t offset, aclFormat format,
                     const int64_t* storageDims, uint64_t storageDimsNum, void* data) {
  View view = View::dense(std::make_shared<Storage>(Storage{Storage::Place::Caller, data}),
                          op::ToOpDataType(dataType), shapeOf(viewDims, viewDimsNum), offset);
  if (stride != nullptr) view.strides.assign(stride, stride + viewDimsNum);
  Tensor tensor(view, op::ToOpFormat(format));
  if (storageDims != nullptr) tensor.SetStorageShape(shapeOf(storageDims, storageDimsNum));
  return tensor;
}

template <class List>
List* createList(const typename List::Element* members, uint64_t size) {
  for (uint64_t i = 0; i < size; ++i) {
    if (present(members, "value")[i] != nullptr) live(members[i]);
  }
  return createArray<List>(members, size);
}

template <class Handle>
aclnnStatus destroy(const Handle* handle, const char* call = __builtin_FUNCTION()) {
  if (handle == nullptr) return ACLNN_SUCCESS;
  return statusOf(
      [&] {
        findObject(handle, kNoun<Handle>);
        if constexpr (std::is_same_v<Handle, aclTensorList> ||
                      std::is_same_v<Handle, aclScalarList>) {
          std::ranges::for_each(elementsOf(*handle), dropObject);
        }
        dropObject(handle);
      },
      call);
}

void giveNumbers(const std::vector<int64_t>& numbers, int64_t** copy, uint64_t* count) {
  present(copy, "the pointer for the array");
  *present(count, "the pointer for the count") = numbers.size();
  *copy = new int64_t[numbers.size()];
  std::ranges::copy(numbers, *copy);
}

template <class Array>
aclnnStatus giveSize(const Array* array, uint64_t* size, const char* call = __builtin_FUNCTION()) {
  return statusOf([&] { *present(size, "size") = live(array).Size(); }, call);
}

Executor& liveExecutor(aclOpExecutor* executor) {
  return Executor::of(&live(present(executor, "executor", ACLNN_ERR_INNER_NULLPTR)));
}

enum class Side { Inputs, Outputs, Both };

std::vector<CallTensors::Parameter> parametersOf(aclOpExecutor* executor, Side side) {
  const auto& [inputs, outputs] = liveExecutor(executor).callTensors;
  std::vector<CallTensors::Parameter> parameters = side == Side::Outputs ? outputs : inputs;
  if (side == Side::Both) parameters.insert(parameters.end(), outputs.begin(), outputs.end());
  return parameters;
}

void moveTensor(aclOpExecutor* executor, const CallTensors::Parameter& slots, size_t index,
                const aclTensor* tensor, void* address, const char* call) {
  if (index >= slots.size()) refuse("the index {} is not below {}", index, slots.size());
  if (!slots[index]) refuse("the first phase was given no tensor at the index {}", index);
  if (!liveExecutor(executor).repeatable) {
    rejectIfStrict(call, ACLNN_ERR_PARAM_INVALID,
                   "the executor is not repeatable; call aclSetAclOpExecutorRepeatable first");
  }
  Tensor::of(live(tensor)).storage->address = aligned(address, call);
  slots[index]->address = address;
}

aclnnStatus setAddress(Side side, aclOpExecutor* executor, size_t index, const aclTensor* tensor,
                       void* address, const char* call = __builtin_FUNCTION()) {
  return statusOf(
      [&] {
        CallTensors::Parameter slots;
        for (const CallTensors::Parameter& parameter : parametersOf(executor, side)) {
          slots.insert(slots.end(), parameter.begin(), parameter.end());
        }
        moveTensor(executor, slots, index, present(tensor, "tensor", ACLNN_ERR_INNER_NULLPTR),
                   address, call);
      },
      call);
}

aclnnStatus setMemberAddress(Side side, aclOpExecutor* executor, size_t irIndex, size_t index,
                             const aclTensorList* tensors, void* address,
                             const char* call = __builtin_FUNCTION()) {
  return statusOf(
      [&] {
        const std::vector<CallTensors::Parameter> parameters = parametersOf(executor, side);
        const aclTensorList& list = live(present(tensors, "tensors", ACLNN_ERR_INNER_NULLPTR));
        if (irIndex >= parameters.size() || index >= list.Size()) {
          refuse("the call has no member {} of a parameter {}", index, irIndex);
        }
        moveTensor(executor, parameters[irIndex], index, list[index], address, call);
      },
      call);
}

enum class Phase { Fresh, Initialised, Finalised };
std::atomic<Phase> phase = Phase::Fresh;

}  // namespace

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t* stride, int64_t offset, aclFormat format,
                           const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData) {
  return resultOf([&] {
    return create<aclTensor, Tensor>(callersTensor(viewDims, viewDimsNum, dataType, stride, offset,
                                                   format, storageDims, storageDimsNum,
                                                   aligned(tensorData, "aclCreateTensor")));
  });
}

aclnnStatus aclInitTensor(aclTensor* tensor, const int64_t* viewDims, uint64_t viewDimsNum,
                          aclDataType dataType, const int64_t* stride, int64_t offset,
                          aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                          void* tensorData) {
  return statusOf([&] {
    static_cast<Tensor&>(live(tensor)) =
        callersTensor(viewDims, viewDimsNum, dataType, stride, offset, format, storageDims,
                      storageDimsNum, aligned(tensorData, "aclInitTensor"));
  });
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
  return resultOf([&] { return createScalar(value, op::ToOpDataType(dataType)); });
}

aclIntArray* aclCreateIntArray(const int64_t* value, uint64_t size) {
  return resultOf([&] { return createArray<aclIntArray>(value, size); });
}

aclFloatArray* aclCreateFloatArray(const float* value, uint64_t size) {
  return resultOf([&] { return createArray<aclFloatArray>(value, size); });
}

aclBoolArray* aclCreateBoolArray(const bool* value, uint64_t size) {
  return resultOf([&] { return createArray<aclBoolArray>(value, size); });
}

aclTensorList* aclCreateTensorList(const aclTensor* const* value, uint64_t size) {
  return resultOf([&] { return createList<aclTensorList>(value, size); });
}

aclScalarList* aclCreateScalarList(const aclScalar* const* value, uint64_t size) {
  return resultOf([&] { return createList<aclScalarList>(value, size); });
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) { return destroy(tensor); }
aclnnStatus aclDestroyScalar(const aclScalar* scalar) { return destroy(scalar); }
aclnnStatus aclDestroyIntArray(const aclIntArray* array) { return destroy(array); }
aclnnStatus aclDestroyFloatArray(const aclFloatArray* array) { return destroy(array); }
aclnnStatus aclDestroyBoolArray(const aclBoolArray* array) { return destroy(array); }
aclnnStatus aclDestroyTensorList(const aclTensorList* list) { return destroy(list); }
aclnnStatus aclDestroyScalarList(const aclScalarList* list) { return destroy(list); }

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** dims, uint64_t* count) {
  return statusOf(
      [&] { giveNumbers(op::ToShapeVector(live(tensor).GetViewShape()), dims, count); });
}

aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** dims, uint64_t* count) {
  return statusOf(
      [&] { giveNumbers(op::ToShapeVector(live(tensor).GetStorageShape()), dims, count); });
}

aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** strides, uint64_t* count) {
  return statusOf([&] { giveNumbers(live(tensor).GetViewStrides(), strides, count); });
}

aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
  return statusOf([&] { *present(offset, "offset") = live(tensor).GetViewOffset(); });
}

aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
  return statusOf(
      [&] { *present(format, "format") = op::ToAclFormat(live(tensor).GetViewFormat()); });
}

aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
  return statusOf(
      [&] { *present(dataType, "dataType") = op::ToAclDataType(live(tensor).GetDataType()); });
}

aclnnStatus aclGetRawTensorAddr(const aclTensor* tensor, void** addr) {
  return statusOf([&] { *present(addr, "addr") = live(tensor).GetStorageAddr(); });
}

aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) {
  return statusOf(
      [&] { Tensor::of(live(tensor)).storage->address = aligned(addr, "aclSetRawTensorAddr"); });
}

aclnnStatus aclGetIntArraySize(const aclIntArray* array, uint64_t* size) {
  return giveSize(array, size);
}

aclnnStatus aclGetFloatArraySize(const aclFloatArray* array, uint64_t* size) {
  return giveSize(array, size);
}

aclnnStatus aclGetBoolArraySize(const aclBoolArray* array, uint64_t* size) {
  return giveSize(array, size);
}

aclnnStatus aclGetTensorListSize(const aclTensorList* list, uint64_t* size) {
  return giveSize(list, size);
}

aclnnStatus aclGetScalarListSize(const aclScalarList* list, uint64_t* size) {
  return giveSize(list, size);
}

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
  return statusOf([&] { liveExecutor(executor).repeatable = true; });
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) {
  return statusOf([&] {
    liveExecutor(executor);
    dropObject(executor);
  });
}

aclnnStatus aclSetInputTensorAddr(aclOpExecutor* executor, size_t index, aclTensor* tensor,
                                  void* addr) {
  return setAddress(Side::Inputs, executor, index, tensor, addr);
}

aclnnStatus aclSetOutputTensorAddr(aclOpExecutor* executor, size_t index, aclTensor* tensor,
                                   void* addr) {
  return setAddress(Side::Outputs, executor, index, tensor, addr);
}

aclnnStatus aclSetTensorAddr(aclOpExecutor* executor, size_t index, aclTensor* tensor, void* addr) {
  return setAddress(Side::Both, executor, index, tensor, addr);
}

aclnnStatus aclSetDynamicInputTensorAddr(aclOpExecutor* executor, size_t irIndex,
                                         size_t relativeIndex, aclTensorList* tensors, void* addr) {
  return setMemberAddress(Side::Inputs, executor, irIndex, relativeIndex, tensors, addr);
}

aclnnStatus aclSetDynamicOutputTensorAddr(aclOpExecutor* executor, size_t irIndex,
                                          size_t relativeIndex, aclTensorList* tensors,
                                          void* addr) {
  return setMemberAddress(Side::Outputs, executor, irIndex, relativeIndex, tensors, addr);
}

aclnnStatus aclSetDynamicTensorAddr(aclOpExecutor* executor, size_t irIndex, size_t relativeIndex,
                                    aclTensorList* tensors, void* addr) {
  return setMemberAddress(Side::Both, executor, irIndex, relativeIndex, tensors, addr);
}

aclnnStatus aclnnInit(const char* configPath) {
  return statusOf([&] {
    if (configPath != nullptr && *configPath != '\0' && access(configPath, R_OK) != 0) {
      refuse("{} cannot be read", configPath);
    }
    if (phase.exchange(Phase::Initialised) == Phase::Initialised)
      refuse("aclnnInit was called already");
  });
}

aclnnStatus aclnnFinalize() {
  return statusOf([] {
    if (phase.exchange(Phase::Finalised) != Phase::Finalised) return;
    rejectIfStrict("aclnnFinalize", ACLNN_ERR_PARAM_INVALID, "it was called already");
  });
}
