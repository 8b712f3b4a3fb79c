// The compiler's built-in vector functions. They take raw pointers, and use the mask register.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/mask.h"
#include "foothill/isa/cast.h"
#include "foothill/isa/compound.h"
#include "foothill/isa/copy.h"
#include "foothill/isa/elementwise.h"
#include "foothill/isa/gather.h"
#include "foothill/isa/reduce.h"
#include "foothill/isa/select.h"
#include "foothill/isa/sort.h"
#include "foothill/isa/transpose.h"

namespace AscendC::detail {

/// An operand at a raw pointer. What it converts to lasts as long as it does.
struct RawOperand {
  RawOperand(const void* pointer, Site at, uint32_t blocks = 1, uint32_t repeats = 8)
      : address(addressOfPointer(pointer, Position::VECCALC, at)),
        blockStride(blocks),
        repeatStride(repeats) {}

  operator VectorOperand() const { return {&address, blockStride, repeatStride}; }

  LocalAddress address;
  uint32_t blockStride;
  uint32_t repeatStride;
};

/// One of the many vconv functions, which cost less to compile as objects.
struct RawCast {
  template <class To, class From>
  void operator()(To* dst, const From* src, int64_t repeats, uint16_t dstBlock, uint16_t srcBlock,
                  uint16_t dstRepeat, uint16_t srcRepeat, FOOTHILL_AT) const {
    vectorType<To*>();  // marks the file, even if the pointer has no type
    runCast({to, from, presetLanes(repeats), RawOperand(dst, at, dstBlock, dstRepeat),
             RawOperand(src, at, srcBlock, srcRepeat)},
            mode, at);
  }

  ElementType from;
  ElementType to;
  RoundMode mode;
};

}  // namespace AscendC::detail

enum Order_t : uint8_t { VALUE_INDEX, INDEX_VALUE, ONLY_VALUE, ONLY_INDEX };
enum ub_addr8_t : uint8_t { VA0, VA1, VA2, VA3, VA4, VA5, VA6, VA7 };

inline void set_mask_count(FOOTHILL_AT) { AscendC::SetMaskCount(at); }
inline void set_mask_norm(FOOTHILL_AT) { AscendC::SetMaskNorm(at); }
inline void set_vector_mask(uint64_t high, uint64_t low) { foothill::isa::setMaskBits(high, low); }
inline void set_deqscale(half scale, FOOTHILL_AT) {
  foothill::isa::setDequantRegister(scale.val, at);
}

inline void set_cmpmask(const void* src, FOOTHILL_AT) {
  foothill::isa::loadComparisonRegister(AscendC::detail::RawOperand(src, at).address, at);
}

inline void get_cmpmask(void* dst, FOOTHILL_AT) {
  foothill::isa::storeComparisonRegister(AscendC::detail::RawOperand(dst, at).address, at);
}

inline void set_va_reg_sb(ub_addr8_t target, const uint64_t* addresses, FOOTHILL_AT) {
  __builtin_memcpy(foothill::isa::addressRegister(target, at), addresses, 8 * sizeof(uint64_t));
}

#define FOOTHILL_RESULT(name, which)                                          \
  inline int64_t name(FOOTHILL_AT) {                                          \
    return static_cast<int64_t>(                                              \
        foothill::isa::readResult(foothill::isa::ResultRegister::which, at)); \
  }
FOOTHILL_RESULT(get_acc_val, Sum)
FOOTHILL_RESULT(get_max_min_cnt, Extreme)
FOOTHILL_RESULT(get_rsvd_cnt, Gathered)
FOOTHILL_RESULT(get_vms4_sr, Merged)
#undef FOOTHILL_RESULT

// FOOTHILL_INTRINSIC(name, (parameters), statement): a function over the element type T.
#define FOOTHILL_LIST(...) __VA_ARGS__
#define FOOTHILL_INTRINSIC(name, parameters, ...)    \
  template <class T>                                 \
  void name(FOOTHILL_LIST parameters, FOOTHILL_AT) { \
    using namespace AscendC::detail;                 \
    __VA_ARGS__;                                     \
  }
