// What it means when an instruction's destination shares bytes with a source.
#pragma once

#include <cstdint>

#include "foothill/device/call.h"

namespace foothill::device {

enum class Overlap : uint8_t {
  None,       ///< the operands are apart, or each element only replaces itself
  ReadFirst,  ///< each byte is read before it is written
  FeedsBack,  ///< a repeat reads what an earlier one wrote
};

/// How the elements of a destination and of a source belong together, within a repeat.
enum class Pairing : uint8_t {
  Free,
  LaneForLane,  ///< each lane has one element in both
};

struct OverlapRule {
  uint64_t targetBytesPerRepeat;
  uint64_t sourceBytesPerRepeat;
  Pairing pairing = Pairing::Free;
  /// Not for the one kind of feedback that a device supports, nor for what is reported already.
  bool reportsFeedback = true;
};

inline bool spansMeet(const Access& one, const Access& other) {
  return one.address < other.address + other.footprint.extent() &&
         other.address < one.address + one.footprint.extent();
}

/// Whether a footprint may hold a byte twice, in different rows.
bool rowsMayMeet(const Footprint& footprint);

/// Reports feedback, and lane-for-lane operands that meet within a repeat without coinciding.
/// Those of different widths cannot coincide, and may meet where a lane has been read already.
Overlap checkOverlap(const Call& call, const Access& target, const Access& source,
                     OverlapRule rule);

/// For an instruction whose operands may share no byte at all.
void checkApart(const Call& call, const Access& target, const Access& source);

/// For an instruction that writes the runs of its destination in no fixed order.
void checkWrittenOnce(const Call& call, const Access& target, const char* cure);

}  // namespace foothill::device
