#include "simt/block_flags.h"

#include <atomic>
#include <mutex>

namespace foothill::device::simt {

struct BlockFlags::Shared : SharedState {
  std::atomic<bool> hasAny = false;
  std::mutex mutex;
  std::unordered_map<const void*, uint64_t> sends;
};

void BlockFlags::restart(Core& core) {
  core_ = &core;
  const bool isAlone = core.info().blocks * core.info().coresPerBlock() == 1;
  shared_ = isAlone ? nullptr : &core.launch().shared<Shared>();
  fences_ = 0;
  if (!seen_.empty()) seen_ = {};
  waits_.clear();
}

void BlockFlags::send(const void* flag) {
  if (shared_ == nullptr) return;
  Seen& seen = seen_[flag];
  if (std::exchange(seen.sentAfterFence, fences_) == fences_) return;
  core_->emitOnly(Detail::Operands,
                  [&] { core_->emit(SignalSent{reinterpret_cast<uintptr_t>(flag), Pipe::V}, {}); });
  const std::lock_guard lock(shared_->mutex);
  shared_->hasAny = true;
  if (shared_->sends[flag]++ == seen.sends) ++seen.sends;
}

void BlockFlags::acquire(const void* flag) {
  if (shared_ == nullptr || !shared_->hasAny) return;
  const std::lock_guard lock(shared_->mutex);
  const auto sends = shared_->sends.find(flag);
  if (sends == shared_->sends.end()) return;
  if (std::exchange(seen_[flag].sends, sends->second) == sends->second) return;
  if (waits_.empty() || waits_.back() != flag) waits_.push_back(flag);
}

void BlockFlags::issueWaits() {
  core_->emitOnly(Detail::Operands, [&] {
    for (const void* flag : waits_) {
      core_->emit(SignalAwaited{reinterpret_cast<uintptr_t>(flag), UINT32_MAX, nullptr, Pipe::V},
                  {});
    }
  });
  waits_.clear();
}

}  // namespace foothill::device::simt
