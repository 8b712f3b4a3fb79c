// What every callback of an operator may ask. Operator projects compile this as C++11.
#pragma once

// Existing sources use these without including them.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <iostream>
#include <limits>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>
#ifndef FOOTHILL_NO_IMPLIED_CMATH
#include <cmath>
#endif

#include "exe_graph/runtime/tensor.h"
#include "foothill/lent_buffers.h"

namespace gert {

class ContinuousVector {
 public:
  ContinuousVector(const void* data, size_t size) : data_(data), size_(size) {}

  template <class T>
  static std::unique_ptr<uint8_t[]> Create(size_t capacity) {
    return foothill::makeContinuousVector(capacity, sizeof(T));
  }
  const void* GetData() const { return data_; }
  size_t GetSize() const { return size_; }
  size_t GetCapacity() const { return size_; }

 private:
  const void* data_;
  size_t size_;
};

template <class T>
class TypedContinuousVector : public ContinuousVector {
 public:
  using ContinuousVector::ContinuousVector;

  const T* GetData() const { return static_cast<const T*>(ContinuousVector::GetData()); }
};

class ContinuousVectorVector : public ContinuousVector {
 public:
  using ContinuousVector::ContinuousVector;

  const ContinuousVector* Get(size_t index) const {
    return index < GetSize() ? static_cast<const ContinuousVector*>(GetData()) + index : nullptr;
  }
};

/// Each getter gives null for an index past the end.
class RuntimeAttrs {
 public:
  RuntimeAttrs(const void* const* values = nullptr, size_t count = 0)
      : values_(values), count_(count) {}

  size_t GetAttrNum() const { return count_; }
  template <class T>
  const T* GetAttrPointer(size_t index) const {
    return index < count_ ? static_cast<const T*>(values_[index]) : nullptr;
  }
  const int64_t* GetInt(size_t index) const { return GetAttrPointer<int64_t>(index); }
  const float* GetFloat(size_t index) const { return GetAttrPointer<float>(index); }
  const bool* GetBool(size_t index) const { return GetAttrPointer<bool>(index); }
  const char* GetStr(size_t index) const { return GetAttrPointer<char>(index); }
  const TypedContinuousVector<int64_t>* GetListInt(size_t index) const {
    return GetAttrPointer<TypedContinuousVector<int64_t>>(index);
  }
  const TypedContinuousVector<float>* GetListFloat(size_t index) const {
    return GetAttrPointer<TypedContinuousVector<float>>(index);
  }
  const ContinuousVectorVector* GetListListInt(size_t index) const {
    return GetAttrPointer<ContinuousVectorVector>(index);
  }

 private:
  const void* const* values_;
  size_t count_;
};

/// The tensors that one declared input or output stands for.
struct AnchorInstanceInfo {
  size_t start;
  size_t count;

  size_t GetInstanceStart() const { return start; }
  size_t GetInstanceNum() const { return count; }
};

}  // namespace gert

namespace foothill {

/// The inputs or the outputs. Each lookup gives null where there is no such thing.
struct NodeSide {
  gert::Tensor* tensors;
  size_t tensorCount;
  const gert::AnchorInstanceInfo* parameters;
  size_t parameterCount;

  /// Counts the tensors that are present, and each member of a list.
  gert::Tensor* tensor(size_t index) const {
    return index < tensorCount ? tensors + index : nullptr;
  }
  const gert::AnchorInstanceInfo* parameter(size_t index) const {
    return index < parameterCount ? parameters + index : nullptr;
  }
  gert::Tensor* member(size_t index, size_t place = 0) const {
    const bool exists = index < parameterCount && place < parameters[index].count;
    return exists ? tensors + parameters[index].start + place : nullptr;
  }
};

}  // namespace foothill

namespace gert {

struct ComputeNodeInfo {
  const char* type;
  foothill::NodeSide inputs;
  foothill::NodeSide outputs;
  RuntimeAttrs attributes;

  const char* GetNodeType() const { return type; }
  const char* GetNodeName() const { return type; }
  size_t GetInputsNum() const { return inputs.tensorCount; }
  size_t GetOutputsNum() const { return outputs.tensorCount; }
  size_t GetIrInputsNum() const { return inputs.parameterCount; }
  size_t GetIrOutputsNum() const { return outputs.parameterCount; }
  const AnchorInstanceInfo* GetInputInstanceInfo(size_t i) const { return inputs.parameter(i); }
  const AnchorInstanceInfo* GetOutputInstanceInfo(size_t i) const { return outputs.parameter(i); }
  const CompileTimeTensorDesc* GetInputTdInfo(size_t i) const { return inputs.tensor(i); }
  const CompileTimeTensorDesc* GetOutputTdInfo(size_t i) const { return outputs.tensor(i); }
  const RuntimeAttrs* GetAttrs() const { return &attributes; }
};

class ExtendedKernelContext {
 public:
  explicit ExtendedKernelContext(const ComputeNodeInfo& node) : node_(node) {}

  const ComputeNodeInfo* GetComputeNodeInfo() const { return &node_; }
  const char* GetNodeType() const { return node_.type; }
  const char* GetNodeName() const { return node_.type; }
  size_t GetComputeNodeInputNum() const { return node_.GetInputsNum(); }
  size_t GetComputeNodeOutputNum() const { return node_.GetOutputsNum(); }
  const RuntimeAttrs* GetAttrs() const { return node_.GetAttrs(); }

  const AnchorInstanceInfo* GetIrInputInstanceInfo(size_t i) const { return in().parameter(i); }
  const AnchorInstanceInfo* GetIrOutputInstanceInfo(size_t i) const { return out().parameter(i); }

  const CompileTimeTensorDesc* GetInputDesc(size_t i) const { return in().tensor(i); }
  const CompileTimeTensorDesc* GetOutputDesc(size_t i) const { return out().tensor(i); }
  const CompileTimeTensorDesc* GetRequiredInputDesc(size_t i) const { return in().member(i); }
  const CompileTimeTensorDesc* GetOptionalInputDesc(size_t i) const { return in().member(i); }
  const CompileTimeTensorDesc* GetDynamicInputDesc(size_t i, size_t place) const {
    return in().member(i, place);
  }

  const Tensor* GetInputTensor(size_t i) const { return in().tensor(i); }
  const Tensor* GetRequiredInputTensor(size_t i) const { return in().member(i); }
  const Tensor* GetOptionalInputTensor(size_t i) const { return in().member(i); }
  const Tensor* GetDynamicInputTensor(size_t i, size_t place) const {
    return in().member(i, place);
  }

 protected:
  const foothill::NodeSide& in() const { return node_.inputs; }
  const foothill::NodeSide& out() const { return node_.outputs; }

 private:
  const ComputeNodeInfo& node_;
};

}  // namespace gert
