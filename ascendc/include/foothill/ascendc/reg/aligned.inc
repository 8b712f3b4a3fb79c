// The aligned loads and stores. memory.h includes this once for their names, and once for the
// older one, DataCopy.

#define FOOTHILL_LOAD_FORM(R) \
  FOOTHILL_FORM(detail::transferForm<R, T>(detail::reg::Opcode::LoadAlign, dist))
#define FOOTHILL_STORE_FORM(R) \
  FOOTHILL_FORM(detail::transferForm<R, T>(detail::reg::Opcode::StoreAlign, dist))

template <class T, LoadDist dist = LoadDist::DIST_NORM, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_LOAD(U& dstReg, const __ubuf__ T* srcAddr, FOOTHILL_AT) {
  FOOTHILL_LOAD_FORM(U);
  detail::reg::load(form, dstReg.reg, nullptr, (const void*)srcAddr, at);
}

template <class T, LoadDist dist = LoadDist::DIST_NORM, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_LOAD(U& dstReg, const __ubuf__ T* srcAddr, AddrReg offset,
                                   FOOTHILL_AT) {
  FOOTHILL_LOAD<T, dist>(dstReg, detail::advanced(srcAddr, offset.offset), at);
}

template <class T, PostLiteral postMode, LoadDist dist = LoadDist::DIST_NORM, class U,
          detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_LOAD(U& dstReg, __ubuf__ T*& srcAddr, int32_t postUpdateStride,
                                   FOOTHILL_AT) {
  FOOTHILL_LOAD<T, dist>(dstReg, detail::stepped<postMode>(srcAddr, postUpdateStride), at);
}

template <class T, LoadDist dist, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_LOAD(U& dstReg0, U& dstReg1, const __ubuf__ T* srcAddr,
                                   AddrReg offset = {}, FOOTHILL_AT) {
  FOOTHILL_LOAD_FORM(U);
  static_assert(U::REG_NUM == 1, "a load into two registers does not take RegTraitNumTwo");
  detail::reg::load(form, dstReg0.reg, dstReg1.reg,
                    (const void*)detail::advanced(srcAddr, offset.offset), at);
}

template <class T, PostLiteral postMode, LoadDist dist, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_LOAD(U& dstReg0, U& dstReg1, __ubuf__ T*& srcAddr,
                                   int32_t postUpdateStride, FOOTHILL_AT) {
  FOOTHILL_LOAD<T, dist>(dstReg0, dstReg1, detail::stepped<postMode>(srcAddr, postUpdateStride), {},
                         at);
}

template <class T, DataCopyMode, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_LOAD(U& dstReg, const __ubuf__ T* srcAddr, uint32_t dataBlockStride,
                                   const MaskReg& mask, FOOTHILL_AT) {
  constexpr LoadDist dist = LoadDist::DIST_NORM;
  FOOTHILL_LOAD_FORM(U);
  detail::reg::loadBlocks(form, *dstReg.reg, (const void*)srcAddr, dataBlockStride, mask, at);
}

template <class T, DataCopyMode dataMode, PostLiteral postMode, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_LOAD(U& dstReg, __ubuf__ T*& srcAddr, uint32_t dataBlockStride,
                                   uint32_t repeatStride, const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_LOAD<T, dataMode>(dstReg, detail::steppedByBlocks<postMode>(srcAddr, repeatStride),
                             dataBlockStride, mask, at);
}

template <class T, MaskDist dist = MaskDist::DIST_NORM>
FOOTHILL_INLINE void FOOTHILL_LOAD(MaskReg& mask, const __ubuf__ T* srcAddr, AddrReg offset = {},
                                   FOOTHILL_AT) {
  static_assert(dist != MaskDist::DIST_PACK, "DIST_PACK is for stores");
  FOOTHILL_LOAD_FORM(RegTensor<uint8_t>);
  detail::reg::loadMask(form, mask, (const void*)detail::advanced(srcAddr, offset.offset), at);
}

