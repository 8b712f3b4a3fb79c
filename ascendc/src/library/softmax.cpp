#include "foothill/ascendc/library/softmax.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "library/row_call.h"

namespace foothill::library {
namespace {

using isa::SoftmaxCall;
using isa::SoftmaxForm;

// By SoftmaxForm.
constexpr const Operation* kSoftmaxes[] = {&calls::kSoftMax,        &calls::kSimpleSoftMax,
                                           &calls::kLogSoftMax,     &calls::kSoftmaxFlash,
                                           &calls::kSoftmaxFlashV2, &calls::kSoftmaxFlashV3};

/// A statistic fills a block for each row, unless it is compact.
RowShape statisticShape(uint32_t rows, ElementType type, bool isCompact = false) {
  const uint32_t width = isCompact ? 1 : elementsPerBlock(type);
  return {rows, width, width};
}

void put(const Matrix& statistic, size_t row, float value) {
  std::ranges::fill(statistic[row], value);
}

float expOf(float value) {
  simd::takeExp({&value, 1});
  return value;
}

float largerOf(float one, float other) { return std::isnan(one) || one > other ? one : other; }

/// Replaces each x with exp(x - max), and returns their sum.
float exponentiate(Row row, float max) {
  simd::add(row, -max);
  simd::takeExp(row);
  return simd::sumOf(row);
}

/// The operands of any form. `x` turns into the result.
struct Softmax {
  Softmax(RowCall& call, const SoftmaxCall& request) {
    const ElementType type = request.statisticType;
    const RowShape shape = statisticShape(request.shape.rows, type, request.isCompact);
    x = call.source(request.src, "src", request.type, request.shape);
    call.result(request.dst, "dst", request.type, request.shape, x);
    sum = call.result(request.out.sum, "sum", type, shape);
    max = call.result(request.out.max, "max", type, shape);
    mean = call.result(request.out.mean, "mean", type, shape);
    if (request.isUpdate || request.form == SoftmaxForm::Simple) {
      inSum = call.source(request.in.sum, "inSum", type, shape);
      inMax = call.source(request.in.max, "inMax", type, shape);
      inMean = call.source(request.in.mean, "inMean", type, shape);
    }
    if (request.isUpdate) {
      expMax = call.result(request.expMax, "expMax", request.type,
                           statisticShape(shape.rows, request.type, request.isCompact));
      ownMax = call.result(request.ownMax, "outReduceMax", type, shape);
    }
  }

  void runSimple(size_t row) const {
    simd::add(x[row], -inMax[row][0]);
    simd::takeExp(x[row]);
    simd::multiply(x[row], 1 / inSum[row][0]);
  }

  /// The reference defines it with base 10, and a quotient that underflows gives -infinity.
  void runLog(size_t row) const {
    runOnline(row, true);
    simd::takeLog(x[row]);
    simd::multiply(x[row], std::numbers::log10e_v<float>);
  }

  /// Goes on from the earlier statistics, if there are any.
  void runOnline(size_t row, bool divides) const {
    const float own = simd::maximumOf(x[row]);
    const float largest = inMax.empty() ? own : largerOf(inMax[row][0], own);
    float total = exponentiate(x[row], largest);
    if (!inMax.empty()) {
      const float decay = expOf(inMax[row][0] - largest);
      const float earlier = decay * inSum[row][0];
      total += earlier;
      put(expMax, row, divides ? earlier / total : decay);
      put(ownMax, row, own);
    }
    if (divides) simd::multiply(x[row], 1 / total);
    put(max, row, largest);
    put(sum, row, total);
  }

  void runShifted(size_t row, const isa::MeanShift& shift) const;

  Matrix x, sum, max, mean, inSum, inMax, inMean, expMax, ownMax;
};

constexpr size_t kMeanParts = 8;
constexpr size_t kRepeatColumns = 64;
constexpr size_t kHeadColumns = kMeanParts * kRepeatColumns;

/// As the reference has it: a part gets one of the first eight repeats, and one block of each
/// later repeat.
std::array<float, kMeanParts> partMeans(ConstRow row) {
  std::array<float, kRepeatColumns> lanes{};
  for (size_t at = kHeadColumns; at < row.size(); at += kRepeatColumns) {
    simd::add(lanes, row.subspan(at, kRepeatColumns));
  }
  constexpr size_t kBlock = kRepeatColumns / kMeanParts;
  const size_t partColumns = row.size() / kMeanParts;
  std::array<float, kMeanParts> means;
  for (size_t part = 0; part < kMeanParts; ++part) {
    const float total = simd::sumOf(row.subspan(part * kRepeatColumns, kRepeatColumns)) +
                        simd::sumOf(ConstRow(lanes).subspan(part * kBlock, kBlock));
    means[part] = total / static_cast<float>(partColumns);
  }
  return means;
}

void Softmax::runShifted(size_t row, const isa::MeanShift& shift) const {
  const float gain = shift.alpha / (1 - shift.alpha);
  const std::array<float, kMeanParts> means = partMeans(x[row]);
  const float ownMean = simd::sumOf(means) / kMeanParts;
  const Matrix parts{x[row], x.columns / kMeanParts};
  for (size_t part = 0; part < kMeanParts; ++part) {
    simd::add(parts[part], (means[part] - ownMean) * gain);
  }

  const bool isUpdate = !inMean.empty();
  const auto loops = static_cast<float>(shift.loopCount);
  const float newMean = isUpdate ? (ownMean + (inMean[row][0] * (loops - 1))) / loops : ownMean;
  const float ownShift = (ownMean - newMean) * gain;
  float largest = simd::maximumOf(x[row]) + ownShift;
  float earlier = 0;
  if (isUpdate) {
    const float earlierMax = inMax[row][0] + ((inMean[row][0] - newMean) * gain);
    largest = largerOf(largest, earlierMax);
    put(expMax, row, expOf(earlierMax - largest));
    earlier = expMax[row][0] * inSum[row][0];
  }
  put(sum, row, earlier + exponentiate(x[row], largest - ownShift));
  put(max, row, largest);
  put(mean, row, newMean);
}

void finish(RowCall& call, const SoftmaxCall& request) {
  call.finish(request.scratch, softmaxScratch(request.shape.rows, request.shape.columns,
                                              bitsOf(request.statisticType) / 8));
}

void checkMode(const RowCall& call, const SoftmaxCall& request) {
  constexpr const char* kMode = "SOFTMAX_OUTPUT_WITHOUT_BRC";
  if (request.ownMax != nullptr && !request.isCompact) {
    call.fault(Kind::BadParameter, "does nothing with 'outReduceMax' unless the mode is {}", kMode);
  }
  if (!request.isCompact) return;
  if (request.shape.isNz) call.fault(Kind::BadParameter, "has no mode {} in the NZ layout", kMode);
  if (!call.family().hasCompactSoftmax) {
    call.report(Kind::UnsupportedOnSoc, "has no mode {} on {}", kMode, call.core().chip().name);
  }
}

}  // namespace
}  // namespace foothill::library

