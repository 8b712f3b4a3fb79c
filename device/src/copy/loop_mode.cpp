#include "copy/loop_mode.h"

#include "core/kept_calls.h"
#include "memory/run_list.h"

namespace foothill::device {
namespace {

using isa::LoopPath;

constexpr CopyLoops kOnce;

struct LoopModes : CoreState {
  std::array<CopyLoops, 3> byPath;

  CopyLoops& of(LoopPath path) { return byPath[static_cast<size_t>(path)]; }

  void onKernelEnd(Core& core) override {
    for (const CopyLoops& loops : byPath) {
      if (loops.rounds() == 1) continue;
      core.report({Kind::ModeNotRestored,
                   loops.setAt,
                   "the loop mode set here is still on when the kernel ends",
                   {{{}, "call ResetLoopModePara after the copy, or it affects the next kernel"}}});
    }
  }
};

Footprint along(const Call& call, const Footprint& once, uint64_t count, uint64_t stride) {
  if (count == 1) return once;
  // Far more than a memory on the chip holds.
  constexpr uint64_t kMostBytes = 16 << 20;
  if (count != 0 && once.bytes() > kMostBytes / count) {
    call.fault(Kind::BadParameter, "moves {} bytes {} times in its loop mode, which is too much",
               once.bytes(), count);
  }
  uint64_t runCount = 0;
  once.forEachRun([&](uint64_t /*offset*/, uint64_t /*bytes*/) { ++runCount; });
  RunList runs(call, runCount);
  once.forEachRun([&](uint64_t offset, uint64_t bytes) { runs.add(offset, bytes); });
  return runs.repeated(stride, once.bytes() * count);
}

void checkLoop(const Call& call, LoopPath path, const isa::CopyLoop& loop, const char* sizeName,
               const char* sourceName, const char* targetName) {
  constexpr int64_t kMostOnChip = (1 << 21) - 1;
  constexpr int64_t kMostInGlobal = (int64_t{1} << 40) - 1;
  call.requireRange(sizeName, static_cast<int64_t>(loop.count), 0, kMostOnChip);
  if (loop.count <= 1) return;
  const auto checkStride = [&](const char* name, uint64_t stride, bool isOnChip) {
    call.requireRange(name, static_cast<int64_t>(stride), 0,
                      isOnChip ? kMostOnChip : kMostInGlobal);
    if (isOnChip) requireWholeBlocks(call, name, stride);
  };
  checkStride(sourceName, loop.sourceStride, path == LoopPath::UbToGlobal);
  checkStride(targetName, loop.targetStride, path != LoopPath::UbToGlobal);
}

}  // namespace

const CopyLoops& CopyLoops::of(const Core& core, Space from, Space to) {
  auto* modes = core.stateOrNull<LoopModes>();
  if (modes == nullptr) return kOnce;
  if (from == Space::Global) {
    return modes->of(to == Space::Ub ? LoopPath::GlobalToUb : LoopPath::GlobalToL1);
  }
  return from == Space::Ub && to == Space::Global ? modes->of(LoopPath::UbToGlobal) : kOnce;
}

Footprint CopyLoops::ofSource(const Call& call, const Footprint& once) const {
  return along(call, along(call, once, inner.count, inner.sourceStride), outer.count,
               outer.sourceStride);
}

Footprint CopyLoops::ofTarget(const Call& call, const Footprint& once) const {
  return along(call, along(call, once, inner.count, inner.targetStride), outer.count,
               outer.targetStride);
}

void runInLoops(const Call& call, const Path& path, const Transfer& transfer,
                const Footprint& written, const Footprint& read) {
  const CopyLoops& loops = CopyLoops::of(call, path);
  if (loops.rounds() == 1) return runTransfer(call, path.pipe, transfer, written, read);
  runTransfer(call, path.pipe, transfer, loops.ofTarget(call, written), loops.ofSource(call, read));
}

}  // namespace foothill::device

namespace foothill::isa {

using namespace device;

void setLoopMode(LoopPath path, const CopyLoop& inner, const CopyLoop& outer, Site at) {
  const Call call(calls::kSetLoopModePara, at);
  call.requireSupport();
  call.requireRange("type", static_cast<int64_t>(path), 0, 2);
  checkLoop(call, path, inner, "loop1Size", "loop1SrcStride", "loop1DstStride");
  checkLoop(call, path, outer, "loop2Size", "loop2SrcStride", "loop2DstStride");
  call.core().state<LoopModes>().of(path) = {inner, outer, at};
  KeptCalls::forgetAll(call.core());
}

void resetLoopMode(LoopPath path, Site at) {
  const Call call(calls::kResetLoopModePara, at);
  call.requireSupport();
  call.requireRange("type", static_cast<int64_t>(path), 0, 2);
  call.core().state<LoopModes>().of(path) = kOnce;
}

}  // namespace foothill::isa
