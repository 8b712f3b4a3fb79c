// The C API of the 910B's cube unit.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/cube_intrinsics.h"
#include "foothill/ascendc/c_api/common.h"
#include "foothill/ascendc/library/held_settings.h"

namespace AscendC::detail {

/// The types that asc_copy_gm2l1 loads as fractals. Pointers to any other mean its copy of blocks.
template <class T>
inline constexpr bool kLoadsAsFractals =
    kElementType<T> == ElementType::Half || kElementType<T> == ElementType::BFloat16 ||
    kElementType<T> == ElementType::Float || kElementType<T> == ElementType::Int32 ||
    kElementType<T> == ElementType::UInt32 || kElementType<T> == ElementType::Int8 ||
    kElementType<T> == ElementType::UInt8;

/// Kernels give the address of the scales in units of 128 bytes, of which a device keeps 8 bits.
inline LocalAddress scalesAt(uint64_t units, Site at) {
  constexpr uint32_t kUnit = 128;
  const bool wasPointer = units > UINT16_MAX;
  if (!wasPointer) return {Position::C2PIPE2GM, static_cast<uint8_t>(units) * kUnit, 0};
  return addressOfPointer(reinterpret_cast<const void*>(units * kUnit), Position::C2PIPE2GM, at);
}

}  // namespace AscendC::detail

// The 950 has other functions with these signatures.
inline namespace foothill_910b {

// clang-format off
#define FOOTHILL_FOR_T (template <class T>)
#define FOOTHILL_FOR_T_U (template <class T, class U>)
#define FOOTHILL_FRACTALS uint16_t first, uint8_t repeats, uint16_t srcStride, uint16_t dstGap

// From global memory, and back.

FOOTHILL_ASC_BLOCK_COPY(copy_gm2l1, A1, GM)

#define FOOTHILL_GM_LOAD(head, name, intrinsic)                                  \
  FOOTHILL_ASC_TWINS(head, name, (T* dst, const U* src, FOOTHILL_FRACTALS),      \
      intrinsic(dst, src, first, repeats, srcStride, dstGap, 0, addr_cal_mode_t::inc, at))
FOOTHILL_GM_LOAD(FOOTHILL_FOR_T_U, copy_gm2l0a, load_gm_to_ca)
FOOTHILL_GM_LOAD(FOOTHILL_FOR_T_U, copy_gm2l0b, load_gm_to_cb)
FOOTHILL_GM_LOAD(
    (template <class T, class U, std::enable_if_t<
         AscendC::detail::kLoadsAsFractals<AscendC::PrimT<T>> &&
         std::is_same_v<AscendC::PrimT<T>, AscendC::PrimT<U>>, int> = 0>),
    copy_gm2l1, load_gm_to_cbuf)

FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T, copy_gm2l1_nd2nz,
    (T* dst, const void* src, uint16_t matrices, uint16_t rows, uint16_t columns,
     uint16_t srcMatrixStride, uint16_t srcRowStride, uint16_t dstColumnStride,
     uint16_t dstRowStride, uint16_t dstMatrixStride),
    copyNdToNz(FOOTHILL_ASC_TRANSFER(T, A1, GM),
               {matrices, rows, columns, srcMatrixStride, srcRowStride, dstColumnStride,
                dstRowStride, dstMatrixStride}, at))

FOOTHILL_ASC_TWINS((), copy_l12gm,
    (void* dst, const void* src, uint16_t rows, uint16_t blocks, uint16_t srcGap, uint16_t dstGap),
    copy_cbuf_to_gm(dst, src, 0, rows, blocks, srcGap, dstGap, at))

// From L1 to the operands' memories.