#define FOOTHILL_ONE_SOURCE \
  int64_t repeats, uint16_t dstBlock, uint16_t srcBlock, uint16_t dstRepeat, uint16_t srcRepeat
#define FOOTHILL_TWO_SOURCES                                                                  \
  int64_t repeats, uint8_t dstBlock, uint8_t src0Block, uint8_t src1Block, uint8_t dstRepeat, \
      uint8_t src0Repeat, uint8_t src1Repeat
#define FOOTHILL_RAW(operand) RawOperand(operand, at, operand##Block, operand##Repeat)
#define FOOTHILL_PLACE(operand) RawOperand(operand, at).address
#define FOOTHILL_LANES vectorType<T>(), presetLanes(repeats)

#define FOOTHILL_UNARY(name, opcode)                                                            \
  FOOTHILL_INTRINSIC(                                                                           \
      name, (T * dst, const T* src, FOOTHILL_ONE_SOURCE),                                       \
      runElementwise(                                                                           \
          {Elementwise::opcode, FOOTHILL_LANES, 0, {FOOTHILL_RAW(dst), FOOTHILL_RAW(src), {}}}, \
          at))
FOOTHILL_UNARY(vabs, Abs)
FOOTHILL_UNARY(vexp, Exp)
FOOTHILL_UNARY(vln, Ln)
FOOTHILL_UNARY(vnot, Not)
FOOTHILL_UNARY(vrec, Reciprocal)
FOOTHILL_UNARY(vrelu, Relu)
FOOTHILL_UNARY(vrsqrt, Rsqrt)
FOOTHILL_UNARY(vsqrt, Sqrt)
#undef FOOTHILL_UNARY

#define FOOTHILL_SCALAR(name, opcode)                                                              \
  FOOTHILL_INTRINSIC(name, (T * dst, const T* src, AscendC::PrimT<T> scalar, FOOTHILL_ONE_SOURCE), \
                     runElementwise({Elementwise::opcode,                                          \
                                     FOOTHILL_LANES,                                               \
                                     scalarBits(scalar),                                           \
                                     {FOOTHILL_RAW(dst), FOOTHILL_RAW(src), {}}},                  \
                                    at))
FOOTHILL_SCALAR(vadds, Adds)
FOOTHILL_SCALAR(vlrelu, LeakyRelu)
FOOTHILL_SCALAR(vmaxs, Maxs)
FOOTHILL_SCALAR(vmins, Mins)
FOOTHILL_SCALAR(vmuls, Muls)
FOOTHILL_SCALAR(vshl, ShiftLeft)
#undef FOOTHILL_SCALAR

FOOTHILL_INTRINSIC(
    vshr, (T * dst, const T* src, uint32_t bits, FOOTHILL_ONE_SOURCE, bool rounds = false),
    (rounds ? runRoundingShift : runElementwise)(
        {Elementwise::ShiftRight, FOOTHILL_LANES, bits, {FOOTHILL_RAW(dst), FOOTHILL_RAW(src), {}}},
        at))
FOOTHILL_INTRINSIC(vector_dup,
                   (T * dst, AscendC::PrimT<T> scalar, int64_t repeats, uint16_t dstBlock,
                    uint16_t /*srcBlock*/, uint16_t dstRepeat, uint16_t /*srcRepeat*/),
                   runElementwise({Elementwise::Duplicate,
                                   FOOTHILL_LANES,
                                   scalarBits(scalar),
                                   {FOOTHILL_RAW(dst), {}, {}}},
                                  at))

#define FOOTHILL_BINARY(name, opcode)                                                              \
  FOOTHILL_INTRINSIC(name, (T * dst, const T* src0, const T* src1, FOOTHILL_TWO_SOURCES),          \
                     runElementwise({Elementwise::opcode,                                          \
                                     FOOTHILL_LANES,                                               \
                                     0,                                                            \
                                     {FOOTHILL_RAW(dst), FOOTHILL_RAW(src0), FOOTHILL_RAW(src1)}}, \
                                    at))
