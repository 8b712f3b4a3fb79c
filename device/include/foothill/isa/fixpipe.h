// The ways out of L0C, and the small memories that feed them.
#pragma once

#include <cstdint>

#include "foothill/isa/cube.h"

/// What happens to a sum on its way out of L0C. The modes with a V take a scale for each column.
enum QuantMode_t : uint8_t {
  NoQuant,
  F322F16,
  F322BF16,
  DEQF16,
  VDEQF16,
  QF322B8_PRE,
  VQF322B8_PRE,
  REQ8,
  VREQ8,
  // Only the 950 has these, and code for all chips names them.
  QF322F16_PRE,
  VQF322F16_PRE,
  QF322BF16_PRE,
  VQF322BF16_PRE,
  QF322F32_PRE,
  VQF322F32_PRE,
  QF322FP8_PRE,
  VQF322FP8_PRE,
  QF322HIF8_PRE,
  VQF322HIF8_PRE,
  QF322HIF8_PRE_HYBRID,
  VQF322HIF8_PRE_HYBRID,
  QS322BF16_PRE,
  VQS322BF16_PRE,
};

namespace foothill::isa {

enum class SumLayout : uint8_t {
  Fractal,
  SplitFractal,  ///< floats in columns of 8, not 16
  RowMajor,
  ColumnMajor,
};

/// Further matrices of a row-major or column-major store.
struct MatrixBatch {
  uint32_t count;
  uint32_t sourceStride;  ///< in fractals, or on the 950's own paths in rows of a fractal
  uint32_t targetStride;  ///< in elements
};

struct SumStore {
  uint32_t m;
  uint32_t n;
  uint32_t sourceStride;  ///< rows from one column of fractals to the next
  uint32_t targetStride;  ///< elements from row to row, or else 32-byte blocks between columns
  SumLayout layout;
  QuantMode_t quantization;
  bool relu;
  uint32_t unitFlag;
};

/// Fixpipe. `scales` is in L1, and may be null.
void storeSums(CopyEnd target, ElementType targetType, TypedAddress source, const SumStore& store,
               const MatrixBatch& batch, uint64_t scale, const LocalAddress* scales, Site at);

/// DataCopy, which takes the batch and the scales from the registers below. `elementwise` is 1 to
/// add a matrix in L1, and 2 to subtract it.
void copySums(CopyEnd target, ElementType targetType, TypedAddress source, const SumStore& store,
              bool clip, uint32_t elementwise, Site at);

/// What the 950 adds to a store.
struct SumRoute {
  bool toUb;               ///< what the call says of its target, which must be true to it
  uint32_t split;          ///< 1 gives each vector core half of the rows, and 2 of the columns
  uint32_t vectorCore;     ///< whose UB it is, if there is no split
  uint32_t sourceRowStep;  ///< of a column-major store: 1 takes every row
};

/// The 950's forms of `storeSums` and `copySums`, into global memory, L1 or UB. For every layout,
/// `store.targetStride` counts elements.
void storeRoutedSums(CopyEnd target, ElementType targetType, TypedAddress source,
                     const SumStore& store, const SumRoute& route, const MatrixBatch& batch,
                     uint64_t scale, const LocalAddress* scales, Site at);
void copyRoutedSums(CopyEnd target, ElementType targetType, TypedAddress source,
                    const SumStore& store, const SumRoute& route, Site at);

void setStoreBatch(const MatrixBatch& batch, Site at);
void setStoreScale(uint64_t scale, Site at);
void setStoreScales(const LocalAddress& scales, bool clearUnitFlags, Site at);
void setStoreClip(uint64_t limit, Site at);
void setStoreOperand(TypedAddress operand, uint32_t stride, Site at);

}  // namespace foothill::isa
