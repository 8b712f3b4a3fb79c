// The functions of math.def, and the checks of the high-level Axpy.
#include "foothill/ascendc/library/math.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "foothill/device/convert.h"
#include "foothill/device/simd/elementwise.h"
#include "library/curves.h"
#include "library/formulas.h"
#include "library/library_call.h"
#include "library/math_scratch.h"

namespace foothill::isa {
namespace {

using namespace library;
using simd::Curve;

/// The operands as floats, padded to whole chunks. A loop leaves its results in `first`.
struct Batch {
  std::span<float> first;
  const float* second;
  double scalar;
};

template <double (*function)(double)>
void each(const Batch& batch) {
  for (float& x : batch.first) x = static_cast<float>(function(double{x}));
}

template <double (*function)(double, double)>
void pairs(const Batch& batch) {
  for (size_t i = 0; i < batch.first.size(); ++i) {
    const double second = batch.second != nullptr ? batch.second[i] : batch.scalar;
    batch.first[i] = static_cast<float>(function(double{batch.first[i]}, second));
  }
}

template <Curve which>
void curve(const Batch& batch) {
  simd::evaluate(which, batch.first.data(), batch.second, batch.scalar, batch.first.size());
}

template <Elementwise opcode>
void basic(const Batch& batch) {
  const std::span<std::byte> bytes = std::as_writable_bytes(batch.first);
  simd::findElementwise(opcode, ElementType::Float)
      .run(bytes.data(), bytes.data(), nullptr, 0, bytes.size());
}

/// The scalar is the series' highest power, or zero for no series.
void seriesExp(const Batch& batch) {
  constexpr double kAsGoodAsExact = 11;
  const bool exact = batch.scalar == 0 || batch.scalar >= kAsGoodAsExact;
  (exact ? basic<Elementwise::Exp> : pairs<formula::taylorExp>)(batch);
}

enum class SourceUse : uint8_t {
  Keeps,
  Reuses,   ///< overwrites a float source, if `isReuseSource` allows
  Rereads,  ///< works in the destination and then reads the source again, so never in place
};

struct Recipe {
  const Operation& operation;
  void (*loop)(const Batch&);
  SourceUse sourceUse;
};

constexpr Recipe kRecipes[] = {
#define MATH(name, form, loop, need, sourceUse, host, ...) \
  {calls::kMath[static_cast<size_t>(Math::name)], loop, SourceUse::sourceUse},
#include "foothill/catalog/calls/math.def"
#undef MATH
};

/// A tensor, or nothing where the call has a scalar.
using Source = std::optional<LibraryOperand>;

void computeReals(const LibraryCall& call, const Recipe& recipe, double scalar,
                  const LibraryOperand& dst, const Source& src0, const Source& src1) {
  const size_t count = dst.count();
  const auto widened = [&](const Source& source) {
    const std::span<float> values = call.scratch<float>(alignUp(count, simd::kCurveChunk));
    if (source) toFloats(source->type, source->access.data, values.data(), count);
    std::ranges::fill(values.subspan(source ? count : 0), static_cast<float>(scalar));
    return values;
  };
  const Batch batch{widened(src0), src1 ? widened(src1).data() : nullptr, scalar};
  recipe.loop(batch);
  call.store(dst, batch.first);
}

template <class T, class Function>
void computeIntegers(double scalar, const LibraryOperand& dst, const Source& src0,
                     const Source& src1, Function function) {
  const auto element = [&](const Source& source, size_t i) {
    return source ? source->as<T>()[i] : static_cast<T>(scalar);
  };
  for (size_t i = 0, count = dst.count(); i < count; ++i) {
    dst.as<T>()[i] = static_cast<T>(function(element(src0, i), element(src1, i)));
  }
}

/// Power takes the integers of up to 32 bits, and Sign those of 64.
void computeWhole(const MathCall& request, const LibraryOperand& dst, const Source& src0,
                  const Source& src1) {
  const auto raise = [&]<class T>(T /*type*/) {
    computeIntegers<T>(request.scalar, dst, src0, src1, formula::power);
  };
  switch (request.type) {
    case ElementType::Int8: return raise(int8_t{});
    case ElementType::UInt8: return raise(uint8_t{});
    case ElementType::Int16: return raise(int16_t{});
    case ElementType::UInt16: return raise(uint16_t{});
    case ElementType::Int32: return raise(int32_t{});
    case ElementType::UInt32: return raise(uint32_t{});
    default:
      return computeIntegers<int64_t>(0, dst, src0, src1, [](int64_t x, int64_t /*none*/) {
        return std::clamp<int64_t>(x, -1, 1);
      });
  }
}

}  // namespace

void runMath(const MathCall& request, Site at) {
  const Recipe& recipe = kRecipes[static_cast<size_t>(request.function)];
  const ElementType type = request.type;
  LibraryCall call(recipe.operation, at);
  if (!runsOnVector(call, type)) return;

  const uint32_t typeSize = bitsOf(type) / 8;
  const LocalAddress& firstSource = request.src0 != nullptr ? *request.src0 : *request.src1;
  const uint64_t count =
      request.count == kWholeTensor ? firstSource.dataLen / typeSize : request.count;
  const LibraryOperand dst = call.write(*request.dst, "dst", type, count);
  const auto bindSource = [&](const LocalAddress* tensor, const char* name) -> Source {
    if (tensor == nullptr) return std::nullopt;
    const LibraryOperand source = call.read(*tensor, name, type, count);
    if (recipe.sourceUse == SourceUse::Rereads) {
      call.checkApart(dst, source);
    } else {
      call.checkSameOrApart(dst, source);
    }
    return source;
  };
  const Source src0 = bindSource(request.src0, request.src1 != nullptr ? "src0" : "src");
  const Source src1 = bindSource(request.src1, "src1");
  if (count == 0) return;

  const bool needsNoScratch = request.function == Math::Exp && request.scalar == 0;
  const uint32_t copies = needsNoScratch ? 0 : mathCopies(request.function, typeSize);
  if (request.scalar != 0) {
    call.takeScalar({ElementType::Float, scalarBits(static_cast<float>(request.scalar))});
  }
  call.run(Flow::InOrder, request.scratch, piecewiseScratch(copies, count * typeSize));
  if (request.function == Math::Xor) {
    computeIntegers<uint16_t>(request.scalar, dst, src0, src1, std::bit_xor());
  } else if (catalog::infoOf(type).isInteger()) {
    computeWhole(request, dst, src0, src1);
  } else {
    computeReals(call, recipe, request.scalar, dst, src0, src1);
  }
  const bool mayReuse = recipe.sourceUse == SourceUse::Reuses && type == ElementType::Float;
  if (src0 && mayReuse && request.reusesSource) call.overwriteSource(*src0);
}

uint32_t checkAxpy(const AxpyCall& request, Site at) {
  LibraryCall call(calls::kHighLevelAxpy, at);
  if (!runsOnVector(call, request.to)) return 0;
  call.requireSupport(request.from);
  if (bitsOf(request.to) < bitsOf(request.from)) {
    call.fault(Kind::UnsupportedOnSoc, "cannot add a float source to a half destination");
  }
  const LibraryOperand dst = call.write(*request.dst, "dst", request.to, request.count);
  const LibraryOperand src = call.read(*request.src, "src", request.from, request.count);
  if (request.to == request.from) {
    call.checkSameOrApart(dst, src);
  } else {
    call.checkApart(dst, src);
  }
  const uint32_t copies = axpyCopies(bitsOf(request.from) / 8);
  const ScratchSize size = piecewiseScratch(copies, src.access.footprint.bytes());
  return static_cast<uint32_t>(call.claimScratch(request.scratch, size).access.footprint.bytes());
}

}  // namespace foothill::isa
