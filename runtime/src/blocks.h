// The memory that ACL has given out or registered. The caller of each function holds the `Lock`.
#pragma once

#include <string_view>

#include "block_history.h"
#include "foothill/device/global_memory.h"

namespace foothill::runtime {

/// An allocation. Queued tasks share it, so freeing it early cannot crash them.
struct Block {
  explicit Block(const device::Allocation& allocated) : allocation(allocated) {}
  ~Block();
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;

  /// The first of these bytes that is only reserved.
  std::optional<uintptr_t> firstUnmapped(uintptr_t begin, uintptr_t end) const;

  device::Allocation allocation;
  BlockHistory history;
  std::optional<Moment> freedAt;
  /// Only for reserved addresses: the end of each mapping in them, by its beginning.
  std::optional<std::map<uintptr_t, uintptr_t>> mappings;
  uint32_t pageBytes = 4096;
  bool leakReported = false;
  bool unwrittenReported = false;
};

/// Bytes that an argument of a call refers to.
struct Range {
  enum class Memory : uint8_t { Device, PinnedHost, MappedHost, OrdinaryHost };

  uintptr_t begin;
  uint64_t bytes;
  Memory memory;
  std::shared_ptr<Block> block;  ///< null unless ACL allocated them
};

void* allocateDevice(uint64_t bytes, uint64_t slack);
void* allocatePinned(uint64_t bytes);
/// Its memory lasts as long as the result, or a queued task that was given it.
std::shared_ptr<Block> freeBlock(void* address, device::MemoryKind kind);

/// Addresses of device memory, of which none is mapped yet.
void* reserveAddresses(uint64_t bytes);
void releaseAddresses(const Block& block);

void registerHost(void* address, uint64_t bytes, bool mapped);
void unregisterHost(void* address);

/// The live allocation that holds `address`, or null.
std::shared_ptr<Block> findBlock(uintptr_t address);

/// Rejects the argument called `name` if its bytes are freed, unmapped or overrun an allocation.
Range requireRange(const void* address, uint64_t bytes, const char* name);
/// As `requireRange`, for bytes that a device must be able to address.
Range requireDeviceRange(const void* address, uint64_t bytes, const char* name);

/// Warns once of the memory that is still allocated on a device, or on all.
void reportLeaks(std::optional<int32_t> device, std::string_view moment);

}  // namespace foothill::runtime