FOOTHILL_BINARY(vadd, Add)
FOOTHILL_BINARY(vand, And)
FOOTHILL_BINARY(vdiv, Div)
FOOTHILL_BINARY(vmax, Max)
FOOTHILL_BINARY(vmin, Min)
FOOTHILL_BINARY(vmul, Mul)
FOOTHILL_BINARY(vor, Or)
FOOTHILL_BINARY(vsub, Sub)
#undef FOOTHILL_BINARY

#define FOOTHILL_COMPOUND(name, opcode)                                                \
  template <class T, class U>                                                          \
  void name(U* dst, const T* src0, const T* src1, FOOTHILL_TWO_SOURCES, FOOTHILL_AT) { \
    using namespace AscendC::detail;                                                   \
    runCompound({Compound::opcode,                                                     \
                 vectorType<U>(),                                                      \
                 FOOTHILL_LANES,                                                       \
                 0,                                                                    \
                 {FOOTHILL_RAW(dst), FOOTHILL_RAW(src0), FOOTHILL_RAW(src1)}},         \
                at);                                                                   \
  }
FOOTHILL_COMPOUND(vaddrelu, AddRelu)
FOOTHILL_COMPOUND(vmadd, FusedMulAdd)
FOOTHILL_COMPOUND(vmaddrelu, MulAddRelu)
FOOTHILL_COMPOUND(vmla, MulAddDst)
FOOTHILL_COMPOUND(vsubrelu, SubRelu)
#undef FOOTHILL_COMPOUND

template <class T, class U>
void vaxpy(U* dst, const T* src, AscendC::PrimT<T> scalar, FOOTHILL_ONE_SOURCE, FOOTHILL_AT) {
  using namespace AscendC::detail;
  runCompound({Compound::Axpy,
               vectorType<U>(),
               FOOTHILL_LANES,
               scalarBits(scalar),
               {FOOTHILL_RAW(dst), FOOTHILL_RAW(src), {}}},
              at);
}

// The bits of a comparison always lie side by side, whatever the destination's strides.
#define FOOTHILL_SOURCE_STRIDES                                                                \
  int64_t repeats, uint8_t, uint8_t src0Block, uint8_t src1Block, uint8_t, uint8_t src0Repeat, \
      uint8_t src1Repeat
#define FOOTHILL_COMPARISON(suffix, mode)                                                          \
  FOOTHILL_INTRINSIC(vcmp_##suffix, (const T* src0, const T* src1, FOOTHILL_SOURCE_STRIDES),       \
                     runCompare({CMPMODE::mode, FOOTHILL_LANES, nullptr, FOOTHILL_RAW(src0),       \
                                 FOOTHILL_RAW(src1), 0},                                           \
                                at))                                                               \
  FOOTHILL_INTRINSIC(vcmpv_##suffix,                                                               \
                     (void* dst, const T* src0, const T* src1, FOOTHILL_SOURCE_STRIDES),           \
                     const RawOperand bits(dst, at);                                               \
                     runCompare({CMPMODE::mode, FOOTHILL_LANES, &bits.address, FOOTHILL_RAW(src0), \
                                 FOOTHILL_RAW(src1), 0},                                           \
                                at))                                                               \
  FOOTHILL_INTRINSIC(vcmpvs_##suffix,                                                              \
                     (void* dst, const T* src, AscendC::PrimT<T> scalar, int64_t repeats,          \
                      uint16_t, uint16_t srcBlock, uint16_t, uint16_t srcRepeat),                  \
                     const RawOperand bits(dst, at);                                               \
                     runCompare({CMPMODE::mode,                                                    \
                                 FOOTHILL_LANES,                                                   \
                                 &bits.address,                                                    \
                                 FOOTHILL_RAW(src),                                                \
                                 {},                                                               \
                                 scalarBits(scalar)},                                              \
                                at))
