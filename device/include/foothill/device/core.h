// One core, for the life of one block.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "foothill/device/launch.h"
#include "foothill/device/local_memory.h"
#include "foothill/device/observer_group.h"

namespace foothill::device {

/// What a core needs from whoever runs it.
class Scheduler {
 public:
  virtual ~Scheduler() = default;
  /// Lets other cores run until `ready` holds. It is tested again after each `notify`, while
  /// other threads run, so it should read atomics. `what` follows "waits" in a deadlock report.
  virtual void waitUntil(const std::function<bool()>& ready, std::string_view what, Site at) = 0;
  /// Call this after changing anything that another core may be waiting for.
  virtual void notify() = 0;
  /// Lets other cores run for a turn. `at` is where this one may be polling.
  virtual void yield(Site at) = 0;
  /// Ends the launch. The core's stack is abandoned, not unwound.
  [[noreturn]] virtual void stop(Kind kind, std::string message) = 0;
};

/// Registers and tables that one family of instructions keeps for a core.
struct CoreState {
  virtual ~CoreState() = default;
  /// The place to report what the kernel left behind.
  virtual void onKernelEnd(Core& /*core*/) {}
  /// A new TPipe, or InitSocState, puts modes back to their defaults.
  virtual void resetModes() {}
};

class Core {
 public:
  Core(Launch& launch, const CoreId& id, LocalMemory& memory, Scheduler& scheduler);
  ~Core();
  Core(const Core&) = delete;
  Core& operator=(const Core&) = delete;

  /// The core that this thread runs. Outside a launch, that is the thread's implicit core.
  static Core& current() { return running_ != nullptr ? *running_ : startImplicit(); }
  static Core* currentOrNull() { return running_; }
  /// Makes `core`, which may be null, the one that this thread runs.
  static void makeCurrent(Core* core);
  /// Ends this thread's implicit core, so that the next direct call gets a fresh one.
  static void endImplicit();

  Launch& launch() const { return launch_; }
  const LaunchInfo& info() const { return launch_.info(); }
  const Chip& chip() const { return chip_; }
  const CoreId& id() const { return id_; }
  LocalMemory& memory() const { return memory_; }
  Scheduler& scheduler() const { return scheduler_; }

  template <class State>
  State& state() {
    return states_.get<State>();
  }
  /// Null until something has asked for that `state`.
  template <class State>
  State* stateOrNull() const {
    return states_.find<State>();
  }
  void resetModes();

  void addObserver(std::unique_ptr<CoreObserver> observer);
  void addObserverInFront(std::unique_ptr<CoreObserver> observer);
  void emit(const Instruction& instruction) const {
    if (instruction.pipe != Pipe::S) usedPipes_ = true;
    if (listener_ != nullptr) listener_->onInstruction(instruction);
  }
  void emit(const Sync& sync, Site at) const {
    if (listener_ != nullptr) listener_->onSync(sync, at);
  }
  void emitSet(Flag flag, Site at) const {
    if (listener_ != nullptr) listener_->onFlagSet(flag, at);
  }
  void emitWait(Flag flag, Site at) const {
    if (listener_ != nullptr) listener_->onFlagWaited(flag, at);
  }
  /// Makes `event.to` wait for `event.from`, as library calls that span pipes do.
  void order(Event event, Site at) const {
    emitSet(Flag::of(event, kImmediateFlag), at);
    emitWait(Flag::of(event, kImmediateFlag), at);
  }

  /// Runs `emitEvents` for the observers that want this detail alone, and not at all if none does.
  template <class Emit>
  void emitOnly(Detail detail, Emit&& emitEvents) {
    if (!isObservedIn(detail)) return;
    CoreObserver* before = std::exchange(listener_, observers_.wanting(detail));
    emitEvents();
    listener_ = before;
  }
  bool isObservedIn(Detail detail) {
    createObservers();
    return observers_.wanting(detail) != nullptr;
  }

  /// Whether a unit other than the scalar one has had work since this was last asked.
  bool takeUsedPipes() { return std::exchange(usedPipes_, false); }

  /// For a step that a loop polling global memory may repeat. Such a core must now and then let
  /// the writer run; a greater `weight` makes that sooner.
  void notePoll(uint32_t weight, Site at) {
    pollWeight_ += weight;
    if (pollWeight_ < kPollWeightPerTurn) return;
    pollWeight_ = 0;
    scheduler_.yield(at);
  }

  /// The kernel goes on, and FOOTHILL_CHECK=off drops the finding, unless its kind is a
  /// `FAULT_KIND`.
  void report(Finding finding);
  /// A fault, which stops the kernel.
  [[noreturn]] void fault(Finding finding);

  void print(std::string_view text);

  /// The kernel function returned.
  void finish();

  /// How much of the scratch memory is taken. `Call` manages it.
  size_t scratchUsed = 0;
  /// Operands in global memory written so far, which tell a working core from a polling one.
  uint64_t globalWrites = 0;
  /// How often `report` has been called, so that a cache can leave out a call that draws a finding.
  uint64_t reportCount = 0;

 private:
  static constexpr uint32_t kPollWeightPerTurn = 1024;

  /// Listens until the first event, so that a core with nothing to do needs no observers.
  class FirstEventListener final : public CoreObserver {
   public:
    explicit FirstEventListener(Core& core) : core_(core) {}
    void onInstruction(const Instruction& instruction) override;
    void onSync(const Sync& sync, Site at) override;
    void onKernelEnd() override;

   private:
    Core& core_;
  };

  [[gnu::cold]] static Core& startImplicit();
  void createObservers();

  [[gnu::tls_model("initial-exec")]] static constinit thread_local Core* running_;

  Launch& launch_;
  const Chip& chip_;
  CoreId id_;
  LocalMemory& memory_;
  Scheduler& scheduler_;
  StateSet<CoreState> states_;
  ObserverGroup observers_;
  FirstEventListener firstEventListener_{*this};
  CoreObserver* listener_ =
      &firstEventListener_;  ///< the part of the observers that gets events now
  std::string output_;
  uint32_t pollWeight_ = 0;
  mutable bool usedPipes_ = false;
};

}  // namespace foothill::device
