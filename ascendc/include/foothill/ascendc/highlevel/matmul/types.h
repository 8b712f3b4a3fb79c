// The template arguments of Matmul.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/constants.h"
#include "foothill/ascendc/highlevel/matmul/buffer_plan.h"
#include "foothill/ascendc/highlevel/matmul/object.h"

namespace AscendC {

using foothill::matmul::DataCopyOutParams;

namespace detail {
namespace mm = foothill::matmul;
}

template <TPosition position, CubeFormat cubeFormat, class Element, bool mayTranspose = false,
          LayoutMode layoutMode = LayoutMode::NONE, bool sharedInBlock = false,
          TPosition sourcePosition = TPosition::GM>
struct MatmulType {
  using T = Element;
  static constexpr TPosition pos = position;
  static constexpr CubeFormat format = cubeFormat;
  static constexpr bool isTrans = mayTranspose;
  static constexpr LayoutMode layout = layoutMode;
  static constexpr bool ibShare = sharedInBlock;
  static constexpr TPosition srcPos = sourcePosition;
  static constexpr bool isSparse = false;
};

/// A matrix B that keeps two of every four elements along K.
template <TPosition position, TPosition indexPosition, CubeFormat cubeFormat, class Element,
          bool mayTranspose = false, LayoutMode layoutMode = LayoutMode::NONE,
          bool sharedInBlock = false>
struct SparseMatmulType
    : MatmulType<position, cubeFormat, Element, mayTranspose, layoutMode, sharedInBlock> {
  static constexpr TPosition indexPos = indexPosition;
  static constexpr bool isSparse = true;
};

/// An input of an MX product, in which each 32 elements along K share a scale.
template <TPosition position, TPosition positionOfScales, CubeFormat cubeFormat, class Element,
          bool mayTranspose = false, TPosition sourcePosition = TPosition::GM,
          CubeFormat formatOfScales = cubeFormat, bool mayTransposeScales = mayTranspose,
          TPosition sourceOfScales = sourcePosition>
struct MatmulTypeWithScale : MatmulType<position, cubeFormat, Element, mayTranspose,
                                        LayoutMode::NONE, false, sourcePosition> {
  static constexpr TPosition scalePosition = positionOfScales;
  static constexpr CubeFormat scaleFormat = formatOfScales;
  static constexpr bool isScaleTrans = mayTransposeScales;
  static constexpr TPosition srcScalePos = sourceOfScales;
};

namespace detail {

template <class Type, class = void>
inline constexpr bool kHasScales = false;
template <class Type>
inline constexpr bool kHasScales<Type, std::void_t<decltype(Type::scalePosition)>> = true;

template <mm::Policy policy>
struct PolicyOf {
  static constexpr mm::Policy kPolicy = policy;
};

}  // namespace detail

/// The type of the sums in L0C.
template <class Input>
struct GetMmDstType {
  using Type =
      std::conditional_t<foothill::catalog::infoOf(detail::kElementType<Input>).isInteger(),
                         int32_t, float>;
};

template <detail::mm::StoreCallback copyOut = nullptr, detail::mm::LoadCallback copyA1 = nullptr,
          detail::mm::LoadCallback copyB1 = nullptr>
struct MatmulCallBackFunc {
  static constexpr detail::mm::StoreCallback DataCopyOut = copyOut;
  static constexpr detail::mm::LoadCallback CopyA1 = copyA1;
  static constexpr detail::mm::LoadCallback CopyB1 = copyB1;
};

namespace Impl {

inline constexpr int32_t QUEUE_DEPTH = 1;
constexpr int32_t L1_SIZE = TOTAL_L1_SIZE;

namespace Detail {

template <const auto& config, class...>
struct MatmulPolicy : detail::PolicyOf<detail::mm::Policy::Plain> {};
template <const auto& config, class...>
struct TrianUpperMatmulPolicy : detail::PolicyOf<detail::mm::Policy::UpperTriangle> {};
template <const auto& config, class...>
struct TrianLowerMatmulPolicy : detail::PolicyOf<detail::mm::Policy::LowerTriangle> {};
template <const auto& config, class...>
struct MatmulWithScalePolicy : detail::PolicyOf<detail::mm::Policy::WithScales> {};
template <const auto& config, class...>
struct SplitMMatmulPolicy : detail::PolicyOf<detail::mm::Policy::SplitRows> {};
template <const auto& config, class...>
struct SplitNMatmulPolicy : detail::PolicyOf<detail::mm::Policy::SplitColumns> {};
/// It keeps all of A in L1, which the tiling says too.
template <const auto& config, class...>
struct NBuffer33MatmulPolicy : MatmulPolicy<config> {};

}  // namespace Detail
}  // namespace Impl

template <class A, class B, class C, class Bias>
constexpr MatmulApiStaticTiling GetMatmulApiTiling(const MatmulConfig& config,
                                                   int32_t l1Size = Impl::L1_SIZE) {
  const auto known = [](uint32_t size) { return size == 0 ? -1 : static_cast<int32_t>(size); };
  MatmulApiStaticTiling constants{};
  constants.cfg = config;
  constants.usedCoreNum = constants.M = constants.N = constants.Ka = constants.Kb = -1;
  constants.singleCoreM = known(config.singleCoreM);
  constants.singleCoreN = known(config.singleCoreN);
  constants.singleCoreK = known(config.singleCoreK);
  constants.baseM = known(config.basicM);
  constants.baseN = known(config.basicN);
  constants.baseK = known(config.basicK);
  constants.isBias = config.enableSetBias ? 1 : 0;
  constants.iterateOrder = config.iterateOrder == IterateOrder::ORDER_N ? 1 : 0;
  constexpr uint32_t bits = detail::kElementBits<typename A::T>;
  if (detail::kHasScales<A>) constants.mxTypePara = detail::mm::kPlainScaleLoads;
  if (constants.baseM > 0 && constants.baseN > 0 && constants.baseK > 0) {
    const int64_t l1 = detail::kHasScales<A> ? detail::mm::l1BesideScales(l1Size, bits) : l1Size;
    detail::mm::planBuffers(constants, bits, {l1, TOTAL_L0A_SIZE, TOTAL_L0B_SIZE, TOTAL_L0C_SIZE});
  }
  return constants;
}

}  // namespace AscendC

#define MATMUL_POLICY_DEFAULT_OF(DEFAULT)      \
  template <const auto& = MM_CFG, typename...> \
  class MATMUL_POLICY = ::AscendC::Impl::Detail::DEFAULT
