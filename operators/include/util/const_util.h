// Reads an input whose value the host has. Operator projects compile this as C++11.
#pragma once

#include "log/log.h"

namespace foothill {

/// Calls `use` with each element. False unless the host has them, and they are integers.
template <class Use>
bool forEachConstant(const gert::Tensor* tensor, const Use& use) {
  if (tensor == nullptr || (tensor->GetShapeSize() != 0 && tensor->GetAddr() == nullptr)) {
    return false;
  }
  for (int64_t i = 0; i < tensor->GetShapeSize(); ++i) {
    switch (tensor->GetDataType()) {
      case ge::DT_INT32: use(tensor->GetData<int32_t>()[i]); break;
      case ge::DT_UINT32: use(tensor->GetData<uint32_t>()[i]); break;
      case ge::DT_INT64:
      case ge::DT_UINT64: use(tensor->GetData<int64_t>()[i]); break;
      default: return false;
    }
  }
  return true;
}

}  // namespace foothill

namespace Ops {
namespace Base {

template <class Stored, class T>
void GetValueToInteger(const gert::Tensor* tensor, T& value) {
  value = static_cast<T>(*tensor->GetData<Stored>());
}

template <class Stored>
void GetValueToShape(const gert::Tensor* tensor, gert::Shape& shape) {
  shape.SetScalar();
  for (int64_t i = 0; i < tensor->GetShapeSize(); ++i)
    shape.AppendDim(tensor->GetData<Stored>()[i]);
}

/// Some callers name the type of their context.
template <class Context = gert::ExtendedKernelContext>
bool GetConstIntToShape(const gert::ExtendedKernelContext* context, int64_t input,
                        gert::Shape& shape) {
  shape.SetScalar();
  return foothill::forEachConstant(context->GetInputTensor(static_cast<size_t>(input)),
                                   [&](int64_t dim) { shape.AppendDim(dim); });
}

/// The first element.
template <class T>
bool GetConstInt(const gert::ExtendedKernelContext* context, int64_t input, T& value) {
  gert::Shape values;
  if (!GetConstIntToShape(context, input, values) || values.IsScalar()) return false;
  value = static_cast<T>(values[0]);
  return true;
}

}  // namespace Base
}  // namespace Ops