namespace foothill::isa {

using namespace library;

void softmax(const SoftmaxCall& request, Site at) {
  RowCall call(*kSoftmaxes[static_cast<size_t>(request.form)], at);
  if (!call.begin(request.type, request.shape)) return;
  checkMode(call, request);
  const Softmax operands(call, request);
  if (request.form == SoftmaxForm::Log) call.requireApart(request.dst, request.src);
  for (size_t row = 0; row < request.shape.rows; ++row) {
    switch (request.form) {
      case SoftmaxForm::Simple: operands.runSimple(row); break;
      case SoftmaxForm::Log: operands.runLog(row); break;
      default: operands.runOnline(row, request.form != SoftmaxForm::FlashV2);
    }
  }
  finish(call, request);
}

void shiftedSoftmax(const SoftmaxCall& request, const MeanShift& shift, Site at) {
  RowCall call(*kSoftmaxes[static_cast<size_t>(request.form)], at);
  const RowShape& shape = request.shape;
  if (!call.begin(request.type, shape)) return;
  if (shape.columns != shape.stride || shape.columns < kHeadColumns ||
      shape.columns % kRepeatColumns != 0) {
    call.fault(Kind::BadParameter,
               "needs unpadded rows of {} or more elements, in multiples of {}, but 'oriSrcK' is "
               "{} and 'srcK' is {}",
               kHeadColumns, kRepeatColumns, shape.columns, shape.stride);
  }
  call.requireRange("splitMeanCnt", shift.parts, kMeanParts, kMeanParts);
  if (request.isUpdate) call.requireRange("loopCnt", shift.loopCount, 1, UINT32_MAX);
  const Softmax operands(call, request);
  for (size_t row = 0; row < shape.rows; ++row) operands.runShifted(row, shift);
  finish(call, request);
}

void softmaxGradient(const SoftmaxGradientCall& request, Site at) {
  RowCall call(
      request.form == SoftmaxGradientForm::Front ? calls::kSoftmaxGradFront : calls::kSoftmaxGrad,
      at);
  const RowShape& shape = request.shape;
  if (!call.begin(request.type, shape)) return;
  const Matrix grad = call.source(request.grad, "grad", request.type, shape);
  const Matrix y = call.source(request.src, "src", request.type, shape);
  if (request.form == SoftmaxGradientForm::Whole) {
    call.result(request.dst, "dst", request.type, shape, grad);
    for (size_t row = 0; row < shape.rows; ++row) {
      simd::add(grad[row], -simd::sumOfProducts(grad[row], y[row]));
      simd::multiply(grad[row], y[row]);
    }
  } else {
    const Matrix sums =
        call.result(request.dst, "dst", request.type, statisticShape(shape.rows, request.type));
    for (size_t row = 0; row < shape.rows; ++row) {
      put(sums, row, simd::sumOfProducts(grad[row], y[row]));
    }
  }
  call.finish(request.scratch, rowScratch(shape.rows, shape.columns));
}

bool adjustSoftmax(const SoftmaxAdjustment& request, Site at) {
  RowCall call(calls::kAdjustSoftMaxRes, at);
  RowShape shape = request.shape;
  if (!call.begin(request.type, shape)) return false;
  call.requireSupport(request.maxType);
  shape.columns = shape.stride;
  const Matrix x = call.source(request.result, "softMaxRes", request.type, shape);
  const Matrix max = call.source(request.max, "max", request.maxType,
                                 statisticShape(shape.rows, request.maxType, request.isCompact));
  const float from = request.maxType == ElementType::Half
                         ? Half::fromBits(static_cast<uint16_t>(request.from)).ToFloat()
                         : bitCast<float>(request.from);
  bool found = false;
  for (size_t row = 0; row < shape.rows; ++row) {
    if (bitCast<uint32_t>(max[row][0]) != bitCast<uint32_t>(from)) continue;
    put(x, row, request.to);
    found = true;
  }
  if (found) call.result(request.result, "softMaxRes", request.type, shape, x);
  call.finish(nullptr, {});
  return found;
}

}  // namespace foothill::isa
