// Bitwise and logical functions, Clamp, Fma, Hypot, Rint, SinCos, Where, and the tests for NaN and
// infinity.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/highlevel/common.h"
#include "foothill/ascendc/library/pointwise.h"

namespace AscendC {

// `isReuseSource` is reserved.
#define FOOTHILL_CONFIG(name, CAPITALS) \
  struct name##Config {                 \
    bool isReuseSource = false;         \
  };                                    \
  inline constexpr name##Config DEFAULT_##CAPITALS##_CONFIG{};
#define FOOTHILL_CONFIGURED(name, CAPITALS, ...) \
  template <const name##Config& config = DEFAULT_##CAPITALS##_CONFIG, __VA_ARGS__>

namespace detail {

template <class T, class Element>
PointwiseSource sourceOf(const LocalTensor<Element>& tensor, bool isOneElement = false) {
  static_assert(std::is_same_v<PrimT<T>, PrimT<Element>>, "the operands must have one type");
  return {&tensor.address_, 0, isOneElement};
}
template <class T, class Scalar>
PointwiseSource sourceOf(const Scalar& scalar, bool /*isOneElement*/ = false) {
  return {nullptr, scalarBits(static_cast<PrimT<T>>(scalar))};
}

template <class To, class From, class... Sources>
PointwiseCall pointwise(Pointwise function, const LocalTensor<To>& dst, uint32_t count,
                        const LocalAddress* scratch, Sources... sources) {
  return {function, kElementType<PrimT<To>>, vectorType<From>(), count,
          scratch,  &dst.address_,           {sources...}};
}

/// The tensor of a call that takes a tensor and a scalar in either order.
template <class First, class Second>
struct TensorAmong {
  static constexpr bool kHasTwo = false;
  using Element = typename Second::PrimType;
};
template <class T, class Second>
struct TensorAmong<LocalTensor<T>, Second> {
  static constexpr bool kHasTwo = std::is_same_v<Second, LocalTensor<T>>;
  using Element = T;
};

}  // namespace detail

#define FOOTHILL_RUN(name, From, scratch, ...) \
  detail::runPointwise(                        \
      detail::pointwise<T, From>(detail::Pointwise::name, dst, count, scratch, __VA_ARGS__), at)

// `U` is the type of the sources, and `...` declares it if it is not `T`.
#define FOOTHILL_UNARY(name, CAPITALS, U, ...)                                                   \
  FOOTHILL_CONFIG(name, CAPITALS)                                                                \
  FOOTHILL_CONFIGURED(name, CAPITALS, __VA_ARGS__)                                               \
  void name(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count, FOOTHILL_AT) { \
    FOOTHILL_RUN(name, U, nullptr, detail::sourceOf<U>(src));                                    \
  }
#define FOOTHILL_UNARY_WITH_SCRATCH(name, CAPITALS, U, ...)                            \
  FOOTHILL_UNARY(name, CAPITALS, U, __VA_ARGS__)                                       \
  FOOTHILL_CONFIGURED(name, CAPITALS, __VA_ARGS__)                                     \
  void name(const LocalTensor<T>& dst, const LocalTensor<U>& src, detail::Scratch tmp, \
            uint32_t count, FOOTHILL_AT) {                                             \
    FOOTHILL_RUN(name, U, &tmp.address_, detail::sourceOf<U>(src));                    \
  }
#define FOOTHILL_BINARY(name, CAPITALS, U, ...)                                                \
  FOOTHILL_CONFIG(name, CAPITALS)                                                              \
  FOOTHILL_CONFIGURED(name, CAPITALS, __VA_ARGS__)                                             \
  void name(const LocalTensor<T>& dst, const LocalTensor<U>& src0, const LocalTensor<U>& src1, \
            uint32_t count, FOOTHILL_AT) {                                                     \
    FOOTHILL_RUN(name, U, nullptr, detail::sourceOf<U>(src0), detail::sourceOf<U>(src1));      \
  }
// Of two tensors, the one that `scalarTensorIndex` names gives only its first element.
#define FOOTHILL_WITH_SCALAR(name, CAPITALS)                                         \
  struct name##Config {                                                              \
    bool isReuseSource = false;                                                      \
    int8_t scalarTensorIndex = 1;                                                    \
  };                                                                                 \
  inline constexpr name##Config DEFAULT_##CAPITALS##_CONFIG{};                       \
  FOOTHILL_CONFIGURED(name, CAPITALS, class T, class U, class S)                     \
  void name(const LocalTensor<T>& dst, const U& src0, const S& src1, uint32_t count, \
            FOOTHILL_AT) {                                                           \
    using Tensors = detail::TensorAmong<U, S>;                                       \
    using From = typename Tensors::Element;                                          \
    constexpr int index = Tensors::kHasTwo ? config.scalarTensorIndex : -1;          \
    static_assert(!Tensors::kHasTwo || index == 0 || index == 1,                     \
                  "scalarTensorIndex must be 0 or 1");                               \
    FOOTHILL_RUN(name, From, nullptr, detail::sourceOf<From>(src0, index == 0),      \
                 detail::sourceOf<From>(src1, index == 1));                          \
  }

