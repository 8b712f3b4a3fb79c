// The C API's vector calls on UB pointers, which only the 910B has. Most come by count, by count
// with _sync, and by repeats with strides under the mask register.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/cast.h"
#include "foothill/ascendc/basic/vector_intrinsics.h"
#include "foothill/ascendc/c_api/common.h"

// clang-format off

/// The three forms. The statement sees `lanes`, and the strides that `packed` gives a count.
#define FOOTHILL_FORMS(head, name, operands, strides, packed, ...)                               \
  FOOTHILL_ASC_TWINS(head, name, (FOOTHILL_UNWRAP operands, uint32_t count),                     \
                     const Lanes lanes{Lanes::Form::Count, count, 0, 1};                         \
                     constexpr uint32_t FOOTHILL_UNWRAP packed; __VA_ARGS__)                     \
  FOOTHILL_ASC(head, name, (FOOTHILL_UNWRAP operands, int64_t repeats, FOOTHILL_UNWRAP strides), \
               const Lanes lanes = presetLanes(repeats); __VA_ARGS__)

#define FOOTHILL_TWO_STRIDES \
  uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat, uint16_t srcRepeat
#define FOOTHILL_THREE_STRIDES                                                                   \
  uint8_t dstBlock, uint8_t src0Block, uint8_t src1Block, uint8_t dstRepeat, uint8_t src0Repeat, \
      uint8_t src1Repeat
#define FOOTHILL_ONE_SOURCE(head, name, operands, ...)         \
  FOOTHILL_FORMS(head, name, operands, (FOOTHILL_TWO_STRIDES), \
                 (dstBlock = 1, srcBlock = 1, dstRepeat = 8, srcRepeat = 8), __VA_ARGS__)
#define FOOTHILL_TWO_SOURCES(head, name, operands, ...)                                      \
  FOOTHILL_FORMS(head, name, operands, (FOOTHILL_THREE_STRIDES),                             \
                 (dstBlock = 1, src0Block = 1, src1Block = 1, dstRepeat = 8, src0Repeat = 8, \
                  src1Repeat = 8), __VA_ARGS__)
#define FOOTHILL_RAW(operand) RawOperand(operand, at, operand##Block, operand##Repeat)
#define FOOTHILL_FOR_T (template <class T>)
#define FOOTHILL_FOR_T_U (template <class T, class U>)

#define FOOTHILL_UNARY(name, opcode)                                      \
  FOOTHILL_ONE_SOURCE(FOOTHILL_FOR_T, name, (T* dst, const T* src),       \
      runElementwise({Elementwise::opcode, vectorType<T>(), lanes, 0,     \
                      {FOOTHILL_RAW(dst), FOOTHILL_RAW(src), {}}}, at))

#define FOOTHILL_BINARY(name, opcode)                                                \
  FOOTHILL_TWO_SOURCES(FOOTHILL_FOR_T, name, (T* dst, const T* src0, const T* src1), \
      runElementwise({Elementwise::opcode, vectorType<T>(), lanes, 0,                \
                      {FOOTHILL_RAW(dst), FOOTHILL_RAW(src0), FOOTHILL_RAW(src1)}}, at))

#define FOOTHILL_SCALAR(name, opcode, operand)                                               \
  FOOTHILL_ONE_SOURCE(FOOTHILL_FOR_T, name, (T* dst, const T* src, AscendC::PrimT<T> value), \
      runElementwise({Elementwise::opcode, vectorType<T>(), lanes, scalarBits(operand),      \
                      {FOOTHILL_RAW(dst), FOOTHILL_RAW(src), {}}}, at))

#define FOOTHILL_SHIFT(name, opcode, run)                                              \
  FOOTHILL_ONE_SOURCE(FOOTHILL_FOR_T, name, (T* dst, const T* src, uint32_t distance), \
      run({Elementwise::opcode, vectorType<T>(), lanes, distance,                      \
           {FOOTHILL_RAW(dst), FOOTHILL_RAW(src), {}}}, at))

#define FOOTHILL_COMPOUND(name, uniform, mixed)                                        \
  FOOTHILL_TWO_SOURCES(FOOTHILL_FOR_T_U, name, (T* dst, const U* src0, const U* src1), \
      runCompound({std::is_same_v<T, U> ? Compound::uniform : Compound::mixed,         \
                   vectorType<T>(), vectorType<U>(), lanes, 0,                         \
                   {FOOTHILL_RAW(dst), FOOTHILL_RAW(src0), FOOTHILL_RAW(src1)}}, at))

