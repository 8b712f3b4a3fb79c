#include "vector/registers.h"

namespace foothill::device {

void VectorRegisters::onKernelEnd(Core& core) {
  if (!mask.counter) return;
  core.report({Kind::ModeNotRestored,
               counterModeSetAt,
               "the kernel ends with the mask still in counter mode",
               {{{}, "the next kernel on this core inherits it; call SetMaskNorm after its use"}}});
}

LocalAddress addressInWord(const Call& call, uint64_t word, const char* role) {
  const uint32_t capacity = call.core().chip().capacity(Space::Ub);
  const auto base = reinterpret_cast<uintptr_t>(call.core().memory().base(Space::Ub));
  auto offset = static_cast<uint32_t>(word - base);
  if (offset >= capacity) offset = static_cast<uint32_t>(word);
  if (offset >= capacity) {
    call.fault(Kind::LocalOutOfBounds, "got {:#x} for '{}', which is no address in UB", word, role);
  }
  return {isa::Position::VECCALC, offset, capacity - offset};
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

const Operation kSetMaskCount("SetMaskCount", {kNoType, kAnyType, kAnyType, kAnyType});

// By ResultRegister.
const Operation kResultReaders[] = {
    {"GetReduceRepeatSumSpr", {kNoType, kNoType, kNoType, kReal}},
    {"GetReduceRepeatMaxMinSpr", {kNoType, kReal, kNoType, kReal}},
    {"GetGatherMaskRemainCount", {kNoType, kAnyType, kAnyType, kAnyType}},
    {"GetMrgSortResult", {kNoType, kAnyType, kAnyType, kAnyType}},
};

VectorRegisters& registers() { return Core::current().state<VectorRegisters>(); }

}  // namespace

void setMaskMode(bool counter, Site at) {
  if (counter && !registers().mask.counter) {
    Call(kSetMaskCount, at).requireSupport();
    registers().counterModeSetAt = at;
  }
  registers().mask.counter = counter;
}

void setMaskBits(uint64_t high, uint64_t low) {
  registers().mask.bits = (LaneBits{high} << 64) | low;
}

uint64_t readResult(ResultRegister which, Site at) {
  const Call call(kResultReaders[static_cast<size_t>(which)], at);
  if (!call.runsOn(Unit::Vector)) return 0;
  call.requireSupport();
  if (call.core().info().autoSync) call.core().order({Pipe::V, Pipe::S}, at);
  return registers().result(which);
}

}  // namespace foothill::isa
