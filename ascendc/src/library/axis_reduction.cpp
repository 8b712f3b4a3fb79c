#include "foothill/ascendc/library/axis_reduction.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "foothill/device/convert.h"
#include "foothill/device/simd/pairwise.h"
#include "foothill/device/simd/transpose.h"
#include "library/ordering.h"
#include "library/row_call.h"
#include "library/shape_checks.h"

namespace foothill::library {
namespace {

using isa::AxisReduction;
using isa::AxisReductionCall;
using isa::ReduceType;

// By AxisReduction. The basic API has calls with three of these names.
constexpr const Operation* kReductions[] = {&calls::kSum,
                                            &calls::kMean,
                                            &calls::kReduceSumByPattern,
                                            &calls::kReduceMean,
                                            &calls::kReduceMaxByPattern,
                                            &calls::kReduceMinByPattern,
                                            &calls::kReduceProd,
                                            &calls::kReduceAny,
                                            &calls::kReduceAll};

/// The source, seen as one line of terms for each result.
struct Lines {
  Lines(const Matrix& source, bool ofColumns)
      : values(source.values),
        count(ofColumns ? source.columns : source.rows()),
        length(values.size() / count),
        lineStep(ofColumns ? 1 : length),
        termStep(ofColumns ? count : 1) {}

  float at(size_t line, size_t term) const { return values[(line * lineStep) + (term * termStep)]; }

  ConstRow values;
  size_t count, length, lineStep, termStep;
};

/// Combines neighbours until one value is left of each line, rounding each step to `type`.
void foldPairwise(const RowCall& call, const Lines& lines, ReduceType kind, ElementType type,
                  Row results) {
  constexpr size_t kWordLanes = simd::PairwiseLoops::kWordLanes;
  constexpr float kNeutral[] = {0, -INFINITY, INFINITY};
  const size_t width = std::bit_ceil(lines.length);
  const Row padded = call.scratch<float>(alignUp(lines.count * width, kWordLanes));
  std::ranges::fill(padded, kNeutral[static_cast<size_t>(kind)]);
  if (lines.termStep == 1) {
    for (size_t line = 0; line < lines.count; ++line) {
      std::copy_n(&lines.values[line * lines.lineStep], lines.length, &padded[line * width]);
    }
  } else {
    simd::transposeMatrix(lines.values.data(), padded.data(), width, lines.length, lines.count);
  }
  auto* tree = reinterpret_cast<std::byte*>(padded.data());
  if (type != ElementType::Float) {
    tree = call.scratch(padded.size_bytes()).data();
    fromFloats(type, padded.data(), tree, padded.size());
  }
  const auto fold = simd::pairwiseLoops(type).fold[static_cast<size_t>(kind)];
  for (size_t left = width; left > 1; left /= 2) {
    fold(tree, tree, divideUp(lines.count * left, kWordLanes));
  }
  toFloats(type, tree, results.data(), results.size());
}

void reduceLines(const RowCall& call, const AxisReductionCall& request, const Lines& lines,
                 Row results) {
  const auto fold = [&](ReduceType kind, ElementType type) {
    foldPairwise(call, lines, kind, type, results);
  };
  switch (request.kind) {
    case AxisReduction::Sum:
    case AxisReduction::ReduceSum: fold(ReduceType::SUM, request.sumType); break;
    case AxisReduction::Mean:
    case AxisReduction::ReduceMean:
      fold(ReduceType::SUM, request.sumType);
      for (float& sum : results) sum /= static_cast<float>(lines.length);
      break;
    case AxisReduction::ReduceMax:
    case AxisReduction::ReduceAny: fold(ReduceType::MAX, ElementType::Float); break;
    case AxisReduction::ReduceMin:
    case AxisReduction::ReduceAll: fold(ReduceType::MIN, ElementType::Float); break;
    case AxisReduction::ReduceProd:
      for (size_t line = 0; line < lines.count; ++line) {
        results[line] = 1;
        for (size_t term = 0; term < lines.length; ++term) results[line] *= lines.at(line, term);
      }
  }
}

ScratchSize scratchOf(const AxisReductionCall& request) {
  const RowShape& shape = request.shape;
  const uint32_t size = bitsOf(request.type) / 8;
  if (request.kind == AxisReduction::Sum || request.kind == AxisReduction::Mean) {
    return rowSumScratch(shape.columns, size);
  }
  const uint64_t rowBytes = uint64_t{shape.columns} * size;
  return request.ofColumns ? foldingScratch(shape.rows * rowBytes, request.reusesSource)
                           : rowFoldingScratch(shape.rows, rowBytes, request.reusesSource);
}

bool isSumOrExtreme(AxisReduction kind) {
  return kind == AxisReduction::ReduceSum || kind == AxisReduction::ReduceMax ||
         kind == AxisReduction::ReduceMin;
}

/// Exactly, where floats would round. Sums wrap.
void reduceIntegers(LibraryCall& call, const AxisReductionCall& request, const RowShape& shape) {
  if (!runsOnVector(call, request.type) || shape.rows == 0) return;
  requireVolume(call, "srcShape", {shape.rows, shape.columns});
  const uint64_t lines = request.ofColumns ? shape.columns : shape.rows;
  const uint64_t terms = request.ofColumns ? shape.rows : shape.columns;
  const LibraryOperand src =
      call.bind(*request.src, {"src", AccessKind::Read}, request.type,
                matrixFootprint(request.type, shape.rows, shape.columns, shape.stride));
  const LibraryOperand dst = call.write(*request.dst, "dst", request.type, lines);
  call.checkApart(dst, src);
  call.run(request.ofColumns ? Flow::Mixed : Flow::InOrder, request.scratch, scratchOf(request));

  const Ordering ordering(request.type);
  const uint64_t size = bitsOf(request.type) / 8;
  for (uint64_t line = 0; line < lines; ++line) {
    uint64_t result = 0;
    for (uint64_t term = 0; term < terms; ++term) {
      const uint64_t next = bitsAt(
          src, request.ofColumns ? (term * shape.stride) + line : (line * shape.stride) + term);
      const bool isLarger = ordering.keyOf(next) > ordering.keyOf(result);
      if (request.kind == AxisReduction::ReduceSum) {
        result += next;
      } else if (term == 0 || isLarger == (request.kind == AxisReduction::ReduceMax)) {
        result = next;
      }
    }
    std::memcpy(dst.access.data + (line * size), &result, size);
  }
  if (request.reusesSource) call.overwriteSource(src);
}

}  // namespace
}  // namespace foothill::library

