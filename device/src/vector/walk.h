// Masks, repeats and strides, for every vector instruction.
#pragma once

#include <bit>
#include <cstdint>

#include "foothill/device/call.h"
#include "foothill/device/control.h"
#include "foothill/device/convert.h"
#include "foothill/device/vector/registers.h"
#include "foothill/device/vector/start.h"

namespace foothill::device {

using isa::Lanes;
using isa::VectorOperand;

inline constexpr uint32_t kBlocksPerRepeat = kRepeatBytes / kBlockBytes;

inline uint32_t trailingOnes(LaneBits bits) {
  const int low = std::countr_one(static_cast<uint64_t>(bits));
  return low < 64 ? low : 64 + std::countr_one(static_cast<uint64_t>(bits >> 64));
}

enum class Stepping : uint8_t {
  Usual,
  IgnoresMask,  ///< every lane of each repeat is active, unless there is a count
  AnyRepeats,   ///< the call issues as many instructions as its repeats need
};

/// The lanes that one instruction works on, in order: repeat by repeat, lane by lane.
class Walk {
 public:
  /// Checks `lanes` and leaves the mask register as the call does on a device. The widest of the
  /// instruction's element types decides how many lanes a repeat has.
  Walk(const Call& call, const Lanes& lanes, uint32_t widestBits,
       Stepping stepping = Stepping::Usual);

  /// How many lanes are active, in all repeats together.
  uint64_t elements() const { return elements_; }
  uint32_t lanesPerRepeat() const { return lanesPerRepeat_; }
  /// In counter mode the last repeat may have fewer.
  uint32_t activePerRepeat() const { return activePerRepeat_; }
  uint64_t repeats() const { return elements_ == 0 ? 0 : divideUp(elements_, activePerRepeat_); }
  LaneBits mask() const { return mask_; }
  /// Whether the active lanes are the first `elements()` of all, with no gap between repeats.
  bool isDense() const { return activePerRepeat_ == lanesPerRepeat_; }
  /// Whether a count chose the lanes, not a mask for each repeat.
  bool isCounted() const { return counted_; }
  VectorRegisters& registers() const { return registers_; }

  bool wrapsCasts() const { return !control_.saturatesCasts(); }
  bool saturatesReals() const { return control_.saturatesReals(); }
  /// Applies the saturation mode to results that have just been computed.
  void saturate(ElementType type, void* elements, size_t count) const {
    if (saturatesReals()) saturateReals(type, elements, count);
  }

  /// Calls `visit(element, position)` for each active lane, where `position` counts all lanes.
  template <class Visit>
  void forEachLane(Visit&& visit) const {
    const uint64_t count = elements_;
    if (isDense()) {
      for (uint64_t element = 0; element < count; ++element) visit(element, element);
      return;
    }
    for (uint64_t element = 0, position = 0; element < count; ++position) {
      if (isActive(position)) visit(element++, position);
    }
  }
  bool isActive(uint64_t position) const {
    return ((mask_ >> (position & (lanesPerRepeat_ - 1))) & 1) != 0;
  }

  /// The active lanes of an operand in UB. The count form ignores the operand's strides.
  Access bind(const VectorOperand& operand, Role role) const {
    call_.requireSpace(*operand.tensor, role.name, Space::Ub);
    if (byCount_ || isGapless(operand, role.elementBits)) {
      const uint64_t bytes = divideUp(elements_ * role.elementBits, 8);
      return call_.local(*operand.tensor, role, Footprint::contiguous(bytes));
    }
    return bindSpread(operand, role, 8 * kBlockBytes / role.elementBits);
  }

  /// The same for an operand that has only `lanesPerBlock` lanes in each of its blocks.
  Access bindSpread(const VectorOperand& operand, Role role, uint32_t lanesPerBlock) const;

 private:
  void selectFirst(uint64_t count);
  bool isGapless(const VectorOperand& operand, uint32_t elementBits) const {
    return isDense() && operand.blockStride == 1 &&
           uint64_t{operand.repeatStride} * kBlockBytes * 8 ==
               uint64_t{lanesPerRepeat_} * elementBits;
  }

  const Call& call_;
  VectorRegisters& registers_;
  const ControlRegister& control_;
  bool byCount_;
  bool counted_ = false;
  uint32_t lanesPerRepeat_;
  uint32_t activePerRepeat_ = 0;
  uint64_t elements_ = 0;
  LaneBits mask_ = 0;

  /// How an operand's lanes lie within a repeat.
  struct Spread {
    uint32_t blockStride = 0;
    uint32_t elementBits = 0;
    uint32_t lanesPerBlock = 0;

    bool operator==(const Spread&) const = default;
  };
  std::span<const Run> runsOfRepeat(Spread spread) const;

  // The operands of a call mostly lie alike.
  mutable Spread lastSpread_;
  mutable std::span<const Run> lastRuns_;
};

/// The types that most calls of the 950 take only by count.
inline constexpr TypeSet kByCountOnly{kAnyNumber.members & ~kAny16Or32.members};

/// Reports a call by mask on a type that the chip takes only by count.
void checkTypeByMask(const Call& call, const Lanes& lanes, ElementType type,
                     TypeSet byCountOnly = kByCountOnly);

/// Faults if `type` has 4 bits, and the lanes take one element of a byte without the other.
void requireWholeBytes(const Call& call, const Walk& walk, ElementType type);

/// For a destination of which a repeat writes more than the first block.
void checkTargetStride(const Call& call, const VectorOperand& target, const char* role);

/// An operand in UB that no mask governs.
inline Access inUb(const Call& call, const LocalAddress& tensor, Role role,
                   const Footprint& footprint) {
  call.requireSpace(tensor, role.name, Space::Ub);
  return call.local(tensor, role, footprint);
}

/// The role of an operand whose elements have `type`.
constexpr Role reading(const char* name, ElementType type, uint16_t alignment = 0) {
  return {name, AccessKind::Read, static_cast<uint16_t>(bitsOf(type)), alignment, type};
}
constexpr Role writing(const char* name, ElementType type, uint16_t alignment = 0) {
  return {name, AccessKind::Write, static_cast<uint16_t>(bitsOf(type)), alignment, type};
}

}  // namespace foothill::device
