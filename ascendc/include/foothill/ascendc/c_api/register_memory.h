// The C API's loads and stores between UB and registers.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/c_api/register_types.h"

namespace AscendC::detail {

/// An offset of a data register counts elements, and one of a mask register bytes.
template <class R, class T>
inline constexpr int64_t kOffsetUnit = std::is_same_v<R, vector_bool> ? 1 : sizeof(T);

/// An offset that a kernel gives as a number, or in an address register.
class Displacement {
 public:
  FOOTHILL_INLINE Displacement(int32_t count = 0) : count_(count) {}
  FOOTHILL_INLINE Displacement(const addr_reg& address) : bytes_(address.offset) {}

  template <class R, class T>
  FOOTHILL_INLINE T* from(T* pointer) const {
    return advanced(pointer, bytes_ + (count_ * kOffsetUnit<R, T>));
  }

 private:
  int32_t count_ = 0;
  uint32_t bytes_ = 0;
};

/// Moves `pointer` on, and returns where it was.
template <class R, class T>
FOOTHILL_INLINE T* postUpdated(T*& pointer, int32_t count) {
  return stepped<Reg::PostLiteral::POST_MODE_UPDATE>(pointer, count, kOffsetUnit<R, T>);
}

/// The template argument of LoadAlign or StoreAlign. `bytes` is zero for the pointer's elements.
template <class Distribution, class R>
constexpr auto distributionFor(reg::Spread spread, int bytes = 0) {
  if constexpr (std::is_same_v<R, vector_bool>) {
    return static_cast<Reg::MaskDist>(distribution(spread, 1));
  } else {
    return static_cast<Distribution>(distribution(spread, bytes));
  }
}

template <reg::Spread spread, class R, class T>
FOOTHILL_INLINE void loadSpread(R& dst, const __ubuf__ T* src, Site at) {
  Reg::LoadAlign<T, distributionFor<Reg::LoadDist, R>(spread)>(dst, src, addr_reg(), at);
}

/// Stores the first element, or interleaves two registers. Neither obeys a mask.
template <reg::Spread spread, class R, class T>
FOOTHILL_INLINE void storeUnmasked(__ubuf__ T* dst, const R& src, const reg::Register* other,
                                   Site at) {
  FOOTHILL_FORM(transferForm<R, T>(reg::Opcode::StoreAlign, distribution(spread)));
  reg::store(at, form, (const void*)dst, src.reg, other, nullptr);
}

}  // namespace AscendC::detail

// clang-format off
#define FOOTHILL_FOR_R_T (template <class R, class T>)
#define FOOTHILL_OFFSET AscendC::detail::Displacement offset
#define FOOTHILL_MASK const vector_bool& mask
#define FOOTHILL_MODE(mode) AscendC::Reg::PostLiteral::POST_MODE_##mode

// Aligned loads. Each row gives a name, the name of its twin that moves the pointer on, and how the
// elements become lanes. Three of them take masks too.

#define FOOTHILL_LOAD(name, updating, spread)                                                    \
  FOOTHILL_ASC(FOOTHILL_FOR_R_T, name, (R& dst, const __ubuf__ T* src, FOOTHILL_OFFSET = {}),    \
               loadSpread<reg::Spread::spread>(dst, offset.from<R>(src), at))                    \
  FOOTHILL_ASC(FOOTHILL_FOR_R_T, updating, (R& dst, __ubuf__ T*& src, int32_t offset),           \
               loadSpread<reg::Spread::spread>(dst, postUpdated<R>(src, offset), at))
