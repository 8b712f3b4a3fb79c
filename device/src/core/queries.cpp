// What a core can ask about itself.
#include <chrono>

#include "debug/output.h"
#include "foothill/device/call.h"
#include "foothill/isa/control.h"
#include "foothill/isa/debug.h"

namespace foothill::isa {
namespace {

using namespace device;

const Family& requireOnChip(const Operation& operation, Site at) {
  const Call call(operation, at);
  call.requireSupport();
  return call.core().chip().family;
}

int64_t cyclesOf(const Family& family) {
  const std::chrono::nanoseconds cycle(family.nanosecondsPerTick);
  return std::chrono::steady_clock::now().time_since_epoch() / cycle;
}

}  // namespace

bool isEngine(int32_t coreType) {
  // Async ends in a parameter pack, which leaves no place for the caller's line.
  const Core& core = Core::current();
  requireOnChip(calls::kAsync, core.info().kernelSite);
  return core.id().type == coreType;
}

uint32_t archVersion(Site at) {
  // The digits of __CCE_AICORE__, read as hexadecimal.
  const uint32_t digits = requireOnChip(calls::kGetArchVersion, at).cceAicore;
  return (digits / 100 << 8) | (digits / 10 % 10 << 4) | (digits % 10);
}

int64_t systemCycle(Site at) { return cyclesOf(requireOnChip(calls::kGetSystemCycle, at)); }

void printTimeStamp(uint32_t label, Site at) {
  printPlain(fmt::format("descId is {}, rsv is 0, timeStamp is {}, pcPtr is {}, entry is 0.\n",
                         label, cyclesOf(requireOnChip(calls::kPrintTimeStamp, at)),
                         reinterpret_cast<uintptr_t>(__builtin_return_address(0))));
}

int64_t programCounter(Site at) {
  requireOnChip(calls::kGetProgramCounter, at);
  return reinterpret_cast<int64_t>(__builtin_return_address(0));
}

uint32_t runtimeUbBytes(Site at) {
  const Call call(calls::kGetRuntimeUBSize, at);
  call.requireSupport();
  return call.core().chip().series.family.ubBytes;
}

void markStamp(uint32_t index, Site at) {
  const Call call(calls::kMarkStamp, at);
  call.requireSupport();
  if (index > UINT8_MAX)
    call.warn(Kind::BadParameter, "is documented for an index up to 255, and got {}", index);
}

void preloadInstructions(int64_t pages, Site at) {
  const Call call(calls::kICachePreLoad, at);
  call.requireSupport();
  call.requireRange("preFetchLen", pages, 0, INT64_MAX);
}

int64_t pendingInstructionPreloads(Site at) {
  requireOnChip(calls::kGetICachePreloadStatus, at);
  return 0;
}

}  // namespace foothill::isa
