// What a kernel attaches to a tensor. It lives in the core, so that tensors stay cheap to copy.
#pragma once

#include <cstdint>

#include "foothill/isa/data_format.h"
#include "foothill/isa/element_type.h"
#include "foothill/isa/memory.h"

namespace foothill::isa {

inline constexpr int32_t kMostDimensions = 8;

/// The fields have the names that kernels use.
struct ShapeInfo {
  uint8_t shapeDim = 0;
  uint8_t originalShapeDim = 0;
  uint32_t shape[kMostDimensions] = {};
  uint32_t originalShape[kMostDimensions] = {};
  DataFormat dataFormat = DataFormat::ND;

  ShapeInfo() = default;
  ShapeInfo(uint32_t rank, const uint32_t extents[], uint32_t originalRank,
            const uint32_t originalExtents[], DataFormat format, Site at = Site::here());
  ShapeInfo(uint32_t rank, const uint32_t extents[], DataFormat format = DataFormat::ND,
            Site at = Site::here())
      : ShapeInfo(rank, extents, rank, extents, format, at) {}
};

/// Names one of the core's shapes. Zero names the empty shape.
using ShapeId = uint32_t;

ShapeId storeShape(const ShapeInfo& shape);
ShapeInfo loadShape(ShapeId id);

/// A tag belongs to the tensor's buffer, so it passes through a queue.
void setUserTag(const LocalAddress& tensor, int32_t tag);
int32_t userTag(const LocalAddress& tensor);

/// Whether this core's later reads, writes or both of a tensor in GM go past the L2 cache. `bytes`
/// is zero for a tensor of unknown size.
void hintL2(const void* address, uint64_t bytes, bool reads, bool writes, bool bypass);

/// Prints `count` elements, one 32-byte block to a line.
void printTensor(const LocalAddress& tensor, ElementType type, uint32_t count, Site at);
/// Returns zero on success.
int32_t saveTensor(const LocalAddress& tensor, const char* path, Site at);

}  // namespace foothill::isa
