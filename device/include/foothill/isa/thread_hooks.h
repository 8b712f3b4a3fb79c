// What the compiler adds to code that SIMT threads can reach. It names these functions in
// compiler/backend, and compiled kernels keep calling them. Scalar code may run them too.
#pragma once

#include <cstdint>

#include "foothill/isa/site.h"

namespace foothill::isa {

/// One load or store in the code.
struct ThreadSite {
  static constexpr uint32_t kVolatile = 1;
  static constexpr uint32_t kInteger = 2;
  /// A load of an integer that is meant to be fresh, and that may decide what the thread does next.
  static constexpr uint32_t kPoll = 4;
  static constexpr uint32_t kUncached = 8;  ///< the load of asc_ldcg

  Site at;
  uint32_t alignment;
  uint32_t flags;
};

/// Where a thread is in one function: for each loop around it, the loop's number and its round, and
/// then the number of the call. Numbers rise through the source. `length` such words follow.
struct PathFrame {
  const PathFrame* caller;
  uint64_t length;
};

extern "C" {

/// As those of foothill/isa/raw_access.h.
const void* foothill_thread_read(const void* pointer, const void* address, uint64_t bytes,
                                 const ThreadSite* site);
void foothill_thread_write(const void* pointer, const void* address, uint64_t bytes,
                           const ThreadSite* site, const void* value);

void foothill_enter_frame(PathFrame* frame);
void foothill_leave_frame(const PathFrame* frame);

// A value that comes from an inactive lane's shuffle has a doubt, which is not zero. A function
// passes that of its arguments ahead of a call, and takes that of the result after it.
void foothill_pass_doubt(uint64_t doubt);
uint32_t foothill_take_doubt();
void foothill_store_doubt(uint64_t doubt, const void* address, const Site* at);
}

}  // namespace foothill::isa