// Without `dst`, the bits of one repeat go to the comparison register.
#define FOOTHILL_COMPARISON(name)                                                               \
  FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T, name,                                                      \
      (const T* src0, const T* src1, int64_t /*repeats*/, FOOTHILL_THREE_STRIDES),              \
      vcmp_##name(src0, src1, 1, dstBlock, src0Block, src1Block, dstRepeat, src0Repeat,         \
                  src1Repeat, at))                                                              \
  FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T, name,                                                      \
      (uint8_t* dst, const T* src0, const T* src1, int64_t repeats, FOOTHILL_THREE_STRIDES),    \
      vcmpv_##name(dst, src0, src1, repeats, dstBlock, src0Block, src1Block, dstRepeat,         \
                   src0Repeat, src1Repeat, at))                                                 \
  FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T, name##_scalar,                                             \
      (uint8_t* dst, const T* src, AscendC::PrimT<T> value, int64_t repeats,                    \
       FOOTHILL_TWO_STRIDES),                                                                   \
      vcmpvs_##name(dst, src, value, repeats, dstBlock, srcBlock, dstRepeat, srcRepeat, at))

#define FOOTHILL_REDUCTION(name, kind, group, order)                                  \
  FOOTHILL_FORMS(FOOTHILL_FOR_T, name, (T* dst, const T* src),                        \
      (uint16_t dstRepeat, uint16_t srcBlock, uint16_t srcRepeat),                    \
      (dstRepeat = 1, srcBlock = 1, srcRepeat = 8),                                   \
      const RawOperand results(dst, at);                                              \
      reduceGroups({ReduceType::kind, vectorType<T>(), lanes, &results.address,       \
                    FOOTHILL_RAW(src), ReduceOrder::ORDER_##order},                   \
                   ReduceGroup::group, dstRepeat, at))

#define FOOTHILL_DEQUANTISATION(name, byTable, upperHalf)                            \
  FOOTHILL_ONE_SOURCE(FOOTHILL_FOR_T, name, (T* dst, const int16_t* src),            \
      runCastDequant({vectorType<T>(), ElementType::Int16, lanes, FOOTHILL_RAW(dst), \
                      FOOTHILL_RAW(src)}, byTable, upperHalf, at))

// A template, so that only a file that calls it counts as using the vector unit.
#define FOOTHILL_CONVERSION(name, From, To, mode)                                                  \
  FOOTHILL_ONE_SOURCE((template <class T = To>), name, (AscendC::PrimT<T>* dst, const From* src),  \
      runCast({vectorType<T>(), kElementType<From>, lanes, FOOTHILL_RAW(dst), FOOTHILL_RAW(src)},  \
              RoundMode::CAST_##mode, at))

#define FOOTHILL_ROUNDED(name, From, To)           \
  FOOTHILL_CONVERSION(name##_rn, From, To, RINT)   \
  FOOTHILL_CONVERSION(name##_rna, From, To, ROUND) \
  FOOTHILL_CONVERSION(name##_rd, From, To, FLOOR)  \
  FOOTHILL_CONVERSION(name##_ru, From, To, CEIL)   \
  FOOTHILL_CONVERSION(name##_rz, From, To, TRUNC)

#include "foothill/ascendc/c_api/vector_910b.def"

FOOTHILL_ONE_SOURCE(FOOTHILL_FOR_T_U, axpy, (T* dst, const U* src, AscendC::PrimT<U> value),
    runCompound({Compound::Axpy, vectorType<T>(), vectorType<U>(), lanes, scalarBits(value),
                 {FOOTHILL_RAW(dst), FOOTHILL_RAW(src), {}}}, at))

FOOTHILL_ONE_SOURCE(FOOTHILL_FOR_T, copy, (T* dst, const T* src),
    copyLanes(FOOTHILL_RAW(dst), FOOTHILL_RAW(src), vectorType<T>(), lanes, at))

FOOTHILL_FORMS(FOOTHILL_FOR_T, duplicate, (T* dst, AscendC::PrimT<T> value),
    (uint16_t dstBlock, uint16_t dstRepeat), (dstBlock = 1, dstRepeat = 8),
    runElementwise({Elementwise::Duplicate, vectorType<T>(), lanes, scalarBits(value),
                    {FOOTHILL_RAW(dst), {}, {}}}, at))

// Every repeat chooses by the comparison register.
FOOTHILL_TWO_SOURCES(FOOTHILL_FOR_T, select, (T* dst, const T* src0, const T* src1),
    runSelect({SELMODE::VSEL_CMPMASK_SPR, vectorType<T>(), lanes, nullptr, nullptr,
               {FOOTHILL_RAW(dst), FOOTHILL_RAW(src0), FOOTHILL_RAW(src1)}}, at))

FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T, brcb,
    (T* dst, const T* src, uint16_t dstBlock, uint16_t dstRepeat, int64_t repeats),
    vbrcb(dst, src, dstBlock, dstRepeat, repeats, at))

#define FOOTHILL_GATHER(run, lanes, ...)                                                      \
  const RawOperand indexed(src, at);                                                          \
  const RawOperand places(offsets, at);                                                       \
  run({vectorType<T>(), lanes, RawOperand(dst, at, __VA_ARGS__), &indexed.address,            \
       &places.address, 0}, at)
FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T, gather,
    (T* dst, const T* src, const uint32_t* offsets, uint32_t count),
    FOOTHILL_GATHER(runGather, firstElements(count), 1, 8))
FOOTHILL_ASC(FOOTHILL_FOR_T, gather,
    (T* dst, const T* src, const uint32_t* offsets, uint16_t dstRepeat, int64_t repeats),
    FOOTHILL_GATHER(runGather, presetLanes(repeats), 1, dstRepeat))
FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T, gather_datablock,
    (T* dst, const T* src, const uint32_t* offsets, uint16_t dstRepeat, uint8_t dstBlock,
     int64_t repeats),
    FOOTHILL_GATHER(runGatherBlocks, presetLanes(repeats), dstBlock, dstRepeat))

// These keep the elements of `src0` whose bits in `src1` are set, side by side.
FOOTHILL_ASC_TWINS(FOOTHILL_FOR_T, reduce, (T* dst, const T* src0, const T* src1, uint32_t count),
    const RawOperand kept(dst, at);
    runGatherMask({vectorType<T>(), &kept.address, RawOperand(src0, at), RawOperand(src1, at, 1, 0),
                   0, firstElements(count)}, at))
FOOTHILL_ASC(FOOTHILL_FOR_T, reduce,
    (T* dst, const T* src0, const AscendC::PrimT<T>* src1, int64_t repeats, uint8_t src0Block,
     uint8_t pattern, uint16_t src0Repeat, uint8_t src1Repeat),
    vreducev2(dst, src0, src1, repeats, src0Block, pattern, src0Repeat, src1Repeat, at))
FOOTHILL_ASC(FOOTHILL_FOR_T, squeeze,
    (T* dst, const T* src0, const T* src1, int64_t repeats, uint8_t /*dstBlock*/, uint8_t src0Block,
     uint8_t /*src1Block*/, uint8_t /*dstRepeat*/, uint8_t src0Repeat, uint8_t src1Repeat),
    vreducev2(dst, src0, src1, repeats, src0Block, 0, src0Repeat, src1Repeat, at))

// The registers of the vector unit.

FOOTHILL_ASC((), set_cmp_mask, (const void* bits), set_cmpmask(bits, at))
FOOTHILL_ASC((), get_cmp_mask, (void* bits), get_cmpmask(bits, at))

FOOTHILL_ASC((), set_deq_scale, (half scale), AscendC::SetDeqScale(scale, at))
FOOTHILL_ASC((), set_deq_scale, (float scale, int16_t offset, bool isSigned),
    AscendC::SetDeqScale(scale, offset, isSigned, at))
FOOTHILL_ASC((), set_deq_scale,
    (uint64_t* table, const float* scales, const int16_t* offsets, const bool* areSigned),
    AscendC::SetDeqScale(AscendC::LocalTensor<uint64_t>(RawOperand(table, at).address),
                         AscendC::VdeqInfo(scales, offsets, areSigned), at))

#define FOOTHILL_EXTREME(name)                                     \
  FOOTHILL_ASC(FOOTHILL_FOR_T, name, (T& value, uint32_t& index),  \
      const uint64_t both = readResult(ResultRegister::Extreme, at); \
      value = fromScalarBits<T>(both);                             \
      index = static_cast<uint32_t>(both >> 32))
FOOTHILL_EXTREME(get_reduce_max_cnt)
FOOTHILL_EXTREME(get_reduce_min_cnt)

FOOTHILL_ASC((), get_vms4_sr, (uint16_t* taken),
    const uint64_t all = readResult(ResultRegister::Merged, at);
    for (uint32_t list = 0; list < kMostMergedLists; ++list)
      taken[list] = static_cast<uint16_t>(all >> 16 * list))
// clang-format on

inline int64_t asc_get_rsvd_count(FOOTHILL_AT) { return get_rsvd_cnt(at); }
inline void asc_set_mask_count(FOOTHILL_AT) { set_mask_count(at); }
inline void asc_set_mask_norm(FOOTHILL_AT) { set_mask_norm(at); }
inline void asc_set_vector_mask(uint64_t high, uint64_t low) { set_vector_mask(high, low); }

#undef FOOTHILL_EXTREME
#undef FOOTHILL_GATHER
#undef FOOTHILL_ROUNDED
#undef FOOTHILL_CONVERSION
#undef FOOTHILL_DEQUANTISATION
#undef FOOTHILL_REDUCTION
#undef FOOTHILL_COMPARISON
#undef FOOTHILL_COMPOUND
#undef FOOTHILL_SHIFT
#undef FOOTHILL_SCALAR
#undef FOOTHILL_BINARY
#undef FOOTHILL_UNARY
#undef FOOTHILL_FOR_T_U
#undef FOOTHILL_FOR_T
#undef FOOTHILL_RAW
#undef FOOTHILL_TWO_SOURCES
#undef FOOTHILL_ONE_SOURCE
#undef FOOTHILL_THREE_STRIDES
#undef FOOTHILL_TWO_STRIDES
#undef FOOTHILL_FORMS
