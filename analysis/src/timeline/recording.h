// What is kept of a core's events until the launch ends. How long a transfer takes depends on the
// other cores, which the host runs in any order, so times are worked out only then.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "foothill/analysis/profile.h"
#include "timeline/tape.h"

namespace foothill::timeline {

struct Step {
  enum class Kind : uint8_t {
    // `amount` of something that takes the scalar unit's time. `CoreTiming` describes each.
    Operations,
    Accesses,
    CacheMisses,
    LibrarySteps,
    MatmulSteps,
    MatmulBlocks,

    Work,      ///< `amount` cycles on the pipe
    Transfer,  ///< a `Transfer` follows
    Set,       ///< `amount` is the flag's number
    Wait,
    Barrier,
    Send,   ///< a `Signal` follows
    Await,  ///< so too
    End,
  };

  Kind kind;
  Pipe pipe;
  uint16_t origin;
  uint32_t amount;
};

/// Less of the kernel's own code between two calls would only crowd the trace.
inline constexpr Cycles kLeastTracedCode = 64;

inline constexpr uint32_t kFlagCount = device::Flag::kSlots;

/// Rows in global memory. Every allocation starts on a line of L2, as on a device.
struct Transfer {
  uint64_t address;
  uint64_t stride;
  uint32_t rowBytes;
  uint32_t rows : 30;
  uint32_t writes : 1;
  uint32_t bypassesL2 : 1;

  uint64_t bytes() const { return uint64_t{rowBytes} * rows; }
};

struct Signal {
  uint64_t token;
  uint32_t senders;  ///< known only at a wait, as is the next
  uint32_t waiters;
};

/// One kind of call on one line, with what needs no replay to be known.
struct Origin {
  device::Site site;
  const device::Operation* operation;  ///< null for a wait or a barrier
  Pipe pipe;
  bool ordersAccesses = false;
  uint64_t calls = 0;
  // As in `Line`.
  Cycles bankConflicts = 0;
  Cycles scattering = 0;
  uint64_t pieces = 0;
  uint64_t leastPieces = 0;

  bool is(device::Site at, const device::Operation* call, Pipe on) const {
    return site.line == at.line && operation == call && pipe == on && site.file == at.file;
  }
};

struct Recording {
  explicit Recording(TapeStore& store) : tape(store) {}

  Tape tape;
  uint64_t spans = 0;  ///< about how many the trace would get
  std::vector<Origin> origins;
  std::vector<Buffer> buffers;  ///< whose lines are origins
  std::array<uint32_t, device::kLocalSpaceCount> peakBytes{};
};

}  // namespace foothill::timeline