FOOTHILL_COMPARISON(eq, EQ)
FOOTHILL_COMPARISON(ge, GE)
FOOTHILL_COMPARISON(gt, GT)
FOOTHILL_COMPARISON(le, LE)
FOOTHILL_COMPARISON(lt, LT)
FOOTHILL_COMPARISON(ne, NE)
#undef FOOTHILL_COMPARISON
#undef FOOTHILL_SOURCE_STRIDES

/// In scalar mode, `src1` holds the bits.
template <class T>
void vsel(T* dst, const T* src0, const void* src1, FOOTHILL_TWO_SOURCES, uint8_t mode = 0,
          FOOTHILL_AT) {
  using namespace AscendC::detail;
  const RawOperand second = FOOTHILL_RAW(src1);
  const bool withScalar = static_cast<SELMODE>(mode) == SELMODE::VSEL_TENSOR_SCALAR_MODE;
  runSelect({static_cast<SELMODE>(mode),
             FOOTHILL_LANES,
             withScalar ? &second.address : nullptr,
             nullptr,
             {FOOTHILL_RAW(dst), FOOTHILL_RAW(src0), withScalar ? VectorOperand{} : second}},
            at);
}

#define FOOTHILL_REDUCED \
  T *dst, const T *src, int64_t repeats, uint16_t dstRepeat, uint16_t srcBlock, uint16_t srcRepeat
#define FOOTHILL_REDUCE(kind, group, order)                                            \
  const RawOperand results(dst, at);                                                   \
  reduceGroups({ReduceType::kind, FOOTHILL_LANES, &results.address, FOOTHILL_RAW(src), \
                static_cast<ReduceOrder>(order)},                                      \
               ReduceGroup::group, dstRepeat, at)
FOOTHILL_INTRINSIC(vcgadd, (FOOTHILL_REDUCED), FOOTHILL_REDUCE(SUM, Block, ONLY_VALUE))
FOOTHILL_INTRINSIC(vcgmax, (FOOTHILL_REDUCED), FOOTHILL_REDUCE(MAX, Block, ONLY_VALUE))
FOOTHILL_INTRINSIC(vcgmin, (FOOTHILL_REDUCED), FOOTHILL_REDUCE(MIN, Block, ONLY_VALUE))
FOOTHILL_INTRINSIC(vcpadd, (FOOTHILL_REDUCED), FOOTHILL_REDUCE(SUM, Pair, ONLY_VALUE))
FOOTHILL_INTRINSIC(vcmax, (FOOTHILL_REDUCED, Order_t order = VALUE_INDEX),
                   FOOTHILL_REDUCE(MAX, Repeat, order))
FOOTHILL_INTRINSIC(vcmin, (FOOTHILL_REDUCED, Order_t order = VALUE_INDEX),
                   FOOTHILL_REDUCE(MIN, Repeat, order))

template <class T>
void vcadd(FOOTHILL_REDUCED, bool intoRegister = false, FOOTHILL_AT) {
  using namespace AscendC::detail;
  if (intoRegister) {
    reduceAll({ReduceType::SUM, FOOTHILL_LANES, nullptr, FOOTHILL_RAW(src), {}}, nullptr, at);
  } else {
    FOOTHILL_REDUCE(SUM, Repeat, ONLY_VALUE);
  }
}
/// A sum that goes to the register needs no destination.
template <class T>
void vcadd(decltype(nullptr) dst, const T* src, int64_t repeats, uint16_t dstRepeat,
           uint16_t srcBlock, uint16_t srcRepeat, bool intoRegister = false, FOOTHILL_AT) {
  vcadd(static_cast<T*>(dst), src, repeats, dstRepeat, srcBlock, srcRepeat, intoRegister, at);
}
#undef FOOTHILL_REDUCE
#undef FOOTHILL_REDUCED

template <class T>
void vgather(T* dst, const uint32_t* offsets, uint32_t base, uint16_t dstRepeat, int64_t repeats,
             FOOTHILL_AT) {
  using namespace AscendC::detail;
  const LocalAddress places[] = {addressInWord(base, at), FOOTHILL_PLACE(offsets)};
  runGather({FOOTHILL_LANES, RawOperand(dst, at, 1, dstRepeat), &places[0], &places[1], 0}, at);
}

