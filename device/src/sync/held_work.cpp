#include "sync/held_work.h"

#include <algorithm>

#include "sync/event_ids.h"

namespace foothill::device {
namespace {

// A wait can stay open for a whole kernel, so what is kept about it has limits.
constexpr size_t kLongestChain = 16;
constexpr size_t kMostHeldRuns = 1024;

std::string describe(Flag flag) {
  if (flag.id() >= kFirstMutexFlag) return fmt::format("mutex {}", flag.id() - kFirstMutexFlag);
  if (flag.id() < kFirstInternalFlag) {
    return fmt::format("{} flag {}", nameOf(flag.event()), flag.id());
  }
  return fmt::format("the {} flag of {}", nameOf(flag.event()),
                     flag.id() == kImmediateFlag ? "this call" : "a queue");
}

Note setStep(Flag flag, Site at) {
  return {at, fmt::format("so pipe {} does not get here, to raise {}", nameOf(flag.from()),
                          describe(flag))};
}

Note waitStep(Flag flag, Site at) {
  return {at, fmt::format("so pipe {} waits here for {}", nameOf(flag.to()), describe(flag))};
}

Finding hang(Flag wait, Site at, std::vector<Note> chain, const char* cure) {
  chain.push_back({{}, cure});
  return {Kind::Deadlock, at,
          fmt::format("'WaitFlag' stops pipe {} for ever, since {} can be set only after this wait",
                      nameOf(wait.to()), describe(wait)),
          std::move(chain)};
}

}  // namespace

void HeldWork::open(Core& core, Flag flag, Site at) {
  HeldWork*& work = core.state<Link>().work;
  if (work == nullptr) {
    auto observer = std::make_unique<HeldWork>(core);
    work = observer.get();
    core.addObserver(std::move(observer));
  }
  work->of(flag.to()).push_back({flag, at, {}});
}

void HeldWork::close(Flag flag, Site at) {
  Holds ofSet;
  join(ofSet, of(flag.from()), {setStep(flag, at)});
  if (const auto own = std::ranges::find(ofSet, flag, &Hold::wait); own != ofSet.end()) {
    core_.fault(hang(flag, own->at, own->chain,
                     "a device would hang; set the flag before its first wait, as before a loop, "
                     "and wait for it once more after the last set"));
  }
  replace(flag, ofSet);
}

/// Whatever `wait` held up is now held up by `holds`, which may be none.
void HeldWork::replace(Flag wait, const Holds& holds) {
  const auto update = [&](Holds& each) {
    const auto old = std::ranges::find(each, wait, &Hold::wait);
    if (old == each.end()) return false;
    std::vector<Note> steps = std::move(old->chain);
    if (!holds.empty()) steps.insert(steps.begin(), waitStep(wait, old->at));
    each.erase(old);
    join(each, holds, steps);
    return each.empty();
  };
  for (Holds& each : pipes_) update(each);
  for (auto& [number, each] : flags_) update(each);
  for (HeldBytes& each : bytes_) update(each.holds);
  for (HeldSignal& each : signals_) {
    if (update(each.holds)) each.send();
  }
  std::erase_if(flags_, [](const auto& each) { return each.second.empty(); });
  std::erase_if(bytes_, [](const HeldBytes& each) { return each.holds.empty(); });
  std::erase_if(signals_, [](const HeldSignal& each) { return each.holds.empty(); });
}

void HeldWork::join(Holds& target, const Holds& source, const std::vector<Note>& steps) {
  for (const Hold& hold : source) {
    if (std::ranges::find(target, hold.wait, &Hold::wait) != target.end()) continue;
    std::vector<Note>& chain = target.emplace_back(hold).chain;
    chain.insert(chain.end(), steps.begin(), steps.end());
    if (chain.size() <= kLongestChain) continue;
    const auto middle = chain.erase(chain.begin() + (kLongestChain / 2), chain.end() - 4);
    chain.insert(middle, {{}, "and so on"});
  }
}

void HeldWork::holdUp(Pipe pipe, const Holds& holds, const Note& step) {
  if (pipe != Pipe::S) return join(of(pipe), holds, {step});
  // The scalar unit issues for every pipe.
  for (Holds& each : pipes_) join(each, holds, {step});
}

void HeldWork::onFlagSet(Flag flag, Site at) {
  flags_.erase(flag.slot());
  if (!of(flag.from()).empty()) join(flags_[flag.slot()], of(flag.from()), {setStep(flag, at)});
}

void HeldWork::onFlagWaited(Flag flag, Site at) {
  if (const auto set = flags_.extract(flag.slot())) {
    holdUp(flag.to(), set.mapped(), waitStep(flag, at));
  }
}

void HeldWork::onSync(const Sync& sync, Site at) {
  const auto* barrier = std::get_if<PipeDrained>(&sync);
  if (barrier == nullptr || barrier->pipe != Pipe::All) return;
  Holds all;
  for (const Holds& each : pipes_) join(all, each, {});
  if (!all.empty()) holdUp(Pipe::S, all, {at, "so the scalar unit waits here for all pipes"});
}

void HeldWork::onInstruction(const Instruction& instruction) {
  if (!core_.info().autoSync || core_.id().type == isa::AIC) return;
  const Pipe pipe = instruction.pipe;
  if (pipe == Pipe::S) {
    if (!bytes_.empty() && !instruction.isRaw) orderScalarAccess(instruction);
  } else if (pipe == Pipe::V || pipe == Pipe::Mte2 || pipe == Pipe::Mte3) {
    if (!of(pipe).empty()) remember(instruction);
  }
}

void HeldWork::remember(const Instruction& instruction) {
  if (bytes_.size() >= kMostHeldRuns) return;
  Holds holds;
  join(holds, of(instruction.pipe),
       {{instruction.site, fmt::format("so this '{}' does not run", instruction.operation.name)}});
  for (const Access& access : instruction.accesses) {
    access.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
      if (bytes_.size() >= kMostHeldRuns) return;
      const uint64_t begin = access.address + offset;
      bytes_.push_back({access.space, begin, begin + bytes, writes(access.kind), holds});
    });
  }
}

/// Automatic synchronisation makes an accessor wait for the instructions that it depends on.
void HeldWork::orderScalarAccess(const Instruction& instruction) {
  for (const Access& access : instruction.accesses) {
    const bool stores = writes(access.kind) && access.kind != AccessKind::Reference;
    // The documentation leaves open whether the compiler orders these.
    if (access.space == Space::Global && (stores || instruction.bypassesCache)) continue;
    for (const HeldBytes& held : bytes_) {
      if (held.space != access.space || !(held.written || stores)) continue;
      if (held.end <= access.address || access.address + access.footprint.extent() <= held.begin) {
        continue;
      }
      holdUp(Pipe::S, held.holds,
             {instruction.site, "so automatic synchronisation stops the scalar unit here"});
    }
  }
}

bool HeldWork::withhold(Pipe pipe, uint32_t id, Site at, std::function<void()> send) {
  const Holds& holds = of(pipe == Pipe::All ? Pipe::S : pipe);
  if (holds.empty()) return false;
  signals_.push_back({std::move(send), {}});
  join(signals_.back().holds, holds,
       {{at, fmt::format("so pipe {} does not get here, to raise cross-core flag {}", nameOf(pipe),
                         id)}});
  return true;
}

std::optional<Finding> HeldWork::describeWithheld() const {
  if (signals_.empty()) return std::nullopt;
  const Hold& hold = signals_.front().holds.front();
  return hang(hold.wait, hold.at, hold.chain,
              "a device would hang; issue the SetFlag before this core waits for others");
}

}  // namespace foothill::device
