// A rule about several calls of one core. To add one, write a file in this folder that defines a
// `Check` and its `CheckRegistration`.
#pragma once

#include <memory>
#include <vector>

#include "checker/pipe_clocks.h"
#include "checker/reports.h"
#include "foothill/device/observer.h"

namespace foothill::checker {

/// Sees every event of its core just before the checker does, whatever fast path that then takes.
class Check : public device::CoreObserver {
 public:
  void onInstruction(const device::Instruction& /*instruction*/) override {}
  void onSync(const device::Sync& /*sync*/, device::Site /*at*/) override {}
};

/// One observer that shows each event to `check`, and then to `checker`.
std::unique_ptr<device::CoreObserver> putInFront(std::unique_ptr<Check> check,
                                                 std::unique_ptr<device::CoreObserver> checker);

/// While it lives, each core that is checked gets a check from its factory.
class CheckRegistration {
 public:
  /// `clocks` says what is complete at each event. Both arguments outlive the check.
  using Factory = std::unique_ptr<Check> (*)(const PipeClocks& clocks, Reports& reports);

  explicit CheckRegistration(Factory factory);
  ~CheckRegistration();
  CheckRegistration(const CheckRegistration&) = delete;
  CheckRegistration& operator=(const CheckRegistration&) = delete;

  /// Puts the registered checks in front of `checker`, to which `clocks` and `reports` belong.
  static std::unique_ptr<device::CoreObserver> addTo(std::unique_ptr<device::CoreObserver> checker,
                                                     const PipeClocks& clocks, Reports& reports);

 private:
  Factory factory_;
};

}  // namespace foothill::checker
