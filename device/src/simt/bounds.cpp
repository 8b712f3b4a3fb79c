// Which memory a thread's pointer leads to, and whether the access stays inside it.
#include "foothill/isa/lanes.h"
#include "memory/raw_pointers.h"
#include "simt/accesses.h"

namespace foothill::device::simt {
namespace {

void bindInGlobalMemory(const Call& call, AccessSite& site, const ThreadAccess& access, Role role) {
  const auto address = reinterpret_cast<uintptr_t>(access.address);
  bindGlobal(call, access.address, role, Footprint::contiguous(access.bytes), access.pointer);
  if (const auto* range = call.core().state<GlobalView>().find(address, access.bytes)) {
    site.begin = range->begin;
    site.bytes = range->bytes;
  }
}

/// False unless the buffer is one that the threads have declared, and the access leaves it.
bool reportOverrunOfArray(ThreadBlock& block, const AccessSite& site, const ThreadAccess& access,
                          const LocalAddress& tensor) {
  Core& core = block.core();
  const std::byte* ub = core.memory().base(Space::Ub);
  const auto* first = static_cast<const std::byte*>(access.address);
  const auto array = std::ranges::find_if(block.arrays, [&](const ThreadBlock::Array& each) {
    return each.begin == ub + beginOfBuffer(findBuffer(core, tensor), tensor) &&
           each.begin + each.bytes == ub + tensor.bufferEnd;
  });
  if (array == block.arrays.end() ||
      (first >= array->begin && first + access.bytes <= array->begin + array->bytes))
    return false;
  Finding finding{
      Kind::LocalOutOfBounds,
      site.at,
      fmt::format("{} {} {}", block.describe(block.rank()), writes(site.kind) ? "writes" : "reads",
                  array->describe(first, access.bytes)),
      {{{},
        array->key == nullptr
            ? "the argument before the stream, between <<< and >>>, gives that size in bytes"
            : "a device goes on, with whatever lies beside the variable"}}};
  if (first < ub || first + access.bytes > ub + core.chip().capacity(Space::Ub))
    core.fault(std::move(finding));
  core.memory().markUsed(Space::Ub, first + access.bytes - ub);
  core.report(std::move(finding));
  return true;
}

void bindOnChip(const Call& call, RawPointers& pointers, AccessSite& site,
                const ThreadAccess& access, Role role) {
  Core& core = call.core();
  if (site.space != Space::Ub)
    call.fault(Kind::LocalOutOfBounds, "touches {}, which threads cannot reach",
               nameOf(site.space));
  const auto base = reinterpret_cast<uintptr_t>(core.memory().base(Space::Ub));
  const auto offsetOf = [&](const void* address) {
    return static_cast<int64_t>(reinterpret_cast<uintptr_t>(address) - base);
  };
  const LocalAddress tensor = pointers.tensorAt(core, site.at, Space::Ub, offsetOf(access.pointer),
                                                offsetOf(access.address), access.bytes);
  if (reportOverrunOfArray(*ThreadBlock::running(), site, access, tensor)) return;
  const uint64_t reports = core.reportCount;
  bindLocal(call, tensor, Space::Ub, role, Footprint::contiguous(access.bytes));
  site.buffer = tensor.bufferHandle;
  if (core.reportCount != reports) return;
  const uint32_t end = std::min(tensor.bufferEnd, core.chip().capacity(Space::Ub));
  site.begin = base + beginOfBuffer(findBuffer(core, tensor), tensor);
  site.bytes = base + end - site.begin;
  core.memory().markUsed(Space::Ub, end);
}

}  // namespace

bool bindAnew(ThreadBlock& block, AccessSite& site, const ThreadAccess& access) {
  Core& core = block.core();
  const Space space = core.memory().spaceAt(access.address);
  auto* pointers = core.stateOrNull<RawPointers>();
  if (pointers == nullptr || access.bytes == 0) return false;
  const bool isGlobal = space == Space::Global;
  if (isGlobal && block.stack().isNear(access.address) &&
      !GlobalMemory::instance().isReserved(reinterpret_cast<uintptr_t>(access.address))) {
    return false;
  }
  site.space = space;
  site.begin = site.bytes = 0;
  const Call call(operationOf(site.use), site.at);
  const Role role{"*pointer", isGlobal || !isAtomic(site.kind) ? site.kind : AccessKind::Update, 0,
                  1};
  isGlobal ? bindInGlobalMemory(call, site, access, role)
           : bindOnChip(call, *pointers, site, access, role);
  return true;
}

void failAlignment(ThreadBlock& block, const AccessSite& site, const ThreadAccess& access) {
  block.core().fault(
      {Kind::Misaligned,
       site.at,
       fmt::format("{} {} {}, but this type needs a {}-byte boundary", block.describe(block.rank()),
                   writes(site.kind) ? "writes" : "reads",
                   block.describe(access.address, access.bytes), access.alignment),
       {{{},
         "start at a multiple of the type's size, or use a narrower type for the first "
         "elements"}}});
}

}  // namespace foothill::device::simt

namespace foothill::isa {

using namespace device;
using device::simt::ThreadBlock;

PointerSpace spaceOfPointer(const void* pointer, Site at) {
  ThreadBlock& block = ThreadBlock::runningFor("a test of a pointer's space", at);
  const auto address = reinterpret_cast<uintptr_t>(pointer);
  constexpr uintptr_t kLowestAddress = 0x10000;
  if (address < kLowestAddress) return PointerSpace::None;
  if (block.core().memory().spaceAt(pointer) == Space::Ub) return PointerSpace::Ub;
  const bool isOnStack = block.stack().isNear(pointer) && pointer <= block.stack().top() &&
                         !GlobalMemory::instance().isReserved(address);
  return isOnStack ? PointerSpace::Stack : PointerSpace::Global;
}

std::byte* baseOf(PointerSpace space, Site at) {
  ThreadBlock& block = ThreadBlock::runningFor("a conversion of an address", at);
  constexpr size_t kStackWindowBytes = 1 << 20;
  return space == PointerSpace::Ub ? block.core().memory().base(Space::Ub)
                                   : block.stack().top() - kStackWindowBytes;
}

}  // namespace foothill::isa
