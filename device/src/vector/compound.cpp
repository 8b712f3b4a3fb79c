#include "foothill/isa/compound.h"

#include "foothill/device/convert.h"
#include "vector/arithmetic.h"
#include "vector/dequant.h"
#include "vector/lanewise.h"
#include "vector/library_scratch.h"

namespace foothill::isa {
namespace {

using namespace device;

enum class Input : uint8_t { None, Dst, Src1 };
enum class Result : uint8_t { Same, SameOrFloat, Narrower, AnyByte };
enum class Rule : uint8_t {
  None,
  Accumulates,  ///< its repeats may add up in one destination
  Dequantises,  ///< it scales its sum by the value of SetDeqScale, in the library's scratch space
};

struct Recipe {
  const Operation& operation;
  Elementwise first;
  Input second;
  Input addend;
  bool relu;
  Result result;
  Rule rule;
};

constexpr Recipe kRecipes[] = {
#define COMPOUND(name, form, first, second, addend, relu, result, cost, rule, ...) \
  {calls::kCompound[static_cast<size_t>(Compound::name)],                          \
   Elementwise::first,                                                             \
   Input::second,                                                                  \
   Input::addend,                                                                  \
   relu,                                                                           \
   Result::result,                                                                 \
   Rule::rule},
#include "foothill/catalog/calls/compound.def"
#undef COMPOUND
};

TypeSet targetsOf(Result result, ElementType from) {
  const bool narrows = result == Result::Narrower || result == Result::AnyByte;
  if (narrows && from == ElementType::Int64) return kFloat | kInt32;
  switch (result) {
    case Result::SameOrFloat: return from == ElementType::Half ? kReal : only(from);
    case Result::Narrower: return bitsOf(from) == 32 ? kHalf : kInt8;
    case Result::AnyByte: return kInteger8;
    default: return only(from);
  }
}

/// The type in which the steps work. Sums and products of unsigned integers have the same bits.
ElementType workingType(const CompoundCall& request) {
  if (request.from == ElementType::UInt16) return ElementType::Int16;
  if (request.from == ElementType::UInt32) return ElementType::Int32;
  return bitsOf(request.to) > bitsOf(request.from) ? request.to : request.from;
}

void compute(const Call& call, const Walk& walk, const CompoundCall& request, const Recipe& recipe,
             const LaneBatch& batch) {
  ElementType type = workingType(request);
  const size_t bytes = batch.count * bitsOf(type) / 8;
  const bool widens = bitsOf(type) > bitsOf(request.from);
  const auto widened = [&](const std::byte* source) -> const std::byte* {
    if (!widens || source == nullptr) return source;
    std::byte* wide = call.scratch(bytes).data();
    convert({type, request.from}, wide, source, batch.count);
    return wide;
  };
  const std::byte* const inputs[] = {nullptr, batch.target, widened(batch.sources[1])};
  const uint64_t scalar =
      widens ? scalarBits(Half::fromBits(request.scalar).ToFloat()) : request.scalar;
  const bool narrows = bitsOf(request.to) < bitsOf(type);

  std::byte* const between = call.scratch(bytes).data();
  const std::byte* value = widened(batch.sources[0]);
  const auto step = [&](Elementwise opcode, Input other, uint64_t constant, bool last) {
    std::byte* result = last ? batch.target : between;
    Arithmetic(call, opcode, type)
        .run(result, value, inputs[static_cast<size_t>(other)], constant, batch.count);
    value = result;
  };
  step(recipe.first, recipe.second, scalar, false);
  if (recipe.addend != Input::None) step(Elementwise::Add, recipe.addend, 0, true);
  if (recipe.rule == Rule::Dequantises) {
    dequantise(call, dequantScale(call), batch.target, value, batch.count);
    value = batch.target;
    type = request.to;
    step(Elementwise::Maxs, Input::None, 0, true);
    return;
  }
  if (recipe.relu) step(Elementwise::Maxs, Input::None, 0, !narrows);
  if (narrows) {
    convert({request.to, type, RoundMode::CAST_NONE, walk.wrapsCasts()}, batch.target, value,
            batch.count);
    walk.saturate(request.to, batch.target, batch.count);
  }
}

}  // namespace

void runCompound(const CompoundCall& request, Site at) {
  const Recipe& recipe = kRecipes[static_cast<size_t>(request.opcode)];
  const Call call(recipe.operation, at);
  if (!runsOnVector(call, request.from)) return;
  const TypeSet targets = targetsOf(recipe.result, request.from);
  if (!targets.has(request.to)) {
    call.fault(Kind::UnsupportedOnSoc, "turns {} into {}, not into {}", nameOf(request.from),
               namesOf(targets), nameOf(request.to));
  }
  checkTypeByMask(call, request.lanes, request.from);
  const Walk walk(call, request.lanes, std::max(bitsOf(request.to), bitsOf(request.from)));
  if (walk.elements() == 0) return;

  Role target = writing("dst", request.to);
  if (recipe.addend != Input::None) target.kind = AccessKind::Update;
  const bool byScalar = recipe.second == Input::None;
  const Access all[] = {
      walk.bind(request.operands[0], target),
      walk.bind(request.operands[1], reading(byScalar ? "src" : "src0", request.from)),
      byScalar ? Access{} : walk.bind(request.operands[2], reading("src1", request.from))};
  const std::span operands(all, byScalar ? 2 : 3);
  if (recipe.rule == Rule::Dequantises) useLibraryScratch(call);
  const Scalar scalar{request.from, request.scalar};
  call.issue(Pipe::V, Flow::InOrder, operands, byScalar ? &scalar : nullptr);
  Sharing sharing = Sharing::SameLanes;
  if (recipe.rule == Rule::Accumulates) sharing = sharingOfSums(request.to, request.operands);
  // The same bytes would be a narrow factor and a wide addend.
  if (recipe.addend != Input::None && request.to != request.from) sharing = Sharing::Nothing;
  mapLanes(
      call, walk, operands,
      [&](const LaneBatch& batch) { compute(call, walk, request, recipe, batch); }, sharing);
}

}  // namespace foothill::isa
