#include "foothill/device/local_memory.h"

#include <sys/mman.h>

#include <atomic>
#include <cstring>
#include <new>

#include "foothill/device/freed_ub.h"

namespace foothill::device {
namespace {

using isa::Position;

struct PositionRow {
  std::string_view name;
  Space space;
  Space withoutFixpipe;  ///< on the 910 and the 310P
};

// By Position.
constexpr PositionRow kPositions[] = {
    {"GM", Space::Global, Space::Global},
    {"A1", Space::L1, Space::L1},
    {"A2", Space::L0A, Space::L0A},
    {"B1", Space::L1, Space::L1},
    {"B2", Space::L0B, Space::L0B},
    {"C1", Space::L1, Space::Ub},
    {"C2", Space::BiasTable, Space::L0C},
    {"CO1", Space::L0C, Space::L0C},
    {"CO2", Space::Ub, Space::Ub},
    {"VECIN", Space::Ub, Space::Ub},
    {"VECOUT", Space::Ub, Space::Ub},
    {"VECCALC", Space::Ub, Space::Ub},
    {"SPM", Space::L1, Space::L1},
    {"TSCM", Space::L1, Space::L1},
    {"C2PIPE2GM", Space::FixpipeBuffer, Space::FixpipeBuffer},
    {"C2PIPE2LOCAL", Space::FixpipeBuffer, Space::FixpipeBuffer},
    {"MAX", Space::Global, Space::Global},
};

/// Kernels cut a UB address to 32 bits and use it as an offset. That works here too wherever the
/// host takes this hint, a multiple of 4 GiB in a part of the address space that is usually empty.
uintptr_t preferredAddress() {
  static std::atomic<uint32_t> next = 0;
  return uintptr_t{0x3000 + (next++ % 0x1000)} << 32;
}

}  // namespace

Space spaceOf(const Family& family, Position position) {
  const PositionRow& row = kPositions[static_cast<size_t>(position)];
  return family.hasFixpipe ? row.space : row.withoutFixpipe;
}

std::string_view nameOf(Position position) {
  return kPositions[static_cast<size_t>(position)].name;
}

std::byte* LocalMemory::map() {
  void* start = mmap(reinterpret_cast<void*>(preferredAddress() - kLeadBytes), kMappingBytes,
                     PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  return static_cast<std::byte*>(start) + kLeadBytes;
}

LocalMemory::LocalMemory(const Family& family) : family_(family), mapping_(map()) {
  bool opened = mprotect(scratch(), kScratchBytes, PROT_READ | PROT_WRITE) == 0;
  for (size_t space = 0; space < kLocalSpaceCount; ++space) {
    if (capacityOf(family, static_cast<Space>(space)) == 0)
      continue;  // qemu-user refuses an empty range
    const auto each = static_cast<Space>(space);
    const uint32_t bytes = each == Space::Ub ? wholeUbBytes(family) : capacityOf(family, each);
    opened &= mprotect(base(each), bytes, PROT_READ | PROT_WRITE) == 0;
  }
  if (!opened) {
    munmap(mapping_ - kLeadBytes, kMappingBytes);
    throw std::bad_alloc();
  }
  for (size_t position = 0; position < spaces_.size(); ++position) {
    spaces_[position] = device::spaceOf(family, static_cast<Position>(position));
  }
}

LocalMemory::~LocalMemory() { munmap(mapping_ - kLeadBytes, kMappingBytes); }

void LocalMemory::clear() {
  for (size_t space = 0; space < kLocalSpaceCount; ++space) {
    if (used_[space] != 0) std::memset(base(static_cast<Space>(space)), 0, used_[space]);
  }
  used_ = {};
}

}  // namespace foothill::device