#define FOOTHILL_OPERAND_LOADS(memory, side)                                                      \
  FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T_U, copy_l12##memory, (T* dst, const U* src, FOOTHILL_FRACTALS), \
      load_cbuf_to_##side(dst, src, first, repeats, srcStride, dstGap, 0, false,                  \
                          addr_cal_mode_t::inc, at))                                              \
  FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T_U, copy_l12##memory##_trans,                                  \
      (T* dst, const U* src, FOOTHILL_FRACTALS, bool backwards, uint16_t dstFracGap),             \
      load_cbuf_to_##side##_transpose(dst, src, first, repeats, srcStride, dstGap, backwards,     \
                                      dstFracGap, at))                                            \
  FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T_U, copy_l12##memory,                                          \
      (T* dst, const U* src, uint16_t columns, uint16_t rows, uint16_t firstColumn,               \
       uint16_t firstRow, uint8_t strideW, uint8_t strideH, uint8_t tapsW, uint8_t tapsH,         \
       uint8_t dilationW, uint8_t dilationH, bool moreTapsW, bool moreTapsH, bool transpose,      \
       bool secondMap, uint16_t channels),                                                        \
      img2colv2_cbuf_to_##side(dst, src, columns, rows, firstColumn, firstRow, strideW, strideH,  \
                               tapsW, tapsH, dilationW, dilationH, moreTapsW, moreTapsH,          \
                               transpose, secondMap, channels, at))
FOOTHILL_OPERAND_LOADS(l0a, ca)
FOOTHILL_OPERAND_LOADS(l0b, cb)

FOOTHILL_ASC_TWINS((), copy_l12l0b_sparse,
    (int8_t* dst, const int8_t* src, const int8_t* indices, uint16_t first, uint8_t count),
    loadSparseFractals(addressOfPointer(dst, Position::B2, at),
                       addressOfPointer(src, Position::B1, at),
                       addressOfPointer(indices, Position::B1, at), first, count, at))

FOOTHILL_ASC_BLOCK_COPY(copy_l12fb, C2PIPE2GM, C1)

FOOTHILL_ASC_TWINS((), copy_l12bt, (uint64_t address, const void* src, uint32_t bytes),
    const auto* dst = reinterpret_cast<const void*>(address);
    copyElements(FOOTHILL_ASC_TRANSFER(float, C2, C1), bytes / sizeof(float), at))
FOOTHILL_ASC((), copy_l12bt,
    (uint64_t address, const void* src, uint16_t fromHalves, uint16_t rows, uint16_t length,
     uint16_t srcGap, uint16_t dstGap),
    copy_cbuf_to_bt(address, static_cast<const float*>(src), fromHalves, rows, length, srcGap,
                    dstGap, at))

#define FOOTHILL_FILL(name, intrinsic)                                                   \
  FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T, name,                                               \
      (T* dst, AscendC::detail::FillPattern value, const asc_fill_value_config& config), \
      intrinsic(dst, static_cast<int64_t>(config.config), value, at))
FOOTHILL_FILL(fill_l1, create_cbuf_matrix)
FOOTHILL_FILL(fill_l0a, create_ca_matrix)
FOOTHILL_FILL(fill_l0b, create_cb_matrix)

#define FOOTHILL_FEATURE_MAP(name, isSecond)                                               \
  FOOTHILL_ASC((), name, (const asc_l13d_fmatrix_config& map),                             \
      const uint8_t padding[] = {map.padding_left_size, map.padding_right_size,            \
                                 map.padding_top_size, map.padding_bottom_size};           \
      setFeatureMap(map.l1_height, map.l1_width, padding, isSecond, at))
FOOTHILL_FEATURE_MAP(set_l13d_fmatrix, false)
FOOTHILL_FEATURE_MAP(set_l13d_fmatrix_b, true)

FOOTHILL_ASC(FOOTHILL_FOR_T, set_l13d_padding, (T value), setWindowPadding(scalarBits(value), at))
FOOTHILL_ASC((), set_l13d_rpt, (const asc_load3d_v2_config& repeat), set_l3d_rpt(repeat.config, at))
FOOTHILL_ASC((), set_l13d_size, (uint64_t bytes), set_l1_3d_size(bytes, at))

// The product. Its sizes come as m, k, n, and a bias is at the start of the bias table.

#define FOOTHILL_PRODUCT_OPERANDS T* c, const U* a, const S* b, uint16_t m, uint16_t k, uint16_t n
#define FOOTHILL_PRODUCT(name, intrinsic)                                                        \
  FOOTHILL_ASC_TWINS((template <class T, class U, class S>), name,                               \
      (FOOTHILL_PRODUCT_OPERANDS, uint8_t unitFlag, bool alignsK, bool fromBias, bool fromZero), \
      intrinsic(c, a, b, m, k, n, unitFlag, alignsK, fromBias, fromZero, at))                    \
  FOOTHILL_ASC_TWINS((template <class T, class U, class S>), name,                               \
      (FOOTHILL_PRODUCT_OPERANDS, uint8_t featOffset, uint8_t smaskOffset, uint8_t unitFlag,     \
       bool alignsK, bool isWeightOffset, bool fromBias, bool fromZero),                         \
      intrinsic(c, a, b, m, k, n, featOffset, smaskOffset, unitFlag, alignsK, isWeightOffset,    \
                fromBias, fromZero, at))
