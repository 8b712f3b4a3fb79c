// A core's scalar code goes on while its SIMT function runs, and the two may wait for each other
// through UB. Here the threads run first, and are left unfinished only if they wait in that way.
#pragma once

#include "foothill/device/core.h"
#include "foothill/isa/thread_hooks.h"

namespace foothill::device::simt {

class ThreadBlock;

/// Runs the core's threads to their end, if it has unfinished ones.
void finishThreads(Core& core);

/// From now on, whatever depends on pipe V finishes the threads first.
void watchScalarCode(Core& core);

/// Lives around an access of scalar code. If that is a volatile one to UB, where the threads keep
/// flags, it gives them a turn, and counts as a flag between the two in both directions.
class ScalarFlagAccess {
 public:
  ScalarFlagAccess(const isa::ThreadSite& site, const void* address, uint64_t bytes, bool writes);
  ~ScalarFlagAccess();
  ScalarFlagAccess(const ScalarFlagAccess&) = delete;
  ScalarFlagAccess& operator=(const ScalarFlagAccess&) = delete;

 private:
  Core* core_ = nullptr;  ///< null for any other access
  Site at_;
};

}  // namespace foothill::device::simt
