// Conversions between element types, and their dequantisation register.
#pragma once

#include <cstdint>

#include "foothill/isa/control.h"
#include "foothill/isa/vector.h"

namespace foothill::isa {

enum class RoundMode : uint8_t {
  CAST_NONE,   ///< as CAST_RINT, where a value needs rounding
  CAST_RINT,   ///< to nearest, ties to even
  CAST_FLOOR,  ///< down
  CAST_CEIL,   ///< up
  CAST_ROUND,  ///< to nearest, ties away from zero
  CAST_TRUNC,  ///< toward zero
  CAST_ODD,    ///< an inexact result is odd
  CAST_HYBRID,
  UNKNOWN,  ///< for a register cast that needs no rounding
};

struct CastCall {
  ElementType to;
  ElementType from;
  Lanes lanes;
  VectorOperand dst;
  VectorOperand src;
};

void runCast(const CastCall& request, RoundMode mode, Site at);

/// `offBit` is the control bit that turns this kind of saturation off.
void setSaturation(ControlField offBit, bool on, Site at);

/// From 16-bit integers, each source block fills one half of a destination block. `byTable`
/// gives each of its 16 lanes its own factor.
void runCastDequant(const CastCall& request, bool byTable, bool upperHalf, Site at);

inline constexpr uint32_t kDequantTableSize = 16;

/// A factor for 16-bit integers, as the register and its table hold one.
constexpr uint64_t dequantFactor(float scale, int16_t offset, bool isSigned) {
  return bitCast<uint32_t>(scale) | (static_cast<uint64_t>(offset & 0x1FF) << 37) |
         (static_cast<uint64_t>(isSigned) << 46);
}

void setDequantRegister(uint64_t bits, Site at);
/// Stores `kDequantTableSize` factors in `table`, and points the register at them.
void setDequantTable(const LocalAddress& table, const uint64_t* factors, Site at);

}  // namespace foothill::isa
