#include "foothill/isa/elementwise.h"

#include "simd/elementwise.h"
#include "vector/lanewise.h"

namespace foothill::isa {
namespace {

using namespace device;
using enum Elementwise;

struct Row {
  Operation operation;
  ElementwiseForm form;
};

const Row kRows[] = {
#define ELEMENTWISE(name, form, lane, ...) {{#name, {__VA_ARGS__}}, ElementwiseForm::form},
#include "foothill/isa/elementwise.def"
#undef ELEMENTWISE
};

/// The 910B takes 32-bit operands for And and Or by count, but counts 16-bit elements.
ElementType effectiveType(const Call& call, const ElementwiseCall& request) {
  const bool halved = (request.opcode == And || request.opcode == Or) &&
                      kInteger32.has(request.type) && request.lanes.form == Lanes::Form::Count &&
                      call.arch() == Arch::Dav2201;
  return halved ? ElementType::UInt16 : request.type;
}

bool canAccumulate(Elementwise opcode) {
  return opcode == Add || opcode == Sub || opcode == Mul || opcode == Max || opcode == Min;
}

/// `compute(call, type, batch, bytes)` gives the lanes their values.
template <class Compute>
void run(const ElementwiseCall& request, Site at, Compute compute) {
  const Row& row = kRows[static_cast<size_t>(request.opcode)];
  const Call call(row.operation, at);
  const ElementType type = effectiveType(call, request);
  if (!runsOnVector(call, type)) return;
  const uint32_t bits = bitsOf(type);
  if (request.opcode == ShiftLeft || request.opcode == ShiftRight) {
    call.requireRange("scalarValue", static_cast<int64_t>(request.scalar), 0, bits);
  }
  const Walk walk(call, request.lanes, bits);
  if (walk.elements() == 0) return;

  const auto execute = [&](std::span<const Access> operands) {
    call.issue(Pipe::V, Flow::InOrder, operands);
    const auto computeBatch = [&](const LaneBatch& batch) {
      compute(call, type, batch, batch.count * bits / 8);
      if (request.opcode != Duplicate) walk.settle(type, batch.target, batch.count);
    };
    mapLanes(call, walk, operands, computeBatch,
             canAccumulate(request.opcode) && isAccumulation(type, request.operands));
  };
  const auto target = [&] { return walk.bind(request.operands[0], writing("dst", type)); };
  const auto source = [&](size_t index, const char* name) {
    return walk.bind(request.operands[index], reading(name, type));
  };
  if (row.form == ElementwiseForm::Binary) {
    execute(std::array{target(), source(1, "src0"), source(2, "src1")});
  } else if (row.form == ElementwiseForm::Fill) {
    execute(std::array{target()});
  } else {
    execute(std::array{target(), source(1, "src")});
  }
}

}  // namespace

void runElementwise(const ElementwiseCall& request, Site at) {
  run(request, at, [&](const Call&, ElementType type, const LaneBatch& batch, size_t bytes) {
    simd::findElementwise(request.opcode, type)
        .run(batch.target, batch.sources[0], batch.sources[1], request.scalar, bytes);
  });
}

void runRoundingShift(const ElementwiseCall& request, Site at) {
  if (request.scalar == 0 || !(kInt16 | kInt32).has(request.type)) {
    runElementwise(request, at);
    return;
  }
  run(request, at, [&](const Call& call, ElementType type, const LaneBatch& batch, size_t bytes) {
    if (call.arch() == Arch::Dav3002) {
      call.fault(Kind::UnsupportedOnSoc, "cannot round on {}", call.core().chip().name);
    }
    // With one bit left to go, x - (x >> 1) is half of x, rounded up.
    const simd::ElementwiseKernel shift = simd::findElementwise(ShiftRight, type);
    std::byte* twice = call.scratch(bytes).data();
    shift.run(twice, batch.sources[0], nullptr, request.scalar - 1, bytes);
    shift.run(batch.target, twice, nullptr, 1, bytes);
    simd::findElementwise(Sub, type).run(batch.target, twice, batch.target, 0, bytes);
  });
}

}  // namespace foothill::isa
