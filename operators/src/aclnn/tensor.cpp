#include "tensor.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <span>

#include "data_types.h"
#include "foothill/device/align.h"
#include "objects.h"
#include "strided.h"

namespace foothill::aclnn {

View View::dense(std::shared_ptr<Storage> storage, op::DataType type, const op::Shape& shape,
                 int64_t offset) {
  View view{std::move(storage), type, shape, {}, offset};
  op::ToContiguousStrides(shape, view.strides);
  return view;
}

View View::temporary(op::DataType type, const op::Shape& shape) {
  return dense(std::make_shared<Storage>(Storage{Storage::Place::Workspace}), type, shape);
}

bool View::isDense() const {
  if (isEmpty()) return true;
  int64_t expected = 1;
  for (size_t axis = strides.size(); axis-- > 0; expected *= shape[axis]) {
    if (shape[axis] != 1 && strides[axis] != expected) return false;
  }
  return true;
}

uint64_t View::firstByte() const { return offset * elementBits(type) / 8; }

uint64_t View::extentBytes() const {
  if (isEmpty()) return 0;
  uint64_t elements = 1;
  for (size_t axis = 0; axis < strides.size(); ++axis) {
    elements += (shape[axis] - 1) * strides[axis];
  }
  return device::divideUp(elements * elementBits(type), 8);
}

View View::broadcastTo(const op::Shape& target) const {
  op::Shape common;
  if (!op::BroadcastInferShape(shape, target, common) || common != target) {
    refuse("the shape {} does not broadcast to {}", describe(shape), describe(target));
  }
  View view{storage, type, target, op::Strides(target.GetDimNum()), offset};
  const size_t lead = target.GetDimNum() - shape.GetDimNum();
  for (size_t axis = 0; axis < strides.size(); ++axis) {
    if (shape[axis] != 1) view.strides[lead + axis] = strides[axis];
  }
  return view;
}

void View::validate() const {
  // Larger than any memory, yet small enough that a size in bits cannot overflow 64 bits.
  constexpr double kMostElements = 0x1p52;
  bool sound = offset >= 0 && strides.size() == shape.GetDimNum();
  double elements = 1;
  auto reach = static_cast<double>(offset);
  for (size_t axis = 0; sound && axis < strides.size(); ++axis) {
    sound = shape[axis] >= 0 && strides[axis] >= 0;
    const double size = std::max<double>(shape[axis], 1);
    elements *= size;
    reach += (size - 1) * static_cast<double>(strides[axis]);
  }
  if (!sound || elements > kMostElements || reach > kMostElements) {
    refuse("no tensor has the shape {}, the strides {} and the offset {}", describe(shape),
           describe(strides), offset);
  }
}

Tensor::Tensor(const View& view, op::Format format) : storage(view.storage) {
  view.validate();
  SetDataType(view.type);
  setShapes(*this, view.shape);
  SetViewStrides(view.strides);
  SetViewOffset(view.offset);
  SetViewFormat(format);
  SetStorageFormat(format);
  SetOriginalFormat(format);
}

void setShapes(aclTensor& tensor, const op::Shape& shape) {
  tensor.SetViewShape(shape);
  tensor.SetStorageShape(shape);
  tensor.SetOriginalShape(shape);
}

View viewOf(const aclTensor* tensor) {
  const Tensor& source = Tensor::of(*present(tensor, "a tensor"));
  View view{source.storage, source.GetDataType(), source.GetViewShape(), source.GetViewStrides(),
            source.GetViewOffset()};
  view.validate();
  return view;
}

bool isBlocked(const aclTensor* tensor) {
  return tensor != nullptr && op::IsPrivateFormat(tensor->GetStorageFormat());
}

View storedView(const aclTensor* tensor) {
  View view = viewOf(tensor);
  if (!isBlocked(tensor)) return view;
  return View::dense(view.storage, view.type, tensor->GetStorageShape(), view.offset);
}

View constantsOf(const void* values, op::DataType from, uint64_t count, op::DataType type) {
  const auto storage = std::make_shared<Storage>(Storage{Storage::Place::Host});
  View view = View::dense(storage, type, {static_cast<int64_t>(count)});
  storage->constants.resize(view.extentBytes());
  storage->address = storage->constants.data();
  convertDense(storage->address, type, count == 0 ? values : present(values, "value"), from, count);
  return view;
}

op::Shape shapeOf(const int64_t* dims, uint64_t rank) {
  if (rank > op::MAX_DIM_NUM) refuse("{} dimensions are more than {}", rank, op::MAX_DIM_NUM);
  op::Shape shape;
  if (rank != 0) op::ToShape(present(dims, "the list of dimensions"), rank, shape);
  return shape;
}

size_t axisAt(int64_t axis, size_t rank) {
  const auto count = static_cast<int64_t>(rank);
  if (axis < -count || axis >= count) refuse("{} dimensions have no axis {}", rank, axis);
  return axis < 0 ? axis + count : axis;
}

aclScalar* createScalar(const void* value, op::DataType type) {
  if (elementBits(type) == 0) refuse("a scalar cannot have the type {}", describe(type));
  return create<aclScalar>(present(value, "value"), type);
}

}  // namespace foothill::aclnn

