// The compiler's built-in functions for the 950's loads into L0A and L0B. They take raw pointers.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/cube_load_intrinsics.h"
#include "foothill/ascendc/basic/cube_tiles.h"

// The arguments of each are the fields of LoadData2DParamsV2 or of LoadData2DMxParams, in order.
#define FOOTHILL_RAW_TILE_LOAD(name, to)                                                           \
  template <class T>                                                                               \
  void name(T* dst, const T* src, uint16_t firstRow, uint16_t firstColumn, uint8_t rows,           \
            uint8_t columns, int16_t srcStride, uint16_t dstStride, bool transpose, FOOTHILL_AT) { \
    using namespace AscendC::detail;                                                               \
    AscendC::LoadData(tensorAt<T>(dst, Position::to, at), tensorAt<T>(src, Position::A1, at),      \
                      AscendC::LoadData2DParamsV2(firstRow, firstColumn, rows, columns, srcStride, \
                                                  dstStride, transpose),                           \
                      at);                                                                         \
  }

// `dst` is the address of the operand, divided by 16.
#define FOOTHILL_RAW_SCALE_LOAD(name, to)                                                       \
  inline void name(uint64_t dst, const void* src, uint16_t firstX, uint16_t firstY,             \
                   uint8_t countX, uint8_t countY, uint16_t srcStride, uint16_t dstStride,      \
                   FOOTHILL_AT) {                                                               \
    using namespace AscendC::detail;                                                            \
    loadTileScales(addressOfPointer(reinterpret_cast<const void*>(dst * 16), Position::to, at), \
                   addressOfPointer(src, Position::A1, at),                                     \
                   {firstX, firstY, countX, countY, srcStride, dstStride}, at);                 \
  }

FOOTHILL_RAW_TILE_LOAD(load_cbuf_to_ca, A2)
FOOTHILL_RAW_TILE_LOAD(load_cbuf_to_cb, B2)
FOOTHILL_RAW_TILE_LOAD(load_cbuf_to_ca_s4, A2)
FOOTHILL_RAW_TILE_LOAD(load_cbuf_to_cb_s4, B2)
FOOTHILL_RAW_SCALE_LOAD(load_cbuf_to_ca_mx, A2)
FOOTHILL_RAW_SCALE_LOAD(load_cbuf_to_cb_mx, B2)

#undef FOOTHILL_RAW_TILE_LOAD
#undef FOOTHILL_RAW_SCALE_LOAD
