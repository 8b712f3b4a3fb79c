#include "memory/global_access.h"

#include <link.h>

#include <algorithm>

#include "foothill/device/host_memory.h"
#include "memory/workspace.h"

namespace foothill::device {
namespace {

// No host maps anything this low, so a smaller address is a null pointer plus an offset.
constexpr uintptr_t kLowestAddress = 0x10000;

/// A kernel's constant tables are global memory that no allocator returned.
std::optional<Allocation> findStaticData(uintptr_t address) {
  struct Search {
    uintptr_t address;
    std::optional<Allocation> found;
  } search{address, {}};
  const auto visitModule = [](dl_phdr_info* module, size_t /*size*/, void* data) {
    Search& state = *static_cast<Search*>(data);
    for (const auto& segment : std::span(module->dlpi_phdr, module->dlpi_phnum)) {
      const Allocation range{module->dlpi_addr + segment.p_vaddr, segment.p_memsz, segment.p_memsz};
      if (segment.p_type == PT_LOAD && range.contains(state.address)) state.found = range;
    }
    return state.found ? 1 : 0;
  };
  dl_iterate_phdr(visitModule, &search);
  return search.found;
}

std::string describeIn(const Allocation& block, uint64_t begin, uint64_t end) {
  return fmt::format("bytes [{}, {}) of {} {}-byte {} in GM",
                     static_cast<int64_t>(begin - block.begin),
                     static_cast<int64_t>(end - block.begin), isWorkspace(block) ? "the" : "a",
                     block.requested, isWorkspace(block) ? "workspace" : "allocation");
}

/// `block` is the allocation that the access was meant for, if that is known.
Finding describe(const Call& call, const Access& access, const std::optional<Allocation>& block,
                 Kind kind, std::string_view problem) {
  const uint64_t end = access.address + access.footprint.extent();
  Finding finding =
      call.finding(kind, "{} '{}' at {}, {}", writes(access.kind) ? "writes" : "reads", access.role,
                   block ? describeIn(*block, access.address, end)
                         : describeBytes(Space::Global, access.address, end),
                   problem);
  if (kind == Kind::GmOutOfBounds && block && isWorkspace(*block)) {
    finding.notes.push_back({{}, workspaceCure(call.core())});
  }
  return finding;
}

/// A read that goes a little past an allocation does not fault a card.
void leaveAllocation(const Call& call, const Access& access, const Allocation& block,
                     std::string_view problem) {
  Finding finding = describe(call, access, block, Kind::GmOutOfBounds, problem);
  const uint64_t end = access.address + access.footprint.extent();
  if (writes(access.kind) || access.address < block.begin || end < access.address ||
      !GlobalMemory::instance().allowReadingPast(block, end)) {
    call.core().fault(std::move(finding));
  }
  finding.notes.push_back(
      {{}, "these bytes read as zero here; a device finds other data there, or may fault"});
  call.core().report(std::move(finding));
}

/// For an address in no allocation. Returns the static data that holds it, if the kernel goes on.
std::optional<Allocation> checkUnallocated(const Call& call, const Access& access) {
  const GlobalMemory& memory = GlobalMemory::instance();
  Core& core = call.core();
  if (memory.isReserved(access.address)) {
    std::optional<Allocation> meant = findShortWorkspace(core, access.address);
    if (!meant) meant = memory.nearest(access.address);
    if (!meant) core.fault(describe(call, access, {}, Kind::GmOutOfBounds, "in no allocation"));
    leaveAllocation(call, access, *meant, "outside the allocation");
    return std::nullopt;
  }
  if (access.address >= kLowestAddress && core.info().entry != Entry::Stream) return std::nullopt;
  if (std::optional<Allocation> table = findStaticData(access.address)) return table;
  if (isMappedByHost(access.address, 1)) {
    core.fault(describe(call, access, {}, Kind::HostPointer, "which is not device memory"));
  }
  if (access.address <= UINT32_MAX && hasNullWorkspace(core)) {
    Finding finding =
        describe(call, access, {}, Kind::GmOutOfBounds,
                 "through a null pointer, such as the workspace, which was never set");
    finding.notes.push_back({{}, workspaceCure(core)});
    core.fault(std::move(finding));
  }
  core.fault(describe(call, access, {}, Kind::GmOutOfBounds,
                      access.address < kLowestAddress
                          ? "through a null pointer"
                          : "where there is no memory; the index or the pointer is wild"));
}

/// An offset has taken the access out of `meant`, and into `landing` if there is one.
void checkStray(const Call& call, const Access& access, const Allocation& meant,
                const std::optional<Allocation>& landing) {
  if (!landing || landing->freed || landing->kind != MemoryKind::Device ||
      !landing->contains(access.address + access.footprint.extent() - 1)) {
    return leaveAllocation(call, access, meant, "outside the allocation");
  }
  call.core().report(
      describe(call, access, meant, Kind::GmOutOfBounds,
               fmt::format("which lie in another allocation, of {} bytes", landing->requested)));
}

/// It is apart so that an offset within a known range needs no stack frame.
[[gnu::noinline]] void noteIfStray(Core& core, uintptr_t tensor, uintptr_t moved) {
  auto& view = core.state<GlobalView>();
  if (!view.memory.isReserved(tensor)) return;
  const std::optional<Allocation> block = view.memory.find(tensor);
  if (!block || block->freed || block->contains(moved)) return;
  view.strays[view.strayCount++ % view.strays.size()] = {moved, tensor};
  view.known = {};
}

}  // namespace

void checkUnknownRange(const Call& call, GlobalView& view, const Access& access,
                       ElementType tensorType) {
  const uint64_t generation = view.memory.generation();
  std::optional<Allocation> block = view.memory.find(access.address);
  const auto* stray = std::ranges::find(view.strays, access.address, &GlobalView::Stray::address);
  if (stray != view.strays.end()) {
    const std::optional<Allocation> meant = view.memory.find(stray->tensor);
    if (meant) return checkStray(call, access, *meant, block);
  }
  if (!block) block = checkUnallocated(call, access);
  if (!block) return;
  if (block->usedTypes && tensorType != ElementType::Other) {
    *block->usedTypes |= uint64_t{1} << catalog::infoOf(tensorType).number;
  }
  Core& core = call.core();
  if (block->freed) {
    core.fault(describe(call, access, block, Kind::UseAfterFree, "which has been freed"));
  }
  if (block->kind == MemoryKind::PinnedHost && core.info().entry == Entry::Stream) {
    core.fault(describe(call, access, block, Kind::HostPointer,
                        "which is host memory from aclrtMallocHost"));
  }

  const uint64_t offset = access.address - block->begin;
  if (access.footprint.extent() > block->usable - offset) {
    return leaveAllocation(call, access, *block, "past its end");
  }
  if (offset + access.footprint.extent() > block->requested) {
    core.report(describe(call, access, block, Kind::GmPaddingAccess,
                         "which works only because the allocator adds padding"));
  }
  view.remember({block->begin, block->requested}, generation);
}

Access Call::global(const void* address, Role role, const Footprint& footprint) const {
  return bindGlobal(*this, address, role, footprint);
}

std::string describeBytes(Space space, uint64_t begin, uint64_t end) {
  if (space == Space::Global) {
    std::optional<Allocation> block = GlobalMemory::instance().find(begin);
    if (!block) block = GlobalMemory::instance().nearest(begin);
    if (block) return describeIn(*block, begin, end);
  }
  return fmt::format("{} bytes [{:#x}, {:#x})", nameOf(space), begin, end);
}

}  // namespace foothill::device

void foothill::isa::noteFarOffset(const void* tensor, const void* moved) {
  using device::GlobalView;
  device::Core* core = device::Core::currentOrNull();
  if (core == nullptr) return;
  const auto from = reinterpret_cast<uintptr_t>(tensor);
  const auto to = reinterpret_cast<uintptr_t>(moved);
  const auto* view = core->stateOrNull<GlobalView>();
  const GlobalView::Range* known = view == nullptr ? nullptr : view->find(from, 1);
  if (known == nullptr || !known->holds(to, 1)) device::noteIfStray(*core, from, to);
}
