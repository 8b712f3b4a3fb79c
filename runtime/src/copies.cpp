// Copies and fills, at once or as tasks of a stream.
#include <cstring>

#include "acl/acl_rt_memory.h"
#include "blocks.h"
#include "registry.h"
#include "scheduler.h"

using namespace foothill::runtime;

namespace {

struct Rows {
  uint64_t width;
  uint64_t height = 1;
  uint64_t targetPitch = 0;
  uint64_t sourcePitch = 0;

  /// From the first byte to the last, with rows `pitch` apart.
  uint64_t extent(uint64_t pitch) const {
    uint64_t bytes = 0;
    const bool overflows = __builtin_mul_overflow(height - 1, pitch, &bytes) ||
                           __builtin_add_overflow(bytes, width, &bytes);
    return overflows ? UINT64_MAX : bytes;
  }
};

/// A checked copy or fill.
struct Transfer {
  Rows rows;
  Range target;
  std::optional<Range> source;  ///< none for a fill
  int32_t fill = 0;

  bool touchesOrdinaryMemory() const {
    constexpr auto kOrdinary = Range::Memory::OrdinaryHost;
    return target.memory == kOrdinary || (source && source->memory == kOrdinary);
  }

  void moveBytes() const {
    for (uint64_t row = 0; row < rows.height; ++row) {
      void* to = reinterpret_cast<void*>(target.begin + row * rows.targetPitch);
      if (source) {
        std::memmove(to, reinterpret_cast<void*>(source->begin + row * rows.sourcePitch),
                     rows.width);
      } else {
        std::memset(to, fill, rows.width);
      }
    }
  }

  void run(Lock& lock) const {
    BlockHistory* history = target.block ? &target.block->history : nullptr;
    const auto access = history != nullptr ? history->beginAccess() : BlockHistory::Access{};
    {
      const Unlocked unlocked(lock);
      moveBytes();
    }
    if (history != nullptr) history->endAccess(access);
  }
};

void requireRoom(const char* name, uint64_t room, uint64_t count) {
  if (room < count) {
    reject(ACL_ERROR_RT_PARAM_INVALID, "{} is {}, too little for {} bytes", name, room, count);
  }
}

void requirePeerAccess(const Range& target, const Range& source) {
  for (const Range* range : {&target, &source}) {
    if (range->memory != Range::Memory::Device || !range->block) return;
  }
  const Device& to = requireDevice(target.block->allocation.device);
  const Device& from = requireDevice(source.block->allocation.device);
  if (to.id != from.id && !to.peers[from.id] && !from.peers[to.id]) {
    reject(ACL_ERROR_RT_PARAM_INVALID,
           "a copy from device {} to device {} needs aclrtDeviceEnablePeerAccess", from.id, to.id);
  }
}

/// As on a device, the pointers decide the direction, and `kind` only has to be a valid one.
void requireCopyArguments(const void* dst, const void* src, aclrtMemcpyKind kind) {
  required(dst, "dst");
  required(src, "src");
  if (static_cast<uint32_t>(kind) > ACL_MEMCPY_INTER_DEVICE_TO_DEVICE) {
    reject(ACL_ERROR_INVALID_PARAM, "copy kind {} is unknown", static_cast<int>(kind));
  }
}

Transfer planRows(void* dst, const void* src, Rows rows) {
  Transfer copy{rows, requireRange(dst, rows.extent(rows.targetPitch), "dst"),
                requireRange(src, rows.extent(rows.sourcePitch), "src")};
  requirePeerAccess(copy.target, *copy.source);
  return copy;
}

Transfer planCopy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind) {
  requireCopyArguments(dst, src, kind);
  requireRoom("destMax", destMax, count);
  return planRows(dst, src, {count});
}

Transfer planCopy2d(void* dst, const void* src, Rows rows, aclrtMemcpyKind kind) {
  requireCopyArguments(dst, src, kind);
  requireRoom("dpitch", rows.targetPitch, rows.width);
  requireRoom("spitch", rows.sourcePitch, rows.width);
  return planRows(dst, src, rows);
}

Transfer planFill(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  required(devPtr, "devPtr");
  requireRoom("maxCount", maxCount, count);
  return {{count}, requireRange(devPtr, count, "devPtr"), std::nullopt, value};
}

void copyNow(Lock& lock, const Transfer& copy) {
  const Range& source = *copy.source;
  if (source.block && copy.target.memory != Range::Memory::Device) {
    // The gaps between rows are not read, so a 2-D copy is judged by its first row.
    source.block->history.noteHostRead(source.begin, copy.rows.width);
  }
  copy.run(lock);
}

void queue(Lock& lock, aclrtStream stream, const Transfer& transfer, const char* call) {
  const auto run = [transfer](const Point&) {
    Lock workerLock;
    transfer.run(workerLock);
  };
  const Point point = enqueue(lock, requireOwnStream(stream), {Task::Kind::Device, nullptr, run});
  for (const auto& block :
       {transfer.target.block, transfer.source ? transfer.source->block : nullptr}) {
    if (block) block->history.noteQueued({point, call});
  }
  if (transfer.touchesOrdinaryMemory()) await(lock, point);
}

void requireDeviceCopy(aclrtMemcpyKind kind) {
  if (kind == ACL_MEMCPY_HOST_TO_HOST) {
    reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "a stream cannot copy from host to host");
  }
}

}  // namespace

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count,
                     aclrtMemcpyKind kind) {
  return apiCall([&] {
    if (count == 0) return;
    Lock lock;
    copyNow(lock, planCopy(dst, destMax, src, count, kind));
  });
}

aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                       size_t height, aclrtMemcpyKind kind) {
  return apiCall([&] {
    if (width == 0 || height == 0) return;
    Lock lock;
    copyNow(lock, planCopy2d(dst, src, {width, height, dpitch, spitch}, kind));
  });
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  return apiCall([&] {
    if (count == 0) return;
    Lock lock;
    planFill(devPtr, maxCount, value, count).run(lock);
  });
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream) {
  return apiCall([&] {
    if (count == 0) return;
    requireDeviceCopy(kind);
    Lock lock;
    queue(lock, stream, planCopy(dst, destMax, src, count, kind), "aclrtMemcpyAsync");
  });
}

aclError aclrtMemcpy2dAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                            size_t height, aclrtMemcpyKind kind, aclrtStream stream) {
  return apiCall([&] {
    if (width == 0 || height == 0) return;
    requireDeviceCopy(kind);
    Lock lock;
    queue(lock, stream, planCopy2d(dst, src, {width, height, dpitch, spitch}, kind),
          "aclrtMemcpy2dAsync");
  });
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count,
                          aclrtStream stream) {
  return apiCall([&] {
    if (count == 0) return;
    Lock lock;
    queue(lock, stream, planFill(devPtr, maxCount, value, count), "aclrtMemsetAsync");
  });
}
