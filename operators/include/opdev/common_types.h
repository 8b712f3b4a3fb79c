// The insides of the objects of acl_meta.h, for hand-written aclnn functions. Only the library
// creates them.
#pragma once

#include <complex>
#include <cstdint>

#include "aclnn/acl_meta.h"
#include "opdev/op_errno.h"
#include "opdev/shape_utils.h"

struct aclTensor {
  op::DataType GetDataType() const { return type_; }
  const op::Shape& GetViewShape() const { return viewShape_; }
  const op::Shape& GetStorageShape() const { return storageShape_; }
  const op::Shape& GetOriginalShape() const { return originalShape_; }
  const op::Strides& GetViewStrides() const { return strides_; }
  int64_t GetViewOffset() const { return offset_; }
  op::Format GetViewFormat() const { return viewFormat_; }
  op::Format GetStorageFormat() const { return storageFormat_; }
  op::Format GetOriginalFormat() const { return originalFormat_; }

  int64_t Numel() const { return viewShape_.GetShapeSize(); }
  int64_t Size() const { return Numel(); }
  bool IsEmpty() const { return Numel() == 0; }

  /// The start of the storage, and the first element. Null for a tensor in the workspace.
  void* GetStorageAddr() const;
  void* GetData() const;

  /// Reinterprets the elements.
  void SetDataType(op::DataType type) { type_ = type; }
  /// Makes the view contiguous.
  void SetViewShape(const op::Shape& shape) {
    viewShape_ = shape;
    op::ToContiguousStrides(shape, strides_);
  }
  void SetStorageShape(const op::Shape& shape) const { storageShape_ = shape; }
  void SetOriginalShape(const op::Shape& shape) const { originalShape_ = shape; }
  void SetViewStrides(const op::Strides& strides) { strides_ = strides; }
  void SetViewOffset(int64_t offset) const { offset_ = offset; }
  void SetViewFormat(op::Format format) { viewFormat_ = format; }
  void SetStorageFormat(op::Format format) { storageFormat_ = format; }
  void SetOriginalFormat(op::Format format) { originalFormat_ = format; }

  /// Moves every view of the tensor's storage to this device memory.
  void SetStorageAddr(void* address) const;
  bool IsFromWorkspace() const;
  /// `SetStorageAddr` is what takes a tensor out of the workspace.
  void SetFromWorkspace(bool /*fromWorkspace*/) const {}

  /// These fill a tensor from `AllocHostTensor`, converting to `type`, which must be its own.
  template <class T>
  void SetData(int64_t index, T value, op::DataType type) {
    store(index, &value, foothill::aclnn::kDataType<T>, 1, type);
  }
  template <class T>
  void SetData(const T* values, uint64_t size, op::DataType type) {
    store(0, values, foothill::aclnn::kDataType<T>, size, type);
  }
#define FOOTHILL_SET_DATA(Name, T)                                          \
  void Set##Name##Data(const T* values, uint64_t size, op::DataType type) { \
    SetData(values, size, type);                                            \
  }
  FOOTHILL_SET_DATA(Bool, bool)
  FOOTHILL_SET_DATA(Int, int64_t)
  FOOTHILL_SET_DATA(Float, float)
  FOOTHILL_SET_DATA(Fp16, op::fp16_t)
  FOOTHILL_SET_DATA(Bf16, op::bfloat16)
#undef FOOTHILL_SET_DATA

  foothill::aclnn::Text ToString() const;

 protected:
  aclTensor() = default;

 private:
  void store(int64_t index, const void* values, op::DataType from, uint64_t count, op::DataType to);

  op::DataType type_ = ge::DT_UNDEFINED;
  op::Shape viewShape_;
  mutable op::Shape storageShape_;
  mutable op::Shape originalShape_;
  op::Strides strides_;
  mutable int64_t offset_ = 0;
  op::Format viewFormat_ = ge::FORMAT_ND;
  op::Format storageFormat_ = ge::FORMAT_ND;
  op::Format originalFormat_ = ge::FORMAT_ND;
};

struct aclScalar {
  aclScalar(const void* value, op::DataType type);

  op::DataType GetDataType() const { return type_; }
  const void* GetData() const { return bytes_; }
  size_t Size() const { return op::TypeSize(type_); }

  float ToFloat() const { return to<float>(); }
  double ToDouble() const { return to<double>(); }
  bool ToBool() const { return to<bool>(); }
  int8_t ToInt8() const { return to<int8_t>(); }
  int16_t ToInt16() const { return to<int16_t>(); }
  int32_t ToInt32() const { return to<int32_t>(); }
  int64_t ToInt64() const { return to<int64_t>(); }
  uint8_t ToUint8() const { return to<uint8_t>(); }
  uint16_t ToUint16() const { return to<uint16_t>(); }
  uint32_t ToUint32() const { return to<uint32_t>(); }
  uint64_t ToUint64() const { return to<uint64_t>(); }
  op::fp16_t ToFp16() const { return to<op::fp16_t>(); }
  std::complex<float> ToComplex64() const { return toComplex<float>(ge::DT_COMPLEX64); }
  std::complex<double> ToComplex128() const { return toComplex<double>(ge::DT_COMPLEX128); }
  op::bfloat16 ToBf16() const { return to<op::bfloat16>(); }

  /// Whether the value lies outside the range of `T`.
  template <class T>
  bool CheckOverflows() const {
    return overflows(foothill::aclnn::kDataType<T>);
  }

  foothill::aclnn::Text ToString() const;

 private:
  template <class T>
  T to() const {
    T value{};
    convert(&value, foothill::aclnn::kDataType<T>);
    return value;
  }

  template <class T>
  std::complex<T> toComplex(op::DataType type) const {
    std::complex<T> value;
    convert(&value, type);
    return value;
  }

  void convert(void* target, op::DataType type) const;
  bool overflows(op::DataType type) const;

  op::DataType type_;
  alignas(8) unsigned char bytes_[16] = {};
};

template <class T>
struct aclArray {
  using Element = T;

  uint64_t Size() const { return size_; }
  const T* GetData() const { return elements_; }
  T& operator[](uint64_t index) { return elements_[index]; }
  const T& operator[](uint64_t index) const { return elements_[index]; }

  foothill::aclnn::Text ToString() const;

 protected:
  T* elements_ = nullptr;
  uint64_t size_ = 0;
};

struct aclIntArray : aclArray<int64_t> {};
struct aclFloatArray : aclArray<float> {};
struct aclBoolArray : aclArray<bool> {};
struct aclTensorList : aclArray<const aclTensor*> {};
struct aclScalarList : aclArray<const aclScalar*> {};

namespace op {

/// Whether the elements lie in order with no gap, at whatever offset.
bool IsContiguous(const aclTensor* tensor);
/// Whether every element of the view lies in the storage.
bool Validate(const aclTensor* tensor);

template <class Object>
auto ToString(const Object* object) -> decltype(object->ToString()) {
  return object == nullptr ? foothill::aclnn::Text{"null"} : object->ToString();
}

}  // namespace op
