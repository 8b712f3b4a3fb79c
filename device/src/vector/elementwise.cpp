#include "foothill/isa/elementwise.h"

#include "core/kept_calls.h"
#include "foothill/device/settings.h"
#include "vector/arithmetic.h"
#include "vector/lanewise.h"
#include "vector/whole_repeats.h"

namespace foothill::isa {
namespace {

using namespace device;
using enum Elementwise;
using Rule = LaneRule;

struct Row {
  const Operation& operation;
  ElementwiseForm form;
  Rule rule;
};

constexpr Row kRows[] = {
#define ELEMENTWISE(name, form, lane, cost, rule, ...) \
  {operationOf(name), ElementwiseForm::form, Rule::rule},
#include "foothill/catalog/calls/elementwise.def"
#undef ELEMENTWISE
};

const Row& rowOf(const ElementwiseCall& request) {
  return kRows[static_cast<size_t>(request.opcode)];
}

ElementType effectiveType(const Call& call, const ElementwiseCall& request) {
  const bool halved = rowOf(request).rule == Rule::MayCountShorts &&
                      call.family().bitwiseCallsCountShorts && kInteger32.has(request.type) &&
                      request.lanes.form == Lanes::Form::Count;
  return halved ? ElementType::UInt16 : request.type;
}

uint64_t checkedDistance(const Call& call, ElementType type, uint64_t distance) {
  const uint32_t bits = bitsOf(type);
  if (distance <= bits) return distance;
  const bool isNegative =
      infoOf(type).category == Category::Signed && (distance >> (bits - 1)) != 0;
  if (!call.family().shiftsAnyDistance) {
    call.reportRange("scalarValue", static_cast<int64_t>(distance), 0, bits);
  } else if (isNegative) {
    call.report(Kind::BadParameter, "got a negative scalarValue");
  }
  return bits;
}

/// `prepare(call, type, scalar)` returns what gives the lanes of a batch their values.
template <class Prepare>
void run(const ElementwiseCall& request, Site at, Prepare prepare) {
  const Row& row = rowOf(request);
  const Call call(row.operation, at);
  const ElementType type = effectiveType(call, request);
  if (!runsOnVector(call, type)) return;
  checkTypeByMask(call, request.lanes, type);
  const uint64_t scalar =
      row.rule == Rule::LimitsShift ? checkedDistance(call, type, request.scalar) : request.scalar;
  const Walk walk(call, request.lanes, bitsOf(type));
  if (walk.elements() == 0) return;
  requireWholeBytes(call, walk, type);

  const auto execute = [&](std::span<const Access> operands) {
    const Scalar operand{type, scalar};
    call.issue(Pipe::V, Flow::InOrder, operands,
               row.form == ElementwiseForm::Scalar ? &operand : nullptr);
    const auto computeBatch = prepare(call, type, scalar);
    if (WholeRepeats::suit(call, walk, operands, request.operands)) {
      return WholeRepeats(call, walk, operands, request.operands).map(computeBatch);
    }
    mapLanes(
        call, walk, operands, computeBatch,
        row.rule == Rule::Accumulates ? sharingOfSums(type, request.operands) : Sharing::SameLanes);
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

void runInAnyForm(const ElementwiseCall& request, Site at) {
  runWithPrecision(request, Precision::Usual, at);
}

/// The usual call needs no walk: it has a count, and sources that are the target or lie apart.
template <size_t... source>
struct PlainCall {
  static const LocalAddress& tensorOf(const ElementwiseCall& request, size_t index) {
    return *request.operands[index].tensor;
  }
  static CallKey keyOf(const ElementwiseCall& request, const Row& row, Site at) {
    return {&row.operation, at.file, at.line, request.lanes.low, 0, request.type, Pipe::V};
  }

  static bool suits(const ElementwiseCall& request, uint64_t bytes) {
    // A rule that is not named here takes the general path.
    const Rule rule = rowOf(request).rule;
    const Family& family = Core::current().chip().family;
    const bool knowsRule = rule == Rule::None || rule == Rule::Accumulates ||
                           rule == Rule::KeepsBits ||
                           (mayFlush(rule) && !family.flushesSubnormalResults);
    [[maybe_unused]] const auto meetsTarget = [&](size_t index) {
      const int64_t distance =
          int64_t{tensorOf(request, index).bufferAddr} - tensorOf(request, 0).bufferAddr;
      return distance != 0 && static_cast<uint64_t>(std::abs(distance)) < bytes;
    };
    const bool isDocumented =
        rowOf(request).operation.support.on(family).documented().has(request.type);
    return knowsRule && isDocumented && request.lanes.low <= INT32_MAX && bytes != 0 &&
           bitsOf(request.type) >= 8 && !(meetsTarget(source) || ...);
  }

  static void compute(const KeptCall& kept, const ElementwiseCall& request, uint64_t offset,
                      uint64_t bytes) {
    const std::byte* sources[2] = {kept.accesses[source].data + offset...};
    kept.kernel.run(kept.accesses[0].data + offset, sources[0], sources[1], request.scalar, bytes);
  }

  [[gnu::noinline]] static void computeAndLookAhead(Core& core, const KeptCall& kept,
                                                    const ElementwiseCall& request) {
    core.state<KeptCalls>().lookahead.during(
        kept.accesses[0].footprint.bytes(),
        [&](uint64_t offset, uint64_t bytes) { compute(kept, request, offset, bytes); });
  }

  static void issue(Core& core, const KeptCall& kept, const ElementwiseCall& request) {
    core.state<VectorRegisters>().mask = {};
    core.emit(*kept.instruction);
    const Access& target = kept.accesses[0];
    if (target.footprint.bytes() <= Lookahead::kSmallBytes) {
      compute(kept, request, 0, target.footprint.bytes());
    } else {
      computeAndLookAhead(core, kept, request);
    }
    const auto* control = core.stateOrNull<ControlRegister>();
    if (control != nullptr && control->saturatesReals() && request.type == ElementType::Half &&
        rowOf(request).rule != Rule::KeepsBits) {
      saturateReals(request.type, target.data, request.lanes.low);
    }
  }

  [[gnu::noinline]] static void runFirst(const ElementwiseCall& request, const Row& row, Site at) {
    const ElementType type = request.type;
    const uint64_t bytes = request.lanes.low * bitsOf(type) / 8;
    // A kept instruction does not tell observers its scalar.
    if (!settings().fastPaths || settings().checkFinite || !suits(request, bytes)) {
      return runInAnyForm(request, at);
    }
    const Call call(row.operation, at);
    if (!runsOnVector(call, type)) return;

    const CallKey key = keyOf(request, row, at);
    auto& calls = call.core().state<KeptCalls>();
    KeptCall& kept = calls.makeRoom(call.core(), key, tensorOf(request, 0));
    const auto bind = [&](size_t index, Role role) {
      call.requireSpace(tensorOf(request, index), role.name, Space::Ub);
      kept.accesses[index] =
          bindLocal(call, tensorOf(request, index), Space::Ub, role, Footprint::contiguous(bytes));
    };
    bind(0, writing("dst", type));
    [[maybe_unused]] constexpr const char* kNames[] = {"src", "src0", "src1"};
    (bind(source, reading(kNames[sizeof...(source) == 1 ? 0 : source], type)), ...);
    kept.kernel = Arithmetic(call, request.opcode, type).kernel();
    calls.keep(call.core(), kept, key, 1 + sizeof...(source), tensorOf(request, 0),
               tensorOf(request, source)...);
    issue(call.core(), kept, request);
  }

  static void run(const ElementwiseCall& request, const Row& row, Site at) {
    Core* core = Core::currentOrNull();
    const LocalAddress& target = tensorOf(request, 0);
    const KeptCall* kept =
        core == nullptr ? nullptr : KeptCalls::find(*core, keyOf(request, row, at), target);
    if (kept == nullptr || !kept->tensors[0].standsFor(target) ||
        !(kept->tensors[source].standsFor(tensorOf(request, source)) && ...)) [[unlikely]] {
      return runFirst(request, row, at);
    }
    issue(*core, *kept, request);
  }
};

}  // namespace

void runElementwise(const ElementwiseCall& request, Site at) {
  if (request.lanes.form != Lanes::Form::Count) return runInAnyForm(request, at);
  const Row& row = rowOf(request);
  if (row.form == ElementwiseForm::Binary) return PlainCall<1, 2>::run(request, row, at);
  if (row.form == ElementwiseForm::Fill) return PlainCall<>::run(request, row, at);
  PlainCall<1>::run(request, row, at);
}

[[gnu::noinline]] void runWithPrecision(const ElementwiseCall& request, Precision precision,
                                        Site at) {
  run(request, at, [&](const Call& call, ElementType type, uint64_t scalar) {
    const Arithmetic arithmetic(call, request.opcode, type, precision);
    return [=](const LaneBatch& batch) {
      arithmetic.run(batch.target, batch.sources[0], batch.sources[1], scalar, batch.count);
    };
  });
}

void runRoundingShift(const ElementwiseCall& request, Site at) {
  if (request.scalar == 0 || !(kInt16 | kInt32).has(request.type)) {
    runElementwise(request, at);
    return;
  }
  run(request, at, [](const Call& call, ElementType type, uint64_t scalar) {
    if (!call.family().shiftCanRound) {
      call.report(Kind::UnsupportedOnSoc, "cannot round on {}", call.core().chip().name);
    }
    return [&call, type, scalar](const LaneBatch& batch) {
      const size_t bytes = batch.count * bitsOf(type) / 8;
      // With one bit left to go, x - (x >> 1) is half of x, rounded up.
      const simd::ElementwiseKernel shift = simd::findElementwise(ShiftRight, type);
      std::byte* twice = call.scratch(bytes).data();
      shift.run(twice, batch.sources[0], nullptr, scalar - 1, bytes);
      shift.run(batch.target, twice, nullptr, 1, bytes);
      simd::findElementwise(Sub, type).run(batch.target, twice, batch.target, 0, bytes);
    };
  });
}

}  // namespace foothill::isa