FOOTHILL_PRODUCT(mmad, mad)
FOOTHILL_PRODUCT(mmad_s4, mad_s4)

FOOTHILL_ASC_TWINS((template <class T, class U, class S>), mmad_sparse,
    (FOOTHILL_PRODUCT_OPERANDS, uint8_t unitFlag, bool fromBias, bool fromZero),
    AscendC::MmadWithSparse(tensorAt<T>(c, Position::CO1, at), tensorAt<U>(a, Position::A2, at),
                            tensorAt<S>(b, Position::B2, at),
                            rawProductOf(m, k, n, unitFlag, false, fromBias, fromZero), at))

FOOTHILL_ASC((), enable_hf32_trans, (uint32_t towardZero), setHf32TiesToZero(towardZero != 0, at))

// Out of L0C. A void destination takes 4-bit integers.

#define FOOTHILL_SUM_STORE(name, intrinsic)                                                       \
  FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T_U, name,                                                      \
      (T* dst, const U* src, uint16_t n, uint16_t m, uint32_t dstStride, uint16_t srcStride,      \
       uint8_t unitFlag, uint64_t quantization, uint8_t relu, bool split, bool rowMajor),         \
      intrinsic((std::conditional_t<std::is_void_v<AscendC::PrimT<T>>, ::int4b_t, T>*)dst, src, 0, \
                n, m, dstStride, srcStride, unitFlag, quantization, relu, split, rowMajor, at))
FOOTHILL_SUM_STORE(copy_l0c2gm, copy_matrix_cc_to_gm)
FOOTHILL_SUM_STORE(copy_l0c2l1, copy_matrix_cc_to_cbuf)

FOOTHILL_ASC((), set_l0c_copy_params, (uint16_t matrices, uint16_t srcStride, uint16_t dstStride),
    setStoreBatch({matrices, srcStride, dstStride}, at))
FOOTHILL_ASC((), set_l0c_copy_prequant, (uint64_t scale), setStoreScale(scale, at))
FOOTHILL_ASC((), set_l0c2gm_config, (uint64_t relu, uint64_t scales, bool unitFlag),
    HeldSettings& held = heldSettings();
    held.storeRelu = relu;
    held.storeScales = scales;
    held.storeUnitFlag = unitFlag ? 1 : 0;
    setStoreScales(scalesAt(scales, at), unitFlag, at))
// clang-format on

inline uint64_t asc_get_l0c2gm_prequant() { return foothill::isa::heldSettings().storeScales; }
inline uint64_t asc_get_l0c2gm_relu() { return foothill::isa::heldSettings().storeRelu; }
inline uint64_t asc_get_l0c2gm_unitflag() { return foothill::isa::heldSettings().storeUnitFlag; }

FOOTHILL_INLINE void asc_enable_hf32(FOOTHILL_AT) { AscendC::SetHF32Mode(true, at); }
FOOTHILL_INLINE void asc_set_fp32_mode(FOOTHILL_AT) { AscendC::SetHF32Mode(false, at); }
FOOTHILL_INLINE void asc_set_mmad_direction_m(FOOTHILL_AT) { AscendC::SetMMColumnMajor(at); }
FOOTHILL_INLINE void asc_set_mmad_direction_n(FOOTHILL_AT) { AscendC::SetMMRowMajor(at); }

}  // namespace foothill_910b

#undef FOOTHILL_SUM_STORE
#undef FOOTHILL_PRODUCT
#undef FOOTHILL_PRODUCT_OPERANDS
#undef FOOTHILL_FEATURE_MAP
#undef FOOTHILL_FILL
#undef FOOTHILL_OPERAND_LOADS
#undef FOOTHILL_GM_LOAD
#undef FOOTHILL_FRACTALS
#undef FOOTHILL_FOR_T_U
#undef FOOTHILL_FOR_T
