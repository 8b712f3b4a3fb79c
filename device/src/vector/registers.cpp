#include "foothill/device/vector/registers.h"

namespace foothill::device {

void VectorRegisters::onKernelEnd(Core& core) {
  if (!mask.counter) return;
  core.report({Kind::ModeNotRestored,
               counterModeSetAt,
               "the kernel ends with the mask still in counter mode",
               {{{}, "the next kernel on this core inherits it; call SetMaskNorm after its use"}}});
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

// By ResultRegister.
constexpr const Operation* kResultReaders[] = {
    &calls::kGetReduceRepeatSumSpr, &calls::kGetReduceRepeatMaxMinSpr,
    &calls::kGetGatherMaskRemainCount, &calls::kGetMrgSortResult};

VectorRegisters& registers() { return Core::current().state<VectorRegisters>(); }

}  // namespace

void setMaskMode(bool counter, Site at) {
  if (counter && !registers().mask.counter) {
    Call(calls::kSetMaskCount, at).requireSupport();
    registers().counterModeSetAt = at;
  }
  registers().mask.counter = counter;
}

void setMaskBits(uint64_t high, uint64_t low) {
  MaskRegister& mask = registers().mask;
  mask = {.counter = mask.counter, .bits = (LaneBits{high} << 64) | low};
}

LocalAddress addressInWord(uint64_t word, Site at) {
  Core& core = Core::current();
  const uint32_t capacity = core.chip().capacity(Space::Ub);
  auto offset =
      static_cast<uint32_t>(word - reinterpret_cast<uintptr_t>(core.memory().base(Space::Ub)));
  if (offset >= capacity) offset = static_cast<uint32_t>(word);
  if (offset >= capacity) {
    core.fault(
        {Kind::LocalOutOfBounds, at, fmt::format("{:#x} is no address in this core's UB", word)});
  }
  return {Position::VECCALC, offset, capacity - offset};
}

uint64_t readResult(ResultRegister which, Site at) {
  const Call call(*kResultReaders[static_cast<size_t>(which)], at);
  if (!call.runsOn(Unit::Vector)) return 0;
  call.requireSupport();
  if (call.core().info().autoSync) call.core().order({Pipe::V, Pipe::S}, at);
  return registers().result(which);
}

}  // namespace foothill::isa
