// Mmad, and the atom that holds its sizes and modes.
#pragma once

#include <cstdint>

#include "foothill/ascendc/library/tensor_calls.h"
#include "foothill/ascendc/tensor_api/tensor.h"

namespace AscendC::Te {

enum class MmadType : uint8_t { NORMAL, MX };

struct MmadTrait {
  // The reference keeps these two for compatibility alone.
  int32_t fmOffset = 0;
  bool kDirectionAlign = false;

  bool cmatrixSource = false;
  bool disableGemv = true;
  MmadType mmadType = MmadType::NORMAL;

  constexpr MmadTrait() = default;
  constexpr MmadTrait(int32_t offset, bool alignDepth, bool fromBiasTable, bool noGemv,
                      MmadType type = MmadType::NORMAL)
      : fmOffset(offset),
        kDirectionAlign(alignDepth),
        cmatrixSource(fromBiasTable),
        disableGemv(noGemv),
        mmadType(type) {}
};

struct MmadTraitDefault {
  using TraitType = MmadTrait;
  static constexpr TraitType value{};
};

struct MmadParams {
  uint16_t m = 0, n = 0, k = 0;
  uint8_t unitFlag = 0;
  bool cmatrixInitVal = false;

  constexpr MmadParams() = default;
  constexpr MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t flag = 0,
                       bool fromZero = false)
      : m(rows), n(columns), k(depth), unitFlag(flag), cmatrixInitVal(fromZero) {}
};

struct MmadOperation {};

template <class Operation, class TraitType>
struct MmadTraits {
  using Trait = TraitType;
};

template <class Traits>
struct MmadAtom {
  MmadParams params;

  constexpr MmadAtom with(const MmadParams& chosen) const { return {chosen}; }
};

template <class Trait = MmadTraitDefault>
constexpr MmadAtom<MmadTraits<MmadOperation, Trait>> MakeMmad(const MmadOperation& /*operation*/,
                                                              const Trait& /*trait*/ = {}) {
  return {};
}

namespace algebra {

template <class Traits, class Sums, class Left, class Right>
void multiply(const MmadAtom<Traits>& atom, const BaseTensor<Sums>& sums,
              const BaseTensor<Left>& left, const BaseTensor<Right>& right,
              const lowering::TensorView* bias, lowering::Site at) {
  using foothill::isa::SumStart;
  using lowering::Memory;
  static_assert(
      mayBeIn<Sums>(Memory::L0C) && mayBeIn<Left>(Memory::L0A) && mayBeIn<Right>(Memory::L0B),
      "Mmad takes tensors in L0C, L0A and L0B");
  constexpr MmadTrait trait = Traits::Trait::value;
  const MmadParams& params = atom.params;
  SumStart start = trait.cmatrixSource ? SumStart::Bias : SumStart::Target;
  if (params.cmatrixInitVal) start = SumStart::Zero;
  if (bias != nullptr) start = SumStart::Bias;
  lowering::multiply(viewOf(sums), viewOf(left), viewOf(right),
                     {params.m, params.n, params.k, start, params.unitFlag,
                      trait.mmadType == MmadType::MX, !trait.disableGemv, bias},
                     at);
}

}  // namespace algebra

template <class Traits, class Sums, class Left, class Right>
void Mmad(const MmadAtom<Traits>& atom, const BaseTensor<Sums>& dst, const BaseTensor<Left>& fm,
          const BaseTensor<Right>& filter, FOOTHILL_AT) {
  algebra::multiply(atom, dst, fm, filter, nullptr, at);
}

/// The sums start from the bias, whatever `cmatrixInitVal` says.
template <class Traits, class Sums, class Left, class Right, class Bias>
void Mmad(const MmadAtom<Traits>& atom, const BaseTensor<Sums>& dst, const BaseTensor<Left>& fm,
          const BaseTensor<Right>& filter, const BaseTensor<Bias>& bias, FOOTHILL_AT) {
  static_assert(algebra::mayBeIn<Bias>(lowering::Memory::BIAS),
                "the bias must be in the bias table");
  const lowering::TensorView start = algebra::viewOf(bias);
  algebra::multiply(atom, dst, fm, filter, &start, at);
}

}  // namespace AscendC::Te
