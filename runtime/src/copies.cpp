// Copies and fills, at once or as tasks of a stream.
#include "acl/acl_rt_memory.h"
#include "blocks.h"
#include "registry.h"
#include "scheduler.h"
#include "transfer.h"

using namespace foothill::runtime;

namespace {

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

void queue(Lock& lock, aclrtStream stream, const Transfer& transfer, const char* call) {
  const auto run = [transfer, call](const Point& self) {
    Lock workerLock;
    transfer.run(workerLock, {self, call});
  };
  const Point point = enqueue(lock, requireOwnStream(stream), {Task::Kind::Device, nullptr, run});
  for (const auto& block :
       {transfer.target.block, transfer.source ? transfer.source->block : nullptr}) {
    if (block) block->history.noteQueued({point, call});
  }
  if (transfer.touchesOrdinaryMemory()) await(lock, point);
}

void requireDeviceCopy(aclrtMemcpyKind kind, aclError code) {
  if (kind == ACL_MEMCPY_HOST_TO_HOST) reject(code, "a stream cannot copy from host to host");
}

/// `kind`, or what the pointers say if that is left to them.
aclrtMemcpyKind kindOf(const Transfer& copy, aclrtMemcpyKind kind) {
  if (kind != ACL_MEMCPY_DEFAULT) return kind;
  const bool toDevice = copy.target.memory == Range::Memory::Device;
  if (copy.source->memory == Range::Memory::Device) {
    return toDevice ? ACL_MEMCPY_DEVICE_TO_DEVICE : ACL_MEMCPY_DEVICE_TO_HOST;
  }
  return toDevice ? ACL_MEMCPY_HOST_TO_DEVICE : ACL_MEMCPY_HOST_TO_HOST;
}

void checkRowsCross(aclrtMemcpyKind kind) {
  if (kind == ACL_MEMCPY_HOST_TO_DEVICE || kind == ACL_MEMCPY_DEVICE_TO_HOST) return;
  rejectIfStrict(ACL_ERROR_INVALID_PARAM,
                 "kind {} is neither ACL_MEMCPY_HOST_TO_DEVICE nor ACL_MEMCPY_DEVICE_TO_HOST",
                 static_cast<int>(kind));
}

void checkQueuedRows(const Rows& rows, aclrtMemcpyKind kind) {
  constexpr uint64_t kMostWidth = 5'000'000;
  constexpr uint64_t kMostHeight = 5 << 20;
  if (kind == ACL_MEMCPY_DEVICE_TO_DEVICE) {
    checkChipHas(Feature::RowCopyOnDevice, ACL_ERROR_INVALID_PARAM);
  } else {
    checkRowsCross(kind);
  }
  if (rows.width <= kMostWidth && rows.height <= kMostHeight) return;
  rejectIfStrict(ACL_ERROR_RT_PARAM_INVALID,
                 "the width may be at most {}, and the height {}; split the copy", kMostWidth,
                 kMostHeight);
}

}  // namespace

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count,
                     aclrtMemcpyKind kind) {
  return apiCall([&] {
    if (count == 0) return;
    Lock lock;
    planCopy(dst, destMax, src, count, kind).run(lock, {{}, "aclrtMemcpy"});
  });
}

aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                       size_t height, aclrtMemcpyKind kind) {
  return apiCall([&] {
    if (width == 0 || height == 0) return;
    Lock lock;
    const Transfer copy = planCopy2d(dst, src, {width, height, dpitch, spitch}, kind);
    checkRowsCross(kindOf(copy, kind));
    copy.run(lock, {{}, "aclrtMemcpy2d"});
  });
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  return apiCall([&] {
    if (count == 0) return;
    Lock lock;
    planFill(devPtr, maxCount, value, count).run(lock, {{}, "aclrtMemset"});
  });
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream) {
  return apiCall([&] {
    if (count == 0) return;
    requireDeviceCopy(kind, ACL_ERROR_RT_FEATURE_NOT_SUPPORT);
    Lock lock;
    queue(lock, stream, planCopy(dst, destMax, src, count, kind), "aclrtMemcpyAsync");
  });
}

aclError aclrtMemcpy2dAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                            size_t height, aclrtMemcpyKind kind, aclrtStream stream) {
  return apiCall([&] {
    if (width == 0 || height == 0) return;
    requireDeviceCopy(kind, ACL_ERROR_INVALID_PARAM);
    Lock lock;
    const Transfer copy = planCopy2d(dst, src, {width, height, dpitch, spitch}, kind);
    checkQueuedRows(copy.rows, kindOf(copy, kind));
    queue(lock, stream, copy, "aclrtMemcpy2dAsync");
  });
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count,
                          aclrtStream stream) {
  return apiCall([&] {
    if (count == 0) return;
    Lock lock;
    const Transfer fill = planFill(devPtr, maxCount, value, count);
    // The documents say the same of aclrtMemset, but the vendor's examples fill a local with it.
    if (fill.touchesOrdinaryMemory()) {
      rejectIfStrict(ACL_ERROR_RT_INVALID_MEMORY_TYPE,
                     "devPtr is host memory that is not from aclrtMallocHost; use memset");
    }
    queue(lock, stream, fill, "aclrtMemsetAsync");
  });
}
