#pragma once

#include <cstdint>

#include "foothill/isa/element_type.h"
#include "foothill/isa/memory.h"
#include "foothill/isa/vector.h"

namespace foothill::isa {

/// One end of a copy: a local tensor, or else global memory.
struct CopyEnd {
  const LocalAddress* local;
  const void* global;
};

/// What every copy has.
struct Transfer {
  CopyEnd target;
  CopyEnd source;
  ElementType type;
  uint32_t elementBits;
};

/// A gap runs from the end of one row to the start of the next. Each call has its own units.
struct CopyRows {
  int64_t count;
  int64_t length;
  int64_t sourceGap;
  int64_t targetGap;
};

/// As on a device, the length is rounded down to whole blocks.
void copyElements(const Transfer& transfer, uint64_t count, Site at);
/// Lengths and gaps are in 32-byte blocks.
void copyBlocks(const Transfer& transfer, const CopyRows& rows, Site at);

/// What to put around each row that enters UB. `left` and `right` count elements.
struct RowPadding {
  bool hasValue;
  uint32_t left;
  uint32_t right;
  uint64_t value;
};

/// Lengths are in bytes. Gaps are in bytes in global memory, and in 32-byte blocks in UB.
void loadPadded(const Transfer& transfer, const CopyRows& rows, const RowPadding& padding, Site at);
void storeUnaligned(const Transfer& transfer, const CopyRows& rows, Site at);
void setPadValue(uint64_t value, Site at);

/// Row-major matrices that become columns, each one block wide.
struct NdToNz {
  int64_t matrices;
  int64_t rows;
  int64_t columns;
  int64_t sourceMatrixStride;  ///< in elements
  int64_t sourceRowStride;     ///< in elements
  int64_t targetColumnStride;  ///< in blocks
  int64_t targetRowStride;     ///< in blocks
  int64_t targetMatrixStride;  ///< in elements
};

void copyNdToNz(const Transfer& transfer, const NdToNz& shape, Site at);
/// From UB to L1: `rows` go to a workspace as for `storeUnaligned`, and `shape` reads them back.
void copyUnalignedToNz(const Transfer& transfer, const CopyRows& rows, const NdToNz& shape,
                       Site at);

/// Columns of 16 elements that become row-major matrices.
struct NzToNd {
  int64_t matrices;
  int64_t rows;
  int64_t columns;
  int64_t sourceMatrixStride;  ///< in units of 256 elements
  int64_t sourceColumnStride;  ///< in units of 16 elements
  int64_t targetRowStride;     ///< in elements
  int64_t targetMatrixStride;  ///< in elements
};

void copyNzToNd(const Transfer& transfer, const NzToNd& shape, Site at);

/// One dimension of a sliced copy, the innermost first. It has the names that kernels use.
struct Slice {
  uint32_t startIndex;
  uint32_t endIndex;  ///< the last element taken
  uint32_t stride;    ///< the gap between two pieces
  uint32_t burstLen;  ///< a piece's length: in blocks in the first dimension, and 1 in the others
  uint32_t shapeValue;

  constexpr Slice() : Slice(0, 31, 0, 1) {}
  constexpr Slice(uint32_t first, uint32_t last, uint32_t gap, uint32_t length, uint32_t size = 0)
      : startIndex(first), endIndex(last), stride(gap), burstLen(length), shapeValue(size) {}
};

void copySlices(const Transfer& transfer, const Slice* target, const Slice* source,
                uint32_t dimensions, Site at);

/// The vector unit's masked copy.
void copyLanes(const VectorOperand& target, const VectorOperand& source, ElementType type,
               const Lanes& lanes, Site at);

void fillGlobal(void* target, ElementType type, uint64_t count, uint64_t value, Site at);

}  // namespace foothill::isa