template <class T>
void vgatherb(T* dst, const uint32_t* offsets, uint32_t base, uint16_t dstRepeat, uint8_t dstBlock,
              int64_t repeats, FOOTHILL_AT) {
  using namespace AscendC::detail;
  const LocalAddress places[] = {addressInWord(base, at), FOOTHILL_PLACE(offsets)};
  runGatherBlocks({FOOTHILL_LANES, FOOTHILL_RAW(dst), &places[0], &places[1], 0}, at);
}

/// Pattern 0 takes the bits from `src1`.
template <class T>
void vreducev2(T* dst, const T* src0, const void* src1, int64_t repeats, uint8_t src0Block,
               uint8_t pattern, uint16_t src0Repeat, uint8_t src1Repeat, FOOTHILL_AT) {
  using namespace AscendC::detail;
  const RawOperand kept(dst, at);
  const RawOperand bits(src1, at, 1, src1Repeat);
  runGatherMask({vectorType<T>(), &kept.address, FOOTHILL_RAW(src0),
                 pattern == 0 ? bits : VectorOperand{}, pattern, presetLanes(repeats)},
                at);
}

FOOTHILL_INTRINSIC(vbrcb,
                   (T * dst, const T* src, uint16_t dstBlock, uint16_t dstRepeat, int64_t repeats),
                   runBroadcastBlocks(vectorType<T>(), FOOTHILL_RAW(dst), FOOTHILL_PLACE(src),
                                      repeats, at))
FOOTHILL_INTRINSIC(vbitsort, (T * dst, const T* scores, const uint32_t* indices, int64_t repeats),
                   sortScores(vectorType<T>(), FOOTHILL_PLACE(dst), FOOTHILL_PLACE(scores),
                              FOOTHILL_PLACE(indices), repeats, at))
FOOTHILL_INTRINSIC(vcopy, (T * dst, const T* src, FOOTHILL_ONE_SOURCE),
                   copyLanes(FOOTHILL_RAW(dst), FOOTHILL_RAW(src), FOOTHILL_LANES, at))
FOOTHILL_INTRINSIC(vtranspose, (T * dst, const T* src),
                   transposeSquare(vectorType<T>(), FOOTHILL_PLACE(dst), FOOTHILL_PLACE(src), at))

/// `lengths` has 16 bits for each list. `config` holds the repeats in bits 0 to 7, a bit for each
/// valid list from bit 8 on, and in bit 12 whether the end of a list stops the merge.
template <class T>
void vmrgsort4(T* dst, T* const* lists, uint64_t lengths, uint64_t config, FOOTHILL_AT) {
  using namespace AscendC::detail;
  const RawOperand merged(dst, at);
  const auto valid = static_cast<uint16_t>((config >> 8) & 15);
  LocalAddress places[kMostMergedLists];
  uint16_t counts[kMostMergedLists];
  for (uint32_t list = 0; list < kMostMergedLists; ++list) {
    if ((valid >> list & 1) != 0) places[list] = FOOTHILL_PLACE(lists[list]);
    counts[list] = static_cast<uint16_t>(lengths >> 16 * list);
  }
  mergeSorted({Record::Scored,
               vectorType<T>(),
               &merged.address,
               {&places[0], &places[1], &places[2], &places[3]},
               counts,
               valid,
               (config >> 12 & 1) != 0,
               static_cast<int64_t>(config & 255)},
              at);
}

#undef FOOTHILL_LANES
#undef FOOTHILL_PLACE
#undef FOOTHILL_RAW
#undef FOOTHILL_TWO_SOURCES
#undef FOOTHILL_ONE_SOURCE
#undef FOOTHILL_INTRINSIC
#undef FOOTHILL_LIST

