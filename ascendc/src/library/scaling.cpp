// Each element is computed in float, and then rounded once to the result's type.
#include "foothill/ascendc/library/scaling.h"

#include <algorithm>

#include "library/coefficients.h"
#include "library/math_scratch.h"
#include "library/shape_checks.h"

namespace foothill::isa {
namespace {

using namespace library;
using enum ScaleSharing;

constexpr uint32_t kGroupStep = 32;

/// By `Scaling`, and then by `byOlderName`.
constexpr const Operation* kOperations[][2] = {
    {&calls::kQuantize, &calls::kAscendQuantByPolicy},
    {&calls::kDequantize, &calls::kAscendDequantByPolicy},
    {&calls::kAntiQuantize, &calls::kAscendAntiQuantByPolicy}};
constexpr const char* kSharings[] = {"PER_TENSOR", "PER_CHANNEL", "PER_TOKEN", "PER_GROUP"};

constexpr TypeSet kBytes = kInt8 | kFp8 | kHiFloat8;
constexpr TypeSet kShortReals = kHalf | kBFloat16;

/// The types that go with the call's wide real operand: the source of Quantize, and else the
/// result.
struct Partners {
  TypeSet others;
  TypeSet coefficients;
};

Partners partnersOf(const ScalingCall& request, ElementType real, ElementType other) {
  const TypeSet usual = only(real) | kFloat;
  const bool isFine = request.sharing == PER_TOKEN || request.sharing == PER_GROUP;
  const bool takesFp4 = request.sharing == PER_GROUP && kShortReals.has(real);
  const TypeSet narrow = takesFp4 ? kBytes | kFp4 : kBytes;
  if (request.kind == Scaling::Quantize) return {narrow, usual};
  if (request.kind == Scaling::AntiQuantize) {
    if (isFine) return {narrow, kFp4.has(other) ? kFp8E8M0 : usual};
    return {kShortReals.has(real) ? kBytes : kNoType, only(real)};
  }
  if (isFine) return {kInt32 | kFloat, usual};
  if (real != ElementType::Half) return {kInt32, kFloat | kBFloat16};
  return {request.sharing == PER_CHANNEL ? kInt32 : kNoType, kUInt64};
}

void requireTypes(const Call& call, const ScalingCall& request, ElementType real,
                  ElementType other) {
  const char* sharing = kSharings[static_cast<size_t>(request.sharing)];
  const Partners partners = partnersOf(request, real, other);
  if (!partners.others.has(other)) {
    call.fault(Kind::BadParameter, "cannot turn {} into {} with {}", nameOf(request.tensors.from),
               nameOf(request.tensors.to), sharing);
  }
  const bool takesScalar = request.sharing == PER_TENSOR;
  if ((request.scale.tensor == nullptr) != takesScalar ||
      (takesScalar && request.hasOffset && request.offset.tensor != nullptr)) {
    call.fault(Kind::BadParameter, "needs {} with {}",
               takesScalar ? "a scalar 'scale' and 'offset'" : "a tensor as its 'scale'", sharing);
  }
  if (!takesScalar && !partners.coefficients.has(request.coefficientType)) {
    call.fault(Kind::BadParameter, "needs a 'scale' of {} to turn {} into {} with {}, but got {}",
               namesOf(partners.coefficients), nameOf(request.tensors.from),
               nameOf(request.tensors.to), sharing, nameOf(request.coefficientType));
  }
}

/// Element (row, column) takes the coefficient at (row / `down`, column / `across`).
struct Sharing {
  uint64_t down, across;
};

Sharing sharingOf(const Call& call, const ScalingCall& request, uint64_t rows) {
  if (request.sharing != PER_GROUP) {
    return {request.sharing == PER_TOKEN ? 1 : rows,
            request.sharing == PER_CHANNEL ? 1 : request.columns};
  }
  call.requireRange("kDim", request.groupAxis, 0, 1);
  call.requireRange("groupSize", request.groupSize, 1, UINT32_MAX);
  requireMultiple(call, "groupSize", request.groupSize, kGroupStep);
  return request.groupAxis == 0 ? Sharing{request.groupSize, 1} : Sharing{1, request.groupSize};
}

/// Whether the offsets count. Some forms ignore them.
bool addsOffsets(const Call& call, const ScalingCall& request, ElementType other) {
  if (!request.hasOffset) return false;
  if (request.kind != Scaling::Dequantize && !kFp4.has(other)) return true;
  call.warn(Kind::BadParameter, "adds no offset to {}; set hasOffset to false", nameOf(other));
  return false;
}

}  // namespace

void runScaling(const ScalingCall& request, Site at) {
  LibraryCall call(*kOperations[static_cast<size_t>(request.kind)][request.byOlderName ? 1 : 0],
                   at);
  const ConvertedTensors& tensors = request.tensors;
  const bool narrows = request.kind == Scaling::Quantize;
  const ElementType real = narrows ? tensors.from : tensors.to;
  const ElementType other = narrows ? tensors.to : tensors.from;
  if (!runsOnVector(call, real)) return;
  call.requireRange("policy", static_cast<int64_t>(request.sharing),
                    static_cast<int64_t>(request.byOlderName ? PER_TOKEN : PER_TENSOR),
                    static_cast<int64_t>(PER_GROUP));
  requireTypes(call, request, real, other);
  if (request.count == 0) return;
  const uint64_t columns = request.columns;
  call.requireRange("n", request.columns, 1, UINT32_MAX);
  requireMultiple(call, "calCount", request.count, columns);
  requireMultiple(call, "n", columns, std::max(elementsPerBlock(real), elementsPerBlock(other)));
  const uint64_t rows = request.count / columns;
  requireVolume(call, "params", {rows, columns * bitsOf(other) / 8});
  const auto [down, across] = sharingOf(call, request, rows);
  const uint64_t width = divideUp(columns, across);
  const uint64_t coefficients = divideUp(rows, down) * width;
  const bool hasOffset = addsOffsets(call, request, other);

  const LibraryOperand src = call.read(*tensors.src, "src", tensors.from, request.count);
  const LibraryOperand dst = call.write(*tensors.dst, "dst", tensors.to, request.count);
  Coefficients scale(call, request.scale, "scale", request.coefficientType, coefficients);
  Coefficients offset(call, hasOffset ? request.offset : Coefficient{nullptr, 0}, "offset",
                      request.coefficientType, coefficients);
  if (bitsOf(tensors.to) <= bitsOf(tensors.from)) {
    call.checkSameOrApart(dst, src);
  } else {
    call.checkApart(dst, src);
  }
  call.run(request.scale.tensor == nullptr ? Flow::InOrder : Flow::Mixed, tensors.scratch,
           kNoScratch);

  const std::span<float> values = call.load(src);
  const std::span<const float> scales = scale.load();
  const std::span<const float> offsets = offset.load();
  for (uint64_t row = 0; row < rows; ++row) {
    for (uint64_t column = 0; column < columns; ++column) {
      const uint64_t shared = (row / down * width) + (column / across);
      float& value = values[(row * columns) + column];
      const float added = offsets[offsets.size() == 1 ? 0 : shared];
      if (hasOffset && !narrows) value += added;
      value *= scales[shared];
      if (hasOffset && narrows) value += added;
    }
  }
  if (narrows) return storeQuantized(call, dst, values, request.rounding);
  call.store(dst, values);
}

}  // namespace foothill::isa
