#include "blocks.h"

#include <algorithm>
#include <utility>

#include "foothill/device/align.h"
#include "foothill/device/finding.h"
#include "foothill/device/host_memory.h"
#include "foothill/device/settings.h"
#include "registry.h"

namespace foothill::runtime {
namespace {

using device::Allocation;
using device::GlobalMemory;
using device::MemoryKind;

constexpr uint64_t kRegistrationAlignment = 4096;

struct Registration {
  uint64_t bytes;
  bool mapped;
};

struct Tables {
  std::map<uintptr_t, std::shared_ptr<Block>> live;
  std::map<uintptr_t, std::weak_ptr<Block>> freedInUse;
  size_t freedAfterPruning = 0;
  std::map<uintptr_t, Registration> registered;
};

Tables& tables() {
  static auto* instance = new Tables;
  return *instance;
}

/// The entry with the last key that is not above `address`, or null.
template <class Map>
const typename Map::value_type* entryFrom(const Map& map, uintptr_t address) {
  const auto after = map.upper_bound(address);
  return after == map.begin() ? nullptr : &*std::prev(after);
}

/// As `GlobalMemory::find`, but memory that only queued tasks keep alive counts as freed.
std::optional<Allocation> findAllocation(uintptr_t address) {
  std::optional<Allocation> found = GlobalMemory::instance().find(address);
  const auto freed = found ? tables().freedInUse.find(found->begin) : tables().freedInUse.end();
  if (freed != tables().freedInUse.end() && !freed->second.expired()) found->freed = true;
  return found;
}

void noteFreed(const std::shared_ptr<Block>& block) {
  block->freedAt = nextMoment();
  auto& freed = tables().freedInUse;
  if (freed.size() > 2 * tables().freedAfterPruning) {
    std::erase_if(freed, [](const auto& entry) { return entry.second.expired(); });
    tables().freedAfterPruning = freed.size();
  }
  freed[block->allocation.begin] = block;
}

void* addBlock(uint64_t requested, uint64_t usable, MemoryKind kind, int32_t deviceId,
               device::Contents contents = device::Contents::Zeros) {
  GlobalMemory& memory = GlobalMemory::instance();
  void* address = memory.allocate(requested, usable, kind, deviceId, contents);
  if (address == nullptr) {
    reject(ACL_ERROR_RT_MEMORY_ALLOCATION, "the host has no room for {} bytes", requested);
  }
  const auto begin = reinterpret_cast<uintptr_t>(address);
  tables().live[begin] = std::make_shared<Block>(memory.find(begin).value_or(Allocation{}));
  return address;
}

[[noreturn]] void rejectFree(void* address, MemoryKind kind) {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  const std::optional<Allocation> found = findAllocation(begin);
  if (!found || !found->freed || found->begin != begin) {
    reject(ACL_ERROR_RT_PARAM_INVALID, "{} is not a pointer that {} returned", address,
           kind == MemoryKind::Device ? "aclrtMalloc" : "aclrtMallocHost");
  }
  if (found->kind == MemoryKind::Device && device::settings().check) {
    device::publish({device::Kind::DoubleFree,
                     {},
                     fmt::format("{} bytes of device memory at {} are freed a second time",
                                 found->requested, address)});
  }
  reject(ACL_ERROR_RT_PARAM_INVALID, "{} was freed already", address);
}

Range::Memory kindOfHostMemory(uintptr_t begin, uint64_t bytes, Range::Memory unregistered) {
  const auto* entry = entryFrom(tables().registered, begin);
  if (entry == nullptr || begin - entry->first + bytes > entry->second.bytes) return unregistered;
  return entry->second.mapped ? Range::Memory::MappedHost : Range::Memory::PinnedHost;
}

}  // namespace

Block::~Block() {
  GlobalMemory::instance().release(reinterpret_cast<void*>(allocation.begin), allocation.kind);
}

std::optional<uintptr_t> Block::firstUnmapped(uintptr_t begin, uintptr_t end) const {
  while (mappings && begin < end) {
    const auto* mapping = entryFrom(*mappings, begin);
    if (mapping == nullptr || mapping->second <= begin) return begin;
    begin = mapping->second;
  }
  return std::nullopt;
}

void* allocateDevice(uint64_t bytes, uint64_t slack) {
  Device& owner = currentDevice();
  const uint64_t limit = device::deviceMemoryBytes();
  const uint64_t usable = device::alignUp(std::min(bytes, limit + 1), device::kBlockBytes) + slack;
  owner.requireRoom(bytes, usable);
  void* address =
      addBlock(bytes, usable, MemoryKind::Device, owner.id, device::Contents::Undefined);
  owner.allocatedBytes += usable;
  return address;
}

void* allocatePinned(uint64_t bytes) {
  return addBlock(bytes, device::alignUp(bytes, GlobalMemory::kAlignment), MemoryKind::PinnedHost,
                  0);
}

void* reserveAddresses(uint64_t bytes) {
  void* address = addBlock(bytes, bytes, MemoryKind::Device, currentDevice().id);
  Block& block = *findBlock(reinterpret_cast<uintptr_t>(address));
  block.mappings.emplace();
  block.leakReported = true;
  return address;
}

void releaseAddresses(const Block& block) {
  noteFreed(tables().live.extract(block.allocation.begin).mapped());
}

std::shared_ptr<Block> freeBlock(void* address, MemoryKind kind) {
  const auto found = tables().live.find(reinterpret_cast<uintptr_t>(address));
  if (found == tables().live.end() || found->second->allocation.kind != kind ||
      found->second->mappings) {
    rejectFree(address, kind);
  }
  std::shared_ptr<Block> block = std::move(tables().live.extract(found).mapped());
  const Allocation& allocation = block->allocation;
  if (kind == MemoryKind::Device)
    registry().devices[allocation.device].allocatedBytes -= allocation.usable;
  for (auto inside = tables().registered.lower_bound(allocation.begin);
       inside != tables().registered.end() && allocation.contains(inside->first);) {
    unregisterHost(reinterpret_cast<void*>((inside++)->first));
  }
  noteFreed(block);
  return block;
}

void registerHost(void* address, uint64_t bytes, bool mapped) {
  const int32_t deviceId = currentDevice().id;
  const Range range = requireRange(address, bytes, "ptr");
  if (range.memory == Range::Memory::Device) {
    reject(ACL_ERROR_RT_INVALID_MEMORY_TYPE, "{} is device memory", address);
  }
  if (!range.block && range.begin % kRegistrationAlignment != 0) {
    reject(ACL_ERROR_RT_ADDR_UNALIGNED, "{} is not the start of a 4 KiB page", address);
  }
  const auto* last = entryFrom(tables().registered, range.begin + bytes - 1);
  const bool overlaps = last != nullptr && last->first + last->second.bytes > range.begin;
  if (overlaps || (mapped && !GlobalMemory::instance().mapHost(address, bytes, deviceId))) {
    reject(ACL_ERROR_RT_PARAM_INVALID, "memory at {} is registered already", address);
  }
  tables().registered[range.begin] = {bytes, mapped};
}

void unregisterHost(void* address) {
  const auto entry = tables().registered.extract(reinterpret_cast<uintptr_t>(address));
  if (entry.empty()) reject(ACL_ERROR_RT_PARAM_INVALID, "{} is not registered", address);
  if (entry.mapped().mapped) GlobalMemory::instance().unmapHost(address);
}

std::shared_ptr<Block> findBlock(uintptr_t address) {
  const auto* entry = entryFrom(tables().live, address);
  return entry != nullptr && entry->second->allocation.contains(address) ? entry->second : nullptr;
}

Range requireRange(const void* address, uint64_t bytes, const char* name) {
  const auto begin = reinterpret_cast<uintptr_t>(required(address, name));
  if (!GlobalMemory::instance().isReserved(begin)) {
    if (!device::isMappedByHost(begin, bytes)) {
      reject(ACL_ERROR_RT_PARAM_INVALID, "{} {} is not {} bytes of memory", name, address, bytes);
    }
    return {begin, bytes, kindOfHostMemory(begin, bytes, Range::Memory::OrdinaryHost)};
  }
  std::shared_ptr<Block> block = findBlock(begin);
  const std::optional<Allocation> found = block ? block->allocation : findAllocation(begin);
  if (!found || found->freed) {
    reject(ACL_ERROR_RT_PARAM_INVALID, "{} {} {}", name, address,
           found ? "was freed" : "is in no allocation");
  }
  const uint64_t offset = begin - found->begin;
  if (bytes > found->usable - offset) {
    reject(ACL_ERROR_RT_PARAM_INVALID,
           "{}: {} bytes at offset {} overrun an allocation of {} bytes", name, bytes, offset,
           found->requested);
  }
  if (const auto hole = block ? block->firstUnmapped(begin, begin + bytes) : std::nullopt) {
    reject(ACL_ERROR_RT_PARAM_INVALID, "{}: {:#x} is only reserved; call aclrtMapMem first", name,
           *hole);
  }
  const Range::Memory memory = found->kind == MemoryKind::Device
                                   ? Range::Memory::Device
                                   : kindOfHostMemory(begin, bytes, Range::Memory::PinnedHost);
  return {begin, bytes, memory, std::move(block)};
}

Range requireDeviceRange(const void* address, uint64_t bytes, const char* name) {
  Range range = requireRange(address, bytes, name);
  if (range.memory != Range::Memory::Device && range.memory != Range::Memory::MappedHost) {
    reject(ACL_ERROR_RT_INVALID_MEMORY_TYPE, "{} {} is host memory that no device can address",
           name, address);
  }
  return range;
}

void reportLeaks(std::optional<int32_t> deviceId, std::string_view moment) {
  if (!device::settings().check) return;
  uint64_t count = 0;
  uint64_t total = 0;
  uint64_t largest = 0;
  for (const auto& [begin, block] : tables().live) {
    const Allocation& leak = block->allocation;
    if (leak.kind != MemoryKind::Device || leak.device != deviceId.value_or(leak.device)) continue;
    if (std::exchange(block->leakReported, true)) continue;
    ++count;
    total += leak.requested;
    largest = std::max(largest, leak.requested);
  }
  if (count == 0) return;
  device::Finding finding{
      device::Kind::Leak,
      {},
      fmt::format("{} bytes of device memory were not freed before {}", total, moment)};
  if (count > 1) {
    finding.notes.push_back(
        {{}, fmt::format("they are {} allocations, the largest of {} bytes", count, largest)});
  }
  device::publish(finding);
}

}  // namespace foothill::runtime
