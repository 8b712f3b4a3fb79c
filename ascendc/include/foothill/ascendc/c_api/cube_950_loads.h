// The C API's copies into L1 and out of it, on the 950. The L2 cache is coherent, so its hints
// change no result.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/cube_load_intrinsics.h"
#include "foothill/ascendc/c_api/cube_950_common.h"

// clang-format off

// From global memory to L1.

FOOTHILL_ASC_TWINS((), copy_gm2l1,
    (void* dst, const void* src, uint32_t rows, uint32_t blocks, uint8_t padMode,
     uint64_t srcStride, uint32_t dstStride),
    loadBlocksToL1(typedTransfer<Position::A1, Position::GM>(dst, src, at),
                   {rows, blocks, static_cast<int64_t>(srcStride), dstStride}, padMode, at))

// No argument gives the source's stride, so its columns of fractals follow each other.
FOOTHILL_ASC_TWINS((template <class T, class U>), copy_gm2l1,
    (T* dst, const U* src, uint32_t firstRow, uint32_t firstColumn, uint16_t dstStride,
     uint16_t rows, uint16_t columns, uint8_t decompression, uint8_t /*l2Hint*/),
    loadTileToL1(typedTransfer<Position::A1, Position::GM>(dst, src, at),
                 {firstRow, firstColumn, rows, columns, rows, dstStride}, decompression, at))

FOOTHILL_ASC_TWINS((template <class T, class U>), copy_gm2l1_align,
    (T* dst, const U* src, uint32_t rows, uint32_t bytes, uint8_t left, uint8_t right,
     bool fillsFromRegister, uint8_t /*l2Hint*/, uint64_t srcStride, uint32_t dstStride),
    loadPaddedToL1(typedTransfer<Position::A1, Position::GM>(dst, src, at),
                   {rows, bytes, static_cast<int64_t>(srcStride), dstStride}, left, right,
                   fillsFromRegister, at))

#define FOOTHILL_NZ_LOAD(name, isColumnMajor)                                                      \
  FOOTHILL_ASC_TWINS((template <class T, class U>), name,                                          \
      (T* dst, const U* src, uint64_t lineStride, uint8_t /*l2Hint*/, uint16_t rows,               \
       uint32_t columns, uint64_t matrixStride, bool narrowRows),                                  \
      loadAsNz(typedTransfer<Position::A1, Position::GM>(dst, src, at),                            \
               {rows, columns, lineStride, matrixStride, isColumnMajor, narrowRows}, at))
FOOTHILL_NZ_LOAD(copy_gm2l1_nd2nz, false)
FOOTHILL_NZ_LOAD(copy_gm2l1_dn2nz, true)
#undef FOOTHILL_NZ_LOAD

FOOTHILL_ASC_TWINS((), fill_l1,
    (void* dst, AscendC::detail::FillPattern value, const asc_fill_value_config& config),
    fillBlocks({addressOfPointer(dst, Position::A1, at), ElementType::UInt32},
               fieldOf(config.config, 0, 15), fieldOf(config.config, 16, 15),
               fieldOf(config.config, 32, 15), value.bits, at))

// Between L1 and UB.

FOOTHILL_ASC_BLOCK_COPY(copy_ub2l1, A1, VECCALC)

FOOTHILL_ASC_TWINS((), copy_l12ub,
    (void* dst, const void* src, bool secondCore, uint16_t rows, uint16_t blocks, uint16_t srcGap,
     uint16_t dstGap),
    copyToVectorCore(typedTransfer<Position::VECCALC, Position::A1>(dst, src, at),
                     CopyRows{rows, blocks, srcGap, dstGap}, secondCore, at))

// From L1 to L0A and L0B.

#define FOOTHILL_OPERAND(to) {addressOfPointer(dst, Position::to, at), commonElementType<T, U>()}

#define FOOTHILL_TILE_LOAD(name, to, transposes)                                                   \
  FOOTHILL_ASC_TWINS((template <class T, class U>), name,                                          \
      (T* dst, const U* src, uint16_t firstRow, uint16_t firstColumn, uint8_t rows,                \
       uint8_t columns, int16_t srcStride, uint16_t dstStride),                                    \
      const LocalAddress source = addressOfPointer(src, Position::A1, at);                         \
      loadTile(FOOTHILL_OPERAND(to), {&source, nullptr},                                           \
               {firstRow, firstColumn, rows, columns, srcStride, dstStride}, transposes, at))

