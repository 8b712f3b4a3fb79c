#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "opdev/common_types.h"

namespace foothill::aclnn {

/// The memory that the views of a tensor share.
struct Storage {
  enum class Place : uint8_t {
    Caller,     ///< the caller's device memory
    Workspace,  ///< placed when the executor runs
    Host,       ///< constants of the first phase
  };

  Place place;
  void* address = nullptr;
  std::vector<std::byte> constants;
};

/// Which elements of a storage a step uses. Steps keep these, so that a tensor may be changed or
/// destroyed once it has been used.
struct View {
  std::shared_ptr<Storage> storage;
  op::DataType type;
  op::Shape shape;
  op::Strides strides;
  int64_t offset = 0;

  static View dense(std::shared_ptr<Storage> storage, op::DataType type, const op::Shape& shape,
                    int64_t offset = 0);
  /// A dense view of new storage in the workspace.
  static View temporary(op::DataType type, const op::Shape& shape);

  bool isEmpty() const { return shape.GetShapeSize() == 0; }
  bool isDense() const;
  /// From the start of the storage to the first element, and from there past the last.
  uint64_t firstByte() const;
  uint64_t extentBytes() const;

  /// Repeats elements by NumPy's rule, or throws.
  View broadcastTo(const op::Shape& target) const;
  /// Throws unless sizes, strides and offset are sound.
  void validate() const;

  bool operator==(const View&) const = default;
};

struct Tensor : aclTensor {
  Tensor(const View& view, op::Format format);

  static const Tensor& of(const aclTensor& tensor) { return static_cast<const Tensor&>(tensor); }

  std::shared_ptr<Storage> storage;
};

/// Makes the tensor a contiguous one of this shape.
void setShapes(aclTensor& tensor, const op::Shape& shape);

/// Throws if the tensor is null or unsound.
View viewOf(const aclTensor* tensor);

/// Whether its storage is in a blocked format, whose shape differs from that of the view.
bool isBlocked(const aclTensor* tensor);
/// As `viewOf`, but for a blocked format the whole storage, padding included.
View storedView(const aclTensor* tensor);
/// `count` values, converted, as a view of host constants.
View constantsOf(const void* values, op::DataType from, uint64_t count, op::DataType type);

/// Rejects a rank that a shape cannot hold.
op::Shape shapeOf(const int64_t* dims, uint64_t rank);

/// A negative axis counts from the end.
size_t axisAt(int64_t axis, size_t rank);

aclScalar* createScalar(const void* value, op::DataType type);

}  // namespace foothill::aclnn
