// The event stream: all that observers learn about a running kernel.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "foothill/device/catalog.h"
#include "foothill/device/footprint.h"
#include "foothill/isa/memory.h"
#include "foothill/isa/pipe.h"

namespace foothill::device {

using isa::Event;
using isa::Pipe;
using isa::Site;

std::string_view nameOf(Pipe pipe);

enum class AccessKind : uint8_t {
  Read,
  Write,
  Update,   ///< reads each element, then writes it
  Clobber,  ///< leaves values that mean nothing, as scratch space and filler do
  /// Hands out a C++ reference, which the kernel may read or write. Only a kernel whose raw
  /// accesses are not checked has these.
  Reference,
  // These combine each element with what global memory holds.
  AtomicAdd,
  AtomicMax,
  AtomicMin,
  AtomicOther,  ///< an exchange, or a bitwise operation
};

constexpr bool writes(AccessKind kind) { return kind != AccessKind::Read; }
constexpr bool isAtomic(AccessKind kind) { return kind >= AccessKind::AtomicAdd; }

/// What one operand does to memory.
struct Access {
  Space space;
  AccessKind kind;
  uint16_t elementBits;  ///< zero where the instruction moves plain bytes
  isa::Handle buffer;    ///< the TPipe buffer that holds it, if any
  uint64_t address;      ///< an offset in on-chip memory, or a host address for global memory
  std::byte* data;       ///< where `address` is, on the host
  Footprint footprint;
  const char* role;  ///< the parameter's name, such as "src0"
  /// The type in which the instruction computes these elements, or computes with them. `Other`
  /// where they are only moved or chosen.
  isa::ElementType type = isa::ElementType::Other;
};

/// An operand that is an argument of the call, and not in memory.
struct Scalar {
  isa::ElementType type;
  uint64_t bits;
};

/// How the elements written depend on the elements read.
enum class Flow : uint8_t {
  /// In element order and in proportion: n to n, k to one for a reduction, one to k for a
  /// broadcast. An instruction that reads nothing writes constants.
  InOrder,
  Mixed,     ///< any output may depend on any input
  Shuffled,  ///< every input goes into an output, in another order
};

/// Says exactly which outputs of a `Mixed` instruction depend on which inputs.
class Reach {
 public:
  virtual ~Reach() = default;
  /// The bytes of the target, counted in element order, that depend on `parts` of `source`. Those
  /// are offsets from its address.
  virtual std::vector<Run> of(const Access& source, std::span<const Run> parts) const = 0;
};

/// What one place in a SIMT function did to memory. A request is one access by the lanes of a warp.
/// The counts of requests and of their pieces are scaled up from a sample of the warps.
struct ThreadTraffic {
  Site site;
  Space space;
  AccessKind kind;
  uint64_t accesses;  ///< by single threads
  uint64_t bytes;
  uint64_t requests;
  uint64_t pieces;         ///< 128-byte lines of global memory, or passes over the banks of UB
  uint64_t distinctBytes;  ///< of each request, summed: lanes that share an address count once
};

/// All the work of one SIMT function on one core.
struct ThreadWork {
  uint32_t threads;
  uint64_t barriers;
  uint64_t warpCalls;  ///< each counts once for its lanes
  std::span<const ThreadTraffic> traffic;
};

struct Instruction {
  const Operation& operation;
  Pipe pipe;
  Flow flow;
  Site site;
  std::span<const Access> accesses;
  /// For a scalar store, the value, which memory does not hold yet.
  const void* storedValue = nullptr;
  /// For a scalar access to global memory: it neither uses nor fills the core's data cache.
  bool bypassesCache = false;
  /// For a scalar access: it goes through a raw pointer, which automatic synchronisation misses.
  bool isRaw = false;
  /// Which of the core's threads issues it. The scalar unit's own program is thread 0.
  uint16_t thread = 0;
  /// The work of a matrix product, with its operands padded to whole fractals.
  uint64_t multiplyAdds = 0;
  /// Unless this is zero, a core's instructions with the same serial are one object, in which
  /// nothing changes but the addresses in global memory.
  uint64_t serial = 0;
  const Reach* reach = nullptr;
  /// Null if there is none, and in an instruction that has a serial.
  const Scalar* scalar = nullptr;
  /// For a whole vector function: how many of its instructions have each `catalog::Cost`.
  const uint32_t* registerSteps = nullptr;
  /// For a whole SIMT function.
  const ThreadWork* threadWork = nullptr;
};

/// Flag ids from here up belong to queues and library calls, so they never alias a kernel's own.
inline constexpr uint8_t kFirstInternalFlag = 8;
/// For a library call's own wait, which follows its set at once.
inline constexpr uint8_t kImmediateFlag = 16;
inline constexpr uint8_t kFirstMutexFlag = 17;
inline constexpr uint8_t kMutexCount = 32;

constexpr uint32_t indexOf(Event event) {
  return (static_cast<uint32_t>(event.from) * 8) + static_cast<uint32_t>(event.to);
}
inline constexpr uint32_t kEventCount = 64;

/// An event and an id as one small number, which is quick to pass and to look up.
struct Flag {
  static constexpr uint32_t kFirstMutex = kEventCount * kFirstMutexFlag;
  static constexpr uint32_t kSlots = kFirstMutex + kMutexCount;

