// The memory that kernels may address, shared by all devices of the process.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <shared_mutex>

#include "foothill/device/written_bytes.h"

namespace foothill::device {

enum class MemoryKind : uint8_t {
  Device,
  PinnedHost,  ///< host memory that copies may use asynchronously, but kernels may not touch
  MappedHost,  ///< the user's host memory, registered so that kernels may touch it
};

struct Allocation {
  uintptr_t begin = 0;
  uint64_t requested = 0;  ///< the size that was asked for
  uint64_t usable = 0;     ///< with the padding that a device allocator adds
  MemoryKind kind = MemoryKind::Device;
  int32_t device = 0;
  bool freed = false;
  std::shared_ptr<WrittenBytes> written{};  ///< null if all of it counts as written
  /// A bit for each type, by its aclDataType, in which a core has first used it. May be null.
  std::shared_ptr<std::atomic<uint64_t>> usedTypes{};

  bool contains(uintptr_t address) const { return address - begin < usable; }
};

/// What new memory holds.
enum class Contents : uint8_t {
  Zeros,
  /// Zeros, or poison with FOOTHILL_STRICT. The checker follows what is written.
  Undefined,
};

/// Allocations lie in one reserved range of addresses, with unused ones between them, and
/// addresses are reused as late as possible. So a stray or stale pointer is recognised as such.
/// All members are safe to call from any thread.
class GlobalMemory {
 public:
  static constexpr uint64_t kAlignment = 64;

  static GlobalMemory& instance();

  /// Memory of `usable` bytes, or null when the host has no room.
  void* allocate(uint64_t requested, uint64_t usable, MemoryKind kind, int32_t device,
                 Contents contents = Contents::Zeros);
  /// Makes the live allocation at `begin` as it would be if it were new, with undefined contents.
  Allocation renew(uintptr_t begin);
  /// False unless `address` is the start of a live allocation of that kind.
  bool release(void* address, MemoryKind kind);

  /// Makes the addresses between the live `block` and `end` read as zero. False if they go far, or
  /// reach another allocation.
  bool allowReadingPast(const Allocation& block, uintptr_t end);

  /// Lets kernels address host memory. False if part of it is mapped already.
  bool mapHost(void* address, uint64_t bytes, int32_t device);
  bool unmapHost(void* address);

  /// The mapping, or else the live or recently freed allocation, that holds `address`.
  std::optional<Allocation> find(uintptr_t address) const;
  /// The live allocation closest to `address`, if that lies in the reserved range.
  std::optional<Allocation> nearest(uintptr_t address) const;
  bool isReserved(uintptr_t address) const { return address - arenaBegin_ < arenaBytes_; }

  /// Changes whenever an earlier answer of `find` may have become wrong.
  uint64_t generation() const { return generation_.load(std::memory_order_relaxed); }

 private:
  using Table = std::map<uintptr_t, Allocation>;

  GlobalMemory();
  /// The first page of a free stretch that holds `bytes` and ends below `limit`.
  std::optional<uintptr_t> findGap(uintptr_t from, uintptr_t limit, uint64_t bytes,
                                   uint64_t spacing) const;
  std::optional<uintptr_t> place(uint64_t bytes);
  uintptr_t endOfReadablePages(const Allocation& block) const;

  uintptr_t arenaBegin_ = 0;
  uint64_t arenaBytes_ = 0;
  std::atomic<uint64_t> generation_{1};

  mutable std::shared_mutex mutex_;
  uintptr_t smallCursor_ = 0;
  uintptr_t largeCursor_ = 0;
  Table live_;
  Table mapped_;
  std::deque<Allocation> recentlyFreed_;
};

}  // namespace foothill::device
