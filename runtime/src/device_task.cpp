#include "foothill/runtime/device_task.h"

#include <algorithm>
#include <cstring>

#include "blocks.h"
#include "failures.h"
#include "foothill/base/fork.h"
#include "foothill/base/interned.h"
#include "foothill/device/align.h"
#include "models/capture.h"
#include "registry.h"
#include "scheduler.h"

namespace foothill::runtime {
namespace {

constexpr size_t kArgumentAlignment = 64;

struct RunningTask {
  FloatMode floatMode;
  device::TaskUses uses;
};

thread_local RunningTask* runningTask = nullptr;

/// The task as the host knows it: a model's tasks are all part of its execution.
Point asHostKnows(const Point& task) {
  return task.stream->execution.stream ? task.stream->execution : task;
}

void reportUnmapped(const Block& block, const device::GlobalUse& use, const Actor& actor) {
  for (uint64_t row = 0; row < use.rows; ++row) {
    const uintptr_t begin = use.begin + (row * use.stride);
    const std::optional<uintptr_t> hole = block.firstUnmapped(begin, begin + use.bytes);
    if (!hole) continue;
    device::publish({device::Kind::GmOutOfBounds,
                     actor.site,
                     fmt::format("'{}' touches {:#x}, which is only reserved", actor.name, *hole),
                     {{{}, "give those addresses memory with aclrtMapMem first"}}});
    return;
  }
}

class QueuedTask {
 public:
  QueuedTask(DeviceTask task, FloatMode floatMode)
      : task_(std::move(task)),
        floatMode_(floatMode),
        storage_(device::alignUp(task_.arguments.size(), kArgumentAlignment) + kArgumentAlignment) {
    std::ranges::copy(task_.arguments, arguments());
    task_.arguments = {arguments(), task_.arguments.size()};
  }

  void holdAllocations() {
    const device::GlobalMemory& memory = device::GlobalMemory::instance();
    const std::span<const std::byte> bytes = task_.arguments;
    for (size_t at = 0; at + sizeof(uintptr_t) <= bytes.size(); at += sizeof(uintptr_t)) {
      uintptr_t word = 0;
      std::memcpy(&word, &bytes[at], sizeof word);
      if (!memory.isReserved(word)) continue;
      if (std::shared_ptr<Block> block = findBlock(word)) blocks_.push_back(std::move(block));
    }
    if (!blocks_.empty()) keepStrings();
  }

  /// For a model, with all but its task.
  Node describe() {
    keepStrings();
    Node node{.name = task_.name, .site = task_.site, .blocks = blocks_, .isFromOperator = true};
    if (task_.describe) {
      node.params.type = ACL_MODEL_RI_TASK_KERNEL;
      node.kernel = task_.describe();
    }
    return node;
  }

  /// An allocation's history or a model may outlive the library of these strings.
  void keepStrings() {
    task_.name = base::intern(task_.name);
    if (task_.site.file != nullptr) task_.site.file = base::intern(task_.site.file);
  }

  void noteQueued(const Point& self) const {
    for (const auto& block : blocks_) block->history.noteQueued({self, task_.name, task_.site});
  }

  void run(const Point& self) {
    RunningTask running{floatMode_};
    device::TaskUses& uses = running.uses;
    runningTask = &running;
    std::optional<Error> failure;
    try {
      task_.run(arguments());
    } catch (const Error& error) {
      failure = error;
    } catch (...) {
      runningTask = nullptr;
      throw;
    }
    runningTask = nullptr;
    for (const auto& block : blocks_) {
      const device::Allocation& allocation = block->allocation;
      const auto isInside = [&](const device::GlobalUse& use) {
        return allocation.contains(use.begin);
      };
      // What a stopped kernel leaves unwritten says nothing new, and an argument with no use that
      // was seen may be written through a raw pointer.
      if (allocation.written &&
          (failure || (!uses.areAll && std::ranges::none_of(uses.seen, isInside)))) {
        allocation.written->giveUp();
      }
    }
    if (!uses.seen.empty()) record(std::move(uses.seen), self);
    if (!failure) return;
    const Point known = asHostKnows(self);
    reportException({static_cast<uint32_t>(known.task), static_cast<uint32_t>(known.stream->id),
                     thread_, static_cast<uint32_t>(self.stream->device),
                     static_cast<uint32_t>(failure->code), arguments(),
                     static_cast<uint32_t>(task_.arguments.size()), task_.function});
    throw Error(*failure);
  }

