// One load or store of a vector function: its buffer, its order, and the doubts that it moves.
#pragma once

#include "reg/step.h"

namespace foothill::device::reg {

int64_t offsetOfInteger(const Call& call, const void* address);

/// The offset in UB of a pointer, or of a small integer used as one. It may lie outside.
[[gnu::always_inline]] inline int64_t offsetInUb(const Call& call, const void* address) {
  const LocalMemory& memory = call.core().memory();
  if (memory.spaceAt(address) != Space::Ub) [[unlikely]]
    return offsetOfInteger(call, address);
  return static_cast<const std::byte*>(address) - memory.base(Space::Ub);
}

class Transfer {
 public:
  /// `kind` is such as kVectorLoads, and `holder` the register. `bytes` from `address` on show
  /// which buffer is meant.
  [[gnu::always_inline]] Transfer(Step& step, uint8_t kind, const void* holder, const void* address,
                                  uint32_t bytes, uint32_t alignment)
      : step_(step),
        function_(step.function),
        index_(function_.streamAt(step.operation(), step.site(), kind)),
        stream_(function_.streams[index_]),
        ub_(reinterpret_cast<uint8_t*>(step.core().memory().base(Space::Ub))) {
    const int64_t offset = offsetInUb(step, address);
    if (offset < stream_.begin || offset + bytes > stream_.end) findBuffer(offset, bytes);
    if ((offset & (alignment - 1)) != 0) refuseAlignment(offset, alignment);
    stream_.offset = offset;
    stream_.next = offset + bytes;
    stream_.phase = function_.phase;
    stream_.holder = holder;
    if (!stream_.isStore()) {
      step.history.streams |= 1U << (index_ % 32);
    } else if (function_.isChecked && !stream_.isScalar()) {
      checkEarlierLoads();
    }
  }

  /// Of the address, in UB.
  int64_t offset() const { return stream_.offset; }
  uint16_t streamIndex() const { return index_; }

  /// The bytes at the address, if they lie in the buffer and are sure to have no doubts.
  [[gnu::always_inline]] const uint8_t* soundBytes(uint32_t bytes) const {
    const int64_t offset = stream_.offset;
    const bool isInside = offset >= stream_.begin && offset + bytes <= stream_.end;
    return isInside && (!function_.isChecked || isSound(offset, bytes)) ? ub_ + offset : nullptr;
  }

  /// Copies to byte `at` of `target`, and marks what is doubtful. Returns how many of the bytes,
  /// from the first, lie in the buffer. The caller says which of those it uses.
  uint32_t read(int64_t offset, uint32_t bytes, Lanes& target, uint32_t at);
  /// The same for bytes that are sure to be used.
  void readAndUse(int64_t offset, uint32_t bytes, Lanes& target, uint32_t at);

  /// With no bytes in `source`, the caller stores them.
  void write(int64_t offset, uint32_t bytes, View source);

 private:
  [[gnu::always_inline]] bool isSound(uint32_t offset, uint32_t bytes) const {
    return function_.shadow.isSound(offset, bytes, function_.firstUnorderedPhase(stream_.kind));
  }

  [[noreturn]] void refuseAlignment(int64_t offset, uint32_t alignment) const;
  void findBuffer(int64_t offset, uint32_t bytes);
  void noteFault(const Stream::Fault& fault);
  void markDoubts(uint32_t offset, uint32_t bytes, Lanes& target, uint32_t at);
  bool isOrderedAfter(const UbShadow::Block& block) const;
  bool isUnused(int64_t offset, uint32_t bytes);
  void copyOut(uint32_t offset, uint32_t bytes, View source);
  void checkOverwrite(uint32_t offset, uint32_t bytes);
  void checkEarlierLoads();
  bool dependsOnLoadHere() const;
  void warnOfOrder(const Stream& earlier, uint32_t offset) const;

  Step& step_;
  Function& function_;
  uint16_t index_;
  Stream& stream_;
  uint8_t* ub_;
};

/// The instruction uses lanes that its sources got from a faulty load.
void reportFaultyLanes(const Step& step);

}  // namespace foothill::device::reg