#define FOOTHILL_TRANSPOSE(name, Element)                                                          \
  template <class T = Element>                                                                     \
  void name(ub_addr8_t dst, ub_addr8_t src, int64_t repeats, uint16_t dstRepeat,                   \
            uint16_t srcRepeat, bool dstHighHalf = false, bool srcHighHalf = false, FOOTHILL_AT) { \
    using namespace AscendC::detail;                                                               \
    transposeBlocksAt({vectorType<T>(), repeats, dstRepeat, srcRepeat, dstHighHalf, srcHighHalf},  \
                      addressRegister(dst, at), addressRegister(src, at), at);                     \
  }
FOOTHILL_TRANSPOSE(scatter_vnchwconv_b8, uint8_t)
FOOTHILL_TRANSPOSE(scatter_vnchwconv_b16, uint16_t)
FOOTHILL_TRANSPOSE(scatter_vnchwconv_b32, uint32_t)
#undef FOOTHILL_TRANSPOSE

// The last letter of a conversion's name is its rounding mode.
#define FOOTHILL_CONVERSION(name, from, to, mode)                                          \
  inline constexpr AscendC::detail::RawCast vconv_##name{foothill::isa::ElementType::from, \
                                                         foothill::isa::ElementType::to,   \
                                                         foothill::isa::RoundMode::CAST_##mode};
#define FOOTHILL_ROUNDED(name, from, to)        \
  FOOTHILL_CONVERSION(name##r, from, to, RINT)  \
  FOOTHILL_CONVERSION(name##f, from, to, FLOOR) \
  FOOTHILL_CONVERSION(name##c, from, to, CEIL)  \
  FOOTHILL_CONVERSION(name##a, from, to, ROUND) \
  FOOTHILL_CONVERSION(name##z, from, to, TRUNC)
#define FOOTHILL_EVERY_MODE(name, from, to) \
  FOOTHILL_CONVERSION(name, from, to, NONE) \
  FOOTHILL_ROUNDED(name, from, to)
FOOTHILL_CONVERSION(bf162f32, BFloat16, Float, NONE)
FOOTHILL_CONVERSION(deq, Int32, Half, NONE)
FOOTHILL_CONVERSION(f162f32, Half, Float, NONE)
FOOTHILL_CONVERSION(f322f16o, Float, Half, ODD)
FOOTHILL_CONVERSION(s162f32, Int16, Float, NONE)
FOOTHILL_CONVERSION(s322s16, Int32, Int16, NONE)
FOOTHILL_CONVERSION(s322s64, Int32, Int64, NONE)
FOOTHILL_CONVERSION(s42f16, Int4, Half, NONE)
FOOTHILL_CONVERSION(s642s32, Int64, Int32, NONE)
FOOTHILL_CONVERSION(s82f16, Int8, Half, NONE)
FOOTHILL_CONVERSION(u82f16, UInt8, Half, NONE)
FOOTHILL_ROUNDED(bf162s32, BFloat16, Int32)
FOOTHILL_ROUNDED(f162s16, Half, Int16)
FOOTHILL_ROUNDED(f162s32, Half, Int32)
FOOTHILL_ROUNDED(f322bf16, Float, BFloat16)
FOOTHILL_ROUNDED(f322f32, Float, Float)
FOOTHILL_ROUNDED(f322s16, Float, Int16)
FOOTHILL_ROUNDED(f322s32, Float, Int32)
FOOTHILL_ROUNDED(f322s64, Float, Int64)
FOOTHILL_ROUNDED(s642f32, Int64, Float)
FOOTHILL_EVERY_MODE(f162s4, Half, Int4)
FOOTHILL_EVERY_MODE(f162s8, Half, Int8)
FOOTHILL_EVERY_MODE(f162u8, Half, UInt8)
FOOTHILL_EVERY_MODE(f322f16, Float, Half)
FOOTHILL_EVERY_MODE(s162f16, Int16, Half)
FOOTHILL_EVERY_MODE(s322f32, Int32, Float)
#undef FOOTHILL_EVERY_MODE
#undef FOOTHILL_ROUNDED
#undef FOOTHILL_CONVERSION
