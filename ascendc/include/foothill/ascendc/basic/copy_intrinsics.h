// The compiler's built-in copies, which kernels call without a namespace and on raw pointers.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/types.h"
#include "foothill/isa/copy.h"

namespace AscendC::detail {

/// A transfer of `T` between two pointers, each into the memory of a position.
template <class T, Position to, Position from>
class RawTransfer {
 public:
  RawTransfer(const void* target, const void* source, Site at)
      : transfer_{endOf(target_, target, to, at), endOf(source_, source, from, at), kElementType<T>,
                  kElementBits<T>} {}
  RawTransfer(const RawTransfer&) = delete;
  RawTransfer& operator=(const RawTransfer&) = delete;

  operator const Transfer&() const { return transfer_; }

 private:
  static CopyEnd endOf(LocalAddress& address, const void* pointer, Position position, Site at) {
    if (position == Position::GM) return {nullptr, pointer};
    address = addressOfPointer(pointer, position, at);
    return {&address, nullptr};
  }

  LocalAddress target_;
  LocalAddress source_;
  Transfer transfer_;
};

}  // namespace AscendC::detail

/// How a copy into L1 pads. The other modes are not documented.
enum pad_t : uint8_t { PAD_NONE };

#define FOOTHILL_RAW_TRANSFER(T, to, from) \
  AscendC::detail::RawTransfer<T, AscendC::TPosition::to, AscendC::TPosition::from>(dst, src, at)

#define FOOTHILL_RAW_COPY(name, to, from)                                            \
  inline void name(void* dst, const void* src, uint8_t /*streamId*/, uint16_t rows,  \
                   uint16_t blocks, uint16_t srcGap, uint16_t dstGap, FOOTHILL_AT) { \
    foothill::isa::copyBlocks(FOOTHILL_RAW_TRANSFER(uint8_t, to, from),              \
                              {rows, blocks, srcGap, dstGap}, at);                   \
  }

FOOTHILL_RAW_COPY(copy_gm_to_ubuf, VECCALC, GM)
FOOTHILL_RAW_COPY(copy_ubuf_to_gm, GM, VECCALC)
FOOTHILL_RAW_COPY(copy_ubuf_to_ubuf, VECCALC, VECCALC)
FOOTHILL_RAW_COPY(copy_ubuf_to_cbuf, A1, VECCALC)
FOOTHILL_RAW_COPY(copy_cbuf_to_gm, GM, A1)

inline void copy_gm_to_cbuf(void* dst, const void* src, uint8_t /*streamId*/, uint16_t rows,
                            uint16_t blocks, uint16_t srcGap, uint16_t dstGap, pad_t /*none*/,
                            FOOTHILL_AT) {
  foothill::isa::copyBlocks(FOOTHILL_RAW_TRANSFER(uint8_t, A1, GM), {rows, blocks, srcGap, dstGap},
                            at);
}

// On the way out, the padding means nothing.
#define FOOTHILL_RAW_PADDED_COPY(bits)                                                      \
  inline void copy_gm_to_ubuf_align_b##bits(                                                \
      void* dst, const void* src, uint8_t /*streamId*/, uint16_t rows, uint32_t bytes,      \
      uint8_t left, uint8_t right, uint32_t srcGap, uint32_t dstGap, FOOTHILL_AT) {         \
    foothill::isa::loadPadded(FOOTHILL_RAW_TRANSFER(uint##bits##_t, VECCALC, GM),           \
                              {rows, bytes, srcGap, dstGap}, {false, left, right, 0}, at);  \
  }                                                                                         \
  inline void copy_ubuf_to_gm_align_b##bits(                                                \
      void* dst, const void* src, uint8_t /*streamId*/, uint16_t rows, uint32_t bytes,      \
      uint8_t /*left*/, uint8_t /*right*/, uint32_t srcGap, uint32_t dstGap, FOOTHILL_AT) { \
    foothill::isa::storeUnaligned(FOOTHILL_RAW_TRANSFER(uint##bits##_t, GM, VECCALC),       \
                                  {rows, bytes, srcGap, dstGap}, at);                       \
  }

FOOTHILL_RAW_PADDED_COPY(8)
FOOTHILL_RAW_PADDED_COPY(16)
FOOTHILL_RAW_PADDED_COPY(32)

#undef FOOTHILL_RAW_PADDED_COPY
#undef FOOTHILL_RAW_COPY
#undef FOOTHILL_RAW_TRANSFER

inline void set_mov_pad_val(uint64_t bits, FOOTHILL_AT) { foothill::isa::setPadValue(bits, at); }
