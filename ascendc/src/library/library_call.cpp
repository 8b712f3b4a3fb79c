#include "library/library_call.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "foothill/device/control.h"
#include "foothill/device/convert.h"
#include "foothill/device/free_memory.h"
#include "foothill/device/simd/elementwise.h"
#include "foothill/device/vector/overlap.h"
#include "foothill/device/vector/registers.h"

namespace foothill::library {
namespace {

constexpr const char* kScratchRole = "sharedTmpBuffer";

/// The first byte of `operand` within `run`, which must be contiguous.
std::optional<uint64_t> firstByteWithin(const Access& run, const Access& operand) {
  std::optional<uint64_t> found;
  if (!spansMeet(run, operand)) return found;
  const uint64_t limit = run.address + run.footprint.bytes();
  operand.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    const uint64_t begin = std::max(operand.address + offset, run.address);
    if (!found && begin < std::min(operand.address + offset + bytes, limit)) found = begin;
  });
  return found;
}

/// With bytes that are a NaN in every real type.
void overwrite(const Access& access) {
  access.footprint.forEachRun(
      [&](uint64_t offset, uint64_t bytes) { std::memset(access.data + offset, 0xFF, bytes); });
}

/// `given`, which must hold `leastBytes`, or else the free rest of UB.
LocalAddress findScratch(const Call& call, const LocalAddress* given, uint64_t leastBytes,
                         bool worksInIt) {
  if (given == nullptr) return borrowFreeUb(call, leastBytes);
  call.requireSpace(*given, kScratchRole, Space::Ub);
  if (given->dataLen < leastBytes) {
    Finding finding =
        call.finding(Kind::BadParameter, "needs at least {} bytes in '{}', but it has {}",
                     leastBytes, kScratchRole, given->dataLen);
    if (auto note = describeBuffer(call.core(), given->bufferHandle, kScratchRole)) {
      finding.notes.push_back(std::move(*note));
    }
    finding.notes.push_back({{}, "on the host, the call's Get...TmpSize function gives the size"});
    if (worksInIt) call.core().fault(std::move(finding));
    call.core().report(std::move(finding));
  }
  return *given;
}

}  // namespace

LibraryOperand LibraryCall::bind(const LocalAddress& tensor, Role role, ElementType type,
                                 const Footprint& footprint) {
  requireRange("the number of operands", static_cast<int64_t>(bound_) + 1, 1, kMostOperands);
  requireSpace(tensor, role.name, Space::Ub);
  role.elementBits = static_cast<uint16_t>(bitsOf(type));
  role.type = type;
  accesses_[bound_] = local(tensor, role, footprint);
  return {accesses_[bound_++], type};
}

void LibraryCall::checkApart(const LibraryOperand& target, const LibraryOperand& source) const {
  device::checkApart(*this, target.access, source.access);
}

void LibraryCall::checkSameOrApart(const LibraryOperand& target,
                                   const LibraryOperand& source) const {
  if (target.access.address != source.access.address) checkApart(target, source);
}

bool LibraryCall::isClear(const Access& scratch) const {
  return std::ranges::all_of(operands(), [&](const Access& operand) {
    const std::optional<uint64_t> shared = firstByteWithin(scratch, operand);
    if (!shared) return true;
    Finding problem = finding(Kind::OperandOverlap,
                              "overwrites UB byte {:#x} as scratch space, but it is part of '{}'",
                              *shared, operand.role);
    problem.notes.push_back({{}, "pass a 'sharedTmpBuffer' that is apart from every operand"});
    core().report(std::move(problem));
    return false;
  });
}

ScratchClaim LibraryCall::claim(const LocalAddress* given, ScratchSize size, bool worksInIt) const {
  const uint64_t most = std::max(size.most, size.least);
  if (most == 0) return {};
  const LocalAddress space = findScratch(*this, given, size.least, worksInIt);
  if (space.dataLen == 0) return {};
  const Access access = local(space, {kScratchRole, AccessKind::Clobber},
                              Footprint::contiguous(std::min<uint64_t>(most, space.dataLen)));
  return {access, isClear(access)};
}

void LibraryCall::run(Flow flow, const LocalAddress* given, ScratchSize size) {
  const auto [scratch, clobbers] = claim(given, size, false);
  accesses_[bound_] = scratch;
  core().emit(PipeDrained{Pipe::V}, site());
  issue(Pipe::V, flow, {accesses_.data(), bound_ + (clobbers ? 1 : 0)},
        scalar_ ? &*scalar_ : nullptr);
  core().emit(PipeDrained{Pipe::V}, site());
  if (clobbers) overwrite(scratch);
  core().state<VectorRegisters>().mask = {};
}

std::span<float> LibraryCall::load(const LibraryOperand& source) const {
  const std::span<float> values = scratch<float>(source.count());
  toFloats(source.type, packed(source.access), values.data(), values.size());
  return values;
}

void LibraryCall::store(const LibraryOperand& target, std::span<const float> values) const {
  const Footprint& footprint = target.access.footprint;
  const bool direct = footprint.isContiguous();
  std::byte* elements = direct ? target.access.data : scratch(footprint.bytes()).data();
  if (target.type == ElementType::Float) {
    // Unlike a copy, this gives every NaN the same bits.
    simd::findElementwise(isa::Elementwise::Muls, target.type)
        .run(elements, std::as_bytes(values).data(), nullptr, isa::scalarBits(1.0F),
             footprint.bytes());
  } else {
    fromFloats(target.type, values.data(), elements, target.count());
  }
  if (core().state<ControlRegister>().saturatesReals()) {
    saturateReals(target.type, elements, target.count());
  }
  if (!direct) unpack(target.access, elements);
}

void LibraryCall::overwriteSource(const LibraryOperand& source) const {
  const auto holdsResult = [&](const Access& operand) {
    return writes(operand.kind) && spansMeet(operand, source.access);
  };
  if (std::ranges::any_of(operands(), holdsResult)) return;
  Access spoiled = source.access;
  spoiled.kind = AccessKind::Clobber;
  core().memory().markUsed(Space::Ub, spoiled.address + spoiled.footprint.extent());
  issue(Pipe::V, Flow::InOrder, {&spoiled, 1});
  core().emit(PipeDrained{Pipe::V}, site());
  overwrite(spoiled);
}

}  // namespace foothill::library
