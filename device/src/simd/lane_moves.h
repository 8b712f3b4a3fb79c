// Moves lanes as a mask or a table of offsets says, and finds their places in a sort.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "foothill/device/vector/registers.h"

namespace foothill::device::simd {

struct MaskedRows {
  size_t count;
  size_t bytes;  ///< of each: a multiple of 64, and at most a repeat
  size_t targetStride;
  size_t sourceStride;
  uint32_t elementBytes;  ///< 2 or 4
  LaneBits mask;
};

/// Copies the lanes of each row that the mask names. It rewrites the others with their own values.
void blendRows(std::byte* target, const std::byte* source, const MaskedRows& rows);

struct PlaceBounds {
  uint32_t highest;
  uint32_t allBits;
};

/// Each place is `base` plus its offset, and wraps round.
PlaceBounds addBase(uint32_t* places, const uint32_t* offsets, size_t count, uint32_t base);

using FewRanks = std::array<int32_t, 32>;

/// The place of each of the first `count` ranks, from the greatest down and with equals in their
/// order. None may be INT32_MIN. It counts those that come first, which takes no branch.
FewRanks placesInOrder(const FewRanks& ranks, size_t count);

}  // namespace foothill::device::simd
