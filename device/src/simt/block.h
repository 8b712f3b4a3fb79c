// Runs the threads of one SIMT function on one core. Each thread runs until it ends or waits, and
// each warp until all its lanes have.
#pragma once

#include <bit>
#include <exception>
#include <memory>
#include <string>

#include "foothill/device/core.h"
#include "simt/access_site.h"
#include "simt/checks.h"
#include "simt/thread.h"

namespace foothill::device::simt {

/// One object serves function after function, since its memory is costly to get.
class ThreadBlock {
 public:
  /// The block whose thread is running, or null.
  static ThreadBlock* running() { return running_; }
  /// Stops the kernel if no thread is running. `what` is the subject of the message.
  static ThreadBlock& runningFor(const char* what, Site at) {
    return running_ != nullptr ? *running_ : refuse(what, at);
  }
  /// A core may be suspended in the middle of a thread, so this follows each change of core.
  static void follow(const Core* core);
  /// The block of the core's latest SIMT function, or null.
  static ThreadBlock* of(const Core& core);

  void begin(Core& core, const isa::ThreadLaunch& launch, Site at);
  /// Only once the kernel has shown that it has hooks, which a pure one does in its first thread.
  void startChecks();
  /// Returns when all threads have ended, or, if `mayLeave`, when they seem to wait for the core's
  /// scalar code.
  void run(bool mayLeave);
  bool hasEnded() const { return liveThreads_ == 0; }
  /// Whether the caller is inside `run`.
  bool isBusy() const { return isBusy_; }
  bool isInThread() const { return isInThread_; }
  /// The last thread to give way in this round, if any has.
  std::optional<uint32_t> pollingRank() const { return pollingRank_; }
  /// Whether lanes that have left that thread's loop wait for it.
  bool holdsUpItsWarp(uint32_t rank) const;

  Core& core() const { return *core_; }
  const isa::ThreadPlace& place() const { return place_; }
  uint32_t size() const { return size_; }
  const ThreadStack& stack() const { return stack_; }
  AccessSites& sites() { return sites_; }
  /// Null if the checker is off, or the code has no hooks.
  Checks* checks() { return isChecked_ ? &checks_ : nullptr; }
  /// Such as "thread 5" or "thread (5, 1, 0)".
  std::string describe(uint32_t rank) const;
  /// As `describeBytes` does, for a pointer into UB or global memory.
  std::string describe(const void* address, uint64_t bytes) const;

  // The rest is for the running thread.
  uint32_t rank() const { return rank_; }
  uint32_t lane() const { return rank_ % kWarpLanes; }
  Thread& thread() const { return *thread_; }
  Warp& warp() { return warps_[rank_ / kWarpLanes]; }
  Warp& warpOf(uint32_t rank) { return warps_[rank / kWarpLanes]; }

  /// Waits for the lanes that are on the same path, which `Warp::met` then names. Returns whether
  /// this lane is the first of them.
  bool meet(uint64_t value, Site at);
  void waitAtBarrier(uint32_t size, Site at);

  /// Memory has changed, so a thread that polls may now get further.
  void noteChange() { ++changes_; }
  /// The thread gets on with its work, though it changes nothing.
  void noteWork() { ++work_; }
  uint64_t changes() const { return changes_; }
  uint64_t progress() const { return changes_ + work_; }
  /// For a step that a waiting loop may repeat. If the warp is to give way, this returns true, and
  /// the thread must soon `meet`.
  bool notePoll(const void* address, uint64_t value, Site at);
  /// Says that the thread waits for a change at `address`.
  void giveWay(const void* address, Site at);
  /// Until the warp's next turn. The thread's place on the path is unknown, so no lanes meet
  /// meanwhile.
  void pause();

  /// Threads have used UB in a way that scalar code may answer: with a volatile or atomic access.
  bool hasFlagsInUb = false;
  /// The lines of the shuffles that have read an inactive lane. A doubt is an index, from 1.
  std::vector<std::pair<Site, std::string>> doubts;
  /// What a `__ubuf__` declaration has been given, which every thread asks for again.
  struct Array {
    const void* key;  ///< null for the dynamic memory
    Site at;
    std::byte* begin;
    uint64_t bytes;

    std::string describe(const void* address, uint64_t length) const;
  };
  std::vector<Array> arrays;
  uint64_t loaded = 0;  ///< what the last uncached load has found

 private:
  struct alignas(64) ArgumentLine {
    std::byte bytes[64];
  };

  [[noreturn]] static ThreadBlock& refuse(const char* what, Site at);
  static void show(ThreadBlock* block);

  void layOutThreads(isa::Extent extent);
  /// These two return whether a warp has given way.
  bool runRound();
  bool runWarp(uint32_t index);
  void runLanes() noexcept;
  void enter(uint32_t rank);
  void suspend();
  void releaseEarliest(uint32_t index);
  void finish();

  // In barriers.cpp.
  bool releaseBarriers();
  bool release(uint32_t firstWarp, uint32_t endWarp, const Barrier& barrier);
  [[noreturn]] void failAtBarriers(const Barrier& one, const Barrier& other);
  [[noreturn]] void failAtBarriers();

  [[gnu::tls_model("initial-exec")]] static constinit thread_local ThreadBlock* running_;

  isa::ThreadPlace place_{};
  uint32_t rank_ = 0;
  Thread* thread_ = nullptr;
  uint64_t changes_ = 0;
  uint64_t work_ = 0;
  bool isChecked_ = false;

  Core* core_ = nullptr;
  void (*body_)(const void*) = nullptr;
  std::vector<ArgumentLine> arguments_;
  Site site_;
  bool isWholeKernel_ = false;
  uint32_t size_ = 0;
  uint32_t liveThreads_ = 0;
  std::vector<Thread> threads_;
  std::vector<Warp> warps_;
  ThreadStack stack_;
  std::exception_ptr thrown_;
  bool isBusy_ = false;
  bool isInThread_ = false;

  Site polledAt_;
  // In this round.
  std::optional<uint32_t> pollingRank_;
  bool pollsUb_ = false;
  uint64_t barriers_ = 0;
  uint64_t meetings_ = 0;
  AccessSites sites_;
  Checks checks_{*this};
};

/// Gives the core's `ThreadBlock` back for other cores to use.
struct BlockOfCore : CoreState {
  BlockOfCore();
  ~BlockOfCore() override;

  std::unique_ptr<ThreadBlock> block;
  bool hasScalarSide = false;
};

/// Reports static and dynamic UB that leave the threads too small a cache.
void checkCacheRoom(Core& core, Site at);

}  // namespace foothill::device::simt
