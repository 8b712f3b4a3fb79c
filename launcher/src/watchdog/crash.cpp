#include "watchdog/crash.h"

#include <csignal>

#include "foothill/device/call.h"
#include "foothill/device/global_memory.h"
#include "watchdog/user_lines.h"

namespace foothill::launcher {
namespace {

using device::Finding;
using device::Kind;
using device::Space;

Finding describeAddress(uintptr_t address, const device::Core& core) {
  const auto touches = [](Kind kind, std::string_view what) {
    return Finding{kind, {}, fmt::format("a raw pointer touches {}", what)};
  };
  if (address < kLowestAddress) {
    return touches(Kind::GmOutOfBounds, fmt::format("address {:#x}, so it is null", address));
  }
  const auto& global = device::GlobalMemory::instance();
  if (global.isReserved(address)) {
    const std::optional<device::Allocation> block = global.find(address);
    const bool isFreed = block && block->freed;
    return touches(isFreed ? Kind::UseAfterFree : Kind::GmOutOfBounds,
                   device::describeBytes(Space::Global, address, address + 1) +
                       (isFreed ? ", which has been freed" : ", outside the allocation"));
  }
  // The memories lie in order, with the scratch space after them.
  const device::LocalMemory& memory = core.memory();
  if (address < reinterpret_cast<uintptr_t>(memory.scratch())) {
    for (size_t index = device::kLocalSpaceCount; index-- != 0;) {
      const auto space = static_cast<Space>(index);
      const auto base = reinterpret_cast<uintptr_t>(memory.base(space));
      if (address < base) continue;
      return touches(Kind::LocalOutOfBounds,
                     fmt::format("{} byte {:#x}, past the end of its {} bytes", nameOf(space),
                                 address - base, core.chip().capacity(space)));
    }
  }
  return touches(Kind::Crash, fmt::format("address {:#x}, which it may not", address));
}

Finding describeSignal(const Crash& crash, const device::Core& core) {
  if (const char* deed = deedOf(crash.signal)) {
    const Kind kind = crash.signal == SIGABRT ? Kind::Assertion : Kind::Crash;
    return {kind, {}, fmt::format("the kernel {}", deed)};
  }
  if (crash.overflowedStack) return {Kind::Crash, {}, "the kernel overflows its stack"};
  if (crash.address == kUnknownAddress)
    return {Kind::Crash, {}, "a raw pointer holds no valid address"};
  return describeAddress(crash.address, core);
}

}  // namespace

const char* deedOf(int signal) {
  switch (signal) {
    case SIGFPE: return "divides an integer by zero, or overflows in a division";
    case SIGILL:
    case SIGTRAP: return "reaches code that the compiler took to be unreachable";
    case SIGABRT: return "aborts, as the C library's assert does";
    default: return nullptr;
  }
}

Finding describeCrash(const Crash& crash, const device::Core& core) {
  Finding finding = describeSignal(crash, core);
  const std::optional<isa::Site> line =
      UserLines({crash.calls.begin(), crash.calls.end()}).innermostOf(crash.calls);
  finding.site = line.value_or(core.info().kernelSite);
  if (!line) finding.notes.emplace_back().message = "build with -g to get the line";
  finding.stopsKernel = true;
  return finding;
}

}  // namespace foothill::launcher
