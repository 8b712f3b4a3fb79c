// The registers of a vector function, and the template arguments that its calls share.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/types.h"
#include "foothill/isa/cast.h"
#include "foothill/isa/registers.h"

namespace AscendC {

inline constexpr uint32_t VECTOR_REG_WIDTH = detail::reg::kBytes;
inline constexpr uint32_t VECTOR_REG_WIDTH_2XVL = 2 * VECTOR_REG_WIDTH;
constexpr uint32_t GetVecLen() { return VECTOR_REG_WIDTH; }

namespace Reg {

struct DefaultType {};

enum class MaskMergeMode : int8_t { UNKNOWN = -1, MERGING, ZEROING };
enum class RegLayout : int8_t { UNKNOWN = -1, ZERO, ONE, TWO, THREE };
enum class HighLowPart : uint8_t { LOWEST, HIGHEST };

struct RegTrait {
  int REG_NUM = 1;
};

inline constexpr RegTrait RegTraitNumOne{1};
inline constexpr RegTrait RegTraitNumTwo{2};

template <class T, const RegTrait& regTrait = RegTraitNumOne>
struct RegTensor {
  static_assert(regTrait.REG_NUM == 1 || sizeof(T) == 8 || std::is_same_v<T, detail::complex32>,
                "RegTraitNumTwo is for complex32 and the types of 64 bits");

  using ActualT = T;
  static constexpr RegTrait trait = regTrait;
  static constexpr int REG_NUM = regTrait.REG_NUM;
  static constexpr detail::reg::Shape kShape{
      std::is_same_v<T, detail::Int4Pair> ? detail::ElementType::Int4 : detail::kElementType<T>,
      sizeof(T), REG_NUM};

  detail::reg::Register reg[REG_NUM];

  // NOLINTNEXTLINE(modernize-use-equals-default): so that it is inlined at -O0
  FOOTHILL_INLINE RegTensor() {}
  /// The same bits, as another type.
  template <class U>
  explicit RegTensor(const RegTensor<U, regTrait>& other) {
    for (int part = 0; part < REG_NUM; ++part) reg[part] = other.reg[part];
  }
};

/// A class of this namespace, so that a call with masks alone is found by its arguments.
struct MaskReg : detail::reg::Mask {
  // NOLINTNEXTLINE(modernize-use-equals-default): so that it is inlined at -O0
  FOOTHILL_INLINE MaskReg() {}
};

/// Both are in bytes.
struct AddrReg {
  uint32_t offset = 0;
  uint32_t innermostStride = 0;
};

/// The older spelling has one class for both directions.
struct UnalignReg : detail::reg::Unaligned {};
using UnalignRegForLoad = UnalignReg;
using UnalignRegForStore = UnalignReg;

}  // namespace Reg

namespace MicroAPI = Reg;

namespace detail {

template <class R>
using IfRegister = std::enable_if_t<R::kShape.parts != 0, int>;

/// The lanes of a register of `T`, of which only the size matters.
template <class T>
constexpr reg::Shape shapeOf(int parts = 1) {
  return {kElementType<PrimT<T>>, sizeof(T), static_cast<uint8_t>(parts)};
}

template <class Target, class Source = Target, class Mode = int>
constexpr reg::Form formOf(reg::Opcode opcode,
                           Reg::MaskMergeMode merging = Reg::MaskMergeMode::ZEROING, Mode mode = {},
                           int slot = 0) {
  return {opcode,
          Target::kShape,
          Source::kShape,
          static_cast<uint8_t>(mode),
          static_cast<uint8_t>(slot < 0 ? 0 : slot),
          merging == Reg::MaskMergeMode::MERGING};
}

/// A scalar operand, as an element of register `R`.
template <class R, class Scalar>
FOOTHILL_INLINE uint64_t laneBits(const Scalar& value) {
  using T = typename R::ActualT;
  if constexpr (std::is_same_v<T, Scalar> || (std::is_class_v<T> && sizeof(T) == 1)) {
    return scalarBits(value);
  } else {
    return scalarBits(static_cast<T>(value));
  }
}

}  // namespace detail
}  // namespace AscendC

/// Declares `form`. A constant in memory costs nothing to pass, even at -O0.
#define FOOTHILL_FORM(...) static constexpr ::foothill::isa::reg::Form form = __VA_ARGS__
