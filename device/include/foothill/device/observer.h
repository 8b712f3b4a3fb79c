#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "foothill/device/events.h"

namespace foothill::device {

class Core;
class Launch;

/// Matmul runs as one fast computation, not as the instructions that a device would issue. Each
/// observer chooses which of two accounts it gets of such a call. Both are ordinary events.
enum class Detail : uint8_t {
  /// The operands, and the order that a kernel can rely on, on the core that made the call.
  Operands,
  /// What the tiling implies: loads from GM to L1 with their real addresses and rows, loads to L0A
  /// and L0B, products, stores, and the flags between their double buffers. On-chip addresses and
  /// all data mean nothing. The cube core issues these steps, and a vector core that it serves
  /// exchanges signals with it. They are worked out only if an observer asks.
  Steps,
};

/// Sees one core's events in program order, each before its effect. Arguments last for the call
/// only. Observers never change device state.
class CoreObserver {
 public:
  virtual ~CoreObserver() = default;
  /// The same for every core of a launch.
  virtual Detail detail() const { return Detail::Operands; }
  virtual void onInstruction(const Instruction& instruction) = 0;
  virtual void onSync(const Sync& sync, Site at) = 0;
  /// Most events are flags, so an observer may take them before they become a `Sync`.
  virtual void onFlagSet(Flag flag, Site at);
  virtual void onFlagWaited(Flag flag, Site at);
  /// The kernel function returned. A core that was stopped gets no such call.
  virtual void onKernelEnd() {}
};

/// Lives for one launch, and outlives its core observers.
class LaunchObserver {
 public:
  virtual ~LaunchObserver() = default;
  /// Called no later than the core's first event. Different threads call this at once, and then
  /// drive their cores' observers at once.
  virtual std::unique_ptr<CoreObserver> observe(Core& core) = 0;
  /// Called instead for a core whose kernel returned without any event.
  virtual void onIdleCore(Core& core) { observe(core)->onKernelEnd(); }
  /// No core runs any more, and findings can still be added.
  virtual void onLaunchEnd() {}
};

/// While it lives, its factory is asked for an observer at each launch, and may return null.
class ObserverRegistration {
 public:
  using Factory = std::function<std::unique_ptr<LaunchObserver>(Launch&)>;

  explicit ObserverRegistration(Factory factory);
  ~ObserverRegistration();
  ObserverRegistration(const ObserverRegistration&) = delete;
  ObserverRegistration& operator=(const ObserverRegistration&) = delete;

  static std::vector<std::unique_ptr<LaunchObserver>> createAll(Launch& launch);

 private:
  Factory factory_;
};

}  // namespace foothill::device
