#include "foothill/device/global_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>

#include "foothill/device/align.h"

namespace foothill::device {
namespace {

constexpr uint64_t kLargestArena = uint64_t{256} << 30;
constexpr uint64_t kSmallestArena = uint64_t{64} << 20;
constexpr uint64_t kHugePageBytes = uint64_t{2} << 20;
constexpr size_t kRememberedFrees = 4096;
// Each guard page splits a mapping, and Linux allows a process about 65,000 of those.
constexpr size_t kMostGuardedAllocations = 16384;
constexpr int kReserveFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;

uint64_t pageBytes() {
  static const auto bytes = static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
  return bytes;
}

uintptr_t firstPage(const Allocation& block) { return alignDown(block.begin, pageBytes()); }

uintptr_t endOfGuard(const Allocation& block) {
  return alignUp(block.begin + block.usable, pageBytes()) + pageBytes();
}

void* toPointer(uintptr_t address) { return reinterpret_cast<void*>(address); }

const Allocation* holding(const std::map<uintptr_t, Allocation>& table, uintptr_t address) {
  const auto after = table.upper_bound(address);
  if (after == table.begin()) return nullptr;
  const Allocation& block = std::prev(after)->second;
  return block.contains(address) ? &block : nullptr;
}

}  // namespace

GlobalMemory& GlobalMemory::instance() {
  // Never destroyed: users free memory from their own static destructors.
  static auto* memory = new GlobalMemory;
  return *memory;
}

GlobalMemory::GlobalMemory() {
  for (uint64_t bytes = kLargestArena; bytes >= kSmallestArena; bytes /= 4) {
    void* arena = mmap(nullptr, bytes, PROT_NONE, kReserveFlags, -1, 0);
    if (arena == MAP_FAILED) continue;
    arenaBegin_ = reinterpret_cast<uintptr_t>(arena);
    arenaBytes_ = bytes;
    break;
  }
  cursor_ = arenaBegin_ + kHugePageBytes;
}

std::optional<uintptr_t> GlobalMemory::findGap(uintptr_t from, uint64_t bytes) const {
  const uint64_t alignment = bytes > kHugePageBytes ? kHugePageBytes : pageBytes();
  from = alignUp(from, alignment);
  auto next = live_.lower_bound(from);
  if (next != live_.begin()) --next;
  for (; next != live_.end() && firstPage(next->second) < from + bytes; ++next) {
    from = std::max(from, alignUp(endOfGuard(next->second), alignment));
  }
  if (from + bytes > arenaBegin_ + arenaBytes_) return std::nullopt;
  return from;
}

void* GlobalMemory::allocate(uint64_t requested, uint64_t usable, MemoryKind kind, int32_t device) {
  if (requested > usable || usable > arenaBytes_) return nullptr;
  usable = std::max<uint64_t>(usable, 1);
  const uint64_t pages = alignUp(usable, pageBytes());
  const uint64_t withGuard = pages + pageBytes();

  const std::unique_lock lock(mutex_);
  std::optional<uintptr_t> start = findGap(cursor_, withGuard);
  if (!start) start = findGap(arenaBegin_ + kHugePageBytes, withGuard);
  if (!start) return nullptr;
  const uint64_t opened = live_.size() < kMostGuardedAllocations ? pages : withGuard;
  if (mprotect(toPointer(*start), opened, PROT_READ | PROT_WRITE) != 0) return nullptr;
  if (pages >= kHugePageBytes) madvise(toPointer(*start), pages, MADV_HUGEPAGE);

  cursor_ = *start + withGuard;
  const uintptr_t begin = *start + pages - alignUp(usable, kAlignment);
  live_[begin] = {begin, requested, usable, kind, device};
  return toPointer(begin);
}

bool GlobalMemory::release(void* address, MemoryKind kind) {
  const std::unique_lock lock(mutex_);
  const auto found = live_.find(reinterpret_cast<uintptr_t>(address));
  if (found == live_.end() || found->second.kind != kind) return false;
  Allocation block = found->second;
  live_.erase(found);
  ++generation_;

  void* pages = toPointer(firstPage(block));
  const uint64_t bytes = endOfGuard(block) - firstPage(block);
  if (mmap(pages, bytes, PROT_NONE, kReserveFlags | MAP_FIXED, -1, 0) == MAP_FAILED) {
    madvise(pages, bytes, MADV_DONTNEED);  // out of mappings: at least give the pages back
  }
  block.freed = true;
  recentlyFreed_.push_front(block);
  if (recentlyFreed_.size() > kRememberedFrees) recentlyFreed_.pop_back();
  return true;
}

bool GlobalMemory::mapHost(void* address, uint64_t bytes, int32_t device) {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  const std::unique_lock lock(mutex_);
  const auto next = mapped_.lower_bound(begin);
  const bool overlapsNext = next != mapped_.end() && next->first - begin < bytes;
  if (overlapsNext || holding(mapped_, begin) != nullptr) return false;
  mapped_[begin] = {begin, bytes, bytes, MemoryKind::MappedHost, device};
  ++generation_;
  return true;
}

bool GlobalMemory::unmapHost(void* address) {
  const std::unique_lock lock(mutex_);
  ++generation_;
  return mapped_.erase(reinterpret_cast<uintptr_t>(address)) != 0;
}

std::optional<Allocation> GlobalMemory::find(uintptr_t address) const {
  const std::shared_lock lock(mutex_);
  for (const Table* table : {&mapped_, &live_}) {
    if (const Allocation* block = holding(*table, address)) return *block;
  }
  if (!isReserved(address)) return std::nullopt;
  for (const Allocation& block : recentlyFreed_) {
    if (block.contains(address)) return block;
  }
  return std::nullopt;
}

std::optional<Allocation> GlobalMemory::nearest(uintptr_t address) const {
  const std::shared_lock lock(mutex_);
  if (!isReserved(address) || live_.empty()) return std::nullopt;
  const auto after = live_.upper_bound(address);
  if (after == live_.begin()) return after->second;
  const Allocation& before = std::prev(after)->second;
  // Overruns are far more common than underruns, so only a near miss counts as the latter.
  const bool justBefore = after != live_.end() && address >= firstPage(after->second);
  return justBefore ? after->second : before;
}

}  // namespace foothill::device
