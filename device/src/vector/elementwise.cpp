#include "foothill/isa/elementwise.h"

#include "simd/elementwise.h"
#include "vector/walk.h"

namespace foothill::isa {
namespace {

using namespace device;

struct Row {
  Operation operation;
  ElementwiseForm form;
};

const Row kRows[] = {
#define ELEMENTWISE(name, form, lane, ...) {{#name, {__VA_ARGS__}}, ElementwiseForm::form},
#include "foothill/isa/elementwise.def"
#undef ELEMENTWISE
};

/// Whether a later repeat could read what an earlier one wrote.
bool feedsBack(const Access& target, const Access& source) {
  const bool apart = target.address >= source.address + source.footprint.extent() ||
                     source.address >= target.address + target.footprint.extent();
  const bool inPlace = target.address == source.address && target.footprint.isContiguous() &&
                       source.footprint.isContiguous();
  return !apart && !inPlace;
}

/// Gathers `step` bytes of each source at a time, computes, and scatters the result.
void runPacked(const Call& call, const simd::ElementwiseKernel& kernel,
               std::span<const Access> accesses, uint64_t scalar, uint64_t step) {
  std::byte* packed[3] = {};
  for (size_t index = 0; index < accesses.size(); ++index)
    packed[index] = call.scratch(step).data();
  const uint64_t total = accesses[0].footprint.bytes();
  for (uint64_t done = 0; done < total; done += step) {
    const uint64_t bytes = std::min(step, total - done);
    for (size_t index = 1; index < accesses.size(); ++index) {
      pack(accesses[index], packed[index], done, bytes);
    }
    kernel.run(packed[0], packed[1], packed[2], scalar, bytes);
    unpack(accesses[0], packed[0], done, bytes);
  }
}

void execute(const Call& call, const Walk& walk, const ElementwiseCall& request,
             std::span<const Access> accesses) {
  call.issue(Pipe::V, Flow::InOrder, accesses);
  const simd::ElementwiseKernel kernel = simd::findElementwise(request.opcode, request.type);
  const Access& target = accesses[0];
  bool contiguous = target.footprint.isContiguous();
  bool repeatByRepeat = false;
  std::byte* sources[2] = {};
  for (size_t index = 1; index < accesses.size(); ++index) {
    contiguous &= accesses[index].footprint.isContiguous();
    repeatByRepeat |= feedsBack(target, accesses[index]);
    sources[index - 1] = accesses[index].data;
  }
  if (repeatByRepeat) {
    runPacked(call, kernel, accesses, request.scalar,
              uint64_t{walk.activePerRepeat()} * target.elementBits / 8);
  } else if (contiguous) {
    kernel.run(target.data, sources[0], sources[1], request.scalar, target.footprint.bytes());
  } else {
    constexpr uint64_t kFitsInCache = 8192;
    runPacked(call, kernel, accesses, request.scalar, kFitsInCache);
  }
}

}  // namespace

void runElementwise(const ElementwiseCall& request, Site at) {
  const Row& row = kRows[static_cast<size_t>(request.opcode)];
  const Call call(row.operation, at);
  if (!call.runsOn(Unit::Vector)) return;
  call.requireSupport(request.type);
  const auto bits = static_cast<uint16_t>(bitsOf(request.type));
  const Walk walk(call, request.lanes, bits);
  if (walk.elements() == 0) return;

  const auto target = [&] {
    return walk.bind(request.operands[0], {"dst", AccessKind::Write, bits});
  };
  const auto source = [&](size_t index, const char* name) {
    return walk.bind(request.operands[index], {name, AccessKind::Read, bits});
  };
  if (row.form == ElementwiseForm::Binary) {
    execute(call, walk, request, std::array{target(), source(1, "src0"), source(2, "src1")});
  } else if (row.form == ElementwiseForm::Fill) {
    execute(call, walk, request, std::array{target()});
  } else {
    execute(call, walk, request, std::array{target(), source(1, "src")});
  }
}

}  // namespace foothill::isa
