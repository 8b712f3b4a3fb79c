// The control register, and what a core can ask about itself.
#include "foothill/device/control.h"

#include <chrono>

#include "vector/registers.h"

namespace foothill::device {

void ControlRegister::onKernelEnd(Core& core) {
  if (!isAtomic()) return;
  core.report(
      {Kind::ModeNotRestored,
       atomicSetAt,
       "the atomic mode set here is still on when the kernel ends",
       {{{}, "call SetAtomicNone after the last atomic copy, or it affects the next kernel"}}});
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

constexpr Support kOn910B{kNoType, kNoType, kNoType, kAnyType};
constexpr Support kOn310PAnd910B{kNoType, kAnyType, kNoType, kAnyType};

const Operation kGetCtrlSpr{"GetCtrlSpr", kOn910B};
const Operation kSetCtrlSpr{"SetCtrlSpr", kOn910B};
const Operation kGetStoreAtomicConfig{"GetStoreAtomicConfig", kOn910B};
const Operation kSetStoreAtomicConfig{"SetStoreAtomicConfig", kOn910B};
const Operation kGetArchVersion{"GetArchVersion", kOn310PAnd910B};
const Operation kGetSystemCycle{"GetSystemCycle", kOn910B};
const Operation kGetProgramCounter{"GetProgramCounter", kOn310PAnd910B};
const Operation kICachePreLoad{"ICachePreLoad", kOn310PAnd910B};
const Operation kGetICachePreloadStatus{"GetICachePreloadStatus", kOn910B};

struct ScalarAtomicRegister : CoreState {
  ScalarAtomics config{};
};

const Family& requireOnChip(const Operation& operation, Site at) {
  const Call call(operation, at);
  call.requireSupport();
  return call.core().chip().family;
}

}  // namespace

uint64_t readControl(ControlField field) {
  Core& core = Core::current();
  const bool counter = core.state<VectorRegisters>().mask.counter;
  return field.of(kCountsMask.with(core.state<ControlRegister>().bits, counter ? 1 : 0));
}

void writeControl(ControlField field, uint64_t value, Site at) {
  Core& core = Core::current();
  auto& control = core.state<ControlRegister>();
  const bool wasAtomic = control.isAtomic();
  control.bits = field.with(readControl(kWholeControl), value);
  if (!wasAtomic) control.atomicSetAt = at;
  if (kCountsMask.of(field.mask()) != 0) setMaskMode(kCountsMask.of(control.bits) != 0, at);
}

uint64_t getControlField(ControlField field, Site at) {
  requireOnChip(kGetCtrlSpr, at);
  return readControl(field);
}

void setControlField(ControlField field, int64_t value, Site at) {
  const Call call(kSetCtrlSpr, at);
  call.requireSupport();
  if (call.arch() == Arch::Dav2201 && field.mask() != kKeepsInfinity.mask()) {
    call.fault(Kind::UnsupportedOnSoc, "sets only bit 48 on {}, not bits {} to {}",
               call.core().chip().name, field.first, field.last);
  }
  call.requireRange("value", value, 0, static_cast<int64_t>(field.of(UINT64_MAX) & INT64_MAX));
  writeControl(field, value, at);
}

void setScalarAtomics(ScalarAtomics config, Site at) {
  requireOnChip(kSetStoreAtomicConfig, at);
  Core::current().state<ScalarAtomicRegister>().config = config;
}

ScalarAtomics scalarAtomics(Site at) {
  requireOnChip(kGetStoreAtomicConfig, at);
  return Core::current().state<ScalarAtomicRegister>().config;
}

uint32_t archVersion(Site at) {
  // The digits of __CCE_AICORE__, read as hexadecimal.
  const uint32_t digits = requireOnChip(kGetArchVersion, at).cceAicore;
  return (digits / 100 << 8) | (digits / 10 % 10 << 4) | (digits % 10);
}

int64_t systemCycle(Site at) {
  const int64_t nanosecondsPerCycle =
      requireOnChip(kGetSystemCycle, at).arch == Arch::Dav3510 ? 1 : 20;
  return std::chrono::steady_clock::now().time_since_epoch() /
         std::chrono::nanoseconds(nanosecondsPerCycle);
}

int64_t programCounter(Site at) {
  requireOnChip(kGetProgramCounter, at);
  return reinterpret_cast<int64_t>(__builtin_return_address(0));
}

void preloadInstructions(int64_t pages, Site at) {
  const Call call(kICachePreLoad, at);
  call.requireSupport();
  call.requireRange("preFetchLen", pages, 0, INT64_MAX);
}

int64_t pendingInstructionPreloads(Site at) {
  requireOnChip(kGetICachePreloadStatus, at);
  return 0;
}

}  // namespace foothill::isa
