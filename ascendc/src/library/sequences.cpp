// Running sums and arithmetic progressions.
#include <optional>

#include "foothill/ascendc/library/math.h"
#include "library/library_call.h"
#include "library/math_scratch.h"

namespace foothill::isa {
namespace {

using namespace library;

/// Running sums over `length` groups of `width` neighbouring values.
void accumulate(float* values, size_t length, size_t width, bool byHalves) {
  const auto add = [&](size_t to, size_t from) {
    for (size_t i = 0; i < width; ++i) values[(to * width) + i] += values[(from * width) + i];
  };
  if (!byHalves) {
    for (size_t group = 1; group < length; ++group) add(group, group - 1);
    return;
  }
  for (size_t span = 1; span < length; span *= 2) {
    for (size_t group = span; group < length; ++group) {
      if ((group & span) != 0) add(group, alignDown(group, span) - 1);
    }
  }
}

/// Wraps, as the vector unit's additions do.
template <class Unsigned>
void countUp(uint64_t value, uint64_t step, const LibraryOperand& dst) {
  for (Unsigned& element : std::span(dst.as<Unsigned>(), dst.count())) {
    element = static_cast<Unsigned>(value);
    value += step;
  }
}

}  // namespace

void runCumSum(const CumSumCall& request, Site at) {
  LibraryCall call(calls::kCumSum, at);
  if (!runsOnVector(call, request.type)) return;
  const uint32_t ubBytes = call.core().chip().capacity(Space::Ub);
  call.requireRange("outter", request.rows, 1, ubBytes);
  call.requireRange("inner", request.columns, 1, ubBytes);
  const uint32_t typeSize = bitsOf(request.type) / 8;
  const size_t columns = request.columns;
  if (columns * typeSize % kBlockBytes != 0) {
    call.fault(Kind::BadParameter, "needs rows of a multiple of {} bytes, but inner = {} makes {}",
               kBlockBytes, columns, columns * typeSize);
  }
  const size_t count = request.rows * columns;
  const LibraryOperand src = call.read(*request.src, "src", request.type, count);
  const LibraryOperand dst = call.write(*request.dst, "dst", request.type, count);
  call.checkSameOrApart(dst, src);
  std::optional<LibraryOperand> lastRow;
  if (request.lastRow != nullptr) {
    lastRow = call.write(*request.lastRow, "lastRow", request.type, columns);
  }
  call.run(Flow::Mixed, request.scratch, cumSumScratch(columns, typeSize, request.alongRows));

  const std::span<float> values = call.load(src);
  if (request.alongRows) {
    for (size_t start = 0; start < count; start += columns) {
      accumulate(&values[start], columns, 1, request.byHalves);
    }
  } else {
    accumulate(values.data(), request.rows, columns, request.byHalves);
  }
  call.store(dst, values);
  if (lastRow) call.store(*lastRow, values.last(columns));
}

void runArange(const ArangeCall& request, Site at) {
  const auto whole = [&](double value) {
    return (kInt16 | kInt32).has(request.type) ? static_cast<int64_t>(value) : 0;
  };
  runWideArange(request, whole(request.first), whole(request.step), at);
}

void runWideArange(const ArangeCall& request, int64_t first, int64_t step, Site at) {
  LibraryCall call(request.byOlderName ? calls::kArithProgression : calls::kArange, at);
  if (!runsOnVector(call, request.type)) return;
  call.requireRange("count", request.count, 0, INT32_MAX);
  const LibraryOperand dst = call.write(*request.dst, "dst", request.type, request.count);
  call.run(Flow::InOrder);
  if (request.type == ElementType::Int16) {
    countUp<uint16_t>(first, step, dst);
  } else if (request.type == ElementType::Int32) {
    countUp<uint32_t>(first, step, dst);
  } else if (request.type == ElementType::Int64) {
    countUp<uint64_t>(first, step, dst);
  } else {
    const std::span<float> values = call.scratch<float>(request.count);
    for (int32_t i = 0; i < request.count; ++i) {
      values[i] = static_cast<float>(request.first + (i * request.step));
    }
    call.store(dst, values);
  }
}

}  // namespace foothill::isa