// The address of the scales is a sixteenth of their operand's.
#define FOOTHILL_OPERAND_LOADS(name, to)                                                           \
  FOOTHILL_TILE_LOAD(name, to, false)                                                              \
  FOOTHILL_TILE_LOAD(name##_transpose, to, true)                                                   \
  FOOTHILL_ASC_TWINS((template <class T, class U>), name,                                          \
      (T* dst, const U* src, uint16_t columns, uint16_t rows, uint16_t firstColumn,                \
       uint16_t firstRow, uint8_t strideW, uint8_t strideH, uint8_t tapsW, uint8_t tapsH,          \
       uint8_t dilationW, uint8_t dilationH, bool moreTapsW, bool moreTapsH, bool transpose,       \
       bool secondMap, uint16_t channels),                                                         \
      loadWindowsByRegisters(FOOTHILL_OPERAND(to), addressOfPointer(src, Position::A1, at),        \
                             {slideOf(strideH, tapsH, dilationH, moreTapsH),                       \
                              slideOf(strideW, tapsW, dilationW, moreTapsW), channels, firstRow,   \
                              firstColumn, rows, columns, transpose, secondMap}, at))              \
  FOOTHILL_ASC_TWINS((), name##_mx,                                                                \
      (uint64_t dst, const fp8_e8m0_t* src, uint16_t firstRow, uint16_t firstColumn,               \
       uint8_t rows, uint8_t columns, uint16_t srcStride, uint16_t dstStride),                     \
      loadTileScales(addressOfPointer(reinterpret_cast<const void*>(16 * dst), Position::to, at),  \
                     addressOfPointer(src, Position::A1, at),                                      \
                     {firstRow, firstColumn, rows, columns, srcStride, dstStride}, at))
FOOTHILL_OPERAND_LOADS(copy_l12l0a, A2)
FOOTHILL_OPERAND_LOADS(copy_l12l0b, B2)

FOOTHILL_ASC_TWINS((template <class T, class U>), copy_l12l0b_trans,
    (T* dst, const U* src, uint16_t first, uint8_t repeats, uint16_t srcStride, uint16_t dstGap,
     uint16_t dstGapWithin, uint16_t srcGapWithin),
    loadTransposedFractals(FOOTHILL_OPERAND(B2), addressOfPointer(src, Position::A1, at),
                           {first, repeats, srcStride, dstGap, false}, srcGapWithin, dstGapWithin,
                           at))

#undef FOOTHILL_OPERAND_LOADS
#undef FOOTHILL_TILE_LOAD
#undef FOOTHILL_OPERAND

// From L1 to the bias table and the fixpipe buffer.

#define FOOTHILL_BIAS {addressOfPointer(src, Position::C1, at), kElementType<PointeeOrByte<T>>}
FOOTHILL_ASC_TWINS((template <class T>), copy_l12bt,
    (uint64_t dst, const T* src, uint32_t bytes),
    loadBias(dst, FOOTHILL_BIAS, bytes, at))

FOOTHILL_ASC_TWINS((template <class T>), copy_l12bt,
    (uint64_t dst, const T* src, uint16_t widens, uint16_t rows, uint16_t blocks, uint16_t srcGap,
     uint16_t dstGap),
    loadBias(dst, FOOTHILL_BIAS, {rows, blocks, srcGap, dstGap}, widens != 0, at))
#undef FOOTHILL_BIAS

#define FOOTHILL_SCALES RawTransfer<uint64_t, Position::C2PIPE2GM, Position::C1>(dst, src, at)
FOOTHILL_ASC_TWINS((), copy_l12fb, (void* dst, const void* src, uint32_t bytes),
    copyElements(FOOTHILL_SCALES, bytes / sizeof(uint64_t), at))

FOOTHILL_ASC_TWINS((), copy_l12fb,
    (void* dst, const void* src, uint16_t rows, uint16_t length, uint16_t srcGap, uint16_t dstGap),
    copyBlocks(FOOTHILL_SCALES, {rows, length, srcGap, dstGap}, at))
#undef FOOTHILL_SCALES

// clang-format on

// The registers that these copies read.

#define FOOTHILL_SET(which, value) \
  foothill::isa::setCubeRegister(foothill::isa::CubeRegister::which, value)

FOOTHILL_INLINE void asc_set_gm2l1_nz_para(uint64_t config) { FOOTHILL_SET(NzShape, config); }
FOOTHILL_INLINE void asc_set_gm2l1_pad(uint32_t bits) { FOOTHILL_SET(PadValue, bits); }

FOOTHILL_INLINE void asc_set_gm2l1_loop_size(uint64_t inner, uint64_t outer) {
  FOOTHILL_SET(InnerLoopCount, inner);
  FOOTHILL_SET(OuterLoopCount, outer);
}

FOOTHILL_INLINE void asc_set_gm2l1_loop1_stride(uint64_t srcStride, uint64_t dstStride) {
  FOOTHILL_SET(InnerLoopSourceStride, srcStride);
  FOOTHILL_SET(InnerLoopTargetStride, dstStride);
}

FOOTHILL_INLINE void asc_set_gm2l1_loop2_stride(uint64_t srcStride, uint64_t dstStride) {
  FOOTHILL_SET(OuterLoopSourceStride, srcStride);
  FOOTHILL_SET(OuterLoopTargetStride, dstStride);
}

FOOTHILL_INLINE void asc_set_l13d_rpt(const asc_load3d_v2_config& config) {
  FOOTHILL_SET(WindowRepeat, config.config);
}
FOOTHILL_INLINE void asc_set_l3d_rpt_b(uint64_t config) {
  FOOTHILL_SET(SecondWindowRepeat, config);
}

template <class T>
FOOTHILL_INLINE void asc_set_l13d_padding(T value) {
  FOOTHILL_SET(WindowPadding, foothill::isa::scalarBits(value));
}
FOOTHILL_INLINE void asc_set_l12l0_padding_val(uint64_t config) {
  FOOTHILL_SET(SecondWindowPadding, config);
}

#undef FOOTHILL_SET

#define FOOTHILL_FEATURE_MAP(name, secondMap)                                          \
  FOOTHILL_INLINE void name(const asc_l13d_fmatrix_config& map, FOOTHILL_AT) {         \
    const uint8_t padding[] = {map.padding_left_size, map.padding_right_size,          \
                               map.padding_top_size, map.padding_bottom_size};         \
    foothill::isa::setFeatureMap(map.l1_height, map.l1_width, padding, secondMap, at); \
  }
FOOTHILL_FEATURE_MAP(asc_set_l13d_fmatrix, false)
FOOTHILL_FEATURE_MAP(asc_set_l13d_fmatrix_b, true)
#undef FOOTHILL_FEATURE_MAP
