#include "checker/knowledge.h"

#include <algorithm>

namespace foothill::checker {

const Clock& Knowledge::clockOf(uint32_t core) const {
  static constexpr Clock kNothing;
  if (entries_ == nullptr) return kNothing;
  const auto entry = std::ranges::lower_bound(*entries_, core, {}, &Entry::core);
  return entry != entries_->end() && entry->core == core ? entry->clock : kNothing;
}

void Meeting::give(const Knowledge& known, uint32_t core, const Clock& clock) {
  if (!includes(known)) {
    gathered_ = joinedWith(*known.entries_);
    included_ = known;
  }
  auto entry = std::ranges::lower_bound(gathered_, core, {}, &Knowledge::Entry::core);
  if (entry == gathered_.end() || entry->core != core) entry = gathered_.insert(entry, {core, {}});
  entry->clock.join(clock);
  snapshot_ = {};
}

Knowledge Meeting::take(const Knowledge& known) {
  if (!includes(known)) {
    Entries both = joinedWith(*known.entries_);
    if (both != gathered_) {
      Knowledge more;
      more.entries_ = std::make_shared<Entries>(std::move(both));
      return more;
    }
  }
  if (snapshot_.entries_ == nullptr) snapshot_.entries_ = std::make_shared<Entries>(gathered_);
  return snapshot_;
}

bool Meeting::adds(const Knowledge& known, uint32_t self) const {
  return std::ranges::any_of(gathered_, [&](const Knowledge::Entry& entry) {
    const Clock& before = known.clockOf(entry.core);
    Clock after = before;
    after.join(entry.clock);
    return entry.core != self && after != before;
  });
}

bool Meeting::includes(const Knowledge& known) const {
  return known.entries_ == nullptr || known.entries_ == included_.entries_;
}

Meeting::Entries Meeting::joinedWith(const Entries& other) const {
  Entries both;
  both.reserve(std::max(gathered_.size(), other.size()));
  auto mine = gathered_.begin();
  for (const Knowledge::Entry& entry : other) {
    for (; mine != gathered_.end() && mine->core < entry.core; ++mine) both.push_back(*mine);
    both.push_back(entry);
    if (mine != gathered_.end() && mine->core == entry.core) both.back().clock.join(mine++->clock);
  }
  both.insert(both.end(), mine, gathered_.end());
  return both;
}

Knowledge Signals::await(const device::SignalAwaited& signal, const Knowledge& known) {
  Open& open = open_[signal.token];
  Knowledge learnt = open.meeting.take(known);
  if (++open.waits == signal.waiters) open_.erase(signal.token);
  return learnt;
}

}  // namespace foothill::checker
