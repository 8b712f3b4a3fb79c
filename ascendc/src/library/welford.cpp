#include <algorithm>

#include "foothill/ascendc/library/normalization.h"
#include "library/row_call.h"

namespace foothill::library {
namespace {

constexpr ElementType kStatistic = ElementType::Float;

/// How many samples each running mean stands for, where no tensor says so.
Row countsFrom(const RowCall& call, const isa::WelfordFinalizePara& lengths) {
  if (uint64_t{lengths.headCountLength} + lengths.tailCountLength != lengths.abLength) {
    call.fault(
        Kind::BadParameter,
        "needs 'headCountLength' ({}) and 'tailCountLength' ({}) to add up to 'abLength' ({})",
        lengths.headCountLength, lengths.tailCountLength, lengths.abLength);
  }
  const Row counts = call.scratch<float>(lengths.abLength);
  if (lengths.tailCountLength == 0) {
    std::ranges::fill(counts, static_cast<float>(lengths.rnLength));
    return counts;
  }
  call.requireRange("tailCount", lengths.tailCount, call.family().welfordTakesEmptyTail ? 0 : 1,
                    UINT32_MAX);
  std::ranges::fill(counts.first(lengths.headCountLength), static_cast<float>(lengths.headCount));
  std::ranges::fill(counts.last(lengths.tailCountLength), static_cast<float>(lengths.tailCount));
  return counts;
}

}  // namespace
}  // namespace foothill::library

namespace foothill::isa {

using namespace library;

void updateWelford(const WelfordUpdateCall& request, Site at) {
  RowCall call(calls::kWelfordUpdate, at);
  const WelfordUpdateParam& lengths = request.lengths;
  const WelfordTensors& tensors = request.tensors;
  if (!call.begin(request.type, {1, lengths.abComputeLength, lengths.abLength})) return;
  call.requireRange("rnLength", lengths.rnLength, 1, 1);
  const RowShape shape = flat(request.passesRest ? lengths.abLength : lengths.abComputeLength);
  const Matrix x = call.source(request.x, "inputX", request.type, flat(lengths.abComputeLength));
  const Matrix mean = call.source(tensors.inMean, "inputMean", kStatistic, shape);
  const Matrix squares = call.source(tensors.inVariance, "inputVariance", kStatistic, shape);
  call.result(tensors.outMean, "outputMean", kStatistic, shape, mean);
  call.result(tensors.outVariance, "outputVariance", kStatistic, shape, squares);
  for (size_t lane = 0; lane < x.columns; ++lane) {
    const float before = x.values[lane] - mean.values[lane];
    mean.values[lane] += before * lengths.nRec;
    squares.values[lane] += before * (x.values[lane] - mean.values[lane]);
  }
  if (request.reusesSource && call.family().welfordReusesSource)
    call.overwriteReusedSource(request.x);
  call.finish(tensors.scratch, welfordScratch(lengths.abComputeLength));
}

void finalizeWelford(const WelfordTensors& tensors, const LocalAddress* counts,
                     const WelfordFinalizePara& lengths, bool isCorrected, Site at) {
  RowCall call(calls::kWelfordFinalize, at);
  const RowShape shape = flat(lengths.abLength);
  if (!call.begin(kStatistic, shape)) return;
  const Row means = call.source(tensors.inMean, "inputMean", kStatistic, shape)[0];
  const Row squares = call.source(tensors.inVariance, "inputVariance", kStatistic, shape)[0];
  const Row weights = counts != nullptr
                          ? call.source(counts, "counts", ElementType::Int32, shape)[0]
                          : countsFrom(call, lengths);
  float& mean = call.result(tensors.outMean, "outputMean", kStatistic, flat(1))[0][0];
  float& variance = call.result(tensors.outVariance, "outputVariance", kStatistic, flat(1))[0][0];
  call.requireApart(tensors.outMean, tensors.inMean);
  call.requireApart(tensors.outVariance, tensors.inVariance);

  const bool isEven = counts == nullptr && lengths.tailCountLength == 0;
  mean = isEven ? simd::sumOf(means) * lengths.abRec
                : simd::sumOfProducts(means, weights) * lengths.rRec;
  simd::add(means, -mean);
  simd::multiply(means, means);
  variance = (simd::sumOf(squares) + simd::sumOfProducts(means, weights)) *
             (isCorrected ? lengths.rRecWithCorrection : lengths.rRec);
  call.finish(tensors.scratch, welfordScratch(lengths.abLength));
}

}  // namespace foothill::isa
