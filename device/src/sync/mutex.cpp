// To observers, a mutex is a flag that each unlock sets and that the next lock waits for.
#include "foothill/isa/mutex.h"

#include <array>
#include <bit>
#include <optional>

#include "sync/pipe_rules.h"
#include "sync/repeated_set.h"

namespace foothill::isa {
namespace {

using namespace device;

/// The ids above these are the system's.
constexpr uint32_t kKernelIds = 28;

struct Holder {
  Pipe pipe;
  bool blocks;
  Site at;
};

struct Mutex {
  std::optional<Holder> holder;
  std::optional<Pipe> unlockedBy;
};

struct Mutexes : CoreState {
  std::array<Mutex, kMutexCount> byId;
  uint32_t allocated = 0;  ///< a bit for each id

  void onKernelEnd(Core& core) override {
    for (size_t id = 0; id < byId.size(); ++id) {
      const std::optional<Holder>& holder = byId[id].holder;
      if (!holder) continue;
      core.report({Kind::EventMismatch,
                   holder->at,
                   fmt::format("'Mutex::Lock' takes mutex {}, and nothing unlocks it", id),
                   {{{}, "the next kernel that locks it would hang; add the matching Unlock"}}});
    }
  }
};

Mutex& checkedMutex(const Call& call, Pipe pipe, uint32_t id) {
  call.requireSupport();
  if (pipe >= Pipe::All) call.fault(Kind::BadParameter, "needs one pipe, and not PIPE_ALL");
  checkPipe(call, pipe);
  call.requireRange("id", id, 0, kMutexCount - 1);
  RepeatedSet::judge(call.core());
  return call.core().state<Mutexes>().byId[id];
}

void reportAgainst(const Call& call, Finding finding, const Holder& holder) {
  finding.notes.push_back(
      {holder.at, fmt::format("it was locked here, on pipe {}", nameOf(holder.pipe))});
  finding.notes.push_back(
      {{}, "each Lock needs its Unlock, on the same pipe, before the id is locked again"});
  call.core().report(std::move(finding));
}

/// Two pairs on one pipe order nothing.
void awaitLastUnlock(const Call& call, const Mutex& mutex, Pipe pipe, uint32_t id) {
  if (!mutex.unlockedBy || *mutex.unlockedBy == pipe) return;
  call.core().emitWait(Flag::ofMutex({*mutex.unlockedBy, pipe}, id), call.site());
}

}  // namespace

void lockMutex(Pipe pipe, uint32_t id, bool blocks, Site at) {
  const Call call(calls::kLock, at);
  Mutex& mutex = checkedMutex(call, pipe, id);
  if (id >= kKernelIds) {
    call.warnWithCure(Kind::FragileSync, "keep to ids 0 to 27, or get one from AllocMutexID",
                      "uses mutex {}, which the system keeps for itself", id);
  }
  if (mutex.holder) {
    reportAgainst(call,
                  call.finding(Kind::EventMismatch, "takes mutex {}, which is still locked", id),
                  *mutex.holder);
  }
  mutex.holder = {pipe, blocks, at};
  if (blocks) awaitLastUnlock(call, mutex, pipe, id);
}

void unlockMutex(Pipe pipe, uint32_t id, bool blocks, Site at) {
  const Call call(calls::kUnlock, at);
  Mutex& mutex = checkedMutex(call, pipe, id);
  const std::optional<Holder> holder = std::exchange(mutex.holder, std::nullopt);
  if (!holder) {
    call.report(Kind::EventMismatch, "frees mutex {}, which is not locked", id);
  } else if (holder->pipe != pipe) {
    reportAgainst(
        call,
        call.finding(Kind::EventMismatch, "frees mutex {} on another pipe, {}", id, nameOf(pipe)),
        *holder);
  } else if (holder->blocks != blocks) {
    reportAgainst(
        call, call.finding(Kind::EventMismatch, "frees mutex {} in another mode than its lock", id),
        *holder);
  }
  if (!blocks) awaitLastUnlock(call, mutex, pipe, id);
  call.core().emitSet(Flag::ofMutex({pipe, pipe}, id), at);
  mutex.unlockedBy = pipe;
}

uint8_t allocateMutexId(Site at) {
  const Call call(calls::kAllocMutexID, at);
  call.requireSupport();
  uint32_t& allocated = call.core().state<Mutexes>().allocated;
  const auto id = static_cast<uint8_t>(std::countr_one(allocated));
  if (id >= kKernelIds) {
    call.fault(Kind::EventMismatch, "finds all {} ids taken; give some back with ReleaseMutexID",
               kKernelIds);
  }
  allocated |= 1U << id;
  return id;
}

void releaseMutexId(uint32_t id, Site at) {
  const Call call(calls::kReleaseMutexID, at);
  call.requireSupport();
  call.requireRange("id", id, 0, kMutexCount - 1);
  uint32_t& allocated = call.core().state<Mutexes>().allocated;
  if (((allocated >> id) & 1) == 0) {
    call.warn(Kind::EventMismatch, "gives back id {}, which the kernel does not hold", id);
  }
  allocated &= ~(1U << id);
}

}  // namespace foothill::isa
