// The unaligned and the indexed loads and stores. memory.h includes this once for their names, and
// once for the older ones.

template <class T>
FOOTHILL_INLINE void FOOTHILL_PRE(UnalignReg& ureg, const __ubuf__ T* srcAddr, AddrReg areg = {},
                                  FOOTHILL_AT) {
  detail::reg::primeLoads(ureg, (const void*)detail::advanced(srcAddr, areg.offset), at);
}

template <class T, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_LOAD_UNALIGNED(U& dstReg, UnalignReg& ureg, const __ubuf__ T* srcAddr,
                                             FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::LoadUnAlign));
  detail::reg::loadUnaligned(form, dstReg.reg, &ureg, (const void*)srcAddr,
                             U::REG_NUM * VECTOR_REG_WIDTH, at);
}

template <class T, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, class U,
          detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_LOAD_UNALIGNED(U& dstReg, UnalignReg& ureg, __ubuf__ T*& srcAddr,
                                             uint32_t postUpdateStride, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::LoadUnAlign));
  detail::reg::loadUnaligned(
      form, dstReg.reg, &ureg,
      (const void*)detail::stepped<postMode>(srcAddr, static_cast<int32_t>(postUpdateStride)),
      postUpdateStride * static_cast<uint32_t>(sizeof(T)), at);
}

template <class T, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_LOAD_UNALIGNED(U& dstReg, UnalignReg& ureg, const __ubuf__ T* srcAddr,
                                             AddrReg areg, uint32_t /*inc*/, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::LoadUnAlign));
  detail::reg::loadUnaligned(form, dstReg.reg, &ureg,
                             (const void*)detail::advanced(srcAddr, areg.offset),
                             areg.innermostStride, at);
}

template <class T, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, class U,
          detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_STORE_UNALIGNED(__ubuf__ T*& dstAddr, const U& srcReg,
                                              UnalignReg& ureg, uint32_t postUpdateStride,
                                              FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::StoreUnAlign));
  detail::reg::storeUnaligned(
      form, (const void*)detail::stepped<postMode>(dstAddr, static_cast<int32_t>(postUpdateStride)),
      srcReg.reg, &ureg, uint64_t{postUpdateStride} * sizeof(T), at);
}

template <class T, PostLiteral = PostLiteral::POST_MODE_UPDATE, class U, detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_STORE_UNALIGNED(__ubuf__ T* dstAddr, const U& srcReg, UnalignReg& ureg,
                                              AddrReg areg, FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::StoreUnAlign));
  detail::reg::storeUnaligned(form, (const void*)detail::advanced(dstAddr, areg.offset), srcReg.reg,
                              &ureg, areg.innermostStride, at);
}

template <class T, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE, class U,
          detail::IfRegister<U> = 0>
FOOTHILL_INLINE void FOOTHILL_STORE_UNALIGNED(__ubuf__ T* dstAddr, const U& srcReg, UnalignReg& ureg,
                                              FOOTHILL_AT) {
  FOOTHILL_FORM(detail::formOf<U>(detail::reg::Opcode::StoreUnAlign, MaskMergeMode::ZEROING,
                                  postMode == PostLiteral::POST_MODE_NORMAL));
  detail::reg::storeSqueezed(form, (const void*)dstAddr, *srcReg.reg, ureg, at);
}

template <class T>
FOOTHILL_INLINE void FOOTHILL_STORE_UNALIGNED(__ubuf__ T*& dstAddr, const MaskReg& mask,
                                              UnalignReg& ureg, FOOTHILL_AT) {
  static_assert(sizeof(T) <= 4, "a mask's lanes have at most 32 bits here");
  FOOTHILL_FORM(detail::formOf<RegTensor<PrimT<T>>>(detail::reg::Opcode::StoreUnAlign));
  detail::reg::storeMask(form, (const void*)dstAddr, mask, &ureg, at);
  dstAddr = detail::advanced(dstAddr, VECTOR_REG_WIDTH / 8 / sizeof(T));
}

template <class T, PostLiteral postMode = PostLiteral::POST_MODE_UPDATE>
FOOTHILL_INLINE void FOOTHILL_POST(__ubuf__ T*& dstAddr, UnalignReg& ureg, int32_t postUpdateStride,
                                   FOOTHILL_AT) {
  detail::reg::finishStores(ureg, (const void*)detail::stepped<postMode>(dstAddr, postUpdateStride),
                            at);
}

template <class T>
FOOTHILL_INLINE void FOOTHILL_POST(__ubuf__ T* /*dstAddr*/, UnalignReg& ureg, AddrReg /*areg*/ = {},
                                   FOOTHILL_AT) {
  detail::reg::finishStores(ureg, nullptr, at);
}

template <class T0 = DefaultType, class T1, class T2 = DefaultType, class T3, class T4,
          detail::IfRegister<T3> = 0>
FOOTHILL_INLINE void FOOTHILL_GATHER(T3& dstReg, const __ubuf__ T1* baseAddr, const T4& index,
                                     const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_FORM(
      detail::formOf<T3, T4>(detail::reg::Opcode::Gather, MaskMergeMode::ZEROING, sizeof(T1)));
  detail::reg::gather(form, dstReg.reg, (const void*)baseAddr, index.reg, mask, at);
}

template <class T, class U, class S>
FOOTHILL_INLINE void FOOTHILL_GATHER_BLOCKS(U& dstReg, const __ubuf__ T* baseAddr, const S& index,
                                            const MaskReg& mask, FOOTHILL_AT) {
  static_assert(S::kShape.laneBytes == 4 && U::REG_NUM == 1,
                "GatherB takes indices of 32 bits, and one register");
  FOOTHILL_FORM(detail::formOf<U, S>(detail::reg::Opcode::GatherB, MaskMergeMode::ZEROING, 32));
  detail::reg::gather(form, dstReg.reg, (const void*)baseAddr, index.reg, mask, at);
}

template <class T, class U = DefaultType, class S, class V, detail::IfRegister<S> = 0>
FOOTHILL_INLINE void FOOTHILL_SCATTER(__ubuf__ T* baseAddr, const S& srcReg, const V& index,
                                      const MaskReg& mask, FOOTHILL_AT) {
  FOOTHILL_FORM(
      detail::formOf<S, V>(detail::reg::Opcode::Scatter, MaskMergeMode::ZEROING, sizeof(T)));
  detail::reg::scatter(form, (const void*)baseAddr, srcReg.reg, index.reg, mask, at);
}

#undef FOOTHILL_LOAD
#undef FOOTHILL_STORE
#undef FOOTHILL_PRE
#undef FOOTHILL_LOAD_UNALIGNED
#undef FOOTHILL_STORE_UNALIGNED
#undef FOOTHILL_POST
#undef FOOTHILL_GATHER
#undef FOOTHILL_GATHER_BLOCKS
#undef FOOTHILL_SCATTER
