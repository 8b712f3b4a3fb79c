// The operands of a matrix product, as they lie in L0A and L0B.
#pragma once

#include "cube/fractal.h"
#include "foothill/device/matrix_product.h"

namespace foothill::device {

/// In an MX product, each line has a pair of scales for so many elements along k.
inline constexpr uint64_t kDepthOfScalePair = 64;
/// A pair of scales for each of 16 lines.
inline constexpr uint64_t kScaleFractalBytes = 2 * kFractalRows;

/// Binds the scales of `operand`, which lie at a sixteenth of its address in a buffer of their own.
Access bindScales(const Call& call, const LocalAddress& operand, AccessKind kind,
                  const Footprint& footprint);

/// An operand in fractals whose rows run along k. A line is a row of a, or a column of b.
struct Operand {
  ElementType type;
  uint64_t lines;
  uint64_t depth;
  uint64_t lineStride;    ///< in fractals
  uint64_t depthStride;   ///< in fractals
  bool isVector = false;  ///< a single line of plain elements, with no fractals

  /// With the fractals of all lines side by side.
  static Operand inColumns(ElementType type, uint64_t lines, uint64_t depth) {
    return {type, lines, depth, 1, divideUp(lines, kFractalRows)};
  }

  InputMatrix linesAt(const std::byte* data) const;
  /// Leaves out the padding of partial fractals, which kernels need not write.
  Footprint footprint(const Call& call) const;
  /// The line that has the byte at `offset`.
  uint64_t lineAt(uint64_t offset) const;

  /// The same three for its scales, whose fractals follow each other along k.
  InputMatrix scalesAt(const std::byte* data) const;
  Footprint footprintOfScales(const Call& call) const;
  uint64_t lineOfScaleAt(uint64_t offset) const;
};

/// A line of an operand goes into one row or one column of the sums, and so do its scales and a
/// bias.
class ProductReach final : public Reach {
 public:
  /// `m` and `n` are those of the sums that are written.
  ProductReach(const Operand& a, const Operand& b, uint64_t m, uint64_t n, uint64_t sumBytes)
      : a_(a), b_(b), m_(m), n_(n), sumBytes_(sumBytes) {}

  std::vector<Run> of(const Access& source, std::span<const Run> parts) const override;

 private:
  const Operand& a_;
  const Operand& b_;
  uint64_t m_;
  uint64_t n_;
  uint64_t sumBytes_;
};

}  // namespace foothill::device
