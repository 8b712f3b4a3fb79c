// Masks, repeats and strides, for every vector instruction.
#pragma once

#include <cstdint>

#include "foothill/device/call.h"
#include "foothill/isa/vector.h"

namespace foothill::device {

using isa::Lanes;
using isa::VectorOperand;

inline constexpr uint32_t kRepeatBytes = 256;
inline constexpr int64_t kMostRepeats = 255;

/// One bit for each lane of a repeat.
__extension__ using LaneBits = unsigned __int128;

struct MaskRegister : CoreState {
  bool counter = false;
  LaneBits bits = ~LaneBits{0};  ///< in counter mode, the low word is the element count

  void resetModes() override {
    counter = false;
    bits = ~LaneBits{0};
  }
};

/// The lanes that one instruction works on, in order: repeat by repeat, lane by lane.
class Walk {
 public:
  /// Checks `lanes` and leaves the mask register as the call does on a device. The widest of the
  /// instruction's element types decides how many lanes a repeat has.
  Walk(const Call& call, const Lanes& lanes, uint32_t widestBits,
       int64_t mostRepeats = kMostRepeats);

  /// How many lanes are active, in all repeats together.
  uint64_t elements() const { return elements_; }
  uint32_t lanesPerRepeat() const { return lanesPerRepeat_; }
  /// In counter mode the last repeat may have fewer.
  uint32_t activePerRepeat() const { return activePerRepeat_; }
  uint64_t repeats() const { return elements_ == 0 ? 0 : divideUp(elements_, activePerRepeat_); }
  LaneBits mask() const { return mask_; }

  /// The active lanes of an operand in UB. The count form ignores the operand's strides.
  Access bind(const VectorOperand& operand, Role role) const {
    call_.requireSpace(*operand.tensor, role.name, Space::Ub);
    if (byCount_) {
      const uint64_t bytes = divideUp(elements_ * role.elementBits, 8);
      return call_.local(*operand.tensor, role, Footprint::contiguous(bytes));
    }
    return call_.local(*operand.tensor, role, stridedFootprint(operand, role.elementBits));
  }

 private:
  void selectFirst(uint64_t count);
  Footprint stridedFootprint(const VectorOperand& operand, uint32_t elementBits) const;

  const Call& call_;
  bool byCount_;
  uint32_t lanesPerRepeat_;
  uint32_t activePerRepeat_ = 0;
  uint64_t elements_ = 0;
  LaneBits mask_ = 0;
};

}  // namespace foothill::device
