#pragma once

#include <cstdint>

namespace foothill::launcher {

/// While one of these lives, Ctrl-C and SIGTERM are counted, so that a launch can say where it is.
/// A handler of the program's is called at once. A signal that would have ended the process does
/// so when the last of these is destroyed, or after a few seconds; no destructor returns before.
class StopSignals {
 public:
  StopSignals();
  ~StopSignals();
  StopSignals(const StopSignals&) = delete;
  StopSignals& operator=(const StopSignals&) = delete;

  /// How many have come since this was made.
  uint32_t count() const;
  bool includesCtrlC() const;
  static bool endsProcess();

 private:
  uint32_t countBefore_;
  uint32_t ctrlCsBefore_;
};

}  // namespace foothill::launcher