template <class T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM>
FOOTHILL_INLINE void FOOTHILL_LOAD(MaskReg& mask, __ubuf__ T*& srcAddr, int32_t offset,
                                   FOOTHILL_AT) {
  FOOTHILL_LOAD<T, dist>(mask, detail::stepped<postMode>(srcAddr, offset, 1), {}, at);
}

template <class T, StoreDist dist = StoreDist::DIST_NORM, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_STORE(__ubuf__ T* dstAddr, const U& srcReg, const MaskReg& mask,
                                    FOOTHILL_AT) {
  FOOTHILL_STORE_FORM(U);
  detail::reg::store(at, form, (const void*)dstAddr, srcReg.reg, nullptr, &mask);
}

template <class T, StoreDist dist = StoreDist::DIST_NORM, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_STORE(__ubuf__ T* dstAddr, const U& srcReg, AddrReg offset,
                                    const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_STORE<T, dist>(detail::advanced(dstAddr, offset.offset), srcReg, mask, at);
}

template <class T, PostLiteral postMode, StoreDist dist = StoreDist::DIST_NORM, class U,
          detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_STORE(__ubuf__ T*& dstAddr, const U& srcReg, int32_t postUpdateStride,
                                    const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_STORE<T, dist>(detail::stepped<postMode>(dstAddr, postUpdateStride), srcReg, mask, at);
}

template <class T, StoreDist dist, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_STORE(__ubuf__ T* dstAddr, const U& srcReg0, const U& srcReg1,
                                    const MaskReg& /*mask*/, FOOTHILL_AT) {
  FOOTHILL_STORE_FORM(U);
  static_assert(U::REG_NUM == 1, "a store of two registers does not take RegTraitNumTwo");
  detail::reg::store(at, form, (const void*)dstAddr, srcReg0.reg, srcReg1.reg, nullptr);
}

template <class T, StoreDist dist, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_STORE(__ubuf__ T* dstAddr, const U& srcReg0, const U& srcReg1,
                                    AddrReg offset, const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_STORE<T, dist>(detail::advanced(dstAddr, offset.offset), srcReg0, srcReg1, mask, at);
}

template <class T, DataCopyMode, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_STORE(__ubuf__ T* dstAddr, const U& srcReg, uint32_t dataBlockStride,
                                    const MaskReg& mask, FOOTHILL_AT) {
  constexpr StoreDist dist = StoreDist::DIST_NORM;
  FOOTHILL_STORE_FORM(U);
  detail::reg::storeBlocks(form, (const void*)dstAddr, *srcReg.reg, dataBlockStride, mask, at);
}

template <class T, DataCopyMode dataMode, PostLiteral postMode, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_STORE(__ubuf__ T*& dstAddr, const U& srcReg, uint32_t dataBlockStride,
                                    uint32_t repeatStride, const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_STORE<T, dataMode>(detail::steppedByBlocks<postMode>(dstAddr, repeatStride), srcReg,
                              dataBlockStride, mask, at);
}

template <class T, MaskDist dist = MaskDist::DIST_NORM>
FOOTHILL_INLINE void FOOTHILL_STORE(__ubuf__ T* dstAddr, const MaskReg& mask, AddrReg offset = {},
                                    FOOTHILL_AT) {
  static_assert(dist == MaskDist::DIST_NORM || dist == MaskDist::DIST_PACK,
                "DIST_US and DIST_DS are for loads");
  FOOTHILL_STORE_FORM(RegTensor<uint8_t>);
  detail::reg::storeMask(form, (const void*)detail::advanced(dstAddr, offset.offset), mask, nullptr,
                         at);
}

template <class T, PostLiteral postMode, MaskDist dist = MaskDist::DIST_NORM>
FOOTHILL_INLINE void FOOTHILL_STORE(__ubuf__ T*& dstAddr, const MaskReg& mask, int32_t offset,
                                    FOOTHILL_AT) {
  FOOTHILL_STORE<T, dist>(detail::stepped<postMode>(dstAddr, offset, 1), mask, {}, at);
}

#undef FOOTHILL_LOAD_FORM
#undef FOOTHILL_STORE_FORM
