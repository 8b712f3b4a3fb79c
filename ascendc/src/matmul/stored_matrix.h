#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/ascendc/highlevel/matmul/object.h"
#include "foothill/device/call.h"
#include "foothill/device/matrix_product.h"
#include "matmul/rules.h"

namespace foothill::matmul {

using device::Access;
using device::AccessKind;
using device::Call;
using device::Space;

struct Range {
  uint32_t first;
  uint32_t count;
};

/// How a matrix lies in memory. A line is a row, or a column if the matrix is transposed.
struct Storage {
  ElementType type;
  bool transposed = false;
  /// Zero for ND. For NZ, lines are cut into pieces of this length, and each line's first piece
  /// comes before any second piece.
  uint32_t piece = 0;
  uint64_t stride = 0;   ///< elements from line to line, or for NZ from piece to piece of a line
  uint32_t padding = 0;  ///< elements after each ND line that are written too
};

/// A matrix, or a part of one, in the memory of the current core or in GM.
class StoredMatrix {
 public:
  /// `name` is the operand's, for reports. A scalar stands for every element.
  StoredMatrix(const Call& call, const char* name, const Location& location, const Storage& storage,
               uint32_t rows, uint32_t columns);

  uint32_t rows() const { return rows_; }
  uint32_t columns() const { return columns_; }
  const Storage& storage() const { return storage_; }
  bool isScalar() const { return isScalar_; }
  Space space() const { return space_; }
  std::byte* data() const { return data_; }

  /// In NZ, the part must start where a piece does.
  StoredMatrix part(Range rows, Range columns) const;
  StoredMatrix advanced(uint64_t elements) const;

  /// The length of a line, with all that pads it.
  uint64_t paddedLine() const;
  device::Footprint footprint() const;
  /// From the first element to where a matrix of the same layout could follow.
  uint64_t elementsSpanned() const;

  /// `bind` checks alignment and bounds, and a write to GM obeys the atomic mode. `access` only
  /// describes.
  Access bind(const Call& call, AccessKind kind) const;
  Access access(AccessKind kind) const;

  device::OutputMatrix view() const;
  device::InputMatrix inputView() const;

 private:
  uint64_t lines() const { return storage_.transposed ? columns_ : rows_; }
  uint64_t bytesOf(uint64_t elements) const;

  const char* name_;
  Storage storage_;
  uint32_t rows_;
  uint32_t columns_;
  bool isScalar_;
  Space space_ = Space::Global;
  isa::LocalAddress local_;
  bool isInside_ = false;  ///< whether it starts after the kernel's tensor does
  std::byte* data_;
};

}  // namespace foothill::matmul
