// The 950's copies: with outer loops, without padding between rows, and along several axes.
#pragma once

#include <cstdint>

#include "foothill/isa/copy.h"

namespace foothill::isa {

enum class LoopPath : uint8_t { UbToGlobal, GlobalToUb, GlobalToL1 };

/// Strides are in bytes, from start to start.
struct CopyLoop {
  uint64_t count;
  uint64_t sourceStride;
  uint64_t targetStride;
};

/// From now on, two loops repeat each DataCopy and DataCopyPad on this path.
void setLoopMode(LoopPath path, const CopyLoop& inner, const CopyLoop& outer, Site at);
void resetLoopMode(LoopPath path, Site at);

/// As `loadPadded` and `storeUnaligned`, but on the chip each row starts where the last one ends.
/// A load fills up only its last block.
void loadCompactly(const Transfer& transfer, const CopyRows& rows, const RowPadding& padding,
                   Site at);
void storeCompactly(const Transfer& transfer, const CopyRows& rows, Site at);

/// In bytes. A pitch runs from the start of one row to that of the next, and may be zero.
struct PitchedRows {
  int64_t count;
  int64_t length;
  int64_t sourcePitch;
  int64_t targetPitch;
};

/// A DataCopyPad in either direction; a store ignores `padding`. On the chip, the pitch is a
/// multiple of 32, or else the length, which makes the copy compact. With no value, the
/// filler is the row's first element.
void copyPitchedRows(const Transfer& transfer, const PitchedRows& rows, const RowPadding& padding,
                     Site at);

/// All of these count elements.
struct CopyAxis {
  uint64_t sourceStride;  ///< its low 40 bits count, so it may also step backwards
  uint32_t targetStride;
  uint32_t size;
  uint32_t left;  ///< of padding, as is the next
  uint32_t right;
};

inline constexpr uint32_t kMostCopyAxes = 5;

struct AxisCopy {
  CopyAxis axes[kMostCopyAxes];  ///< the innermost first
  uint32_t axisCount;
  bool padsWithNearest;  ///< and otherwise with `padValue`
  uint64_t padValue;
};

/// The NDDMA copy, from global memory to UB.
void copyAlongAxes(const Transfer& transfer, const AxisCopy& shape, Site at);
/// That unit's cache is not modelled, so this only checks the call.
void invalidateAxisCopyCache(Site at);

}  // namespace foothill::isa
