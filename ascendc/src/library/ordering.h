// Compares elements of any integer type, and of reals of 16 or 32 bits, by their bits.
#pragma once

#include <cstdint>

#include "library/library_call.h"

namespace foothill::library {

/// Element `index`, counted from the operand's start, in the low end of a word.
inline uint64_t bitsAt(const LibraryOperand& operand, size_t index) {
  switch (bitsOf(operand.type)) {
    case 8: return operand.as<const uint8_t>()[index];
    case 16: return operand.as<const uint16_t>()[index];
    case 32: return operand.as<const uint32_t>()[index];
    default: return operand.as<const uint64_t>()[index];
  }
}

class Ordering {
 public:
  explicit Ordering(ElementType type)
      : category_(catalog::infoOf(type).category), sign_(uint64_t{1} << (bitsOf(type) - 1)) {
    if (category_ != catalog::Category::Real) return;
    infinity_ = sign_ - (uint64_t{1} << catalog::infoOf(type).fractionBits);
  }

  bool isZero(uint64_t bits) const { return (isReal() ? sizeOf(bits) : bits) == 0; }
  bool isInfinite(uint64_t bits) const { return isReal() && sizeOf(bits) == infinity_; }
  bool isNan(uint64_t bits) const { return isReal() && sizeOf(bits) > infinity_; }

  /// Grows with the number. Both zeros have one key, and so have all NaNs, above every number.
  uint64_t keyOf(uint64_t bits) const {
    if (!isReal()) return category_ == catalog::Category::Signed ? bits ^ sign_ : bits;
    if (isNan(bits)) return 2 * sign_;
    return (bits & sign_) != 0 ? sign_ - sizeOf(bits) : sign_ + bits;
  }

 private:
  bool isReal() const { return category_ == catalog::Category::Real; }
  uint64_t sizeOf(uint64_t bits) const { return bits & (sign_ - 1); }

  catalog::Category category_;
  uint64_t sign_;
  uint64_t infinity_ = 0;
};

}  // namespace foothill::library
