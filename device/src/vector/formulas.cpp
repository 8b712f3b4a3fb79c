// Each formula is a few element-wise steps.
#include "foothill/isa/formulas.h"

#include <cmath>

#include "simd/plain_loops.h"
#include "vector/arithmetic.h"
#include "vector/lanewise.h"

namespace foothill::isa {
namespace {

using namespace device;

/// One batch of lanes of a call.
struct Work {
  const Call& call;
  const Walk& walk;
  const FormulaCall& request;
  const LaneBatch& batch;

  std::byte* room(ElementType type) const {
    return call.scratch(batch.count * bitsOf(type) / 8).data();
  }
  std::byte* asFloats(const std::byte* source) const {
    std::byte* values = room(ElementType::Float);
    convert({ElementType::Float, request.from}, values, source, batch.count);
    return values;
  }
  void storeFloats(const void* values) const {
    convert({request.to, ElementType::Float}, batch.target, values, batch.count);
  }
  void step(Elementwise opcode, ElementType type, std::byte* target, const std::byte* first,
            const std::byte* second = nullptr) const {
    Arithmetic(call, opcode, type).run(target, first, second, 0, batch.count);
  }
};

void negate(const Work& work) {
  // Minus zero, so that a real zero changes its sign.
  const ElementType type = work.request.from;
  const uint64_t zero = kReal.has(type) ? uint64_t{1} << (bitsOf(type) - 1) : 0;
  work.step(Elementwise::Sub, type, work.batch.target,
            repeatedScalar(work.call, type, zero, work.batch.count), work.batch.sources[0]);
}

void scaleNegatives(const Work& work) {
  const auto& [target, sources, first, count] = work.batch;
  const ElementType type = work.request.from;
  const size_t size = bitsOf(type) / 8;
  std::byte* products = work.room(type);
  work.step(Elementwise::Mul, type, products, sources[0], sources[1]);
  const auto* values = reinterpret_cast<const float*>(work.asFloats(sources[0]));
  for (size_t at = 0; at < count; ++at) {
    std::memmove(target + (at * size), (values[at] >= 0 ? sources[0] : products) + (at * size),
                 size);
  }
}

void absoluteDifference(const Work& work) {
  const LaneBatch& batch = work.batch;
  work.step(Elementwise::Sub, work.request.from, batch.target, batch.sources[0], batch.sources[1]);
  work.step(Elementwise::Abs, work.request.from, batch.target, batch.target);
}

void exponentialOfDifference(const Work& work) {
  std::byte* values = work.asFloats(work.batch.sources[0]);
  work.step(Elementwise::Sub, ElementType::Float, values, values,
            work.asFloats(work.batch.sources[1]));
  work.step(Elementwise::Exp, ElementType::Float, values, values);
  work.storeFloats(values);
  work.walk.saturate(work.request.to, work.batch.target, work.batch.count);
}

void complexMagnitude(const Work& work) {
  const size_t count = work.batch.count;
  const std::span<float> parts = work.call.scratch<float>(2 * count);
  toFloats(work.request.to, work.batch.sources[0], parts.data(), parts.size());
  for (size_t at = 0; at < count; ++at) {
    const double real = parts[2 * at];
    const double imag = parts[(2 * at) + 1];
    const double size = std::sqrt((real * real) + (imag * imag));
    parts[at] = std::isnan(size) ? bitCast<float>(0x7FFFFFFFU) : static_cast<float>(size);
  }
  work.storeFloats(parts.data());
  work.walk.saturate(work.request.to, work.batch.target, count);
}

template <Elementwise opcode>
void shift(const Work& work) {
  const LaneBatch& batch = work.batch;
  simd::ElementwiseKernel(simd::findPlainLoop(opcode, work.request.from))
      .run(batch.target, batch.sources[0], batch.sources[1], 0,
           batch.count * bitsOf(work.request.from) / 8);
}

void roundToWhole(const Work& work) {
  std::byte* values = work.asFloats(work.batch.sources[0]);
  convert({ElementType::Float, ElementType::Float, work.request.rounding}, values, values,
          work.batch.count);
  work.storeFloats(values);
}

struct Row {
  const Operation& operation;
  void (*compute)(const Work&);
  const Support* form = nullptr;  ///< if it is not the only one of that name
  const char* formName = "";
};

// By Formula.
constexpr Row kRows[] = {
    {calls::kNeg, negate},
    {calls::kPrelu, scaleNegatives},
    {calls::kAbsSub, absoluteDifference},
    {calls::kExpSub, exponentialOfDifference},
    {operationOf(Elementwise::Abs), complexMagnitude, &forms::kAbsOfComplex, "into another type"},
    {operationOf(Elementwise::ShiftLeft), shift<Elementwise::ShiftLeft>, &forms::kShiftByTensor,
     "by a tensor"},
    {operationOf(Elementwise::ShiftRight), shift<Elementwise::ShiftRight>, &forms::kShiftByTensor,
     "by a tensor"},
    {calls::kTruncate, roundToWhole},
};

TypeSet targetsOf(const FormulaCall& request) {
  if (request.from == ElementType::Complex32) return kHalf;
  if (request.from == ElementType::Complex64) return kFloat;
  return request.formula == Formula::ExpSub ? kFloat | only(request.from) : only(request.from);
}

}  // namespace

void runFormula(const FormulaCall& request, Site at) {
  const Row& row = kRows[static_cast<size_t>(request.formula)];
  const Call call(row.operation, at);
  if (!call.runsOn(Unit::Vector)) return;
  call.requireForm(row.form != nullptr ? *row.form : row.operation.support, row.formName,
                   request.from);
  if (!targetsOf(request).has(request.to)) {
    call.fault(Kind::UnsupportedOnSoc, "turns {} into {}, not into {}", nameOf(request.from),
               namesOf(targetsOf(request)), nameOf(request.to));
  }
  if (request.formula == Formula::Truncate &&
      (request.rounding < RoundMode::CAST_RINT || request.rounding > RoundMode::CAST_TRUNC)) {
    call.fault(Kind::BadParameter,
               "rounds only by CAST_RINT, CAST_FLOOR, CAST_CEIL, CAST_ROUND or CAST_TRUNC");
  }
  const Walk walk(call, {Lanes::Form::Count, static_cast<uint64_t>(request.count), 0, 1},
                  std::max(bitsOf(request.to), bitsOf(request.from)));
  if (walk.elements() == 0) return;

  const bool isUnary = request.src1 == nullptr;
  const Access all[] = {
      walk.bind({request.dst}, writing("dst", request.to)),
      walk.bind({request.src0}, reading(isUnary ? "src" : "src0", request.from)),
      isUnary ? Access{} : walk.bind({request.src1}, reading("src1", request.from))};
  const std::span operands(all, isUnary ? 2 : 3);
  call.issue(Pipe::V, Flow::InOrder, operands);
  mapLanes(call, walk, operands,
           [&](const LaneBatch& batch) { row.compute({call, walk, request, batch}); });
}

}  // namespace foothill::isa
