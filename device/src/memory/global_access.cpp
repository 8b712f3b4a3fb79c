#include "memory/global_access.h"

#include <link.h>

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

Finding describe(const Call& call, const Access& access, Kind kind, std::string_view problem) {
  return call.finding(
      kind, "{} '{}' at {}, {}", writes(access.kind) ? "writes" : "reads", access.role,
      describeBytes(Space::Global, access.address, access.address + access.footprint.extent()),
      problem);
}

[[noreturn]] void fail(const Call& call, const Access& access, Kind kind, const char* problem) {
  call.core().fault(describe(call, access, kind, problem));
}

}  // namespace

void checkUnknownRange(const Call& call, GlobalView& view, const Access& access) {
  const uint64_t generation = view.memory.generation();
  const bool hostMemoryAllowed = call.core().info().entry != Entry::Stream;
  std::optional<Allocation> block = view.memory.find(access.address);
  if (!block) {
    if (access.address < kLowestAddress) {
      fail(call, access, Kind::GmOutOfBounds, "through a null pointer");
    }
    if (view.memory.isReserved(access.address)) {
      fail(call, access, Kind::GmOutOfBounds, "outside the allocation");
    }
    if (hostMemoryAllowed) return;
    block = findStaticData(access.address);
    if (!block) fail(call, access, Kind::HostPointer, "which is not device memory");
  }
  if (block->freed) fail(call, access, Kind::UseAfterFree, "which has been freed");
  if (block->kind == MemoryKind::PinnedHost && !hostMemoryAllowed) {
    fail(call, access, Kind::HostPointer, "which is host memory from aclrtMallocHost");
  }

  const uint64_t offset = access.address - block->begin;
  if (access.footprint.extent() > block->usable - offset) {
    fail(call, access, Kind::GmOutOfBounds, "past its end");
  }
  if (offset + access.footprint.extent() > block->requested) {
    call.core().report(describe(call, access, Kind::GmPaddingAccess,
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
    if (block) {
      return fmt::format("bytes [{}, {}) of a {}-byte allocation in GM",
                         static_cast<int64_t>(begin - block->begin),
                         static_cast<int64_t>(end - block->begin), block->requested);
    }
  }
  return fmt::format("{} bytes [{:#x}, {:#x})", nameOf(space), begin, end);
}

}  // namespace foothill::device
