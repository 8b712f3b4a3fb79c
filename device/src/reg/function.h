// The vector function that a core is running. Its loads and stores are gathered by their place in
// the code, and reach the observers when it ends, as work of pipe V.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "foothill/catalog/register_calls.h"
#include "foothill/device/call.h"
#include "foothill/device/control.h"
#include "foothill/isa/registers.h"
#include "reg/lanes.h"
#include "reg/ub_shadow.h"

namespace foothill::device::reg {

using namespace isa::reg;

/// The accesses that one call in the source has made.
struct Stream {
  const Operation* operation;
  Site site;
  uint8_t kind;  ///< such as kVectorLoads
  /// The buffer that it is working on, or else all of UB.
  LocalAddress tensor;
  int64_t begin = 0;
  int64_t end = 0;
  /// Its latest access.
  int64_t offset = -1;
  int64_t next = -1;
  uint32_t phase = 0;
  const void* holder = nullptr;  ///< the register

  std::vector<Run> runs;
  bool storedUndefined = false;

  /// Why some lanes that it loaded are faulty. With no `store`, they lie outside the buffer.
  struct Fault {
    int64_t offset;
    uint32_t bytes;
    int64_t excess;  ///< negative before the buffer's start
    isa::Handle buffer;
    std::optional<uint32_t> store;
  } fault{};

  bool isStore() const { return (kind & (kVectorStores | kScalarStores)) != 0; }
  bool isScalar() const { return (kind & (kScalarLoads | kScalarStores)) != 0; }
  const char* role() const;

  [[gnu::always_inline]] void add(uint64_t start, uint64_t bytes) {
    if (!runs.empty() && start - runs.back().offset <= runs.back().bytes) {
      runs.back().bytes = std::max(runs.back().bytes, start + bytes - runs.back().offset);
    } else if (bytes != 0) {
      if (runs.size() == runs.capacity() && runs.size() >= 1024) mergeRuns();
      runs.push_back({start, bytes});
    }
  }
  /// Sorts them too.
  void mergeRuns();
};

/// Unaligned stores whose last bytes a device would still hold back.
struct OpenStores {
  const Unaligned* holder;
  int64_t end;
  Site site;
};

class Function : public CoreState {
 public:
  void open(Core& core, Site at);
  void close(Core& core);

  bool isOpen() const { return depth_ != 0; }
  /// No scope surrounds the instruction, so nothing is known of its neighbours.
  bool isOneInstruction = false;
  /// Whether a line is in the function's own body, and not in a helper, as far as can be told.
  bool mayContain(Site at) const { return at.file == site_.file && at.line >= site_.line; }

  [[gnu::always_inline]] uint32_t streamAt(const Operation& operation, Site at, uint8_t kind) {
    uint32_t& known = streamByLine_[at.line % streamByLine_.size()];
    if (known >= streams.size() || !isAt(streams[known], operation, at, kind)) [[unlikely]]
      known = findStream(operation, at, kind);
    return known;
  }

  /// Counts the bytes of `load` that reached the first `extent` of a register as read.
  [[gnu::always_inline]] void noteUse(const UnusedLoad& load, uint32_t extent) {
    const auto used = static_cast<uint32_t>(divideUp(extent * load.bytes(), kBytes));
    streams[load.stream()].add(load.offset(), std::min(used, load.inside()));
  }

  /// False, and nothing is counted, unless such a call has been checked before.
  [[gnu::always_inline]] bool count(Opcode opcode, ElementType type) {
    static_assert(catalog::kElementCount < 32);
    Counter& counter = counters[static_cast<size_t>(opcode)];
    if (((counter.types >> static_cast<uint32_t>(type)) & 1) == 0) [[unlikely]]
      return false;
    ++counter.calls;
    return true;
  }

  void passBarrier(uint8_t earlier, uint8_t later);
  /// An access of `kind` now follows the stores of `storeKind` in the phases before this one.
  uint32_t firstUnorderedPhase(uint8_t storeKind, uint8_t kind) const {
    return barriers_[std::countr_zero(storeKind)][std::countr_zero(kind)];
  }
  /// The same for all the stores that the function has made.
  uint32_t firstUnorderedPhase(uint8_t kind) const {
    return std::min(firstUnorderedPhase(kVectorStores, kind),
                    hasScalarStores_ ? firstUnorderedPhase(kScalarStores, kind) : UINT32_MAX);
  }

  uint32_t serial = 0;
  uint32_t phase = 0;
  bool isChecked = false;
  const ControlRegister* control = nullptr;
  const RealLoops* reals = nullptr;
  std::vector<Stream> streams;
  UbShadow shadow;
  std::vector<OpenStores> openStores;
  struct Counter {
    uint32_t types;  ///< a bit for each that this core is known to run the call for
    uint32_t calls;  ///< in this function
  };
  /// By opcode.
  std::array<Counter, std::size(catalog::register_calls::kAll)> counters{};

  /// The AR register, and the last Squeeze whose bytes have not been stored.
  int64_t squeezedBytes = 0;
  std::optional<uint32_t> unstoredSqueeze;

 private:
  static bool isAt(const Stream& stream, const Operation& operation, Site at, uint8_t kind) {
    return stream.site.line == at.line && stream.operation == &operation &&
           stream.site.file == at.file && stream.kind == kind;
  }
  uint32_t findStream(const Operation& operation, Site at, uint8_t kind);
  void issue(Core& core, Stream& stream);
  void issueAsOne(Core& core);

  uint32_t depth_ = 0;
  Site site_;
  bool hasScalarStores_ = false;
  std::array<uint32_t, 64> streamByLine_{};
  /// By the earlier and the later kind of access: the phase that their last barrier began.
  std::array<std::array<uint32_t, 4>, 4> barriers_{};
};

}  // namespace foothill::device::reg
