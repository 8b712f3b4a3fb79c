// What happens to the sums of a matrix product on their way out: ReLU, scaling and rounding.
#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/device/call.h"
#include "foothill/isa/fixpipe.h"

namespace foothill::device {

bool scalesEachColumn(QuantMode_t mode);

/// The 64-bit word that describes a quantisation.
struct Scale {
  static constexpr uint64_t kShiftsFirst = uint64_t{1} << 36;

  uint64_t bits;

  /// A float, of whose fraction the device uses ten bits.
  float factor() const { return isa::bitCast<float>(static_cast<uint32_t>(bits) & 0xFFFFE000U); }
  int shift() const { return static_cast<int>((bits >> 32) & 0xF) + 1; }
  bool shiftsFirst() const { return (bits & kShiftsFirst) != 0; }
  int offset() const { return static_cast<int>(((bits >> 37) & 0x1FF) ^ 0x100) - 0x100; }
  bool isSigned() const { return ((bits >> 46) & 1) != 0; }
  bool hasRelu() const { return ((bits >> 47) & 1) != 0; }

  /// The sum, ready to be multiplied by the factor.
  float prepare(int32_t sum) const;
  /// Rounds a scaled sum, adds the offset, and saturates.
  uint8_t toByte(float scaled) const;
};

struct SumConversion {
  ElementType from;
  ElementType to;
  QuantMode_t mode;
  bool relu = false;
  /// Whether a float of 8 or 16 bits turns an infinity into the largest number, and NaN into zero.
  bool saturates = false;
  Scale scale{};
  const std::byte* scales = nullptr;  ///< one for each column, if the mode takes them
  bool keepsFp8Nan = false;           ///< even if it `saturates`
  bool heedsShifts = true;            ///< of the scales

  /// Stops the kernel unless the mode converts `from` to `to`.
  void require(const Call& call) const;

  /// Warns of a scale that is infinite, NaN or subnormal.
  void checkScales(const Call& call, size_t columns) const;

  /// Converts rows of `columns` sums that lie side by side. `sums` is overwritten.
  void run(std::byte* sums, size_t rows, size_t firstColumn, size_t columns, std::byte* out) const;
};

void applyRelu(ElementType type, std::byte* sums, size_t count);

}  // namespace foothill::device
