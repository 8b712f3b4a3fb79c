// The 950's vector calls whose scalar may come first, or be the first element of a tensor.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/select.h"
#include "foothill/isa/scalar_operand.h"

namespace AscendC {

/// Stands for a template argument that these calls deduce.
struct BinaryDefaultType {};

/// Says which of two tensors holds the scalar.
struct BinaryConfig {
  int8_t scalarTensorIndex = 1;
};

inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG{};

namespace detail {

/// The default here, which tells a call that names no config from one that names the usual one.
inline constexpr BinaryConfig kUnstatedConfig{-1};

template <class T>
inline constexpr bool kIsLocalTensor = false;
template <class T>
inline constexpr bool kIsLocalTensor<LocalTensor<T>> = true;

/// Whether a call is spelled in a way that the form with its scalar last does not take.
template <class T, const BinaryConfig& config>
inline constexpr bool kIsSpelledFlexibly =
    std::is_same_v<T, BinaryDefaultType> ||
    config.scalarTensorIndex != kUnstatedConfig.scalarTensorIndex;

/// Tells the tensor from the scalar.
template <const BinaryConfig& config, class First, class Second>
struct Sources {
  static_assert(kIsLocalTensor<First> || kIsLocalTensor<Second>, "one source must be a tensor");
  static constexpr bool kScalarFirst =
      !kIsLocalTensor<First> || (kIsLocalTensor<Second> && config.scalarTensorIndex == 0);
  using Tensor = std::conditional_t<kScalarFirst, Second, First>;
  using Element = typename Tensor::PrimType;

  template <bool takesFirst>
  FOOTHILL_INLINE const auto& source() const {
    if constexpr (takesFirst) {
      return first;
    } else {
      return second;
    }
  }
  FOOTHILL_INLINE const Tensor& tensor() const { return source<!kScalarFirst>(); }
  FOOTHILL_INLINE ScalarOperand scalar() const {
    if constexpr (kIsLocalTensor<First> && kIsLocalTensor<Second>) {
      static_assert(std::is_same_v<typename First::PrimType, typename Second::PrimType>,
                    "both sources have one type");
      return {0, &source<kScalarFirst>().address_, kScalarFirst};
    } else {
      return {scalarBits(static_cast<Element>(source<kScalarFirst>())), nullptr, kScalarFirst};
    }
  }

