// How findings speak of threads and of their memory.
#include <fmt/core.h>

#include "foothill/device/call.h"
#include "foothill/device/thread_status.h"
#include "simt/block.h"

namespace foothill::device::simt {

std::string ThreadBlock::describe(uint32_t rank) const {
  if (place_.threads.x == size_) return fmt::format("thread {}", rank);
  const auto [x, y, z] = threads_[rank].index;
  return fmt::format("thread ({}, {}, {})", x, y, z);
}

std::string ThreadBlock::Array::describe(const void* address, uint64_t length) const {
  const int64_t first = static_cast<const std::byte*>(address) - begin;
  return fmt::format("bytes [{}, {}) of {}", first, first + static_cast<int64_t>(length),
                     key == nullptr
                         ? fmt::format("the launch's {} bytes of dynamic UB", bytes)
                         : fmt::format("the {}-byte __ubuf__ variable of line {}", bytes, at.line));
}

std::string ThreadBlock::describe(const void* address, uint64_t bytes) const {
  for (const Array& array : arrays) {
    if (address >= array.begin && address < array.begin + array.bytes)
      return array.describe(address, bytes);
  }
  const Space space = core_->memory().spaceAt(address);
  const std::byte* base = space == Space::Global ? nullptr : core_->memory().base(space);
  const uint64_t begin = reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(base);
  return describeBytes(space, begin, begin + bytes);
}

void noteRunningThread(const Core& core, Finding& finding) {
  const ThreadBlock* block = ThreadBlock::of(core);
  if (block != nullptr && block->isInThread() && !finding.message.starts_with("thread "))
    finding.notes.push_back({{}, "in " + block->describe(block->rank())});
}

std::optional<std::string> describePollingThread(const Core& core) {
  ThreadBlock* block = ThreadBlock::of(core);
  if (block == nullptr || !block->isBusy() || !block->pollingRank()) return std::nullopt;
  const uint32_t rank = *block->pollingRank();
  std::string text =
      fmt::format("in a loop where {} polls memory that nothing changes", block->describe(rank));
  if (block->holdsUpItsWarp(rank))
    text +=
        "; other lanes of its warp cannot go on until it leaves that loop, so it must not wait for "
        "them";
  return text;
}

}  // namespace foothill::device::simt