using namespace foothill::aclnn;

void* aclTensor::GetStorageAddr() const { return Tensor::of(*this).storage->address; }

void* aclTensor::GetData() const {
  auto* start = static_cast<std::byte*>(GetStorageAddr());
  return start == nullptr ? nullptr : start + (offset_ * foothill::elementBits(type_) / 8);
}

void aclTensor::SetStorageAddr(void* address) const {
  Storage& storage = *Tensor::of(*this).storage;
  if (address == nullptr && storage.place == Storage::Place::Workspace) return;
  storage.place = Storage::Place::Caller;
  storage.address = address;
}

bool aclTensor::IsFromWorkspace() const {
  return Tensor::of(*this).storage->place == Storage::Place::Workspace;
}

void aclTensor::store(int64_t index, const void* values, op::DataType from, uint64_t count,
                      op::DataType to) {
  statusOf(
      [&] {
        const View view = storedView(this);
        const int64_t size = view.shape.GetShapeSize();
        if (view.storage->place != Storage::Place::Host || to != view.type || index < 0 ||
            index > size || count > static_cast<uint64_t>(size - index) ||
            view.firstByte() + (size * op::TypeSize(to)) > view.storage->constants.size()) {
          refuse("{} elements of {} from index {} on need a host tensor that holds them, not {}",
                 count, describe(to), index, ToString().GetString());
        }
        convertDense(static_cast<std::byte*>(GetData()) + (index * op::TypeSize(to)), to,
                     present(values, "value"), from, count);
      },
      "SetData");
}

Text aclTensor::ToString() const {
  return toText(fmt::format("{} {} {}, strides {}, offset {}", describe(type_),
                            describe(viewFormat_), describe(viewShape_), describe(strides_),
                            offset_));
}

bool op::IsContiguous(const aclTensor* tensor) {
  return resultOf([&] { return viewOf(tensor).isDense(); });
}

bool op::Validate(const aclTensor* tensor) {
  if (tensor == nullptr) return false;
  const op::Shape& shape = tensor->GetViewShape();
  const op::Strides& strides = tensor->GetViewStrides();
  if (strides.size() != shape.GetDimNum()) return false;
  int64_t lowest = tensor->GetViewOffset();
  int64_t highest = lowest;
  for (size_t axis = 0; axis < strides.size(); ++axis) {
    if (shape.GetDim(axis) == 0) return true;
    (strides[axis] < 0 ? lowest : highest) += (shape.GetDim(axis) - 1) * strides[axis];
  }
  return lowest >= 0 && highest < tensor->GetStorageShape().GetShapeSize();
}

aclScalar::aclScalar(const void* value, op::DataType type) : type_(type) {
  std::memcpy(bytes_, value, foothill::device::divideUp(foothill::elementBits(type), 8));
}

void aclScalar::convert(void* target, op::DataType type) const {
  statusOf([&] { convertDense(target, type, bytes_, type_, 1); }, "aclScalar");
}

bool aclScalar::overflows(op::DataType type) const {
  aclScalar narrowed = *this;
  convert(narrowed.bytes_, type);
  narrowed.type_ = type;
  if (op::IsIntegralType(type)) return narrowed.ToDouble() != std::trunc(ToDouble());
  return std::isinf(narrowed.ToDouble()) && !std::isinf(ToDouble());
}

Text aclScalar::ToString() const {
  return toText(fmt::format("{} {}", describe(type_), ToDouble()));
}

template <class T>
Text aclArray<T>::ToString() const {
  return toText(fmt::format("[{}]", fmt::join(std::span(elements_, size_), ", ")));
}

template Text aclArray<int64_t>::ToString() const;
template Text aclArray<float>::ToString() const;
template Text aclArray<bool>::ToString() const;
