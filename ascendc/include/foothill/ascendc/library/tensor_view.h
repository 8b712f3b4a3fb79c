// All that the library knows of a tensor of the tensor API.
#pragma once

#include <cstdint>

#include "foothill/isa/element_type.h"

// clang-format off
#define FOOTHILL_LAYOUT_PATTERNS(X) \
  X(ND) X(DN) X(NDExt) X(DNExt) X(NZ) X(ZN) X(ZZ) X(NN) X(ScaleAND) X(ScaleADN) X(ScaleBND) \
  X(ScaleBDN) X(NCHW) X(NHWC) X(NC1HWC0)
// clang-format on

#define FOOTHILL_TENSOR_MEMORIES(X) \
  X(GM) X(UB) X(L1) X(L0A) X(L0B) X(L0C) X(BIAS) X(FIXBUF) X(L0ScaleA) X(L0ScaleB)

/// What turns the calls of the tensor API into instructions.
namespace AscendC::Te::lowering {

#define FOOTHILL_ENUMERATOR(Name) Name,
enum class Pattern : uint8_t { FOOTHILL_LAYOUT_PATTERNS(FOOTHILL_ENUMERATOR) Unknown };
enum class Memory : uint8_t { FOOTHILL_TENSOR_MEMORIES(FOOTHILL_ENUMERATOR) Unknown };
#undef FOOTHILL_ENUMERATOR

constexpr bool isImage(Pattern pattern) {
  return pattern == Pattern::NCHW || pattern == Pattern::NHWC || pattern == Pattern::NC1HWC0;
}

/// For matrices: the batch, a tile's rows, the rows of tiles, a tile's columns and the columns of
/// tiles. For a feature map: the axes in its pattern's name. Strides count elements.
struct Axes {
  int64_t extents[5];
  int64_t strides[5];
};

struct TensorView {
  Axes axes;
  uintptr_t address;
  Memory memory;
  Pattern pattern;
  foothill::isa::ElementType type;
};

/// The pattern of a matrix whose layout names none. A number that is not known is -1.
constexpr Pattern recognise(const Axes& axes) {
  const int64_t height = axes.extents[1];
  const int64_t width = axes.extents[3];
  const int64_t down = axes.strides[2];
  const int64_t across = axes.strides[4];
  const bool rowsAreDense = width > 0 && axes.strides[3] == 1;
  const bool columnsAreDense = height > 0 && axes.strides[1] == 1;
  if (height == 1 && width == 1) {
    return across == 1 ? Pattern::NDExt : down == 1 ? Pattern::DNExt : Pattern::Unknown;
  }
  if (height == 1 && width == 2 && rowsAreDense && down == 2) return Pattern::ScaleADN;
  if (height == 2 && width == 1 && columnsAreDense && across == 2) return Pattern::ScaleBND;
  const int64_t tile = height * width;
  if (height == 16 && rowsAreDense && axes.strides[1] == width) {
    return down == tile ? Pattern::NZ : across == tile ? Pattern::ZZ : Pattern::Unknown;
  }
  if (width == 16 && columnsAreDense && axes.strides[3] == height) {
    return across == tile ? Pattern::ZN : down == tile ? Pattern::NN : Pattern::Unknown;
  }
  return Pattern::Unknown;
}

}  // namespace AscendC::Te::lowering