  uint32_t number;

  bool operator==(const Flag&) const = default;
  static constexpr Flag of(Event event, uint8_t id) {
    return {(id * kEventCount) + indexOf(event)};
  }
  static constexpr Flag ofMutex(Event event, uint32_t mutex) {
    return of(event, static_cast<uint8_t>(kFirstMutexFlag + mutex));
  }
  /// What a set and its wait have in common. An unlock cannot know which pipe will lock next, so
  /// all flags of one mutex share a slot.
  constexpr uint32_t slot() const {
    return number < kFirstMutex ? number : kFirstMutex + id() - kFirstMutexFlag;
  }
  constexpr Pipe from() const { return static_cast<Pipe>(number / 8 % 8); }
  constexpr Pipe to() const { return static_cast<Pipe>(number % 8); }
  constexpr Event event() const { return {from(), to()}; }
  constexpr uint8_t id() const { return static_cast<uint8_t>(number / kEventCount); }
};

struct FlagSet {
  Event event;
  uint8_t id;
};

/// Always follows its `FlagSet`: a wait that comes first is reported to observers after the set.
struct FlagWaited {
  Event event;
  uint8_t id;
};

struct PipeDrained {
  Pipe pipe;  ///< may be `All`
};

/// The completed work of `pipe` precedes whatever follows a `SignalAwaited` with the same token,
/// on any core. A token may have several senders, and all of them come before its first wait.
struct SignalSent {
  uint64_t token;
  Pipe pipe;
};

/// The signal that takes a cross-core flag's count past its limit, if it arrives before the wait.
struct ExcessSignal {
  uint64_t token;
  Site sentAt;
  uint32_t flag;
  uint32_t limit;
};

/// Holds up `pipe`; the scalar unit holds up all. After `waiters` of these, nobody uses the token
/// again.
struct SignalAwaited {
  uint64_t token;
  uint32_t waiters;
  const ExcessSignal* excess = nullptr;  ///< if one has been sent in this run
  Pipe pipe = Pipe::S;
};

/// The scalar cache wrote back and dropped the line that holds `address`, or every line.
struct CacheFlushed {
  uint64_t address;
  bool allLines;
  bool isOfThreads = false;  ///< it is the cache of SIMT threads instead
};

/// A kernel whose raw accesses are not checked took a pointer, and may now change these bytes
/// unseen.
struct PointerTaken {
  Space space;
  uint32_t offset;
  uint32_t bytes;
};

/// What the last instruction wrote is about to be copied to the same addresses of another core of
/// the block: into the cube core's L1, or a vector core's UB.
struct HandedOver {
  const Operation* operation;
  Pipe pipe;
  const Access* written;
  uint32_t place;           ///< of that core in the block, where the cube core is first
  const std::byte* memory;  ///< the start of its memory, or null if it has ended
};

using Sync = std::variant<FlagSet, FlagWaited, PipeDrained, SignalSent, SignalAwaited, CacheFlushed,
                          PointerTaken, HandedOver>;

}  // namespace foothill::device
