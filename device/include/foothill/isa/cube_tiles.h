// The loads and products of the 950's cube unit. L0A, L0B and mostly L1 hold a matrix there as
// columns of fractals, each 32 bytes wide, that follow each other along k.
#pragma once

#include <cstdint>

#include "foothill/isa/cube.h"

namespace foothill::isa {

/// A rectangle of fractals. Everything counts fractals.
struct TileLoad {
  uint32_t firstRow;
  uint32_t firstColumn;
  uint32_t rows;
  uint32_t columns;
  int32_t sourceStride;  ///< from one column to the next, as is `targetStride`
  uint32_t targetStride;
};

/// From L1 to L0A or L0B, or from global memory to L1. `transpose` turns the whole rectangle.
void loadTile(TypedAddress target, CopyEnd source, const TileLoad& load, bool transpose, Site at);

/// The scales of an MX product, from L1 to the buffer beside `operand` in L0A or L0B. A fractal
/// of scales is 16 rows of 2 bytes, and here the strides lead from one row of them to the next.
void loadTileScales(const LocalAddress& operand, const LocalAddress& source, const TileLoad& load,
                    Site at);

/// `loadTransposedSquares`, with all of `load` in fractals, and with gaps within a repeat's source.
void loadTransposedFractals(TypedAddress target, const LocalAddress& source,
                            const FractalLoad& load, uint32_t sourceGapWithin,
                            uint32_t targetGapWithin, Site at);

/// `targetStride` is in fractals, from one column of the loaded matrix to the next.
void setWindowRepeat(uint32_t stride, uint32_t repeats, uint32_t alongColumns,
                     uint32_t targetStride, Site at);
void loadWindowsWithStride(TypedAddress target, const LocalAddress& source, const WindowLoad& load,
                           Site at);

struct ProductForm {
  bool isScaled;       ///< MX: each 32 elements along k have a scale, from `loadTileScales`
  bool keepsFractals;  ///< for m = 1, which otherwise makes the left operand a plain vector
};

void multiplyFractals(TypedAddress target, TypedAddress left, TypedAddress right,
                      const CubeProduct& product, ProductForm form, Site at);

/// `copyNdToNz` from global memory to L1, in the forms that only the 950 has. With
/// `sourceIsColumnMajor`, `shape.sourceRowStride` leads from one column to the next. With
/// `narrowRows`, each row takes four elements and not a block, and the rows lie side by side.
void copyToNz(const Transfer& transfer, const NdToNz& shape, bool sourceIsColumnMajor,
              bool narrowRows, Site at);

/// From the cube core's L1 to the UB of one of its vector cores. `rows` is in blocks of 32 bytes.
void copyToVectorCore(const Transfer& transfer, const CopyRows& rows, uint32_t vectorCore, Site at);
/// The same for `count` elements, rounded down to whole blocks.
void copyToVectorCore(const Transfer& transfer, uint32_t count, uint32_t vectorCore, Site at);

/// The small memory that the scalar units of a block share.
void* scalarBuffer(Site at);

}  // namespace foothill::isa
