#include "simt/block.h"

#include <fmt/core.h>

#include <atomic>
#include <cstdio>
#include <cstring>
#include <utility>

#include "foothill/device/settings.h"
#include "memory/raw_pointers.h"
#include "simt/traffic.h"

/// For debuggers.
extern "C" {
[[gnu::tls_model(
    "initial-exec")]] __thread const foothill::isa::ThreadPlace* foothill_running_place;
}

namespace foothill::device::simt {
namespace {

/// A loop may test several flags, and needs a few polls to see them all.
constexpr uint32_t kPollsInVain = 4;
/// For a loop that waits in a way that looks like work, as by counting its tries.
constexpr uint32_t kMostPollsInATurn = 1U << 14;
/// Rounds in which no thread gets on, after which the threads must be waiting for scalar code.
constexpr uint32_t kIdleRounds = 8;
/// Even threads that change memory may be waiting, so others get a turn this often.
constexpr uint32_t kRoundsPerYield = 64;
/// The same for threads that are not seen to poll, and for the scalar code.
constexpr uint32_t kMostRoundsAlone = 4096;

Lanes firstLanes(uint32_t count) { return count >= kWarpLanes ? ~Lanes{0} : (1U << count) - 1; }

void appendPath(const isa::PathFrame* frame, std::vector<uint32_t>& path) {
  if (frame == nullptr) return;
  appendPath(frame->caller, path);
  const auto* words = reinterpret_cast<const uint32_t*>(frame + 1);
  for (uint64_t index = 0; index < frame->length; ++index) path.push_back(words[index]);
}

}  // namespace

[[gnu::tls_model("initial-exec")]] constinit thread_local ThreadBlock* ThreadBlock::running_ =
    nullptr;

ThreadBlock* ThreadBlock::of(const Core& core) {
  const auto* state = core.stateOrNull<BlockOfCore>();
  return state == nullptr ? nullptr : state->block.get();
}

void ThreadBlock::show(ThreadBlock* block) {
  running_ = block;
  foothill_running_place = block == nullptr ? nullptr : &block->place_;
}

void ThreadBlock::follow(const Core* core) {
  ThreadBlock* block = core == nullptr ? nullptr : of(*core);
  show(block != nullptr && block->isInThread_ ? block : nullptr);
}

ThreadBlock& ThreadBlock::refuse(const char* what, Site at) {
  Core::current().fault(
      {Kind::BadParameter,
       at,
       fmt::format("{} is for SIMT threads, but none is running", what),
       {{{}, "move it into a __simt_vf__ function, and start that with asc_vf_call"}}});
}

void ThreadBlock::layOutThreads(isa::Extent extent) {
  if (std::memcmp(&extent, &place_.threads, sizeof(extent)) == 0) return;
  place_.threads = extent;
  size_ = extent.x * extent.y * extent.z;
  if (threads_.size() < size_) threads_.resize(size_);
  for (uint32_t rank = 0; rank < size_; ++rank) {
    const uint32_t row = rank / extent.x;
    threads_[rank].index = {rank % extent.x, row % extent.y, row / extent.y};
  }
  warps_.resize(divideUp(size_, kWarpLanes));
}

void ThreadBlock::begin(Core& core, const isa::ThreadLaunch& launch, Site at) {
  core_ = &core;
  site_ = polledAt_ = at;
  body_ = launch.body;
  isWholeKernel_ = launch.isWholeKernel;
  arguments_.resize(divideUp(launch.argumentBytes, sizeof(ArgumentLine)));
  if (!arguments_.empty()) std::memcpy(arguments_.data(), launch.arguments, launch.argumentBytes);

  const isa::Extent grid =
      launch.blocks.x == 0 ? isa::Extent{core.info().blocks, 1, 1} : launch.blocks;
  const uint32_t block = core.id().block;
  place_.blocks = grid;
  place_.block = {block % grid.x, block / grid.x % grid.y, block / grid.x / grid.y};
  layOutThreads(launch.threads);
  liveThreads_ = size_;
  for (uint32_t index = 0; index < warps_.size(); ++index) {
    Warp& warp = warps_[index];
    warp.live = warp.unstarted = warp.ready = firstLanes(size_ - (index * kWarpLanes));
    warp.paused = warp.meeting = warp.atBarrier = 0;
  }

  stack_.place();
  isBusy_ = isInThread_ = hasFlagsInUb = false;
  barriers_ = meetings_ = 0;
  doubts.clear();
  arrays.clear();
  sites_.restart(core.isObservedIn(Detail::Steps));
  startChecks();
}

void ThreadBlock::startChecks() {
  isChecked_ = settings().check && core_->stateOrNull<RawPointers>() != nullptr;
  if (isChecked_) checks_.restart();
}

void ThreadBlock::run(bool mayLeave) {
  if (!stack_.isFree()) {
    core_->fault({Kind::Crash, site_,
                  "the scalar code that runs beside these threads has too large a stack frame"});
  }
  isBusy_ = true;
  uint32_t idleRounds = 0;
  for (uint32_t round = 1; !hasEnded(); ++round) {
    const uint64_t before = progress();
    pollingRank_.reset();
    pollsUb_ = false;
    const bool gaveWay = runRound();
    if (isChecked_) checks_.limitMemory();
    if (!releaseBarriers() && !gaveWay && !hasEnded()) failAtBarriers();
    idleRounds = progress() == before ? idleRounds + 1 : 0;
    // The launcher takes a core that yields, and has written nothing, for one that polls.
    if (idleRounds == 0) ++core_->globalWrites;
    if (!pollingRank_ && round % kMostRoundsAlone != 0) continue;
    if (mayLeave && pollsUb_ && hasFlagsInUb) {
      if (idleRounds >= kIdleRounds || round >= kMostRoundsAlone) break;
    } else if (idleRounds != 0 || round % kRoundsPerYield == 0) {
      core_->scheduler().yield(polledAt_);
    }
  }
  if (hasEnded()) finish();
  isBusy_ = false;
}

bool ThreadBlock::runRound() {
  // A helper may have the hooks of scalar code, and only their long way leads to the thread's.
  auto* pointers = core_->stateOrNull<RawPointers>();
  if (pointers != nullptr) pointers->allowsShortcuts = false;
  isInThread_ = true;
  show(this);
  bool gaveWay = false;
  for (uint32_t index = 0; index < warps_.size() && !thrown_; ++index) gaveWay |= runWarp(index);
  isInThread_ = false;
  show(nullptr);
  if (pointers != nullptr) pointers->allowsShortcuts = settings().fastPaths;
  if (thrown_) {
    liveThreads_ = 0;
    isBusy_ = false;
    std::rethrow_exception(std::exchange(thrown_, nullptr));
  }
  return gaveWay;
}

bool ThreadBlock::runWarp(uint32_t index) {
  Warp& warp = warps_[index];
  warp.ready |= std::exchange(warp.paused, 0);
  warp.givesWay = false;
  warp.polls = 0;
  for (;;) {
    while (warp.ready != 0) {
      const Lanes next = warp.ready & -warp.ready;
      enter((index * kWarpLanes) + std::countr_zero(next));
      if ((warp.unstarted & next) != 0) {
        stack_.start([](void* self) noexcept { static_cast<ThreadBlock*>(self)->runLanes(); },
                     this);
      } else {
        stack_.resume(thread_->frames);
      }
      if (thrown_) return false;
    }
    if (warp.paused != 0 || (warp.givesWay && warp.meeting != 0)) return true;
    if (warp.meeting == 0) return false;
    releaseEarliest(index);
  }
}

inline void ThreadBlock::enter(uint32_t rank) {
  rank_ = rank;
  thread_ = &threads_[rank];
  place_.thread = thread_->index;
}

/// Runs the thread that has been entered, and then each next one of its warp that has not begun.
void ThreadBlock::runLanes() noexcept {
  Warp& own = warp();
  try {
    for (;;) {
      own.ready &= ~(1U << lane());
      own.unstarted &= ~(1U << lane());
      thread_->frame = nullptr;
      thread_->doubt = thread_->flagsAfterFence = thread_->accesses = 0;
      thread_->progressAtPause = UINT64_MAX;
      thread_->polls = {};
      body_(arguments_.data());
      own.live &= ~(1U << lane());
      --liveThreads_;
      ++changes_;
      const Lanes next = own.ready & -own.ready;
      if ((next & own.unstarted) == 0) return;
      enter(rank_ - lane() + std::countr_zero(next));
    }
  } catch (...) {
    thrown_ = std::current_exception();
  }
}

/// The next lane is entered either way. If it cannot go on at once, `runWarp` finds it still ready.
void ThreadBlock::suspend() {
  Warp& own = warp();
  ThreadStack::Frames& frames = thread_->frames;
  const Lanes next = own.ready & -own.ready & ~own.unstarted;
  if (next != 0) enter(rank_ - lane() + std::countr_zero(next));
  stack_.suspend(frames, next == 0 ? nullptr : &thread_->frames);
  own.ready &= ~(1U << lane());
  thread_->accesses = 0;
}

bool ThreadBlock::meet(uint64_t value, Site at) {
  Warp& own = warp();
  thread_->path.clear();
  appendPath(thread_->frame, thread_->path);
  // Code from another compiler has no frames, and only its lines to go by.
  thread_->path.push_back(at.line);
  own.offers[lane()] = {value, thread_->doubt};
  own.meeting |= 1U << lane();
  suspend();
  return static_cast<uint32_t>(std::countr_zero(own.met)) == lane();
}

void ThreadBlock::releaseEarliest(uint32_t index) {
  Warp& warp = warps_[index];
  const Thread* lanes = &threads_[size_t{index} * kWarpLanes];
  const std::vector<uint32_t>* earliest = nullptr;
  for (Lanes left = warp.meeting; left != 0; left &= left - 1) {
    const int lane = std::countr_zero(left);
    const auto order =
        earliest == nullptr ? std::strong_ordering::less : lanes[lane].path <=> *earliest;
    if (std::is_lt(order)) {
      earliest = &lanes[lane].path;
      warp.met = 0;
    }
    if (std::is_lteq(order)) warp.met |= 1U << lane;
  }
  warp.taken = warp.offers;
  warp.meeting &= ~warp.met;
  warp.ready = warp.met;
  meetings_ += std::popcount(warp.met);
}

bool ThreadBlock::notePoll(const void* address, uint64_t value, Site at) {
  const uint32_t inVain = thread_->polls.note(address, value);
  if (inVain == 0) noteWork();
  if (inVain < kPollsInVain && ++warp().polls < kMostPollsInATurn) return false;
  giveWay(address, at);
  return true;
}

void ThreadBlock::giveWay(const void* address, Site at) {
  warp().givesWay = true;
  if (at.file != nullptr) polledAt_ = at;
  pollingRank_ = rank_;
  pollsUb_ |= core_->memory().spaceAt(address) == Space::Ub;
}

bool ThreadBlock::holdsUpItsWarp(uint32_t rank) const {
  const uint32_t first = alignDown(rank, kWarpLanes);
  for (Lanes left = warps_[rank / kWarpLanes].meeting; left != 0; left &= left - 1) {
    if (!threads_[first + std::countr_zero(left)].polls.hasRepeated()) return true;
  }
  return false;
}

void ThreadBlock::pause() {
  warp().paused |= 1U << lane();
  suspend();
  thread_->progressAtPause = progress();
}

void ThreadBlock::finish() {
  static std::atomic_flag hasWarned;
  if (core_->stateOrNull<RawPointers>() == nullptr && core_->info().entry == Entry::Stream &&
      !hasWarned.test_and_set()) {
    std::fputs(
        "foothill: the host compiler has built these SIMT threads, so they are not checked, and "
        "warp calls in loops and volatile accesses may act otherwise than on a device\n",
        stderr);
  }
  if (isChecked_) checks_.finish(isWholeKernel_);
  core_->emitOnly(Detail::Steps,
                  [&] { issueWork(*core_, sites_, {size_, barriers_, meetings_, {}}, site_); });
}

}  // namespace foothill::device::simt

const foothill::isa::ThreadPlace* foothill::isa::foothill_thread_place() {
  return foothill_running_place;
}