  const First& first;
  const Second& second;
};

template <ScalarOpcode opcode, class T, class Both>
FOOTHILL_INLINE void runScalar(const LocalTensor<T>& dst, const Both& sources, const Lanes& lanes,
                               const UnaryRepeatParams& strides, Site at) {
  using Element = typename Both::Element;
  static_assert(
      std::is_same_v<PrimT<T>, std::conditional_t<opcode == ScalarOpcode::MulsCast, Half, Element>>,
      "'dst' has the wrong element type");
  const auto& src = sources.tensor();
  runWithScalar(
      {opcode, vectorType<Element>(), lanes, FOOTHILL_STRIDED(dst), FOOTHILL_STRIDED(src)},
      sources.scalar(), at);
}

template <class U, class Both>
FOOTHILL_INLINE void compareScalar(const LocalTensor<U>& dst, const Both& sources, CMPMODE mode,
                                   const Lanes& lanes, const UnaryRepeatParams& strides, Site at) {
  using Element = typename Both::Element;
  checkBits<BitTensorOf::Compares, Element, U>(at);
  const auto& src = sources.tensor();
  compareWithScalar(
      {mode, vectorType<Element>(), lanes, &dst.address_, FOOTHILL_STRIDED(src), {}, 0},
      sources.scalar(), at);
}

template <class T, class U, class Both>
FOOTHILL_INLINE void selectScalar(const LocalTensor<T>& dst, const LocalTensor<U>& bits,
                                  const Both& sources, SELMODE mode, const Lanes& lanes,
                                  const BinaryRepeatParams& strides, Site at) {
  static_assert(std::is_same_v<PrimT<T>, typename Both::Element>,
                "'dst' has the wrong element type");
  checkBits<BitTensorOf::Select, T, U>(at);
  const VectorOperand source =
      Both::kScalarFirst
          ? operandOf(sources.tensor(), strides.src1BlkStride, strides.src1RepStride)
          : operandOf(sources.tensor(), strides.src0BlkStride, strides.src0RepStride);
  selectWithScalar(
      {mode, vectorType<T>(), lanes, &bits.address_, nullptr, {FOOTHILL_STRIDED(dst), source, {}}},
      sources.scalar(), at);
}

}  // namespace detail

// `isMeant` keeps these out of calls that the forms with the scalar last take.
#define FOOTHILL_DEDUCED(isMeant)                                                           \
  const BinaryConfig &config = detail::kUnstatedConfig, class U, class First, class Second, \
                     std::enable_if_t<(isMeant), int> = 0
#define FOOTHILL_SOURCES (detail::Sources<config, First, Second>{src0, src1})
#define FOOTHILL_MASKED                                                                         \
  (mask.template repeated<isSetMask, typename detail::Sources<config, First, Second>::Element>( \
      repeats))
#define FOOTHILL_NOT_LAST (detail::kIsLocalTensor<Second> || detail::kIsSpelledFlexibly<T, config>)

#define FOOTHILL_SCALAR_CALL(name, isMeant)                                                        \
  template <class T = void, bool isSetMask = true, FOOTHILL_DEDUCED(isMeant)>                      \
  FOOTHILL_INLINE void name(const LocalTensor<U>& dst, const First& src0, const Second& src1,      \
                            int32_t count, FOOTHILL_AT) {                                          \
    detail::runScalar<detail::ScalarOpcode::name>(                                                 \
        dst, FOOTHILL_SOURCES, detail::firstElements<isSetMask>(count), {}, at);                   \
  }                                                                                                \
  template <class T = void, bool isSetMask = true, FOOTHILL_DEDUCED(isMeant)>                      \
  FOOTHILL_INLINE void name(const LocalTensor<U>& dst, const First& src0, const Second& src1,      \
                            detail::Mask mask, int64_t repeats, const UnaryRepeatParams& strides,  \
                            FOOTHILL_AT) {                                                         \
    detail::runScalar<detail::ScalarOpcode::name>(dst, FOOTHILL_SOURCES, FOOTHILL_MASKED, strides, \
                                                  at);                                             \
  }
FOOTHILL_SCALAR_CALL(Adds, FOOTHILL_NOT_LAST)
FOOTHILL_SCALAR_CALL(Muls, FOOTHILL_NOT_LAST)
FOOTHILL_SCALAR_CALL(Maxs, FOOTHILL_NOT_LAST)
FOOTHILL_SCALAR_CALL(Mins, FOOTHILL_NOT_LAST)
FOOTHILL_SCALAR_CALL(Subs, true)
FOOTHILL_SCALAR_CALL(Divs, true)
FOOTHILL_SCALAR_CALL(Ands, true)
FOOTHILL_SCALAR_CALL(Ors, true)
#undef FOOTHILL_SCALAR_CALL

template <class T = void, class Source = void, FOOTHILL_DEDUCED(true)>
FOOTHILL_INLINE void MulsCast(const LocalTensor<U>& dst, const First& src0, const Second& src1,
                              uint32_t count, FOOTHILL_AT) {
  detail::runScalar<detail::ScalarOpcode::MulsCast>(dst, FOOTHILL_SOURCES,
                                                    detail::firstElements(count), {}, at);
}

template <class T>
FOOTHILL_INLINE void Duplicate(const LocalTensor<T>& dst, const LocalTensor<T>& src, int32_t count,
                               FOOTHILL_AT) {
  detail::runWithScalar({detail::ScalarOpcode::Duplicate,
                         detail::vectorType<T>(),
                         detail::firstElements(count),
                         detail::operandOf(dst),
                         {}},
                        {0, &src.address_, false}, at);
}

#define FOOTHILL_COMPARES(name)                                                               \
  template <class T = void, class Bits = void, bool isSetMask = true,                         \
            FOOTHILL_DEDUCED(FOOTHILL_NOT_LAST)>                                              \
  FOOTHILL_INLINE void name(const LocalTensor<U>& dst, const First& src0, const Second& src1, \
                            CMPMODE mode, uint32_t count, FOOTHILL_AT) {                      \
    detail::compareScalar(dst, FOOTHILL_SOURCES, mode, detail::firstElements(count), {}, at); \
  }                                                                                           \
  template <class T = void, class Bits = void, bool isSetMask = true,                         \
            FOOTHILL_DEDUCED(FOOTHILL_NOT_LAST)>                                              \
  FOOTHILL_INLINE void name(const LocalTensor<U>& dst, const First& src0, const Second& src1, \
                            CMPMODE mode, detail::Mask mask, int64_t repeats,                 \
                            const UnaryRepeatParams& strides, FOOTHILL_AT) {                  \
    detail::compareScalar(dst, FOOTHILL_SOURCES, mode, FOOTHILL_MASKED, strides, at);         \
  }
FOOTHILL_COMPARES(Compares)
FOOTHILL_COMPARES(CompareScalar)
#undef FOOTHILL_COMPARES

// Two tensors are two whole sources, unless the call is spelled for this form.
#define FOOTHILL_NOT_PLAIN (!detail::kIsLocalTensor<First> || detail::kIsSpelledFlexibly<T, config>)

template <class T = void, class Bits = void, FOOTHILL_DEDUCED(FOOTHILL_NOT_PLAIN), class V>
FOOTHILL_INLINE void Select(const LocalTensor<U>& dst, const LocalTensor<V>& selMask,
                            const First& src0, const Second& src1, SELMODE mode, uint32_t count,
                            FOOTHILL_AT) {
  detail::selectScalar(dst, selMask, FOOTHILL_SOURCES, mode, detail::firstElements(count), {}, at);
}

template <class T = void, class Bits = void, bool isSetMask = true,
          FOOTHILL_DEDUCED(FOOTHILL_NOT_PLAIN), class V>
FOOTHILL_INLINE void Select(const LocalTensor<U>& dst, const LocalTensor<V>& selMask,
                            const First& src0, const Second& src1, SELMODE mode, detail::Mask mask,
                            int64_t repeats, const BinaryRepeatParams& strides, FOOTHILL_AT) {
  detail::selectScalar(dst, selMask, FOOTHILL_SOURCES, mode, FOOTHILL_MASKED, strides, at);
}

#undef FOOTHILL_NOT_PLAIN
#undef FOOTHILL_NOT_LAST
#undef FOOTHILL_MASKED
#undef FOOTHILL_SOURCES
#undef FOOTHILL_DEDUCED

}  // namespace AscendC