FOOTHILL_LOAD(loadalign,                    loadalign_postupdate,                    Whole)
FOOTHILL_LOAD(loadalign_brc_datablock,      loadalign_brc_datablock_postupdate,      Block)
FOOTHILL_LOAD(loadalign_brc_elem,           loadalign_brc_elem_postupdate,           One)
FOOTHILL_LOAD(loadalign_brc_elem2datablock, loadalign_brc_elem2datablock_postupdate, ToBlocks)
FOOTHILL_LOAD(loadalign_downsample,         loadalign_downsample_postupdate,         Halved)
FOOTHILL_LOAD(loadalign_unpack,             loadalign_unpack_postupdate,             Wide)
FOOTHILL_LOAD(loadalign_unpack4,            loadalign_unpack4_postupdate,            Wider)
FOOTHILL_LOAD(loadalign_upsample,           loadalign_upsample_postupdate,           Twice)
// The older names.
FOOTHILL_LOAD(loadalign_brc,                loadalign_brc_postupdate,                One)
FOOTHILL_LOAD(loadalign_brc_v2,             loadalign_brc_postupdate_v2,             Block)
FOOTHILL_LOAD(loadalign_brc_v3,             loadalign_brc_postupdate_v3,             ToBlocks)
FOOTHILL_LOAD(loadalign_unpack_v2,          loadalign_unpack_postupdate_v2,          Wider)

FOOTHILL_ASC(FOOTHILL_FOR_R_T, loadalign_deintlv,
    (R& even, R& odd, const __ubuf__ T* src, FOOTHILL_OFFSET = {}),
    AscendC::Reg::LoadAlign<T, distributionFor<AscendC::Reg::LoadDist, R>(reg::Spread::Paired)>(
        even, odd, offset.from<R>(src), addr_reg(), at))
FOOTHILL_ASC(FOOTHILL_FOR_R_T, loadalign_deintlv_postupdate,
    (R& even, R& odd, __ubuf__ T*& src, int32_t offset),
    asc_loadalign_deintlv(even, odd, postUpdated<R>(src, offset), {}, at))

// Aligned stores. `bytes` of each lane are kept, or all of it for zero.

