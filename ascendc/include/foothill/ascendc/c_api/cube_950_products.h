// The C API's matrix products and its copies out of L0C, on the 950.
#pragma once

#include <cstdint>

#include "foothill/ascendc/c_api/cube_950_common.h"
#include "foothill/isa/control.h"

/// A second conversion on the way out of L0C. A store takes only the first.
enum QuantMode_post : uint8_t {
  NoConv,
  QS162B8_POST,
  VQS162B8_POST,
  QF162B8_POST,
  VQF162B8_POST,
  QS162S4_POST,
  VQS162S4_POST,
  QF162S4_POST,
  VQF162S4_POST,
  QS162S16_POST,
  VQS162S16_POST,
  QF162S16_POST,
  VQF162S16_POST,
};

namespace AscendC::detail {

template <Position to, class T, class U>
void storeAt(const char* name, T* dst, const U* src, const SumStoreFields& fields, SumRoute route,
             Site at) {
  constexpr ElementType type =
      std::is_void_v<PrimT<T>> ? ElementType::Other : kElementType<PointeeOrByte<T>>;
  const RawTransfer<PointeeOrByte<T>, to, Position::CO1> raw(dst, src, at);
  Transfer transfer = raw;
  transfer.type = type;
  storeByRegisters(name, transfer, kElementType<PrimT<U>>, fields, route, at);
}

}  // namespace AscendC::detail

// clang-format off

// The sizes come as m, k, n.
#define FOOTHILL_PRODUCT(name, isScaled)                                                           \
  FOOTHILL_ASC_TWINS((template <class T, class U, class S>), name,                                 \
      (T* c, const U* a, const S* b, uint16_t m, uint16_t k, uint16_t n, uint8_t unitFlag,         \
       bool disableGemv, bool fromBias, bool fromZero),                                            \
      const SumStart kept = fromBias ? SumStart::Bias : SumStart::Target;                          \
      multiplyFractals({addressOfPointer(c, Position::CO1, at), kElementType<AscendC::PrimT<T>>},  \
                       {addressOfPointer(a, Position::A2, at), kElementType<AscendC::PrimT<U>>},   \
                       {addressOfPointer(b, Position::B2, at), kElementType<AscendC::PrimT<S>>},   \
                       {m, n, k, fromZero ? SumStart::Zero : kept, nullptr, unitFlag, false},      \
                       {isScaled, disableGemv}, at))
FOOTHILL_PRODUCT(mmad, false)
FOOTHILL_PRODUCT(mmad_mx, true)
#undef FOOTHILL_PRODUCT

// Every store has these parameters, with those of its own between the two groups.
#define FOOTHILL_STORE_SIZES                                                                       \
  T* dst, const U* src, uint16_t n, uint16_t m, uint32_t dstStride, uint16_t srcStride
#define FOOTHILL_STORE_MODES                                                                       \
  uint8_t clip, uint8_t unitFlag, uint64_t quantization, uint8_t relu, bool split, bool rowMajor,  \
  uint64_t secondQuantization, uint8_t secondRelu, bool secondClip, uint8_t elementwise,           \
  bool /*scalesElementwiseOperand*/, bool padChannels
#define FOOTHILL_STORE(name, to, parameters, broadcast, columnMajor, ...)                          \
  FOOTHILL_ASC_TWINS((template <class T, class U>), name, parameters,                              \
      storeAt<Position::to>("asc_" #name, dst, src,                                                \
                            {n, m, dstStride, srcStride, clip, unitFlag, quantization, relu,       \
                             split, rowMajor, secondQuantization, secondRelu, secondClip,          \
                             elementwise, padChannels, broadcast, columnMajor},                    \
                            {__VA_ARGS__}, at))

FOOTHILL_STORE(copy_l0c2gm, GM,
    (FOOTHILL_STORE_SIZES, uint8_t /*l2Hint*/, FOOTHILL_STORE_MODES, bool broadcast,
     bool columnMajor),
    broadcast, columnMajor, false, 0, 0, 1)
