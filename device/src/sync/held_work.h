// A WaitFlag may come before its SetFlag: its pipe stands still, and the scalar unit goes on to
// issue the set. That works unless the set itself has to wait for that pipe.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "foothill/device/call.h"

namespace foothill::device {

/// Follows what a core's open waits hold up. A core has none until its first open wait.
class HeldWork final : public CoreObserver {
 public:
  static HeldWork* of(const Core& core) {
    const auto* link = core.stateOrNull<Link>();
    return link == nullptr ? nullptr : link->work;
  }

  /// A WaitFlag whose set has not been issued.
  static void open(Core& core, Flag flag, Site at);
  /// Its SetFlag, which stops the kernel if that wait holds it up.
  void close(Flag flag, Site at);
  /// A flag that was raised already needs no later set.
  void forgetSet(Flag flag) { flags_.erase(flag.slot()); }

  /// Keeps `send` until `pipe` moves again. False if it is not held up.
  bool withhold(Pipe pipe, uint32_t id, Site at, std::function<void()> send);
  /// What to report if a wait for other cores that starts now never ends.
  std::optional<Finding> describeWithheld() const;

  explicit HeldWork(Core& core) : core_(core) {}
  void onInstruction(const Instruction& instruction) override;
  void onSync(const Sync& sync, Site at) override;
  void onFlagSet(Flag flag, Site at) override;
  void onFlagWaited(Flag flag, Site at) override;

 private:
  struct Link : CoreState {
    HeldWork* work = nullptr;
  };

  /// An open wait that must end first, and the steps that lead here from it.
  struct Hold {
    Flag wait;
    Site at;
    std::vector<Note> chain;
  };
  using Holds = std::vector<Hold>;

  /// Bytes that a held instruction uses.
  struct HeldBytes {
    Space space;
    uint64_t begin;
    uint64_t end;
    bool written;
    Holds holds;
  };
  struct HeldSignal {
    std::function<void()> send;
    Holds holds;
  };

  /// Adds what `source` has and `target` lacks, with `steps` at the end of each chain.
  static void join(Holds& target, const Holds& source, const std::vector<Note>& steps);
  Holds& of(Pipe pipe) { return pipes_[static_cast<size_t>(pipe)]; }
  void holdUp(Pipe pipe, const Holds& holds, const Note& step);
  void remember(const Instruction& instruction);
  void orderScalarAccess(const Instruction& instruction);
  void replace(Flag wait, const Holds& holds);

  Core& core_;
  std::array<Holds, isa::kPipeCount> pipes_;  ///< of whatever is issued next to each
  std::map<uint32_t, Holds> flags_;           ///< by slot, of sets that no wait has taken yet
  std::vector<HeldBytes> bytes_;
  std::vector<HeldSignal> signals_;
};

}  // namespace foothill::device
