// The calls of foothill/foothill.h that let a tensor library keep its data in device memory.
#include <span>
#include <vector>

#include "blocks.h"
#include "foothill/base/interned.h"
#include "foothill/device/align.h"
#include "foothill/device/chip_choice.h"
#include "foothill/foothill.h"
#include "models/capture.h"
#include "registry.h"
#include "scheduler.h"
#include "transfer.h"

using namespace foothill;
using namespace foothill::runtime;

namespace {

struct HostAccess {
  Range range;
  uint32_t flags;

  bool has(uint32_t flag) const { return (flags & flag) != 0; }
};

void checkWritten(const HostAccess& access, const Actor& actor) {
  Block& block = *access.range.block;
  const bool isNeeded = access.has(FOOTHILL_ACCESS_NEEDS_ALL) ||
                        (access.has(FOOTHILL_ACCESS_NEEDS_OUTPUT) && block.history.lastWriter());
  if (!isNeeded || !block.allocation.written || block.history.mayBeEarly(actor)) return;
  const uintptr_t begin = access.range.begin;
  if (const auto gap = block.allocation.written->firstGap(begin, begin + access.range.bytes)) {
    reportUnwritten(block, *gap, actor, "reads");
  }
}

void noteAccesses(std::span<const HostAccess> accesses, const Actor& actor) {
  using Kind = device::GlobalUse::Kind;
  Stream& stream = *actor.point.stream;
  const catalog::MemoryRates& rates = device::likelyChipOfDevice(stream.device).memory;
  for (const HostAccess& access : accesses) {
    const Range& range = access.range;
    const bool writes = access.has(FOOTHILL_ACCESS_WRITES);
    const double bytesPerMicrosecond = 1000 * (writes ? rates.writeGigabytes : rates.readGigabytes);
    stream.time.estimate += static_cast<double>(range.bytes) / bytesPerMicrosecond;
    if (!range.block) continue;
    if (!access.has(FOOTHILL_ACCESS_HAS_GAPS)) {
      range.block->history.noteUses(
          actor, {{writes ? Kind::Write : Kind::Read, range.begin, range.bytes}});
      checkWritten(access, actor);
    }
    const auto& written = range.block->allocation.written;
    if (writes && written) written->add(range.begin, range.begin + range.bytes);
  }
}

}  // namespace

aclError foothillAllocate(void** address, size_t bytes, size_t padding) {
  return apiCall([&] {
    required(address, "address");
    if (bytes == 0) reject(ACL_ERROR_INVALID_PARAM, "bytes is 0");
    if (padding > UINT32_MAX) reject(ACL_ERROR_INVALID_PARAM, "padding is {}", padding);
    const Lock lock;
    // The allocator first rounds up to whole blocks.
    const uint64_t rounding = -bytes % device::kBlockBytes;
    *address = allocateDevice(bytes, std::max<uint64_t>(padding, rounding) - rounding);
    findBlock(reinterpret_cast<uintptr_t>(*address))->leakReported = true;
  });
}

aclError foothillRenew(void* address) {
  return apiCall([&] {
    const Lock lock;
    const Range range = requireDeviceRange(address, 1, "address");
    if (!range.block || range.block->allocation.begin != range.begin || range.block->mappings) {
      reject(ACL_ERROR_RT_PARAM_INVALID, "{} is not a pointer that aclrtMalloc returned", address);
    }
    Block& block = *range.block;
    if (block.history.hasUnfinishedTask()) {
      reject(ACL_ERROR_RT_STREAM_NOT_COMPLETE, "a queued task uses {}", address);
    }
    block.allocation = device::GlobalMemory::instance().renew(range.begin);
    block.history = {};
    block.leakReported = true;
    block.unwrittenReported = false;
  });
}

aclError foothillFreeAfterTasks(void* address) {
  return apiCall([&] {
    Lock lock;
    const std::shared_ptr<Block> live = findBlock(reinterpret_cast<uintptr_t>(address));
    const std::shared_ptr<Block> block = freeBlock(
        required(address, "address"), live ? live->allocation.kind : device::MemoryKind::Device);
    // A task may reach it through a pointer that is not among its arguments.
    for (const auto& stream : std::vector(busyStreams().begin(), busyStreams().end())) {
      if (stream->lane || stream->closed) continue;
      enqueue(lock, stream, {Task::Kind::Device, [block](Stream&) { return true; }});
    }
  });
}

aclError foothillGetUsedTypes(const void* address, uint64_t* types) {
  return apiCall([&] {
    const Lock lock;
    const std::shared_ptr<Block> block = requireDeviceRange(address, 1, "address").block;
    const bool isFollowed = block && block->allocation.usedTypes;
    *required(types, "types") = isFollowed ? block->allocation.usedTypes->load() : 0;
  });
}

aclError foothillBeginHostTask(const char* name, const foothillAccess* accesses, size_t count,
                               aclrtStream stream) {
  return apiCall([&] {
    const char* keptName = base::intern(required(name, "name"));
    if (count != 0) required(accesses, "accesses");
    Lock lock;
    const std::shared_ptr<Stream> own = requireOwnStream(stream);
    if (keepsTasks(*own)) {
      reject(ACL_ERROR_RT_STREAM_CAPTURED, "'{}' runs on the host, so a model cannot hold it",
             name);
    }
    std::vector<HostAccess> checked;
    for (const auto& [address, bytes, flags] : std::span(accesses, count)) {
      if (bytes != 0) checked.push_back({requireDeviceRange(address, bytes, name), flags});
    }
    const auto run = [checked = std::move(checked), keptName](const Point& self) {
      const Lock workerLock;
      noteAccesses(checked, {self, keptName});
    };
    // The program has not waited, so this must not order the host after the stream.
    waitUntilEnded(lock, enqueue(lock, own, {Task::Kind::Device, nullptr, run}), std::nullopt);
    own->throwFailure();
  });
}