#define FOOTHILL_STORE(name, updating, spread, bytes)                                              \
  FOOTHILL_ASC(FOOTHILL_FOR_R_T, name,                                                             \
      (__ubuf__ T* dst, const R& src, FOOTHILL_OFFSET, FOOTHILL_MASK),                             \
      AscendC::Reg::StoreAlign<T, distributionFor<AscendC::Reg::StoreDist, R>(                     \
          reg::Spread::spread, bytes)>(offset.from<R>(dst), src, mask, at))                        \
  FOOTHILL_ASC(FOOTHILL_FOR_R_T, name, (__ubuf__ T* dst, const R& src, FOOTHILL_MASK),             \
      asc_##name(dst, src, 0, mask, at))                                                           \
  FOOTHILL_ASC(FOOTHILL_FOR_R_T, updating,                                                         \
      (__ubuf__ T*& dst, const R& src, int32_t offset, FOOTHILL_MASK),                             \
      asc_##name(postUpdated<R>(dst, offset), src, 0, mask, at))
FOOTHILL_STORE(storealign,              storealign_postupdate,              Whole, 0)
FOOTHILL_STORE(storealign_pack,         storealign_pack_postupdate,         Wide,  sizeof(T) / 2)
FOOTHILL_STORE(storealign_pack_quarter, storealign_pack_quarter_postupdate, Wider, 1)
FOOTHILL_STORE(storealign_pack_v2,      storealign_pack_postupdate_v2,      Wider, 1)

#define FOOTHILL_MASK_STORE(name, dist)                                                            \
  FOOTHILL_ASC((template <class T>), name, (__ubuf__ T* dst, FOOTHILL_MASK, FOOTHILL_OFFSET = {}), \
      AscendC::Reg::StoreAlign<T, AscendC::Reg::MaskDist::dist>(offset.from<vector_bool>(dst),     \
                                                                mask, addr_reg(), at))             \
  FOOTHILL_ASC((template <class T>), name##_postupdate,                                            \
      (__ubuf__ T*& dst, FOOTHILL_MASK, int32_t offset),                                           \
      asc_##name(postUpdated<vector_bool>(dst, offset), mask, Displacement(), at))
FOOTHILL_MASK_STORE(storealign, DIST_NORM)
FOOTHILL_MASK_STORE(storealign_pack, DIST_PACK)

FOOTHILL_ASC(FOOTHILL_FOR_R_T, storealign_1st, (__ubuf__ T* dst, const R& src, FOOTHILL_OFFSET = {}),
    storeUnmasked<reg::Spread::One>(offset.from<R>(dst), src, nullptr, at))
FOOTHILL_ASC(FOOTHILL_FOR_R_T, storealign_1st_postupdate, (__ubuf__ T*& dst, const R& src, int32_t offset),
    storeUnmasked<reg::Spread::One>(postUpdated<R>(dst, offset), src, nullptr, at))
FOOTHILL_ASC(FOOTHILL_FOR_R_T, storealign_intlv,
    (__ubuf__ T* dst, const R& even, const R& odd, FOOTHILL_OFFSET = {}),
    storeUnmasked<reg::Spread::Paired>(offset.from<R>(dst), even, odd.reg, at))

// Blocks that lie apart. `repeatStride` is an offset in blocks, or moves the pointer on.

#define FOOTHILL_BLOCKS(suffix, Pointer, mode)                                                   \
  FOOTHILL_ASC(FOOTHILL_FOR_R_T, loadalign##suffix,                                              \
      (R& dst, Pointer src, uint16_t blockStride, uint16_t repeatStride, FOOTHILL_MASK),         \
      AscendC::Reg::LoadAlign<T, AscendC::Reg::DataCopyMode::DATA_BLOCK_COPY, mode>(             \
          dst, src, blockStride, repeatStride, mask, at))                                        \
  FOOTHILL_ASC(FOOTHILL_FOR_R_T, storealign##suffix,                                             \
      (Pointer dst, const R& src, uint16_t blockStride, uint16_t repeatStride, FOOTHILL_MASK),   \
      AscendC::Reg::StoreAlign<T, AscendC::Reg::DataCopyMode::DATA_BLOCK_COPY, mode>(            \
          dst, src, blockStride, repeatStride, mask, at))
FOOTHILL_BLOCKS(, __ubuf__ T*, FOOTHILL_MODE(NORMAL))
FOOTHILL_BLOCKS(_postupdate, __ubuf__ T*&, FOOTHILL_MODE(UPDATE))

// At any address.

FOOTHILL_ASC(FOOTHILL_FOR_R_T, load, (R& dst, const __ubuf__ T* src), AscendC::Reg::Load(dst, src, at))
FOOTHILL_ASC(FOOTHILL_FOR_R_T, store,
    (__ubuf__ T* dst, const R& src, uint32_t count = AscendC::VECTOR_REG_WIDTH / sizeof(T)),
    AscendC::Reg::Store(dst, src, count, at))

FOOTHILL_ASC((template <class T>), loadunalign_pre,
    (vector_load_unalign& stream, const __ubuf__ T* src, addr_reg offset = {}),
    AscendC::Reg::LoadUnAlignPre(stream, src, offset, at))
FOOTHILL_ASC(FOOTHILL_FOR_R_T, loadunalign, (R& dst, vector_load_unalign& stream, const __ubuf__ T* src),
    AscendC::Reg::LoadUnAlign(dst, stream, src, at))
FOOTHILL_ASC(FOOTHILL_FOR_R_T, loadunalign_postupdate,
    (R& dst, vector_load_unalign& stream, __ubuf__ T*& src, uint32_t count),
    AscendC::Reg::LoadUnAlign(dst, stream, src, count, at))
FOOTHILL_ASC(FOOTHILL_FOR_R_T, loadunalign_postupdate,
    (R& dst, vector_load_unalign& stream, const __ubuf__ T* src, addr_reg offset, uint32_t extra),
    AscendC::Reg::LoadUnAlign(dst, stream, src, offset, extra, at))

#define FOOTHILL_STREAM vector_store_unalign& stream
#define FOOTHILL_UNALIGNED_STORE(head, name, Pointer, Source, parameters, ...)            \
  FOOTHILL_ASC(head, name,                                                                \
      (Pointer dst, FOOTHILL_STREAM, const Source& src FOOTHILL_UNWRAP parameters),       \
      AscendC::Reg::StoreUnAlign(dst, src, stream, __VA_ARGS__))
FOOTHILL_UNALIGNED_STORE(FOOTHILL_FOR_R_T, storeunalign, __ubuf__ T*, R, (, uint32_t count), count, at)
FOOTHILL_UNALIGNED_STORE(FOOTHILL_FOR_R_T, storeunalign_postupdate, __ubuf__ T*&, R, (, uint32_t count), count, at)
FOOTHILL_UNALIGNED_STORE(FOOTHILL_FOR_R_T, storeunalign_postupdate, __ubuf__ T*, R, (, addr_reg count), count, at)
FOOTHILL_UNALIGNED_STORE((template <class T>), storeunalign_postupdate, __ubuf__ T*&, vector_bool, (), at)
// With no count, it stores what the last squeeze kept.
FOOTHILL_UNALIGNED_STORE((template <class T, class U>), storeunalign_postupdate, __ubuf__ T*,
                         AscendC::Reg::RegTensor<U>, (), at)

FOOTHILL_ASC((template <class T>), storeunalign_post, (__ubuf__ T* dst, FOOTHILL_STREAM, addr_reg offset = {}),
    AscendC::Reg::StoreUnAlignPost(dst, stream, offset, at))
FOOTHILL_ASC((template <class T>), storeunalign_post, (__ubuf__ T* dst, FOOTHILL_STREAM, int32_t offset),
    AscendC::Reg::StoreUnAlignPost<T, FOOTHILL_MODE(NORMAL)>(dst, stream, offset, at))
FOOTHILL_ASC((template <class T>), storeunalign_post_postupdate, (__ubuf__ T*& dst, FOOTHILL_STREAM, int32_t offset),
    AscendC::Reg::StoreUnAlignPost<T, FOOTHILL_MODE(UPDATE)>(dst, stream, offset, at))

// By a register of indices.

FOOTHILL_ASC((template <class R, class T, class I>), gather,
    (R& dst, const __ubuf__ T* src, const I& indices, FOOTHILL_MASK),
    AscendC::Reg::Gather(dst, src, indices, mask, at))
FOOTHILL_ASC(FOOTHILL_FOR_R_T, gather_datablock,
    (R& dst, const __ubuf__ T* src, const vector_uint32_t& offsets, FOOTHILL_MASK),
    AscendC::Reg::GatherB(dst, src, offsets, mask, at))
FOOTHILL_ASC(FOOTHILL_FOR_R_T, gather_datablock, (R& dst, const __ubuf__ T* src, const vector_uint32_t& offsets),
    AscendC::Reg::GatherB(dst, src, offsets, asc_create_mask_b8(PAT_ALL, at), at))
FOOTHILL_ASC((template <class T, class U, class I>), scatter,
    (__ubuf__ T* dst, const AscendC::Reg::RegTensor<U>& src, const I& indices, FOOTHILL_MASK),
    AscendC::Reg::Scatter(dst, src, indices, mask, at))
// The older order of its arguments.
FOOTHILL_ASC((template <class T, class U, class I>), scatter,
    (const AscendC::Reg::RegTensor<U>& src, __ubuf__ T* dst, const I& indices, FOOTHILL_MASK),
    AscendC::Reg::Scatter(dst, src, indices, mask, at))
// clang-format on

#undef FOOTHILL_UNALIGNED_STORE
#undef FOOTHILL_STREAM
#undef FOOTHILL_BLOCKS
#undef FOOTHILL_MASK_STORE
#undef FOOTHILL_STORE
#undef FOOTHILL_LOAD
#undef FOOTHILL_MODE
#undef FOOTHILL_MASK
#undef FOOTHILL_OFFSET
#undef FOOTHILL_FOR_R_T
