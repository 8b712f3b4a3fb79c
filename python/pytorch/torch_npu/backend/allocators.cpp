#include "allocators.h"

#include <c10/core/DeviceGuard.h>

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>

#include "acl/acl.h"
#include "devices.h"

namespace foothill::npu {
namespace {

// The vendor's allocator adds these bytes, and then rounds up.
constexpr size_t kSpareBytes = 32;
constexpr size_t kGranule = 512;

// Extensions often drop a workspace or a temporary just before its launch. That works on a card,
// whose allocator keeps the memory, so the latest few stay valid here too.
constexpr size_t kMostKeptBlocks = 32;
constexpr int64_t kMostKeptBytes = int64_t{256} << 20;

struct Block {
  void* address;
  int64_t bytes;  ///< with its padding
  c10::DeviceIndex device;
};

struct Accounts {
  std::mutex mutex;
  std::array<MemoryUse, kMostDevices> uses;
  std::deque<Block> kept;
  int64_t keptBytes = 0;

  void freeOldest() {
    foothillFreeAfterTasks(kept.front().address);
    keptBytes -= kept.front().bytes;
    kept.pop_front();
  }
};

/// Never destroyed, since tensors may outlive this library's static objects.
Accounts& accounts() {
  static auto* only = new Accounts;
  return *only;
}

void release(void* context) {
  const std::unique_ptr<Block> block(static_cast<Block*>(context));
  Accounts& all = accounts();
  const std::lock_guard lock(all.mutex);
  all.uses[block->device].bytes -= block->bytes;
  while (!all.kept.empty() &&
         (all.kept.size() >= kMostKeptBlocks || all.keptBytes + block->bytes > kMostKeptBytes)) {
    all.freeOldest();
  }
  all.kept.push_back(*block);
  all.keptBytes += block->bytes;
}

struct DeviceAllocator final : c10::Allocator {
  c10::DataPtr allocate(size_t bytes) override {
    const c10::Device device(kNpu, useCurrentDevice());
    if (bytes == 0) return {nullptr, device};
    const size_t padding = kSpareBytes + (-(bytes + kSpareBytes) % kGranule);
    void* address = nullptr;
    if (foothillAllocate(&address, bytes, padding) != ACL_SUCCESS) {
      emptyCache();
      TORCH_CHECK_WITH(OutOfMemoryError, foothillAllocate(&address, bytes, padding) == ACL_SUCCESS,
                       "NPU out of memory: ", c10_npu::detail::recentError());
    }
    auto* block = new Block{address, static_cast<int64_t>(bytes + padding), device.index()};
    const std::lock_guard lock(accounts().mutex);
    MemoryUse& use = accounts().uses[device.index()];
    use.bytes += block->bytes;
    use.peakBytes = std::max(use.peakBytes, use.bytes);
    return {address, block, release, device};
  }

  void copy_data(void* target, const void* source, size_t bytes) const override {
    if (bytes == 0) return;
    check(aclrtMemcpyAsync(target, bytes, source, bytes, ACL_MEMCPY_DEVICE_TO_DEVICE,
                           handleOf(currentStream(-1))));
  }
};

struct PinnedAllocator final : c10::Allocator {
  c10::DataPtr allocate(size_t bytes) override {
    void* address = nullptr;
    check(aclrtMallocHost(&address, std::max<size_t>(bytes, 1)));
    return {address, address, [](void* dead) { foothillFreeAfterTasks(dead); }, c10::kCPU};
  }

  void copy_data(void* target, const void* source, size_t bytes) const override {
    default_copy_data(target, source, bytes);
  }
};

c10::intrusive_ptr<c10::StorageImpl> makeStorageImpl(c10::StorageImpl::use_byte_size_t unit,
                                                     c10::SymInt size, c10::DataPtr data,
                                                     c10::Allocator* allocator, bool isResizable) {
  if (!data && allocator != nullptr) data = allocator->allocate(size.expect_int());
  return c10::make_intrusive<torch_npu::NPUStorageImpl>(unit, std::move(size), std::move(data),
                                                        allocator, isResizable);
}

[[gnu::constructor]] void registerMemory() {
  c10::SetAllocator(kNpu, &deviceAllocator());
  c10::SetStorageImplCreate(kNpu, makeStorageImpl);
}

}  // namespace

c10::Allocator& deviceAllocator() {
  static auto* only = new DeviceAllocator;
  return *only;
}

c10::Allocator& pinnedAllocator() {
  static auto* only = new PinnedAllocator;
  return *only;
}

c10::Storage makeStorage(size_t bytes) {
  return makeStorageImpl({}, static_cast<int64_t>(bytes), {}, &deviceAllocator(), true);
}

void resizeStorage(const c10::Storage& storage, size_t bytes) {
  TORCH_CHECK(storage.resizable(), "Trying to resize storage that is not resizable");
  const c10::DeviceGuard guard(storage.device());
  c10::DataPtr data = deviceAllocator().allocate(bytes);
  deviceAllocator().copy_data(data.get(), storage.data(), std::min(bytes, storage.nbytes()));
  storage.set_data_ptr_noswap(std::move(data));
  storage.set_nbytes(bytes);
}

MemoryUse memoryUse(c10::DeviceIndex index) {
  const std::lock_guard lock(accounts().mutex);
  return accounts().uses.at(index);
}

void resetPeak(c10::DeviceIndex index) {
  const std::lock_guard lock(accounts().mutex);
  MemoryUse& use = accounts().uses.at(index);
  use.peakBytes = use.bytes;
}

void emptyCache() {
  const std::lock_guard lock(accounts().mutex);
  while (!accounts().kept.empty()) accounts().freeOldest();
}

}  // namespace foothill::npu
