#include "reg/function.h"

#include <algorithm>
#include <bit>

#include "foothill/device/settings.h"
#include "memory/raw_pointers.h"
#include "simt/scalar_side.h"

namespace foothill::device::reg {
namespace {

Access accessOf(const Core& core, const Stream& stream, AccessKind kind, uint64_t offset,
                const Footprint& footprint) {
  return {Space::Ub, kind,
          0,         stream.tensor.bufferHandle,
          offset,    core.memory().base(Space::Ub) + offset,
          footprint, stream.role()};
}

/// Makes the offsets of `runs` count from the first.
Access accessOf(const Core& core, const Stream& stream, AccessKind kind, std::vector<Run>& runs) {
  const uint64_t first = runs.empty() ? 0 : runs.front().offset;
  for (Run& run : runs) run.offset -= first;
  return accessOf(core, stream, kind, first, Footprint::listed(runs));
}

/// Adds the bytes that `bits` names in the block at `start`.
void addRuns(std::vector<Run>& runs, uint32_t start, uint64_t bits) {
  while (bits != 0) {
    const int first = std::countr_zero(bits);
    const int length = std::countr_one(bits >> first);
    if (runs.empty() || runs.back().offset + runs.back().bytes != start + first) {
      runs.push_back({start + first, 0});
    }
    runs.back().bytes += length;
    bits &= UINT64_MAX << (first + length);
  }
}

}  // namespace

const char* Stream::role() const {
  if (isScalar()) return "*pointer";
  return isStore() ? "dstAddr" : "srcAddr";
}

void Stream::mergeRuns() {
  std::vector<Run> unsorted = std::exchange(runs, {});
  std::ranges::sort(unsorted, {}, &Run::offset);
  // With room to spare, so that `add` merges seldom.
  runs.reserve(unsorted.size() + 1);
  for (const Run& run : unsorted) add(run.offset, run.bytes);
  runs.reserve(2 * runs.size());
}

void Function::open(Core& core, Site at) {
  if (depth_++ != 0) {
    if (site_.file == nullptr) site_ = at;
    return;
  }
  simt::finishThreads(core);
  site_ = at;
  ++serial;
  // That makes the observers, of which the checker offers what it knows.
  isChecked = core.isObservedIn(Detail::Operands) && settings().check;
  shadow.restart(core.state<UndefinedBytes>());
  control = &core.state<ControlRegister>();
  reals = &realLoops();
  // A scalar access in here belongs to the function, which only the long way finds out.
  if (auto* pointers = core.stateOrNull<RawPointers>()) pointers->allowsShortcuts = false;
}

void Function::close(Core& core) {
  if (depth_ == 0 || --depth_ != 0) return;
  for (const OpenStores& stores : std::exchange(openStores, {})) {
    core.report({Kind::BadParameter,
                 stores.site,
                 fmt::format("'Reg::StoreUnAlign' holds back its last {} bytes, and no "
                             "StoreUnAlignPost stores them",
                             stores.end % kBlockBytes),
                 {{{}, "call StoreUnAlignPost with the same register after the last store"}}});
  }
  for (Stream& stream : streams) {
    if (stream.runs.size() > 1) stream.mergeRuns();
    if (stream.isStore() && !stream.runs.empty()) {
      core.memory().markUsed(Space::Ub, stream.runs.back().offset + stream.runs.back().bytes);
    }
  }
  core.emitOnly(Detail::Steps, [&] { issueAsOne(core); });
  core.emitOnly(Detail::Operands, [&] {
    for (Stream& stream : streams) issue(core, stream);
  });
  streams.clear();
  for (Counter& counter : counters) counter.calls = 0;
  barriers_ = {};
  hasScalarStores_ = false;
  phase = 0;
  if (auto* pointers = core.stateOrNull<RawPointers>()) {
    pointers->allowsShortcuts = settings().fastPaths;
  }
}

void Function::issue(Core& core, Stream& stream) {
  if (stream.runs.empty()) return;
  std::vector<Run> undefined;
  if (stream.storedUndefined) {
    for (const Run& run : std::exchange(stream.runs, {})) {
      shadow.forEach(run.offset, run.bytes, [&](auto& block, uint32_t bytes, uint32_t start) {
        addRuns(stream.runs, start, bytes & ~block.undefined);
        addRuns(undefined, start, bytes & block.undefined);
      });
    }
  }
  const Access accesses[] = {
      accessOf(core, stream, stream.isStore() ? AccessKind::Write : AccessKind::Read, stream.runs),
      accessOf(core, stream, AccessKind::Clobber, undefined)};
  core.emit(Instruction{*stream.operation, Pipe::V, Flow::Mixed, stream.site,
                        std::span(accesses, undefined.empty() ? 1 : 2)});
}

void Function::issueAsOne(Core& core) {
  std::array<uint32_t, static_cast<size_t>(Cost::Library) + 1> steps{};
  for (size_t opcode = 0; opcode < counters.size(); ++opcode) {
    steps[static_cast<size_t>(register_calls::kAll[opcode].cost)] += counters[opcode].calls;
  }
  if (steps == decltype(steps){}) return;
  std::vector<Access> accesses;
  for (const Stream& stream : streams) {
    if (stream.runs.empty()) continue;
    const uint64_t first = stream.runs.front().offset;
    const uint64_t end = stream.runs.back().offset + stream.runs.back().bytes;
    accesses.push_back(accessOf(core, stream,
                                stream.isStore() ? AccessKind::Write : AccessKind::Read, first,
                                Footprint::contiguous(end - first)));
  }
  const Site at = site_.file != nullptr || streams.empty() ? site_ : streams.front().site;
  Instruction whole{catalog::register_calls::kFunction, Pipe::V, Flow::Mixed, at, accesses};
  whole.registerSteps = steps.data();
  core.emit(whole);
}

uint32_t Function::findStream(const Operation& operation, Site at, uint8_t kind) {
  const auto found = std::ranges::find_if(
      streams, [&](const Stream& stream) { return isAt(stream, operation, at, kind); });
  const auto index = static_cast<uint32_t>(found - streams.begin());
  if (found == streams.end()) streams.push_back({&operation, at, kind});
  hasScalarStores_ |= kind == kScalarStores;
  return index;
}

void Function::passBarrier(uint8_t earlier, uint8_t later) {
  ++phase;
  // A store may follow an earlier one by way of a load, whichever kind the barrier names.
  later |= kVectorStores | kScalarStores;
  for (size_t from = 0; from < barriers_.size(); ++from) {
    for (size_t to = 0; to < barriers_.size(); ++to) {
      if (((earlier >> from) & (later >> to) & 1) != 0) barriers_[from][to] = phase;
    }
  }
}

}  // namespace foothill::device::reg

namespace foothill::isa::reg {

using device::Core;
using device::reg::Function;

void openFunction(Site at) {
  Core& core = Core::current();
  core.state<Function>().open(core, at);
}

void closeFunction() {
  // A kernel that the host called directly unwinds after a fault, when its core is gone.
  Core* core = Core::currentOrNull();
  if (core != nullptr) core->state<Function>().close(*core);
}

int64_t squeezedBytes() { return Core::current().state<Function>().squeezedBytes; }

void clearSqueezedBytes() {
  auto& function = Core::current().state<Function>();
  function.squeezedBytes = 0;
  function.unstoredSqueeze.reset();
}

}  // namespace foothill::isa::reg