FOOTHILL_BINARY(BitwiseAnd, BITWISE_AND, T, class T)
FOOTHILL_BINARY(BitwiseOr, BITWISE_OR, T, class T)
FOOTHILL_BINARY(BitwiseXor, BITWISE_XOR, T, class T)
FOOTHILL_UNARY(BitwiseNot, BITWISE_NOT, T, class T)
FOOTHILL_BINARY(LogicalAnd, LOGICAL_AND, U, class T, class U)
FOOTHILL_BINARY(LogicalOr, LOGICAL_OR, U, class T, class U)
FOOTHILL_BINARY(LogicalXor, LOGICAL_XOR, U, class T, class U)
FOOTHILL_UNARY(LogicalNot, LOGICAL_NOT, U, class T, class U)
FOOTHILL_WITH_SCALAR(LogicalAnds, LOGICAL_ANDS)
FOOTHILL_WITH_SCALAR(LogicalOrs, LOGICAL_ORS)
FOOTHILL_UNARY_WITH_SCRATCH(IsInf, IS_INF, U, class T, class U)
FOOTHILL_UNARY_WITH_SCRATCH(IsNan, IS_NAN, U, class T, class U)
FOOTHILL_UNARY_WITH_SCRATCH(Rint, RINT, T, class T)
FOOTHILL_CONFIG(Clamp, CLAMP)
FOOTHILL_CONFIG(Fma, FMA)
FOOTHILL_CONFIG(SinCos, SINCOS)

template <class U, class T>
void IsFinite(const LocalTensor<T>& dst, const LocalTensor<U>& src, uint32_t count, FOOTHILL_AT) {
  FOOTHILL_RUN(IsFinite, U, nullptr, detail::sourceOf<U>(src));
}

/// Each limit is a tensor or a scalar. Where they cross, the result is `most`.
FOOTHILL_CONFIGURED(Clamp, CLAMP, class T, class U, class S)
void Clamp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const U& least, const S& most,
           uint32_t count, FOOTHILL_AT) {
  FOOTHILL_RUN(Clamp, T, nullptr, detail::sourceOf<T>(src), detail::sourceOf<T>(least),
               detail::sourceOf<T>(most));
}

/// Takes `src0` where the condition holds. Each source is a tensor or a scalar.
template <class T, class U, class S, class V>
void Where(const LocalTensor<T>& dst, const U& src0, const S& src1, const LocalTensor<V>& condition,
           uint32_t count, FOOTHILL_AT) {
  FOOTHILL_RUN(Where, T, nullptr, detail::sourceOf<T>(src0), detail::sourceOf<T>(src1),
               detail::sourceOf<bool>(condition));
}

#define FOOTHILL_WITH_SCRATCH(scratch, ...)                                                     \
  FOOTHILL_CONFIGURED(Fma, FMA, class T)                                                        \
  void Fma(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1,   \
           const LocalTensor<T>& src2, __VA_ARGS__ uint32_t count, FOOTHILL_AT) {               \
    FOOTHILL_RUN(Fma, T, scratch, detail::sourceOf<T>(src0), detail::sourceOf<T>(src1),         \
                 detail::sourceOf<T>(src2));                                                    \
  }                                                                                             \
  template <class T, bool isReuseSource = false>                                                \
  void Hypot(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, \
             __VA_ARGS__ uint32_t count, FOOTHILL_AT) {                                         \
    FOOTHILL_RUN(Hypot, T, scratch, detail::sourceOf<T>(src0), detail::sourceOf<T>(src1));      \
  }                                                                                             \
  template <class T, bool isReuseSource = false>                                                \
  void Hypot(const LocalTensor<T>& dst, const LocalTensor<T>& src0, const LocalTensor<T>& src1, \
             __VA_ARGS__ FOOTHILL_AT) {                                                         \
    const uint32_t count = src0.GetSize();                                                      \
    FOOTHILL_RUN(Hypot, T, scratch, detail::sourceOf<T>(src0), detail::sourceOf<T>(src1));      \
  }                                                                                             \
  FOOTHILL_CONFIGURED(SinCos, SINCOS, class T)                                                  \
  void SinCos(const LocalTensor<T>& sines, const LocalTensor<T>& cosines,                       \
              const LocalTensor<T>& src, __VA_ARGS__ uint32_t count, FOOTHILL_AT) {             \
    detail::PointwiseCall request = detail::pointwise<T, T>(                                    \
        detail::Pointwise::SinCos, sines, count, scratch, detail::sourceOf<T>(src));            \
    request.cosines = &cosines.address_;                                                        \
    detail::runPointwise(request, at);                                                          \
  }
FOOTHILL_SCRATCH_FORMS(FOOTHILL_WITH_SCRATCH)

#undef FOOTHILL_WITH_SCRATCH
#undef FOOTHILL_WITH_SCALAR
#undef FOOTHILL_BINARY
#undef FOOTHILL_UNARY_WITH_SCRATCH
#undef FOOTHILL_UNARY
#undef FOOTHILL_RUN
#undef FOOTHILL_CONFIGURED
#undef FOOTHILL_CONFIG

}  // namespace AscendC
