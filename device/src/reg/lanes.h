// The arithmetic of the register API, one register at a time.
#pragma once

#include <array>
#include <cstdint>

#include "foothill/isa/element_type.h"

namespace foothill::device::reg {

/// `Old` is what the target held. A comparison gives a lane whose bits are the integer 1 or 0.
enum class Lane : uint8_t {
  Magnitude,
  Negation,
  Relu,
  Exp,
  Ln,
  Log2,
  Log10,
  Root,
  Sum,
  Difference,
  Product,
  Quotient,
  Larger,
  Smaller,
  LeakyRelu,
  Distance,
  ProductPlusOld,
  OldTimesAndPlus,
  Less,
  LessOrEqual,
  Equal,
  ShiftedLeft,
  ShiftedRight,
  Complement,
  BothBits,
  EitherBit,
  OneBit,
};

inline constexpr size_t kLaneCount = static_cast<size_t>(Lane::OneBit) + 1;

/// The target may be one of the sources. Those that a lane ignores must still be readable.
using Loop = void (*)(uint8_t* target, const uint8_t* first, const uint8_t* second,
                      const uint8_t* old);

/// By `Lane`, for one type.
using Loops = std::array<Loop, kLaneCount>;

/// For half, bfloat16_t and float, and then by whether subnormal numbers are kept.
using RealLoops = std::array<std::array<Loops, 2>, 3>;

/// On the best SIMD target of this CPU.
const RealLoops& realLoops();
/// Integers of any type take the lanes that work on bits.
Loop integerLoop(Lane lane, isa::ElementType type, bool saturates);
/// `Magnitude` leaves the modulus in the real part.
Loop complexLoop(Lane lane, isa::ElementType type);

}  // namespace foothill::device::reg
