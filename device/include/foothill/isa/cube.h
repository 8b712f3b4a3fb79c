// The cube unit: loads into L0A and L0B, the matrix product, and the ways out of L0C.
#pragma once

#include <cstdint>

#include "foothill/isa/copy.h"
#include "foothill/isa/element_type.h"
#include "foothill/isa/memory.h"

namespace foothill::isa {

struct TypedAddress {
  const LocalAddress& address;
  ElementType type;
};

/// A load of whole 512-byte fractals, or of the squares that 1, 2 or 4 of them make up.
struct FractalLoad {
  uint32_t first;  ///< in fractals or squares, as is `sourceStride`
  uint32_t repeats;
  uint32_t sourceStride;
  uint32_t targetGap;  ///< fractals, from the end of one repeat's first fractal to the next repeat
  bool backwards;
};

void loadFractals(TypedAddress target, CopyEnd source, const FractalLoad& load, bool transposeEach,
                  Site at);
void loadTransposedSquares(TypedAddress target, const LocalAddress& source, const FractalLoad& load,
                           uint32_t gapWithinSquare, Site at);
void loadSparseFractals(const LocalAddress& target, const LocalAddress& source,
                        const LocalAddress& indices, uint32_t first, uint32_t count, Site at);

/// Lengths and gaps are in blocks of 32 bytes in L1, and of 512 bytes in L0A and L0B.
void fillBlocks(TypedAddress target, uint32_t repeats, uint32_t length, uint32_t gap,
                uint64_t value, Site at);

/// How a filter slides along the height or the width of a feature map.
struct Slide {
  uint32_t stride;
  uint32_t taps;
  uint32_t dilation;
};

/// Part of the matrix that has a row for each place of the filter, with all that it covers there.
struct WindowLoad {
  Slide down;
  Slide across;
  uint32_t channels;
  uint32_t firstRow;
  uint32_t firstColumn;
  uint32_t rows;
  uint32_t columns;
  bool transpose;
  bool secondMap;  ///< which of the two feature map registers applies
};

/// The older form, which loads one fractal of that matrix in each repeat.
struct WindowFractalLoad {
  Slide down;
  Slide across;
  int32_t top;  ///< with `left`, where the filter is first
  int32_t left;
  uint32_t channelGroup;  ///< with the two taps, the part of the filter that comes first
  uint32_t tapDown;
  uint32_t tapAcross;
  uint32_t repeats;
  uint32_t targetStride;
  bool repeatsDown;
  bool fewChannels;
};

/// `padding` is left, right, top, bottom.
void setFeatureMap(uint32_t height, uint32_t width, const uint8_t* padding, bool secondMap,
                   Site at);
void setWindowPadding(uint64_t value, Site at);
void setWindowBoundary(uint32_t boundary, Site at);
void setWindowRepeat(uint32_t stride, uint32_t repeats, uint32_t alongColumns, Site at);
void loadWindows(TypedAddress target, const LocalAddress& source, const WindowLoad& load, Site at);
void loadWindowFractals(TypedAddress target, const LocalAddress& source,
                        const WindowFractalLoad& load, Site at);

enum class SumStart : uint8_t { Zero, Target, Bias };

struct CubeProduct {
  uint32_t m;
  uint32_t n;
  uint32_t k;
  SumStart start;
  const LocalAddress* bias;  ///< null for the start of the bias table
  uint32_t unitFlag;
  bool depthInSixteens;  ///< whether float rows of L0A are padded to 16 elements, not 8
};

void multiplyFractals(TypedAddress target, TypedAddress left, TypedAddress right,
                      const CubeProduct& product, Site at);
void multiplySparseFractals(const LocalAddress& target, const LocalAddress& left,
                            const LocalAddress& right, const CubeProduct& product, Site at);
void setHf32(bool enabled, Site at);
void setHf32TiesToZero(bool toZero, Site at);
/// The order in which a device produces fractals changes no result, so this only checks the chip.
void setProductOrder(Site at);

}  // namespace foothill::isa
