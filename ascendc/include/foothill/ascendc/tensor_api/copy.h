// Copy, and the atoms that choose its path.
#pragma once

#include <cstdint>
#include <type_traits>

#include "foothill/ascendc/basic/load_data_3d.h"
#include "foothill/ascendc/library/tensor_calls.h"
#include "foothill/ascendc/tensor_api/tensor.h"

namespace AscendC::Te {

enum class RoundMode : uint8_t { DEFAULT, HYBRID };
enum DualDstMode : uint8_t { DUAL_DST_DISABLE, DUAL_DST_SPLIT_M, DUAL_DST_SPLIT_N };

struct CopyL0C2GMTrait {
  RoundMode roundMode = RoundMode::DEFAULT;
  bool enableRelu = false;
  bool enableChannelSplit = false;

  constexpr CopyL0C2GMTrait() = default;
  constexpr CopyL0C2GMTrait(RoundMode rounding, bool relu = false, bool split = false)
      : roundMode(rounding), enableRelu(relu), enableChannelSplit(split) {}
};

struct CopyL0C2UBTrait : CopyL0C2GMTrait {
  DualDstMode dualDstCtl = DUAL_DST_DISABLE;

  constexpr CopyL0C2UBTrait() = default;
  constexpr CopyL0C2UBTrait(RoundMode rounding, bool relu = false, bool split = false,
                            DualDstMode halves = DUAL_DST_DISABLE)
      : CopyL0C2GMTrait(rounding, relu, split), dualDstCtl(halves) {}
};

struct FixpipeParams {
  uint8_t unitFlag = 0;
  bool subBlockId = false;

  constexpr FixpipeParams() = default;
  constexpr FixpipeParams(uint8_t flag, bool secondCore = false)
      : unitFlag(flag), subBlockId(secondCore) {}
};

template <class T>
struct Img2ColParams {
  uint16_t mExtension = 0, kExtension = 0;
  uint8_t padList[4] = {};
  uint8_t strideW = 1, strideH = 1;
  uint8_t filterW = 1, filterH = 1;
  uint8_t dilationFilterW = 1, dilationFilterH = 1;
  bool filterSizeW = false, filterSizeH = false;
  bool transpose = false;
  bool fMatrixCtrl = false;
  T padValue{};
};

namespace algebra {

/// The trait of a path that has nothing to choose.
struct NoOptions {};

}  // namespace algebra

#define FOOTHILL_COPY_OPERATION(Name, from, to, Options)                                 \
  struct Name##TraitDefault {                                                            \
    using TraitType = Options;                                                           \
    static constexpr TraitType value{};                                                  \
  };                                                                                     \
  struct Name {                                                                          \
    using DefaultTrait = Name##TraitDefault;                                             \
    static constexpr lowering::Path kPath{lowering::Memory::from, lowering::Memory::to}; \
  };
FOOTHILL_COPY_OPERATION(CopyGM2L1, GM, L1, algebra::NoOptions)
FOOTHILL_COPY_OPERATION(CopyGM2UB, GM, UB, algebra::NoOptions)
FOOTHILL_COPY_OPERATION(CopyUB2GM, UB, GM, algebra::NoOptions)
FOOTHILL_COPY_OPERATION(CopyL12L0A, L1, L0A, algebra::NoOptions)
FOOTHILL_COPY_OPERATION(CopyL12L0B, L1, L0B, algebra::NoOptions)
FOOTHILL_COPY_OPERATION(CopyL12L0ScaleA, L1, L0ScaleA, algebra::NoOptions)
FOOTHILL_COPY_OPERATION(CopyL12L0ScaleB, L1, L0ScaleB, algebra::NoOptions)
FOOTHILL_COPY_OPERATION(CopyL12BT, L1, BIAS, algebra::NoOptions)
FOOTHILL_COPY_OPERATION(CopyL12FB, L1, FIXBUF, algebra::NoOptions)
FOOTHILL_COPY_OPERATION(CopyL0C2GM, L0C, GM, CopyL0C2GMTrait)
FOOTHILL_COPY_OPERATION(CopyL0C2UB, L0C, UB, CopyL0C2UBTrait)
#undef FOOTHILL_COPY_OPERATION

template <class OperationType, class TraitType, class ParamsType = FixpipeParams>
struct CopyTraits {
  using Operation = OperationType;
  using Trait = TraitType;
  using Params = ParamsType;
};

template <class Traits>
struct CopyAtom {
  typename Traits::Params params{};

  constexpr CopyAtom with(const FixpipeParams& chosen) const {
    static_assert(Traits::Operation::kPath.from == lowering::Memory::L0C,
                  "FixpipeParams are for copies out of L0C");
    return {chosen};
  }

