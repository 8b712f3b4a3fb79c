#include "foothill/device/global_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <mutex>

#include "foothill/device/align.h"
#include "foothill/device/settings.h"
#include "foothill/isa/memory.h"
#include "memory/poison.h"

// Null unless the program has LeakSanitizer.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __lsan_ignore_object(const void* object);

namespace foothill::device {
namespace {

constexpr uint64_t kLargestArena = uint64_t{256} << 30;
constexpr uint64_t kSmallestArena = uint64_t{64} << 20;
constexpr uint64_t kHugePageBytes = uint64_t{2} << 20;
constexpr size_t kRememberedFrees = 4096;
// Each guard page splits a mapping, and Linux allows a process about 65,000 of those.
constexpr size_t kMostGuardedAllocations = 16384;
constexpr size_t kMostSpacedAllocations = 4096;
// A card maps memory in large pages, so that a read so far past a tensor nearly never faults.
constexpr uint64_t kMostBytesReadPast = uint64_t{64} << 10;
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

void startFollowing(Allocation& block, uint8_t filler) {
  const bool checks = settings().check;
  block.written =
      checks ? std::make_shared<WrittenBytes>(block.begin, block.requested, filler) : nullptr;
  block.usedTypes = checks ? std::make_shared<std::atomic<uint64_t>>() : nullptr;
  // A fault abandons a core's stack, which may share these. That is no leak of the user's.
  if (checks && __lsan_ignore_object != nullptr) {
    __lsan_ignore_object(block.written.get());
    __lsan_ignore_object(block.usedTypes.get());
  }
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
}

std::optional<uintptr_t> GlobalMemory::findGap(uintptr_t from, uintptr_t limit, uint64_t bytes,
                                               uint64_t spacing) const {
  const uint64_t alignment = bytes > kHugePageBytes ? kHugePageBytes : pageBytes();
  from = alignUp(from, alignment);
  auto next = live_.lower_bound(from);
  if (next != live_.begin()) --next;
  for (; next != live_.end() && firstPage(next->second) < from + bytes + spacing; ++next) {
    from = std::max(from, alignUp(endOfGuard(next->second) + spacing, alignment));
  }
  if (from + bytes > limit) return std::nullopt;
  return from;
}

/// With room around it, an allocation's stray offsets seldom land in another. Small allocations
/// keep to the first eighth of the range, so that they do not break it up for large ones.
std::optional<uintptr_t> GlobalMemory::place(uint64_t bytes) {
  const bool isSpaced = arenaBytes_ == kLargestArena && live_.size() < kMostSpacedAllocations;
  const uint64_t spacing = isSpaced ? isa::kFarOffset : 0;
  const bool isSmall = bytes <= kHugePageBytes;
  const uintptr_t first = arenaBegin_ + kHugePageBytes;
  const uintptr_t border = first + (arenaBytes_ / 8);
  const uintptr_t end = arenaBegin_ + arenaBytes_;
  const auto [low, high] = isSmall ? std::pair(first, border) : std::pair(border, end);
  uintptr_t& cursor = isSmall ? smallCursor_ : largeCursor_;
  for (const uintptr_t from : {std::max(cursor, low), low}) {
    if (const std::optional<uintptr_t> start = findGap(from, high, bytes, spacing)) {
      cursor = *start + bytes + spacing;
      return start;
    }
  }
  return findGap(first, end, bytes, 0);
}

void* GlobalMemory::allocate(uint64_t requested, uint64_t usable, MemoryKind kind, int32_t device,
                             Contents contents) {
  if (requested > usable || usable > arenaBytes_) return nullptr;
  usable = std::max<uint64_t>(usable, 1);
  const uint64_t pages = alignUp(usable, pageBytes());
  const uint64_t withGuard = pages + pageBytes();
  const bool isPoisoned = contents == Contents::Undefined && settings().strict;

  const std::unique_lock lock(mutex_);
  const std::optional<uintptr_t> start = place(withGuard);
  if (!start) return nullptr;
  const uint64_t opened = live_.size() < kMostGuardedAllocations ? pages : withGuard;
  if (mprotect(toPointer(*start), opened, PROT_READ | PROT_WRITE) != 0) return nullptr;
  if (pages >= kHugePageBytes) madvise(toPointer(*start), pages, MADV_HUGEPAGE);
  if (isPoisoned) poisonPages(static_cast<std::byte*>(toPointer(*start)), pages);

  const uintptr_t begin = *start + pages - alignUp(usable, kAlignment);
  Allocation block{begin, requested, usable, kind, device};
  if (contents == Contents::Undefined) startFollowing(block, isPoisoned ? kPoison : 0);
  live_[begin] = std::move(block);
  return toPointer(begin);
}

Allocation GlobalMemory::renew(uintptr_t begin) {
  const uint8_t filler = settings().strict ? kPoison : 0;
  const std::unique_lock lock(mutex_);
  Allocation& block = live_.at(begin);
  std::memset(toPointer(begin), filler, block.usable);
  startFollowing(block, filler);
  ++generation_;
  return block;
}

uintptr_t GlobalMemory::endOfReadablePages(const Allocation& block) const {
  const auto next = live_.upper_bound(block.begin);
  return std::min(endOfGuard(block) + alignUp(kMostBytesReadPast, pageBytes()) - pageBytes(),
                  next == live_.end() ? arenaBegin_ + arenaBytes_ : firstPage(next->second));
}

bool GlobalMemory::allowReadingPast(const Allocation& block, uintptr_t end) {
  const std::shared_lock lock(mutex_);
  if (!live_.contains(block.begin)) return false;
  const uintptr_t guard = endOfGuard(block) - pageBytes();
  const uintptr_t limit = endOfReadablePages(block);
  return end <= limit && mprotect(toPointer(guard), limit - guard, PROT_READ) == 0;
}

bool GlobalMemory::release(void* address, MemoryKind kind) {
  const std::unique_lock lock(mutex_);
  const auto found = live_.find(reinterpret_cast<uintptr_t>(address));
  if (found == live_.end() || found->second.kind != kind) return false;
  Allocation block = found->second;
  live_.erase(found);
  ++generation_;

  void* pages = toPointer(firstPage(block));
  const uint64_t bytes = endOfReadablePages(block) - firstPage(block);
  if (mmap(pages, bytes, PROT_NONE, kReserveFlags | MAP_FIXED, -1, 0) == MAP_FAILED) {
    madvise(pages, bytes, MADV_DONTNEED);  // out of mappings: at least give the pages back
  }
  block.freed = true;
  block.written = nullptr;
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
