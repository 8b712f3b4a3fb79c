#include "sync/signals.h"

namespace foothill::device {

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

void Signals::take(const Call& call, Place mailbox, std::string_view what) {
  Mailbox& box = open(mailbox);
  std::optional<Signal> signal;
  // Another core may wait at the same mailbox, and get there first.
  while (!signal) {
    call.core().scheduler().waitUntil([&] { return box.size != 0; }, what, call.site());
    const std::lock_guard lock(mutex_);
    if (box.signals.empty()) continue;
    signal = box.signals.front();
    box.signals.erase(box.signals.begin());
    --box.size;
  }
  call.core().emit(SignalAwaited{signal->token, signal->waiters}, call.site());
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
