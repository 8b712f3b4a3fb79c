#include "foothill/ascendc/library/axis_reduction.h"
#include "foothill/ascendc/library/filter.h"
#include "foothill/ascendc/library/math.h"
#include "foothill/ascendc/library/normalization.h"
#include "foothill/ascendc/library/pointwise.h"
#include "foothill/ascendc/library/quantize.h"
#include "foothill/ascendc/library/random.h"
#include "foothill/ascendc/library/ranking.h"
#include "foothill/ascendc/library/reshape.h"
#include "foothill/ascendc/library/scaling.h"
#include "foothill/ascendc/library/softmax.h"
#include "foothill/ascendc/library/sorting.h"
#include "instructions.h"

namespace foothill::fuzz {
namespace {

using namespace device;

enum class MathForm : uint8_t { Unary, Clamp, Series, Binary, Power, Gelu, Silu, SwiGLU, Swish };

constexpr std::pair<Math, MathForm> kFunctions[] = {
#define MATH(name, form, ...) {Math::name, MathForm::form},
#include "foothill/catalog/calls/math.def"
#undef MATH
};

void math(Arguments& any) {
  const auto [function, form] = any.of(kFunctions);
  const TypeSet types = function == Math::Xor ? kInteger16 : kReal | kInt32;
  MathCall request{function,
                   any.type(types),
                   any.oneIn(4) ? kWholeTensor : any.u32(1, 600),
                   any.optionalTensor(),
                   any.tensor(),
                   any.tensor(),
                   nullptr,
                   0,
                   any.flag()};
  if (form == MathForm::Binary || form == MathForm::SwiGLU) request.src1 = any.tensor();
  if (form == MathForm::Power) request.src1 = any.optionalTensor();
  if (form == MathForm::Power && request.src1 != nullptr && any.flag()) request.src0 = nullptr;
  request.scalar = form == MathForm::Series  ? any.u8(0, 12)
                   : kReal.has(request.type) ? double{any.real()}
                                             : any.i32(0, 5);
  runMath(request, any.at);
}

void arange(Arguments& any) {
  const ElementType type = any.type(kArithmetic);
  const auto value = [&] { return kReal.has(type) ? double{any.real()} : any.i32(0, 5); };
  runArange({type, any.flag(), any.i32(1, 600), any.tensor(), value(), value()}, any.at);
}

RowShape rowShape(Arguments& any) {
  const uint32_t stride = 32 * any.in(1, 4);
  return {any.u32(1, 8), any.u32(any.flag() ? stride : any.in(1, stride)), any.u32(stride),
          any.oneIn(8)};
}

/// The type itself, or float.
ElementType asPreciseAs(Arguments& any, ElementType type) {
  return type == ElementType::Half && any.flag() ? type : ElementType::Float;
}

void axisReduction(Arguments& any) {
  const AxisReduction kind = any.upTo(AxisReduction::ReduceAll);
  const ElementType type = any.type(kind >= AxisReduction::ReduceAny ? kFloat | kUInt8 : kReal);
  reduceAxis({kind, type, asPreciseAs(any, type), rowShape(any), any.tensor(), any.tensor(),
              any.optionalTensor(), any.flag(), any.flag()},
             any.at);
}

SoftmaxCall softmaxCall(Arguments& any, SoftmaxForm form) {
  const ElementType type = any.type(kReal);
  const bool shifts = form == SoftmaxForm::FlashV3;
  const auto statistics = [&] {
    return SoftmaxStatistics{any.tensor(), any.tensor(), shifts ? any.tensor() : nullptr};
  };
  SoftmaxCall request{form,         type,         asPreciseAs(any, type), rowShape(any),
                      any.tensor(), any.tensor(), any.optionalTensor()};
  request.shape.isNz = !shifts && any.oneIn(4);
  if (form != SoftmaxForm::Simple && (form != SoftmaxForm::Plain || any.flag())) {
    request.out = statistics();
  }
  request.isUpdate = form >= SoftmaxForm::Flash && any.flag();
  if (request.isUpdate || form == SoftmaxForm::Simple) request.in = statistics();
  if (request.isUpdate) request.expMax = any.tensor();
  request.isCompact = form == SoftmaxForm::FlashV2 && any.flag();
  if (request.isCompact) request.ownMax = any.optionalTensor();
  return request;
}

void softmaxWithShift(Arguments& any) {
  SoftmaxCall request = softmaxCall(any, SoftmaxForm::FlashV3);
  request.shape.columns = request.shape.stride = any.u32(64 * any.in(8, 10));
  shiftedSoftmax(request, {any.u32(1, 3), any.u32(8), any.real()}, any.at);
}

void normalization(Arguments& any) {
  const NormForm form = any.upTo(NormForm::Group);
  const ElementType type = any.type(kReal);
  NormCall request{form,          type,         asPreciseAs(any, type), asPreciseAs(any, type),
                   rowShape(any), any.tensor(), any.tensor(),           any.optionalTensor(),
                   any.real(),    any.tensor()};
  request.reusesSource = any.flag();
  if (form != NormForm::Rms) {
    request.beta = any.tensor();
    request.mean = any.tensor();
    (form == NormForm::Layer && any.flag() ? request.rstd : request.variance) = any.tensor();
  }
  if (form == NormForm::Normalize) request.rstd = any.tensor();
  if (form == NormForm::Deep) request.gx = any.tensor();
  if (form == NormForm::Group) {
    request.channels = any.u32(4);
    request.groups = any.u32(1, 2);
    request.shape.rows = any.u32(1, 2) * request.channels;
  }
  normalize(request, any.at);
}

WelfordTensors welfordTensors(Arguments& any) {
  return {any.tensor(), any.tensor(), any.tensor(), any.tensor(), any.optionalTensor()};
}

FilterCall filter(Arguments& any, ElementType maskType) {
  const uint32_t columns = 32 * any.in(1, 4);
  return {any.type(kReal),
          maskType,
          {any.u32(1, 4), any.u32(columns), any.u32(any.among({columns, 128U, columns / 8}))},
          any.tensor(),
          any.tensor(),
          any.tensor(),
          any.optionalTensor()};
}

ConvertedTensors converted(Arguments& any, ElementType to, ElementType from) {
  return {to, from, any.tensor(), any.tensor(), any.optionalTensor()};
}

void quant(Arguments& any) {
  const LocalAddress* scales = any.optionalTensor();
  runQuant({converted(any, ElementType::Int8, any.type(kReal)),
            {scales, any.real()},
            {scales == nullptr ? nullptr : any.optionalTensor(), any.real()},
            any.u32(32),
            any.u32(32),
            any.u32(32 * any.in(1, 8))},
           any.at);
}

void dequant(Arguments& any) {
  const ElementType to = any.type(kReal | kBFloat16);
  runDequant({converted(any, to, ElementType::Int32),
              any.type(to == ElementType::Half ? kUInt64 : kFloat | kBFloat16),
              {any.optionalTensor(), any.real()},
              any.u32(1, 4),
              any.u32(8 * any.in(4, 8)),
              any.u32(1, 32),
              any.flag()},
             any.at);
}

void antiQuant(Arguments& any) {
  const bool byTensors = any.flag();
  const auto coefficient = [&] {
    return Coefficient{byTensors ? any.tensor() : nullptr, any.real()};
  };
  runAntiQuant({converted(any, any.type(kHalf | kBFloat16), any.type(kInt8 | kInt4)), coefficient(),
                coefficient(), any.flag(), any.u32(64), any.u32(0, 2)},
               any.at);
}

void topK(Arguments& any) {
  const bool isSmall = any.flag();
  const bool byRadix = any.flag();
  const TopKCall request{any.type(byRadix ? kAny8To64 : kReal),
                         isSmall,
                         any.flag(),
                         !any.strays(),
                         any.i32(1, 16),
                         any.i32(1, 4),
                         any.i32(isSmall ? 32 : 64),
                         any.i32(16, 32),
                         any.tensor(),
                         any.tensor(),
                         any.tensor(),
                         any.optionalTensor(),
                         isSmall ? nullptr : any.optionalTensor(),
                         any.optionalTensor()};
  if (byRadix) return runRadixTopK(request, any.flag(), any.at);
  runTopK(request, any.at);
}

void pointwise(Arguments& any) {
  const ElementType from = any.type(any.flag() ? kReal : kAny8To64);
  const Pointwise function = any.upTo(Pointwise::Where);
  const bool takesScalars = function == Pointwise::Clamp || function == Pointwise::Where;
  runPointwise({function,
                any.flag() ? from : ElementType::Bool,
                from,
                any.u32(1, 400),
                any.optionalTensor(),
                any.tensor(),
                {{any.tensor()},
                 {takesScalars ? any.optionalTensor() : any.tensor(), any.bits()},
                 {any.tensor()}},
                any.tensor()},
               any.at);
}

void scaling(Arguments& any) {
  const Scaling kind = any.upTo(Scaling::AntiQuantize);
  const ElementType real = any.type(kReal | kBFloat16);
  const ElementType other = any.type(kind == Scaling::Dequantize ? kInt32 : kInt8 | kNarrow);
  const ScaleSharing sharing = any.mode(ScaleSharing::PER_GROUP);
  const auto coefficient = [&] {
    return Coefficient{sharing == ScaleSharing::PER_TENSOR ? nullptr : any.tensor(), any.real()};
  };
  runScaling({kind, any.oneIn(4),
              kind == Scaling::Quantize ? converted(any, other, real) : converted(any, real, other),
              any.type(only(real) | kFloat), coefficient(), coefficient(), any.flag(), sharing,
              any.i32(0, 1), any.u32(32), any.u32(64), any.u32(64 * any.in(1, 8)),
              any.upTo(RoundMode::CAST_HYBRID)},
             any.at);
}

MovedTensors moved(Arguments& any, TypeSet types = kArithmetic) {
  return {any.type(types), any.tensor(), any.tensor(), any.optionalTensor()};
}

void broadcast(Arguments& any) {
  const int32_t axis = any.i32(0, 1);
  const uint32_t to[] = {any.u32(8 * any.in(1, 4)), any.u32(32)};
  const uint32_t from[] = {any.u32(axis == 0 ? 1 : to[0]), any.u32(axis == 0 ? to[1] : 1)};
  runBroadcast({moved(any, kArithmetic | kInt8), any.i32(1, 2), axis, to, from}, any.at);
}

void transData(Arguments& any) {
  const int64_t n = any.i32(1, 3), c = any.i32(1, 18), d = any.i32(1, 2), h = any.i32(1, 3);
  const int64_t w = any.i32(1, 3);
  const FormattedShape plain{DataFormat::NCDHW, 5, {n, c, d, h, w}};
  const int64_t groups = any.i32((c + 15) / 16);
  const FormattedShape blocked =
      any.flag()
          ? FormattedShape{DataFormat::NDC1HWC0, 6, {n, d, groups, h, w, 16}}
          : FormattedShape{DataFormat::FRACTAL_Z_3D, 7, {d, groups, h, w, (n + 15) / 16, 16, 16}};
  const bool toPlain = any.flag();
  runTransData(moved(any, kHalf), toPlain ? plain : blocked, toPlain ? blocked : plain, any.at);
}

// clang-format off
constexpr Generator kLibraryCalls[] = {
  {"math", math},
  {"axpy", [](Arguments& any) {
    checkAxpy({any.type(kReal), any.type(kReal), any.u32(1, 600), any.optionalTensor(), any.tensor(),
               any.tensor()}, any.at);
  }},
  {"cumsum", [](Arguments& any) {
    runCumSum({any.type(kReal), any.flag(), any.flag(), any.u32(1, 8), any.u32(16 * any.in(1, 4)),
               any.optionalTensor(), any.tensor(), any.optionalTensor(), any.tensor()}, any.at);
  }},
  {"arange", arange},
  {"reduce_axis", axisReduction},
  {"xor_sum", [](Arguments& any) {
    reduceXorSum({any.type(kInt16), any.u32(1, 600), any.tensor(), any.tensor(), any.tensor(),
                  any.optionalTensor(), any.flag()}, any.at);
  }},
  {"softmax", [](Arguments& any) { softmax(softmaxCall(any, any.upTo(SoftmaxForm::FlashV2)), any.at); }},
  {"shifted_softmax", softmaxWithShift},
  {"softmax_gradient", [](Arguments& any) {
    softmaxGradient({any.upTo(SoftmaxGradientForm::Front), any.type(kReal), rowShape(any), any.tensor(),
                     any.tensor(), any.tensor(), any.optionalTensor()}, any.at);
  }},
  {"adjust_softmax", [](Arguments& any) {
    adjustSoftmax({any.type(kReal), any.type(kReal), rowShape(any), any.tensor(), any.offsets(0),
                   any.flag(), any.u32(0), any.real()}, any.at);
  }},
  {"normalize", normalization},
  {"norm_gradient", [](Arguments& any) {
    layerNormGradient({any.type(kReal), rowShape(any), any.tensor(), any.tensor(), any.tensor(),
                       any.tensor(), any.tensor(), any.tensor(), any.tensor(), any.optionalTensor(),
                       any.real(), any.flag(), !any.strays()}, any.at);
  }},
  {"weight_gradient", [](Arguments& any) {
    layerNormWeightGradient({any.type(kReal), rowShape(any), any.tensor(), any.tensor(), any.tensor(),
                             any.tensor(), any.optionalTensor(), any.flag()}, any.at);
  }},
  {"welford_update", [](Arguments& any) {
    updateWelford({any.type(kReal), welfordTensors(any), any.tensor(),
                   {any.u32(1), any.u32(64), any.u32(1, 64), any.real()}, any.flag(), any.flag()}, any.at);
  }},
  {"welford_finalize", [](Arguments& any) {
    const uint32_t tail = any.u32(0, 8);
    finalizeWelford(welfordTensors(any), any.optionalTensor(),
                    {any.u32(1, 4), any.u32(64), any.u32(1, 4), any.u32(64 - tail), any.u32(1, 4), tail,
                     any.real(), any.real(), any.real()}, any.flag(), any.at);
  }},
  {"select_by_bytes", [](Arguments& any) {
    runSelectByBytes(filter(any, any.type(kInteger8 | kInteger16 | kInteger32)), {any.bits(), any.flag()},
                     any.flag(), any.at);
  }},
  {"drop_out", [](Arguments& any) {
    runDropOut(filter(any, ElementType::UInt8), any.mode(DropOutMode::PaddedBits), any.real(), any.at);
  }},
  {"quant", quant},
  {"dequant", dequant},
  {"anti_quant", antiQuant},
  {"concat", [](Arguments& any) { runConcat(any.type(kReal), *any.tensor(), *any.tensor(), any.i32(1, 8), any.at); }},
  {"sort", [](Arguments& any) {
    runSort({any.type(kReal), any.flag(), any.i32(1, 8), any.tensor(), any.tensor(), any.tensor(),
             any.tensor()}, any.at);
  }},
  {"extract", [](Arguments& any) {
    runExtract(any.type(kReal), *any.tensor(), *any.tensor(), *any.tensor(), any.i32(1, 8), any.at);
  }},
  {"top_k", topK},
  {"broadcast", broadcast},
  {"pad", [](Arguments& any) {
    runPad({moved(any), any.u32(16), any.u32(1, 40), any.u32(1, 40), any.u16(0, 1), any.u16(0, 2),
            any.bits()}, any.at);
  }},
  {"unpad", [](Arguments& any) { runUnPad(moved(any), any.u32(1, 8), any.u32(32), any.u16(1, 7), any.at); }},
  {"head_transpose", [](Arguments& any) {
    runHeadTranspose(moved(any), any.u8(1, kPlainTranspose),
                     {any.u32(1, 2), any.u32(1, 2), any.u32(16), any.u32(8 * any.in(1, 4))}, any.at);
  }},
  {"trans_data", transData},
  {"pointwise", pointwise},
  {"scaling", scaling},
  {"philox", [](Arguments& any) {
    const uint32_t words[] = {any.u32(0), any.u32(0), any.u32(0), any.u32(0)};
    runPhilox({any.type(kInteger32 | kFloat), any.u16(10), any.tensor(), words, words, true,
               any.u32(16), any.u32(1, 8), any.u32(12)}, any.at);
  }},
  {"element_sort", [](Arguments& any) {
    runElementSort({any.type(kAny8To64), any.type(kUInt32), any.oneIn(4), any.flag(), any.flag(), any.u32(64),
                    any.tensor(), any.optionalTensor(), any.tensor(), any.optionalTensor(),
                    any.optionalTensor()}, any.at);
  }},
  {"axes_broadcast", [](Arguments& any) {
    std::array<uint32_t, 9> to, from;
    for (size_t axis = 0; axis < to.size(); ++axis) {
      to[axis] = any.u32(1, 3);
      from[axis] = any.u32(any.flag() ? 1 : to[axis]);
    }
    runAxesBroadcast({moved(any, kAny8To64), any.u32(1, 5), -1, any.strays(), to.data(), from.data()}, any.at);
  }},
  {"axes_transpose", [](Arguments& any) {
    runHeadTranspose(moved(any, kInt8 | kReal), any.u8(13, 16),
                     {1, any.u32(1, 2), any.u32(16), any.u32(1, 8)}, any.at);
  }},
};
// clang-format on

}  // namespace

std::span<const Generator> libraryCalls() { return kLibraryCalls; }

}  // namespace foothill::fuzz