 private:
  /// Aligned here, since the C library's aligned allocations fragment the heap of a long queue.
  std::byte* arguments() {
    return storage_.data() + (-reinterpret_cast<uintptr_t>(storage_.data()) % kArgumentAlignment);
  }

  /// Hands each allocation its part of `uses`.
  void record(device::GlobalUses uses, const Point& self) const {
    std::ranges::sort(uses, {}, &device::GlobalUse::begin);
    const Lock lock;
    const Actor actor =
        blocks_.empty() ? Actor{self, "a kernel"} : Actor{self, task_.name, task_.site};
    for (auto first = uses.begin(); first != uses.end();) {
      const std::shared_ptr<Block> block = findBlock(first->begin);
      const auto last = std::find_if(first + 1, uses.end(), [&](const device::GlobalUse& use) {
        return !block || !block->allocation.contains(use.begin);
      });
      for (auto use = first; block && block->mappings && use != last; ++use) {
        reportUnmapped(*block, *use, actor);
      }
      if (block) block->history.noteUses(actor, {first, last});
      first = last;
    }
  }

  DeviceTask task_;
  FloatMode floatMode_;
  std::vector<std::byte> storage_;
  std::vector<std::shared_ptr<Block>> blocks_;  ///< that the arguments point into
  uint32_t thread_ = base::thisThreadId();
};

}  // namespace

void submit(aclrtStream stream, DeviceTask task) {
  const bool waits = task.waits;
  Lock lock;
  const NamedCall named(*currentCall() != '\0' ? currentCall() : task.name);
  const std::shared_ptr<Stream> own = requireOwnStream(stream);
  const FloatMode floatMode{
      own->saturates, own->overflowSwitch != 0 || registry().devices[own->device].watchesOverflow};
  const auto queued = std::make_shared<QueuedTask>(std::move(task), floatMode);
  queued->holdAllocations();
  const auto run = [queued](const Point& self) { queued->run(self); };
  if (keepsTasks(*own)) {
    if (waits) {
      rejectIfStrict(ACL_ERROR_RT_STREAM_CAPTURED,
                     "a model cannot wait for this launch, as its printing or its computed output "
                     "shape needs");
    }
    Node node = queued->describe();
    node.task = {Task::Kind::Device, nullptr, run};
    return keep(*own, std::move(node));
  }
  const Point point = enqueue(lock, own, {Task::Kind::Device, nullptr, run});
  queued->noteQueued(point);
  if (waits) await(lock, point);
}

device::StreamTask currentTask() {
  Stream& stream = *streamOfThisTask();
  const Point task = asHostKnows({stream.shared_from_this(), stream.ended + 1});
  return {stream.device, task.stream->handle, task.task};
}

void dropLaterTasks() {
  const Lock lock;
  dropTasks(streamOfThisTask()->shared_from_this());
}

FloatMode floatModeOfCurrentTask() {
  return runningTask != nullptr ? runningTask->floatMode : FloatMode{};
}

void noteOverflow() {
  const Lock lock;
  registry().devices[streamOfThisTask()->device].hasOverflowed = true;
}

void noteUses(device::TaskUses uses) { runningTask->uses = std::move(uses); }

void noteWritten(const void* address, uint64_t bytes) {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  const std::optional<device::Allocation> block = device::GlobalMemory::instance().find(begin);
  if (block && block->written) block->written->add(begin, begin + bytes);
}

void requireDeviceMemory(const void* address, size_t bytes, const char* name) {
  const Lock lock;
  requireDeviceRange(address, bytes, name);
}

std::shared_ptr<void> allocateForLaunch(size_t bytes) {
  constexpr auto kKind = device::MemoryKind::Device;
  const uint64_t usable = device::alignUp(bytes + 1, device::kBlockBytes);
  void* memory = device::GlobalMemory::instance().allocate(bytes, usable, kKind, 0);
  if (memory == nullptr) throw std::bad_alloc();
  return {memory, [](void* ended) { device::GlobalMemory::instance().release(ended, kKind); }};
}

}  // namespace foothill::runtime