  template <class T>
  constexpr auto with(const Img2ColParams<T>& chosen) const {
    static_assert(std::is_same_v<typename Traits::Operation, CopyL12L0A>,
                  "Img2ColParams are for CopyL12L0A");
    return CopyAtom<CopyTraits<CopyL12L0A, typename Traits::Trait, Img2ColParams<T>>>{chosen};
  }
};

template <class Operation, class Trait = typename Operation::DefaultTrait>
constexpr CopyAtom<CopyTraits<Operation, Trait>> MakeCopy(const Operation& /*operation*/,
                                                          const Trait& /*trait*/ = {}) {
  static_assert(std::is_same_v<std::remove_const_t<typename Trait::TraitType>,
                               typename Operation::DefaultTrait::TraitType>,
                "MakeCopy got the trait of another path");
  return {};
}

template <class T>
inline constexpr bool IsCopyQuantParamV = IsAttrTensorV<T> || std::is_integral_v<T>;

namespace algebra {

template <class Operation, class Target, class Source>
constexpr void requirePath() {
  static_assert(mayBeIn<Target>(Operation::kPath.to) && mayBeIn<Source>(Operation::kPath.from),
                "the tensors of Copy must be in the memories that its atom names");
}

template <class Traits>
constexpr lowering::SumOptions sumOptionsOf(const CopyAtom<Traits>& atom) {
  lowering::SumOptions options{};
  if constexpr (Traits::Operation::kPath.from == lowering::Memory::L0C) {
    constexpr auto trait = Traits::Trait::value;
    options.hybridRounding = trait.roundMode == RoundMode::HYBRID;
    options.relu = trait.enableRelu;
    options.splitChannels = trait.enableChannelSplit;
    options.unitFlag = atom.params.unitFlag;
    if constexpr (Traits::Operation::kPath.to == lowering::Memory::UB) {
      options.dualTarget = trait.dualDstCtl;
      options.secondVectorCore = atom.params.subBlockId;
    }
  }
  return options;
}

}  // namespace algebra

template <class Operation, class Trait, class Target, class Source>
void Copy(const CopyAtom<CopyTraits<Operation, Trait>>& atom, const BaseTensor<Target>& dst,
          const BaseTensor<Source>& src, FOOTHILL_AT) {
  algebra::requirePath<Operation, Target, Source>();
  lowering::copy(Operation::kPath, algebra::viewOf(dst), algebra::viewOf(src),
                 algebra::sumOptionsOf(atom), at);
}

/// `quant` is one scale, or a tensor in L1 with one for each column.
template <class Traits, class Target, class Source, class Scales,
          std::enable_if_t<IsCopyQuantParamV<Scales>, int> = 0>
void Copy(const CopyAtom<Traits>& atom, const BaseTensor<Target>& dst,
          const BaseTensor<Source>& src, const Scales& quant, FOOTHILL_AT) {
  using Operation = typename Traits::Operation;
  static_assert(Operation::kPath.from == lowering::Memory::L0C, "only copies out of L0C quantise");
  algebra::requirePath<Operation, Target, Source>();
  lowering::SumOptions options = algebra::sumOptionsOf(atom);
  lowering::TensorView scales{};
  if constexpr (IsAttrTensorV<Scales>) {
    static_assert(std::is_same_v<typename Scales::valueType, uint64_t>, "scales are uint64_t");
    scales = algebra::viewOf(quant);
    options.scales = &scales;
  } else {
    options.hasScale = true;
    options.scale = quant;
  }
  lowering::copy(Operation::kPath, algebra::viewOf(dst), algebra::viewOf(src), options, at);
}

template <class Trait, class T, class Target, class Source>
void Copy(const CopyAtom<CopyTraits<CopyL12L0A, Trait, Img2ColParams<T>>>& atom,
          const BaseTensor<Target>& dst, const BaseTensor<Source>& src, FOOTHILL_AT) {
  using AscendC::detail::slideOf;
  static_assert(std::is_same_v<T, typename BaseTensor<Target>::valueType>,
                "Img2ColParams must have the target's element type");
  algebra::requirePath<CopyL12L0A, Target, Source>();
  const Img2ColParams<T>& load = atom.params;
  lowering::unfold(algebra::viewOf(dst), algebra::viewOf(src),
                   {slideOf(load.strideH, load.filterH, load.dilationFilterH, load.filterSizeH),
                    slideOf(load.strideW, load.filterW, load.dilationFilterW, load.filterSizeW), 0,
                    0, 0, load.mExtension, load.kExtension, load.transpose, load.fMatrixCtrl},
                   load.padList, AscendC::detail::scalarBits(load.padValue), at);
}

/// With no atom, the tensors' memories choose the path.
template <class Target, class Source>
void Copy(const BaseTensor<Target>& dst, const BaseTensor<Source>& src, FOOTHILL_AT) {
  lowering::copy({Source::Where::kMemory, Target::Where::kMemory}, algebra::viewOf(dst),
                 algebra::viewOf(src), {}, at);
}

}  // namespace AscendC::Te
