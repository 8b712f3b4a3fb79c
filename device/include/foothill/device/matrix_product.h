// The one matrix kernel. Each sum adds its products in the order of k, to the value that it starts
// from. So a result depends neither on the CPU nor on how a product is cut into calls.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "foothill/isa/element_type.h"

namespace foothill::device {

class TileForecast;

/// Where the indices of one dimension lead, in elements: evenly spaced, or in blocks.
class MatrixAxis {
 public:
  static constexpr MatrixAxis linear(size_t step) { return {31, step, 0}; }
  /// `size` is a power of two.
  static constexpr MatrixAxis blocked(uint32_t size, size_t step, size_t blockStep) {
    return {static_cast<uint32_t>(std::countr_zero(size)), step, blockStep};
  }

  constexpr size_t offsetOf(uint32_t index) const {
    return ((index >> blockBits_) * blockStep_) + ((index & (blockSize() - 1)) * step_);
  }
  constexpr bool isDense() const { return step_ == 1; }
  /// How many elements, from `index` on, lie side by side.
  constexpr uint32_t runFrom(uint32_t index) const {
    return isDense() ? blockSize() - (index & (blockSize() - 1)) : 1;
  }

 private:
  constexpr MatrixAxis(uint32_t blockBits, size_t step, size_t blockStep)
      : blockBits_(blockBits), step_(step), blockStep_(blockStep) {}
  constexpr uint32_t blockSize() const { return 1U << blockBits_; }

  uint32_t blockBits_;
  size_t step_;
  size_t blockStep_;
};

/// Describes row-major, column-major and all fractal matrices. `data` needs no alignment.
template <class Byte>
struct MatrixView {
  Byte* data;
  isa::ElementType type;
  MatrixAxis rows;
  MatrixAxis columns;

  size_t offsetOf(uint32_t row, uint32_t column) const {
    return rows.offsetOf(row) + columns.offsetOf(column);
  }
  MatrixView transposed() const { return {data, type, columns, rows}; }
};

using InputMatrix = MatrixView<const std::byte>;
using OutputMatrix = MatrixView<std::byte>;

/// Whether float inputs are first rounded to the nearest HF32, and where ties go.
enum class Hf32 : uint8_t { Off, TiesToEven, TiesToZero, TiesAway };

/// In an MX product, this many neighbours along k share a scale.
inline constexpr uint32_t kScaledGroup = 32;

/// Real inputs of any width give float sums. Integers of 4 or 8 bits give 32-bit sums, which
/// saturate.
struct MatrixProduct {
  uint32_t m;
  uint32_t n;
  uint32_t k;
  InputMatrix a;   ///< m by k
  InputMatrix b;   ///< k by n
  OutputMatrix c;  ///< m by n
  /// Whether the sums start from what `c` holds. If not, they start from `bias` or from zero.
  bool accumulate = false;
  const std::byte* bias = nullptr;  ///< n elements of the type of `c`
  Hf32 hf32 = Hf32::Off;
  /// An MX product has both, of the type `Fp8E8M0`, and inputs of 4 or 8 bits.
  std::optional<InputMatrix> scalesOfA = {};  ///< m by the groups of k
  std::optional<InputMatrix> scalesOfB = {};  ///< the groups of k by n
  uint32_t hf32FractionBits = 11;
  TileForecast* forecast = nullptr;  ///< what to fetch into the host's caches meanwhile
};

/// Checks nothing and tells no observer. Every layout works; a `c` with dense columns is fastest.
void multiply(const MatrixProduct& product);

}  // namespace foothill::device