FOOTHILL_STORE(copy_l0c2l1, C1,
    (FOOTHILL_STORE_SIZES, uint8_t /*l2Hint*/, FOOTHILL_STORE_MODES, bool broadcast,
     bool columnMajor),
    broadcast, columnMajor, false, 0, 0, 1)
FOOTHILL_STORE(copy_l0c2l1, C1, (FOOTHILL_STORE_SIZES, FOOTHILL_STORE_MODES),
    false, false, false, 0, 0, 1)
FOOTHILL_STORE(copy_l0c2ub, VECCALC,
    (FOOTHILL_STORE_SIZES, uint8_t halves, bool secondCore, FOOTHILL_STORE_MODES, bool broadcast,
     bool columnMajor),
    broadcast, columnMajor, true, halves, secondCore, 1)

#undef FOOTHILL_STORE
#undef FOOTHILL_STORE_MODES
#undef FOOTHILL_STORE_SIZES

// clang-format on

FOOTHILL_INLINE void asc_enable_hf32(FOOTHILL_AT) { foothill::isa::setHf32(true, at); }
FOOTHILL_INLINE void asc_set_fp32_mode(FOOTHILL_AT) { foothill::isa::setHf32(false, at); }
FOOTHILL_INLINE void asc_enable_hf32_trans(uint32_t toZero, FOOTHILL_AT) {
  foothill::isa::setHf32TiesToZero(toZero != 0, at);
}
FOOTHILL_INLINE void asc_enable_hif8(FOOTHILL_AT) {
  foothill::isa::writeControl(foothill::isa::kReadsFp8AsHiFloat8, 1, at);
}
FOOTHILL_INLINE void asc_enable_fp8(FOOTHILL_AT) {
  foothill::isa::writeControl(foothill::isa::kReadsFp8AsHiFloat8, 0, at);
}
FOOTHILL_INLINE void asc_set_mmad_direction_m(FOOTHILL_AT) { foothill::isa::setProductOrder(at); }
FOOTHILL_INLINE void asc_set_mmad_direction_n(FOOTHILL_AT) { foothill::isa::setProductOrder(at); }

FOOTHILL_INLINE void asc_set_l0c2gm_nz2nd(uint64_t count, uint64_t srcStride, uint64_t dstStride,
                                          FOOTHILL_AT) {
  foothill::isa::setStoreBatch({static_cast<uint16_t>(count), static_cast<uint16_t>(srcStride),
                                static_cast<uint32_t>(dstStride)},
                               at);
}

FOOTHILL_INLINE void asc_set_l0c2gm_channel_para(uint64_t config) {
  foothill::isa::setCubeRegister(foothill::isa::CubeRegister::StoreChannels, config);
}

FOOTHILL_INLINE void asc_set_l0c_copy_prequant(uint64_t scale, FOOTHILL_AT) {
  foothill::isa::setStoreScale(scale, at);
}

/// Addresses in the fixpipe buffer count 128 bytes.
FOOTHILL_INLINE void asc_set_l0c2gm_config(uint64_t /*slopes*/, uint64_t scales,
                                           bool clearUnitFlags, FOOTHILL_AT) {
  using namespace foothill::isa;
  const auto* address = reinterpret_cast<const void*>(128 * scales);
  setStoreScales(addressOfPointer(address, Position::C2PIPE2GM, at), clearUnitFlags, at);
}

// Only the modes that a store refuses would read these registers.
FOOTHILL_INLINE void asc_set_l0c2gm_lrelu_alpha(float /*slope*/) {}
FOOTHILL_INLINE void asc_set_l0c2gm_relu_alpha(uint64_t /*config*/) {}
FOOTHILL_INLINE void asc_set_l0c2gm_quant_post(uint64_t /*config*/) {}
