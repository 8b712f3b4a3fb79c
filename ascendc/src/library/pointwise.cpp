#include "foothill/ascendc/library/pointwise.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <functional>
#include <optional>

#include "foothill/device/convert.h"
#include "library/curves.h"
#include "library/library_call.h"
#include "library/math_scratch.h"
#include "library/ordering.h"

namespace foothill::isa {
namespace {

using namespace library;

constexpr const Operation* kOperations[] = {
#define ROW(name) &calls::k##name,
    FOOTHILL_POINTWISE_FUNCTIONS(ROW)
#undef ROW
};

enum class Result : uint8_t { Same, Bool, SameOrBool };

struct Signature {
  Result result;
  std::array<const char*, 3> sources;  ///< their names, and null beyond the last
};

constexpr Signature signatureOf(Pointwise function) {
  using enum Pointwise;
  switch (function) {
    case BitwiseNot:
    case Rint:
    case SinCos: return {Result::Same, {"src"}};
    case BitwiseAnd:
    case BitwiseOr:
    case BitwiseXor:
    case Hypot: return {Result::Same, {"src0", "src1"}};
    case Clamp: return {Result::Same, {"src", "min", "max"}};
    case Fma: return {Result::Same, {"src0", "src1", "src2"}};
    case Where: return {Result::Same, {"src0", "src1", "condition"}};
    case IsFinite:
    case IsInf:
    case IsNan: return {Result::SameOrBool, {"src"}};
    case LogicalNot: return {Result::Bool, {"src"}};
    default: return {Result::Bool, {"src0", "src1"}};
  }
}

/// Each source as the bits of its elements, with a scalar repeated. The result replaces the first.
using Columns = std::array<std::span<uint64_t>, 3>;

template <class Function>
void combine(const Columns& columns, Function function) {
  for (size_t i = 0; i < columns[0].size(); ++i) {
    columns[0][i] = function(columns[0][i], columns[1][i], columns[2][i]);
  }
}

/// For the functions that round nothing.
void computeOnBits(Pointwise function, ElementType type, uint64_t truth, const Columns& columns) {
  using enum Pointwise;
  const Ordering order(type);
  const auto test = [&](auto holds) {
    combine(columns, [&](auto x, auto y, auto) { return holds(x, y) ? truth : 0; });
  };
  const auto logical = [&](auto join) {
    test([&](auto x, auto y) { return join(!order.isZero(x), !order.isZero(y)); });
  };
  switch (function) {
    case BitwiseAnd: return combine(columns, [](auto x, auto y, auto) { return x & y; });
    case BitwiseOr: return combine(columns, [](auto x, auto y, auto) { return x | y; });
    case BitwiseXor: return combine(columns, [](auto x, auto y, auto) { return x ^ y; });
    case BitwiseNot: return combine(columns, [](auto x, auto, auto) { return ~x; });
    case LogicalAnd:
    case LogicalAnds: return logical(std::logical_and());
    case LogicalOr:
    case LogicalOrs: return logical(std::logical_or());
    case LogicalXor: return logical(std::not_equal_to());
    case LogicalNot: return test([&](auto x, auto) { return order.isZero(x); });
    case IsNan: return test([&](auto x, auto) { return order.isNan(x); });
    case IsInf: return test([&](auto x, auto) { return order.isInfinite(x); });
    case IsFinite:
      return test([&](auto x, auto) { return !order.isNan(x) && !order.isInfinite(x); });
    case Where: return combine(columns, [](auto x, auto y, auto z) { return z != 0 ? x : y; });
    default:
      return combine(columns, [&](uint64_t x, uint64_t least, uint64_t most) {
        // A NaN in any of the three comes through.
        if (order.keyOf(x) < order.keyOf(least)) x = least;
        return !order.isNan(x) && (order.isNan(most) || order.keyOf(x) > order.keyOf(most)) ? most
                                                                                            : x;
      });
  }
}

using Sources = std::array<std::optional<LibraryOperand>, 3>;

void moveBits(const LibraryCall& call, const PointwiseCall& request, const Sources& sources,
              const LibraryOperand& dst) {
  // In pieces, since as words a full UB of bytes would outgrow the host's scratch memory.
  constexpr size_t kPiece = 1024;
  const std::span<uint64_t> words = call.scratch<uint64_t>(3 * kPiece);
  std::array<uint64_t, 3> scalars{};
  for (size_t index = 0; index < 3; ++index) {
    const PointwiseSource& given = request.sources[index];
    scalars[index] = given.isOneElement ? bitsAt(*sources[index], 0) : given.bits;
  }
  uint64_t truth = 0;
  const float one = 1;
  if (request.to == ElementType::Bool) {
    truth = 1;
  } else {
    fromFloats(request.to == ElementType::UInt64 ? ElementType::Int64 : request.to, &one, &truth,
               1);
  }
  const size_t size = bitsOf(request.to) / 8;
  for (size_t first = 0; first < request.count; first += kPiece) {
    Columns columns;
    for (size_t index = 0; index < 3; ++index) {
      columns[index] = words.subspan(index * kPiece, std::min(kPiece, request.count - first));
      const bool varies = sources[index] && !request.sources[index].isOneElement;
      for (size_t i = 0; i < columns[index].size(); ++i) {
        columns[index][i] = varies ? bitsAt(*sources[index], first + i) : scalars[index];
      }
    }
    computeOnBits(request.function, request.from, truth, columns);
    for (size_t i = 0; i < columns[0].size(); ++i) {
      std::memcpy(dst.access.data + ((first + i) * size), &columns[0][i], size);
    }
  }
}

/// Of halves, the double is exact, or too far from a tie for its rounding to matter.
void fuse(const LibraryCall& call, const Sources& sources, const LibraryOperand& dst) {
  const std::span<float> x = call.load(*sources[0]);
  const std::span<float> y = call.load(*sources[1]);
  const std::span<float> z = call.load(*sources[2]);
  for (size_t i = 0; i < x.size(); ++i) {
    x[i] = dst.type == ElementType::Float ? std::fma(x[i], y[i], z[i])
                                          : float{Half((double{x[i]} * y[i]) + z[i])};
  }
  call.store(dst, x);
}

void computeSinCos(const LibraryCall& call, const LibraryOperand& src, const LibraryOperand& sines,
                   const LibraryOperand& cosines) {
  const std::span<const float> angles = call.load(src);
  const std::span<float> values = call.scratch<float>(alignUp(angles.size(), simd::kCurveChunk));
  for (const auto& [curve, dst] :
       {std::pair(simd::Curve::Sin, sines), {simd::Curve::Cos, cosines}}) {
    std::ranges::fill(values, 0.0F);
    std::ranges::copy(angles, values.begin());
    simd::evaluate(curve, values.data(), nullptr, 0, values.size());
    call.store(dst, values);
  }
}

void computeRounded(const LibraryCall& call, Pointwise function, const Sources& sources,
                    const LibraryOperand& dst) {
  const std::span<float> x = call.load(*sources[0]);
  if (function == Pointwise::Rint) {
    for (float& value : x) value = std::rint(value);
  } else {
    const std::span<float> y = call.load(*sources[1]);
    for (size_t i = 0; i < x.size(); ++i) {
      x[i] = static_cast<float>(std::hypot(double{x[i]}, double{y[i]}));
    }
  }
  call.store(dst, x);
}

void requireResultType(const Call& call, const PointwiseCall& request, Result result) {
  TypeSet allowed = result == Result::Bool ? kBool : only(request.from);
  if (result == Result::SameOrBool) allowed = allowed | kBool;
  if (allowed.has(request.to)) return;
  call.fault(Kind::BadParameter, "needs a 'dst' of {} for a source of {}, but got {}",
             namesOf(allowed), nameOf(request.from), nameOf(request.to));
}

}  // namespace

void runPointwise(const PointwiseCall& request, Site at) {
  const Pointwise function = request.function;
  LibraryCall call(*kOperations[static_cast<size_t>(function)], at);
  if (!runsOnVector(call, request.from)) return;
  const Signature signature = signatureOf(function);
  requireResultType(call, request, signature.result);
  if (request.count == 0) return;

  const LibraryOperand dst = call.write(*request.dst, "dst", request.to, request.count);
  std::optional<LibraryOperand> cosines;
  if (function == Pointwise::SinCos) {
    cosines = call.write(*request.cosines, "dst1", request.to, request.count);
    call.checkApart(*cosines, dst);
  }
  Sources sources;
  for (size_t index = 0; index < 3 && signature.sources[index] != nullptr; ++index) {
    const PointwiseSource& given = request.sources[index];
    if (given.tensor == nullptr) continue;
    const ElementType type =
        function == Pointwise::Where && index == 2 ? ElementType::Bool : request.from;
    const char* name = signature.sources[index];
    const auto size = static_cast<uint16_t>(bitsOf(type) / 8);
    sources[index] = given.isOneElement
                         ? call.bind(*given.tensor, {name, AccessKind::Read, 0, size}, type,
                                     Footprint::contiguous(size))
                         : call.read(*given.tensor, name, type, request.count);
    if (bitsOf(type) < bitsOf(request.to)) {
      call.checkApart(dst, *sources[index]);
    } else {
      call.checkSameOrApart(dst, *sources[index]);
    }
    if (cosines) call.checkSameOrApart(*cosines, *sources[index]);
  }
  // The condition of Where often hides elements that nothing wrote.
  if (function == Pointwise::Where) call.onlyMoves();
  call.run(function == Pointwise::Where ? Flow::Mixed : Flow::InOrder, request.scratch, kNoScratch);

  switch (function) {
    case Pointwise::Fma: return fuse(call, sources, dst);
    case Pointwise::SinCos: return computeSinCos(call, *sources[0], dst, *cosines);
    case Pointwise::Hypot:
    case Pointwise::Rint: return computeRounded(call, function, sources, dst);
    default: return moveBits(call, request, sources, dst);
  }
}

}  // namespace foothill::isa
