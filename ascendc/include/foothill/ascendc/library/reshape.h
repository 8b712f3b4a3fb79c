// High-level calls that move elements and leave their values alone.
#pragma once

#include <cstdint>

#include "foothill/isa/data_format.h"
#include "foothill/isa/element_type.h"
#include "foothill/isa/memory.h"

namespace foothill::isa {

struct MovedTensors {
  ElementType type;
  const LocalAddress* dst;
  const LocalAddress* src;
  const LocalAddress* scratch;
};

struct BroadcastCall {
  MovedTensors tensors;
  int32_t rank;
  int32_t axis;
  const uint32_t* dstShape;
  const uint32_t* srcShape;
};

void runBroadcast(const BroadcastCall& request, Site at);

/// Stretches each axis whose extent is 1 in the source.
struct AxesBroadcastCall {
  MovedTensors tensors;
  uint32_t rank;
  int32_t constantRank;  ///< -1, or the rank again
  bool padsSource;
  const uint32_t* dstShape;
  const uint32_t* srcShape;
};

void runAxesBroadcast(const AxesBroadcastCall& request, Site at);

struct PadCall {
  MovedTensors tensors;
  uint32_t rows;
  uint32_t columns;
  uint32_t validColumns;
  uint32_t left;
  uint32_t right;
  uint64_t valueBits;
};

void runPad(const PadCall& request, Site at);

/// Drops the last `dropped` columns, and closes the gaps.
void runUnPad(const MovedTensors& tensors, uint32_t rows, uint32_t columns, uint32_t dropped,
              Site at);

/// The values of TransposeType from 1 up to this one regroup attention heads.
inline constexpr uint32_t kLastHeadTranspose = 6;
/// The value that transposes one matrix, of `tokens` rows and `headSize` columns.
inline constexpr uint32_t kPlainTranspose = 7;

struct HeadShape {
  uint32_t batches;
  uint32_t heads;
  uint32_t tokens;
  uint32_t headSize;
};

void runHeadTranspose(const MovedTensors& tensors, uint32_t transposeType, const HeadShape& shape,
                      Site at);

/// The 950's values of TransposeType. They swap two of the axes `heads`, `tokens` and `headSize`.
enum class AxesTranspose : uint32_t {
  LastTwo = 13,
  FirstTwo,
  Outer,
  Pairs,  ///< as `LastTwo`, with two neighbouring bytes as one element
};

constexpr bool isAxesTranspose(uint32_t transposeType) {
  return transposeType >= static_cast<uint32_t>(AxesTranspose::LastTwo) &&
         transposeType <= static_cast<uint32_t>(AxesTranspose::Pairs);
}

void runAxesTranspose(const MovedTensors& tensors, AxesTranspose type, const HeadShape& shape,
                      Site at);

inline constexpr uint32_t kMostFormatAxes = 7;

struct FormattedShape {
  DataFormat format;
  uint32_t rank;
  int64_t extents[kMostFormatAxes];
};

void runTransData(const MovedTensors& tensors, const FormattedShape& dst, const FormattedShape& src,
                  Site at);

}  // namespace foothill::isa
