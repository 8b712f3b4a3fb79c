#include "sync/signals.h"

#include "foothill/device/cross_core_flags.h"
#include "sync/held_work.h"

namespace foothill::device {
namespace {

/// The cores that wait for others, while an open WaitFlag of theirs holds back a signal.
struct Withholders : SharedState {
  std::mutex mutex;
  std::map<uint32_t, Finding> byCore;
};

void waitForOthers(const Call& call, const std::function<bool()>& ready, std::string_view what) {
  Core& core = call.core();
  const HeldWork* held = HeldWork::of(core);
  std::optional<Finding> hang = held == nullptr ? std::nullopt : held->describeWithheld();
  if (!hang) return core.scheduler().waitUntil(ready, what, call.site());

  auto& all = core.launch().shared<Withholders>();
  std::unique_lock lock(all.mutex);
  all.byCore.emplace(core.id().index, *std::exchange(hang, std::nullopt));
  lock.unlock();
  core.scheduler().waitUntil(ready, what, call.site());
  lock.lock();
  all.byCore.erase(core.id().index);
}

}  // namespace

std::optional<std::pair<CoreId, Finding>> findWithheldSignal(Launch& launch) {
  const auto& byCore = launch.shared<Withholders>().byCore;
  if (byCore.empty()) return std::nullopt;
  return std::pair(launch.info().core(byCore.begin()->first), byCore.begin()->second);
}

void Signals::send(const Call& call, Pipe pipe, const Senders& senders, uint32_t receivers,
                   const std::function<Place(uint32_t)>& receiver) {
  {
    // Observers hear of every part before any core can take the signal.
    const std::lock_guard lock(mutex_);
    Group& group = groups_[senders.group];
    const auto [entry, isNew] = group.openRounds.try_emplace(group.nextRoundOf[senders.self]++);
    Round& round = entry->second;
    if (isNew) round.token = nextToken_++;
    call.core().emit(SignalSent{round.token, pipe}, call.site());
    if (++round.parts < senders.count) return;
    for (uint32_t index = 0; index < receivers; ++index) {
      post(receiver(index), {round.token, receivers, call.site()});
    }
    group.openRounds.erase(entry);
  }
  call.core().scheduler().notify();
}

void Signals::send(const Call& call, Place mailbox) {
  send(call, Pipe::All, {mailbox, 1, 0}, 1, [=](uint32_t /*index*/) { return mailbox; });
}

void Signals::take(const Call& call, Place mailbox, std::string_view what, uint32_t limit,
                   Pipe pipe) {
  Mailbox& box = open(mailbox);
  std::optional<Signal> signal;
  std::optional<ExcessSignal> excess;
  // Another core may wait at the same mailbox, and get there first.
  while (!signal) {
    waitForOthers(call, [&] { return box.size != 0; }, what);
    const std::lock_guard lock(mutex_);
    if (box.signals.empty()) continue;
    signal = box.signals.front();
    if (box.signals.size() > limit) {
      const Signal& last = box.signals[limit];
      excess = {last.token, last.sentAt, static_cast<uint32_t>(mailbox.index), limit};
    }
    box.signals.erase(box.signals.begin());
    --box.size;
  }
  call.core().emit(SignalAwaited{signal->token, signal->waiters, excess ? &*excess : nullptr, pipe},
                   call.site());
}

bool Signals::isFirstUse(Place place) {
  const std::lock_guard lock(mutex_);
  return mailboxes_.try_emplace(place).second;
}

void Signals::forEachUntaken(const std::function<void(Place, const std::vector<Signal>&)>& visit) {
  const std::lock_guard lock(mutex_);
  for (const auto& [place, box] : mailboxes_) {
    if (!box.signals.empty()) visit(place, box.signals);
  }
}

Signals::Mailbox& Signals::open(Place place) {
  const std::lock_guard lock(mutex_);
  return mailboxes_[place];
}

void Signals::post(Place place, const Signal& signal) {
  Mailbox& box = mailboxes_[place];
  box.signals.push_back(signal);
  ++box.size;
}

void requireOneWave(const Call& call) {
  const LaunchInfo& launch = call.core().info();
  if (launch.blocks <= launch.blocksPerWave()) return;
  Finding finding = call.finding(Kind::Deadlock, "waits for {} blocks, but {} runs only {} at once",
                                 launch.blocks, launch.chip.name, launch.blocksPerWave());
  finding.notes.push_back(
      {launch.launchSite, fmt::format("launch at most {} blocks", launch.blocksPerWave())});
  call.core().fault(std::move(finding));
}

}  // namespace foothill::device
