// Flags and barriers between the pipes of one core.
#include <vector>

#include "sync/event_ids.h"
#include "sync/held_work.h"
#include "sync/pipe_rules.h"
#include "sync/repeated_set.h"

namespace foothill::device {

std::string nameOf(Event event) {
  return fmt::format("{}_{}", nameOf(event.from), nameOf(event.to));
}

void EventIds::releaseAll() {
  for (Ids& ids : ids_) ids.heldByKernel = ids.heldByPipe = 0;
}

void EventIds::noteRaised(const Call& call, Event event, uint8_t id) {
  constexpr uint8_t kFirstCompilerId = 6;
  Ids& ids = of(event);
  ids.raisedByKernel |= 1U << id;
  if (has(ids.heldByPipe, id)) {
    warn(call, event, id, "which a queue or the TPipe holds at this moment");
  } else if (id >= kFirstCompilerId && !has(ids.offered, id)) {
    warn(call, event, id, "which the compiler keeps for itself");
  }
}

void EventIds::warn(const Call& call, Event event, uint8_t id, const char* problem) {
  if (has(of(event).warned, id)) return;
  of(event).warned |= 1U << id;
  Finding finding =
      call.finding(Kind::FragileSync, "uses {} flag {}, {}", nameOf(event), id, problem);
  finding.notes.push_back({{},
                           "on a device one wait can take the other's set; get the id from "
                           "AllocEventID, or keep to ids 0 to 5 in a kernel with no TPipe"});
  call.core().report(std::move(finding));
}

void EventIds::failExhausted(const Call& call, Event event) {
  Finding finding = call.finding(Kind::EventMismatch, "needs a {} event id, but all {} are taken",
                                 nameOf(event), call.core().chip().family.eventIds);
  finding.notes.push_back({{},
                           "each queued or freed buffer holds an id; use fewer buffers at this "
                           "position, or call FreeAllEvent on a queue that is done"});
  call.core().fault(std::move(finding));
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

/// The kernel's own sets and waits that have no partner yet.
struct OpenFlags : CoreState {
  struct Entry {
    Event event;
    uint8_t id;
    bool isWait;
    Site at;
  };

  std::vector<Entry> entries;

  auto find(Event event, uint8_t id) {
    return std::ranges::find_if(entries, [&](const Entry& entry) {
      return indexOf(entry.event) == indexOf(event) && entry.id == id;
    });
  }

  void onKernelEnd(Core& core) override {
    for (const Entry& entry : entries) {
      if (entry.isWait) {
        reportNeverSet(core, entry);
        continue;
      }
      core.report({Kind::EventMismatch,
                   entry.at,
                   fmt::format("'SetFlag' raises {} flag {}, and nothing waits for it",
                               nameOf(entry.event), entry.id),
                   {{{},
                     "a device leaves the flag raised, which upsets the next kernel; add the "
                     "matching WaitFlag"}}});
    }
  }

  /// Both kinds of core run all of a mixed kernel, and public ones leave such waits to be skipped.
  static void reportNeverSet(Core& core, const Entry& wait) {
    const bool hasPipes = hasPipe(core, wait.event.from) && hasPipe(core, wait.event.to);
    if (hasPipes || core.info().coresPerBlock() == 1) core.fault(neverSet(wait));
    core.report(
        {Kind::FragileSync,
         wait.at,
         fmt::format(
             "'WaitFlag' waits for {} flag {}, which this core has no pipe for and never sets",
             nameOf(wait.event), wait.id),
         {{{},
           "it ends only if a device skips it; put it under the same ASCEND_IS_AIC or "
           "ASCEND_IS_AIV as its SetFlag"}}});
  }

  static Finding neverSet(const Entry& wait) {
    return {Kind::Deadlock,
            wait.at,
            fmt::format("'WaitFlag' waits for {} flag {}, which is never set", nameOf(wait.event),
                        wait.id),
            {{{}, "a device would hang; add the matching SetFlag before this line"}}};
  }
};

/// A device ignores the high bits of an id.
uint8_t checkedId(const Call& call, int32_t id) {
  const uint32_t count = call.core().chip().family.eventIds;
  if (static_cast<uint32_t>(id) >= count) {
    call.report(Kind::EventMismatch, "got event id {}, but ids run from 0 to {}", id, count - 1);
  }
  return static_cast<uint8_t>(id & (count - 1));
}

uint8_t checkedFlag(const Call& call, Event event, int32_t id) {
  checkPipe(call, event.from);
  checkPipe(call, event.to);
  return checkedId(call, id);
}

}  // namespace

void setFlag(Event event, int32_t id, Site at) {
  const Call call(calls::kSetFlag, at);
  Core& core = call.core();
  const uint8_t flag = checkedFlag(call, event, id);
  RepeatedSet::judge(core);
  core.emitSet(Flag::of(event, flag), at);
  core.state<EventIds>().noteRaised(call, event, flag);

  auto& open = core.state<OpenFlags>();
  const auto earlier = open.find(event, flag);
  if (earlier != open.entries.end() && earlier->isWait) {
    const Site waitAt = earlier->at;
    open.entries.erase(earlier);
    core.state<EventIds>().noteLowered(event, flag);
    core.emitWait(Flag::of(event, flag), waitAt);
    if (HeldWork* held = HeldWork::of(core)) held->close(Flag::of(event, flag), at);
    return;
  }
  if (earlier != open.entries.end()) {
    Finding finding = call.finding(Kind::EventMismatch, "raises {} flag {}, which is still raised",
                                   nameOf(event), flag);
    finding.notes.push_back({earlier->at, "it was raised here, with no WaitFlag since"});
    core.state<RepeatedSet>().hold(Flag::of(event, flag), std::move(finding));
    if (HeldWork* held = HeldWork::of(core)) held->forgetSet(Flag::of(event, flag));
  }
  open.entries.push_back({event, flag, false, at});
}

void waitFlag(Event event, int32_t id, Site at) {
  const Call call(calls::kWaitFlag, at);
  Core& core = call.core();
  const uint8_t flag = checkedFlag(call, event, id);
  RepeatedSet::judge(core, Flag::of(event, flag));

  auto& open = core.state<OpenFlags>();
  const auto earlier = open.find(event, flag);
  if (earlier != open.entries.end() && !earlier->isWait) {
    open.entries.erase(earlier);
    core.state<EventIds>().noteLowered(event, flag);
    core.emitWait(Flag::of(event, flag), at);
    return;
  }
  // Any other pipe can stand still while the scalar unit goes on to issue the set.
  const OpenFlags::Entry wait{event, flag, true, at};
  if (event.to == Pipe::S) core.fault(OpenFlags::neverSet(wait));
  if (earlier != open.entries.end()) core.fault(OpenFlags::neverSet(*earlier));
  open.entries.push_back(wait);
  // On a device, the wait may instead take a set of the TPipe's, or be skipped.
  if (!core.state<EventIds>().isHeldByPipe(event, flag) && hasPipe(core, event.from) &&
      hasPipe(core, event.to)) {
    HeldWork::open(core, Flag::of(event, flag), at);
  }
}

void pipeBarrier(Pipe pipe, Site at) {
  const Call call(calls::kPipeBarrier, at);
  if (pipe == Pipe::S) {
    call.warnWithCure(
        Kind::UnsupportedOnSoc,
        "the scalar unit orders its own work, and the device's compiler may refuse this; "
        "remove it",
        "does not take PIPE_S");
  }
  checkPipe(call, pipe);
  RepeatedSet::judge(call.core());
  if (pipe == Pipe::All) call.core().notePoll(1, at);
  call.core().emit(PipeDrained{pipe}, at);
}

int32_t fetchEventId(Event event, Site at) {
  const Call call(calls::kFetchEventID, at);
  return call.core().state<EventIds>().offer(call, event);
}

int32_t allocateEventId(Event event, Site at) {
  const Call call(calls::kAllocEventID, at);
  return call.core().state<EventIds>().takeForKernel(call, event);
}

void releaseEventId(Event event, int32_t id, Site at) {
  const Call call(calls::kReleaseEventID, at);
  call.core().state<EventIds>().release(event, checkedId(call, id));
}

}  // namespace foothill::isa
