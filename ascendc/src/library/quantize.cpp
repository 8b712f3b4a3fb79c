// AscendQuant, AscendDequant and AscendAntiQuant, with each rounding that their steps make.
#include "foothill/ascendc/library/quantize.h"

#include <algorithm>
#include <functional>

#include "foothill/device/convert.h"
#include "library/coefficients.h"
#include "library/shape_checks.h"
#include "library/transform_scratch.h"

namespace foothill::isa {
namespace {

using namespace library;

// The first is listed by its source's type, and the others by their result's.

constexpr uint32_t kChannelStep = 32;

std::span<float> roundToHalf(const Call& call, std::span<float> values) {
  Half* const halves = call.scratch<Half>(values.size()).data();
  fromFloats(ElementType::Half, values.data(), halves, values.size());
  toFloats(ElementType::Half, halves, values.data(), values.size());
  return values;
}

/// Repeats `coefficients` along `values`, whose size is a multiple of theirs.
template <class Combine>
void applyRepeating(std::span<float> values, std::span<const float> coefficients, Combine combine) {
  if (coefficients.size() == 1) {
    const float coefficient = coefficients[0];
    for (float& value : values) value = combine(value, coefficient);
    return;
  }
  for (size_t start = 0; start < values.size(); start += coefficients.size()) {
    float* const row = &values[start];
    for (size_t i = 0; i < coefficients.size(); ++i) row[i] = combine(row[i], coefficients[i]);
  }
}

/// Cuts `values` into equal groups, each of which repeats its own `width` coefficients.
template <class Combine>
void applyGrouped(std::span<float> values, std::span<const float> coefficients, uint64_t width,
                  Combine combine) {
  if (coefficients.size() == 1) width = 1;
  const uint64_t groups = coefficients.size() / width;
  const uint64_t shared = values.size() / groups;
  for (uint64_t group = 0; group < groups; ++group) {
    applyRepeating(values.subspan(group * shared, shared),
                   coefficients.subspan(group * width, width), combine);
  }
}

void requireChannels(const Call& call, const QuantCall& request) {
  if (!call.family().quantisesByChannel) {
    call.report(Kind::UnsupportedOnSoc, "takes only one scale for the whole tensor on {}",
                call.core().chip().name);
  }
  call.requireRange("scaleCount", request.scaleCount, 1, request.count);
  requireMultiple(call, "scaleCount", request.scaleCount, kChannelStep);
  requireMultiple(call, "calCount", request.count, request.scaleCount);
  if (request.offset.tensor == nullptr) return;
  call.requireRange("offsetCount", request.offsetCount, request.scaleCount, request.scaleCount);
}

void requireScaleType(const Call& call, const DequantCall& request) {
  TypeSet allowed = forms::kDequantScales.anywhere();
  if (request.tensors.to == ElementType::Half) allowed = kUInt64;
  if (allowed.has(request.scaleType) && (allowed != kUInt64 || request.scale.tensor != nullptr)) {
    if (allowed != kUInt64)
      call.requireForm(forms::kDequantScales, "for its 'deqScale'", request.scaleType);
    return;
  }
  call.fault(Kind::BadParameter, "needs a 'deqScale' {}of {} for a result of {}, but got {}",
             allowed == kUInt64 ? "tensor " : "", namesOf(allowed), nameOf(request.tensors.to),
             nameOf(request.scaleType));
}

uint64_t groupsOf(const Call& call, const AntiQuantCall& request, uint64_t channels) {
  if (request.scale.tensor == nullptr) return 1;
  uint64_t groups = request.groups;
  if (groups == 0 && request.kIsLastAxis) {
    call.fault(Kind::BadParameter,
               "needs the shape of 'scale' or 'offset', from 'shapeInfo' or from SetShapeInfo");
  }
  if (groups == 0)
    groups = std::max<uint64_t>(1, request.scale.tensor->dataLen / sizeof(Half) / channels);
  requireMultiple(call, "k", request.k, groups);
  return groups;
}

}  // namespace

void runQuant(const QuantCall& request, Site at) {
  LibraryCall call(calls::kAscendQuant, at);
  const ConvertedTensors& tensors = request.tensors;
  if (!runsOnVector(call, tensors.from)) return;
  if (tensors.to != ElementType::Int8)
    call.requireForm(forms::kQuantResults, "for its result", tensors.to);
  if (request.count == 0) return;
  if (request.scale.tensor != nullptr) requireChannels(call, request);
  const LibraryOperand src = call.read(*tensors.src, "src", tensors.from, request.count);
  const LibraryOperand dst = call.write(*tensors.dst, "dst", tensors.to, request.count);
  Coefficients scale(call, request.scale, "scale", tensors.from, request.scaleCount);
  Coefficients offset(call, request.offset, "offset", tensors.from, request.scaleCount);
  call.checkSameOrApart(dst, src);
  call.run(request.scale.tensor == nullptr ? Flow::InOrder : Flow::Mixed, tensors.scratch,
           stagingScratch(request.count * sizeof(Half)));

  // The pairs of types that only the 950 has may lie beyond the range of half.
  const bool worksInHalf = tensors.to == ElementType::Int8 && kReal.has(tensors.from);
  const auto rounded = [&](std::span<float> values) {
    return worksInHalf ? roundToHalf(call, values) : values;
  };
  const std::span<float> values = rounded(call.load(src));
  applyRepeating(values, rounded(scale.load()), std::multiplies());
  applyRepeating(rounded(values), rounded(offset.load()), std::plus());
  storeQuantized(call, dst, rounded(values), RoundMode::CAST_RINT);
}

void runDequant(const DequantCall& request, Site at) {
  LibraryCall call(calls::kAscendDequant, at);
  const ConvertedTensors& tensors = request.tensors;
  if (!runsOnVector(call, tensors.to)) return;
  requireScaleType(call, request);
  const uint64_t count = requireVolume(call, "params", {request.rows, request.columns});
  requireMultiple(call, "n", request.columns, elementsPerBlock(tensors.from));
  const uint64_t used = request.usedColumns;
  call.requireRange("calCount", request.usedColumns, 1, request.columns);
  const bool folds = request.foldsSingleRow && request.rows == 1 &&
                     used % elementsPerBlock(tensors.to) == 0 && count % used == 0;
  const uint64_t columns = folds ? used : request.columns;
  const uint64_t rows = count / columns;
  const uint64_t pitch = alignUp(columns, elementsPerBlock(tensors.to));

  const LibraryOperand src = call.bind(*tensors.src, {"src", AccessKind::Read}, tensors.from,
                                       matrixFootprint(tensors.from, rows, used, columns));
  const LibraryOperand dst = call.bind(*tensors.dst, {"dst", AccessKind::Write}, tensors.to,
                                       matrixFootprint(tensors.to, rows, used, pitch));
  const uint64_t size = bitsOf(tensors.to) / 8;
  const Run rest{used * size, (pitch - used) * size};
  if (rest.bytes != 0) {
    call.bind(*tensors.dst, {"dst", AccessKind::Clobber}, tensors.to,
              Footprint::patterned({&rest, 1}, pitch * size, rows * rest.bytes));
  }
  Coefficients scale(call, request.scale, "deqScale", request.scaleType, used);
  call.checkApart(dst, src);
  call.run(request.scale.tensor == nullptr ? Flow::InOrder : Flow::Mixed, tensors.scratch,
           dequantScratch(count));

  const std::span<float> values = call.load(src);
  applyRepeating(values, scale.load(), std::multiplies());
  call.store(dst, values);
}

void runAntiQuant(const AntiQuantCall& request, Site at) {
  LibraryCall call(calls::kAscendAntiQuant, at);
  const ConvertedTensors& tensors = request.tensors;
  if (!runsOnVector(call, tensors.to)) return;
  const TypeSet sources = forms::kAntiQuantSources.anywhere();
  if (!sources.has(tensors.from)) {
    call.fault(Kind::BadParameter, "takes a source of {}, not of {}", namesOf(sources),
               nameOf(tensors.from));
  }
  call.requireForm(forms::kAntiQuantSources, "for its source", tensors.from);
  const uint64_t count = uint64_t{tensors.src->dataLen} * 8 / bitsOf(tensors.from);
  call.requireRange("k", request.k, 1, static_cast<int64_t>(count));
  requireMultiple(call, "src.GetSize()", count, request.k);
  if (request.kIsLastAxis) requireMultiple(call, "k", request.k, elementsPerBlock(tensors.from));
  const uint64_t channels = count / request.k;
  const uint64_t coefficients = channels * groupsOf(call, request, channels);

  const LibraryOperand src = call.read(*tensors.src, "src", tensors.from, count);
  const LibraryOperand dst = call.write(*tensors.dst, "dst", tensors.to, count);
  Coefficients offset(call, request.offset, "offset", tensors.to, coefficients);
  Coefficients scale(call, request.scale, "scale", tensors.to, coefficients);
  call.checkApart(dst, src);
  call.run(request.scale.tensor == nullptr ? Flow::InOrder : Flow::Mixed, tensors.scratch,
           antiQuantScratch(count, tensors.to == ElementType::BFloat16));

  const uint64_t width = request.kIsLastAxis ? 1 : channels;
  const std::span<float> values = call.load(src);
  applyGrouped(values, offset.load(), width, std::plus());
  if (tensors.to == ElementType::Half) roundToHalf(call, values);
  applyGrouped(values, scale.load(), width, std::multiplies());
  call.store(dst, values);
}

}  // namespace foothill::isa