namespace foothill::isa {

using namespace library;

void reduceAxis(const AxisReductionCall& request, Site at) {
  const Operation& operation = *kReductions[static_cast<size_t>(request.kind)];
  const bool isDense =
      isSumOrExtreme(request.kind) && Core::current().chip().family.reducesDenseRows;
  RowShape shape = request.shape;
  if (isDense) shape.stride = shape.columns;
  if (isSumOrExtreme(request.kind) && catalog::infoOf(request.type).isInteger()) {
    LibraryCall call(operation, at);
    return reduceIntegers(call, request, shape);
  }
  RowCall call(operation, at);
  // `begin` asks for rows of whole blocks.
  RowShape padded = shape;
  if (isDense) padded.stride = static_cast<uint32_t>(alignUp(shape.columns, kBlockBytes));
  if (!call.begin(request.type, padded)) return;
  const Lines lines(call.source(request.src, "src", request.type, shape), request.ofColumns);
  const Row results =
      call.result(request.dst, "dst", request.type, flat(static_cast<uint32_t>(lines.count)))[0];
  call.requireApart(request.dst, request.src);
  reduceLines(call, request, lines, results);
  if (request.reusesSource) call.overwriteReusedSource(request.src);
  call.finish(request.scratch, scratchOf(request));
}

void reduceXorSum(const XorSumCall& request, Site at) {
  LibraryCall call(calls::kReduceXorSum, at);
  if (!runsOnVector(call, request.type)) return;
  call.requireRange("calCount", request.count, 1, UINT32_MAX);
  const LibraryOperand src0 = call.read(*request.src0, "src0", request.type, request.count);
  const LibraryOperand src1 = call.read(*request.src1, "src1", request.type, request.count);
  const LibraryOperand dst = call.write(*request.dst, "dst", request.type, 1);
  call.checkApart(dst, src0);
  call.checkApart(dst, src1);
  call.run(Flow::InOrder, request.scratch,
           foldingScratch(request.count * sizeof(int16_t), request.reusesSources));
  int64_t sum = 0;
  for (size_t lane = 0; lane < request.count; ++lane) {
    sum += src0.as<int16_t>()[lane] ^ src1.as<int16_t>()[lane];
  }
  *dst.as<int16_t>() = static_cast<int16_t>(std::clamp<int64_t>(sum, INT16_MIN, INT16_MAX));
  if (!request.reusesSources) return;
  call.overwriteSource(src0);
  call.overwriteSource(src1);
}

}  // namespace foothill::isa
