// The tensor API's copies out of L0C.
#include <algorithm>

#include "foothill/isa/fixpipe.h"
#include "tensor_api/matrix.h"

namespace AscendC::Te::lowering {
namespace {

using namespace foothill;
using enum isa::ElementType;

struct Quantization {
  ElementType from;
  ElementType to;
  QuantMode_t withOneScale;
  QuantMode_t withScalePerColumn;
  bool roundsHybrid = false;
};

constexpr Quantization kQuantizations[] = {
    {Int32, Int8, REQ8, VREQ8},
    {Int32, UInt8, REQ8, VREQ8},
    {Int32, Half, DEQF16, VDEQF16},
    {Int32, BFloat16, QS322BF16_PRE, VQS322BF16_PRE},
    {Float, Int8, QF322B8_PRE, VQF322B8_PRE},
    {Float, UInt8, QF322B8_PRE, VQF322B8_PRE},
    {Float, Fp8E4M3, QF322FP8_PRE, VQF322FP8_PRE},
    {Float, HiFloat8, QF322HIF8_PRE, VQF322HIF8_PRE},
    {Float, HiFloat8, QF322HIF8_PRE_HYBRID, VQF322HIF8_PRE_HYBRID, true},
    {Float, Half, QF322F16_PRE, VQF322F16_PRE},
    {Float, BFloat16, QF322BF16_PRE, VQF322BF16_PRE},
    {Float, Float, QF322F32_PRE, VQF322F32_PRE},
};

QuantMode_t modeOf(const Caller& caller, ElementType from, ElementType to,
                   const SumOptions& options) {
  const bool hasScales = options.hasScale || options.scales != nullptr;
  if (hasScales) {
    for (const Quantization& row : kQuantizations) {
      if (row.from != from || row.to != to || row.roundsHybrid != options.hybridRounding) continue;
      return options.hasScale ? row.withOneScale : row.withScalePerColumn;
    }
  } else if (!options.hybridRounding) {
    if (from == to) return NoQuant;
    if (from == Float && to == Half) return F322F16;
    if (from == Float && to == BFloat16) return F322BF16;
  }
  caller.refuse("cannot turn sums of {} into {} {} 'quant'{}", device::nameOf(from),
                device::nameOf(to), hasScales ? "with" : "without",
                options.hybridRounding ? ", in RoundMode::HYBRID" : "");
}

isa::SumLayout layoutOf(const Caller& caller, const Matrices& target, const Matrices& sums,
                        bool splitChannels) {
  if (sums.pattern == Pattern::NZ) {
    if (target.pattern == Pattern::ND) return isa::SumLayout::RowMajor;
    if (target.pattern == Pattern::DN) return isa::SumLayout::ColumnMajor;
    if (target.pattern == Pattern::NZ) {
      const bool splits = splitChannels && target.type == Float;
      const bool fillsBlocks = splits || device::bitsOf(target.type) == 8;
      requireNz(caller, target, fillsBlocks ? device::fractalColumns(target.type) : kFractalRows);
      return splits ? isa::SumLayout::SplitFractal : isa::SumLayout::Fractal;
    }
  }
  refusePatterns(caller, target, sums);
}

uint32_t fieldOf(const Caller& caller, int64_t value) {
  if (value > UINT32_MAX)
    caller.refuse("got a size or a stride of {}, which no store takes", value);
  return value;
}

}  // namespace

void storeFromL0C(const Caller& caller, Memory to, const TensorView& targetView,
                  const TensorView& sourceView, const SumOptions& options) {
  const Matrices target = matricesOf(caller, targetView, to, "dst");
  const Matrices sums = matricesOf(caller, sourceView, Memory::L0C, "src");
  const isa::SumLayout layout = layoutOf(caller, target, sums, options.splitChannels);
  requireNz(caller, sums, kFractalRows);
  const auto field = [&](int64_t value) { return fieldOf(caller, value); };
  const isa::SumStore store{field(std::min(target.rows, sums.rows)),
                            field(std::min(target.columns, sums.columns)),
                            field(sums.across / kFractalRows),
                            field(target.pattern == Pattern::ND ? target.down : target.across),
                            layout,
                            modeOf(caller, sums.type, target.type, options),
                            options.relu,
                            options.unitFlag};
  if (options.dualTarget == 2 && target.pattern == Pattern::NZ) {
    caller.refuse("cannot split the columns between two vector cores in the layout NZ");
  }
  // The reference lets the source alone count the matrices.
  if (sums.count > target.count) {
    caller.refuse("stores all {} matrices of 'src', but 'dst' has only {}; slice 'src'", sums.count,
                  target.count);
  }

  Matrices scales{};
  if (options.scales != nullptr) {
    scales = matricesOf(caller, *options.scales, Memory::L1, "quant");
    if (scales.count > 1 && scales.count < sums.count) {
      caller.refuse("got scales for {} matrices, but stores {}", scales.count, sums.count);
    }
  }
  // One instruction takes a whole batch, except into NZ or with other scales for each matrix.
  const int64_t together = target.pattern == Pattern::NZ || scales.count > 1 ? 1 : sums.count;
  const isa::MatrixBatch batch{field(together), field(sums.matrixStride / kFractalRows),
                               field(together == 1 ? 0 : target.matrixStride)};
  const isa::SumRoute route{to == Memory::UB, options.dualTarget, options.secondVectorCore, 1};
  for (int64_t matrix = 0; matrix < sums.count; matrix += together) {
    const Ends ends(target.placeOf(matrix), sums.placeOf(matrix), target.type, caller.at);
    LocalAddress scalesInL1;
    if (options.scales != nullptr) {
      scalesInL1 = scales.placeOf(scales.count > 1 ? matrix : 0).local(caller.at);
    }
    isa::storeRoutedSums(
        ends.transfer().target, target.type, {*ends.transfer().source.local, sums.type}, store,
        route, batch, options.scale, options.scales == nullptr ? nullptr : &scalesInL1, caller.at);
  }
}

}  // namespace AscendC::Te::lowering
